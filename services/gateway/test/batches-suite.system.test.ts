import { quickStores } from '@maestrosmith/testing/deployment';
import { describeBatches } from './batches-suite.ts';

describeBatches(quickStores());
