import { otherStores } from '@maestrosmith/testing/deployment';
import { describeSync } from './sync-suite.ts';

describeSync(otherStores());
