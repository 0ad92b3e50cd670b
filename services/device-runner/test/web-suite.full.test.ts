import { otherStores } from '@maestrosmith/testing/deployment';
import { describeWebRuns } from './web-suite.ts';

describeWebRuns(otherStores());
