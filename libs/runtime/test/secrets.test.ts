import { expect, it } from 'vitest';
import { MASK, Secrets } from '../src/secrets.ts';

it('masks a secret as long as a key store, which no one regular expression can spell', () => {
  const keyStore = Array.from({ length: 10_000 }, (_, at) => `k${at}`).join('');
  const secrets = new Secrets();
  secrets.learn({ SIGNING_KEY: keyStore });
  expect(secrets.mask(`<${keyStore}>`).replaceAll(MASK, '')).toBe('<>');
});
