import { createHmac } from 'node:crypto';
import { expect, it } from 'vitest';
import { verifyWebhook, webhookSignature } from '../src/index.ts';

const BODY = '{"type":"job.failed","note":"₹"}';

it.each([
  ['a phrase with an é in it', Buffer.from('a phrase with an é in it')],
  [`whsec_${Buffer.alloc(25, 0xfb).toString('base64url')}`, Buffer.alloc(25, 0xfb)],
])('signs and verifies with the secret %s as receivers expect', (secret, key) => {
  function headersAt(seconds: number) {
    const signature = `v1,${createHmac('sha256', key).update(`id.${seconds}.${BODY}`).digest('base64')}`;
    return { 'webhook-id': 'id', 'webhook-timestamp': `${seconds}`, 'webhook-signature': signature };
  }
  const now = Math.floor(Date.now() / 1000);
  expect(webhookSignature(secret, 'id', `${now}`, BODY)).toBe(headersAt(now)['webhook-signature']);
  expect(verifyWebhook(secret, headersAt(now), Buffer.from(BODY))).toEqual(JSON.parse(BODY));
  const refused = expect.objectContaining({ code: 'UNAUTHORIZED' });
  expect(() => verifyWebhook(secret, headersAt(now - 600), BODY)).toThrow(refused);
  expect(() => verifyWebhook(secret, {}, BODY)).toThrow(refused);
  expect(() => verifyWebhook('', headersAt(now), BODY)).toThrow(refused);
});
