import { expect, it } from 'vitest';
import { openVariables } from '../src/index.ts';

it('lists the variables that a run has to give, through sub-flows', () => {
  const main = `appId: a
env: { CITY: Pune, PIN: 1234, USER: "\${USER || 'ada'}" }
---
- runFlow: { file: pay.yaml, env: { AMOUNT: "5", CARD: "\${CARD}" } }
- inputText: \${CITY} \${PIN} \${output.code} \${Date.now()}`;
  const pay = 'appId: a\n---\n- inputText: ${AMOUNT} ${CARD} ${cvv} ${MAESTRO_FILENAME}';
  expect(openVariables([main, pay]).sort()).toEqual(['CARD', 'USER', 'cvv']);
});
