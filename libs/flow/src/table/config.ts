import type { KeySpec, Shape } from './types.ts';
import { BOOL, object, required, STRING } from './values.ts';

const STRINGS = { type: 'list', of: STRING } as const;
const ONE_OR_MORE: KeySpec = { ...STRINGS, orOne: true };
const WHEN_TO_NOTIFY = { enabled: BOOL, onSuccess: BOOL };

/** A workspace's `config.yaml`. */
export const CONFIG_SHAPE: Shape = {
  lax: true,
  keys: {
    flows: ONE_OR_MORE,
    includeTags: ONE_OR_MORE,
    excludeTags: ONE_OR_MORE,
    executionOrder: object({
      flowsOrder: { ...STRINGS, notNull: true },
      continueOnFailure: { ...BOOL, default: true },
    }),
    testOutputDir: STRING,
    platform: object({
      android: object({ disableAnimations: BOOL }),
      ios: object({ disableAnimations: BOOL, snapshotKeyHonorModalViews: BOOL }),
    }),
    notifications: object({
      email: object({ recipients: required(STRINGS), ...WHEN_TO_NOTIFY }),
      slack: object({ channels: required(STRINGS), apiKey: required(STRING), ...WHEN_TO_NOTIFY }),
    }),
    baselineBranch: STRING,
    disableRetries: BOOL,
  },
};
