import assert from 'node:assert/strict';
import { MAX_FLOW_CHARS } from '@maestrosmith/contracts';
import { applyEdits, checkPaths, memoryPath, memoryTree, quote, validateFlow } from '@maestrosmith/flow';
import { type Reader, tokens } from '../reader.ts';
import { catalog, FLOW_TOKENS, FLOWS } from '../samples.ts';

const CONFIG = `flows:
  - "*.yaml"
  - "{auth,pay}/**"
includeTags: [smoke]
executionOrder:
  continueOnFailure: false
  flowsOrder:
    - Login
platform:
  android: { disableAnimations: true }
`;

export const readers: Record<string, Reader> = {
  flow: {
    seeds: [...FLOWS],
    files: /\.ya?ml$/,
    tokens: tokens(FLOW_TOKENS),
    limit: MAX_FLOW_CHARS,
    read: (text) => validateFlow(text, { catalog, settings: {} }),
    check(text) {
      const { valid, fixes } = validateFlow(text, { catalog, settings: {} });
      if (fixes.length > 0) {
        const fixed = validateFlow(applyEdits(text, fixes), { catalog, settings: {} });
        assert(fixed.valid || !valid, `A fix broke the flow: ${fixed.errors[0]}`);
      }
      const piece = text.slice(-60);
      const { flow } = validateFlow(`appId: a\n---\n- inputText: ${quote(piece)}`);
      assert.equal(flow.commands[0]?.args.text('text'), piece);
    },
  },
  config: {
    seeds: [CONFIG],
    files: /config\.ya?ml$/,
    tokens: tokens(`${FLOW_TOKENS}¦**/¦{a,¦[a-z]¦!¦../`),
    limit: MAX_FLOW_CHARS,
    read: (text) =>
      checkPaths(memoryTree({ 'w/config.yaml': text, 'w/login.yaml': FLOWS[0] ?? '' }), [memoryPath('w')]),
  },
};
