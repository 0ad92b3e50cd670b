import { otherStores } from '@maestrosmith/testing/deployment';
import { describeLiveWork } from './live-suite.ts';

describeLiveWork(otherStores());
