import { quickStores } from '@maestrosmith/testing/deployment';
import { describeSync } from './sync-suite.ts';

describeSync(quickStores());
