import { z } from 'zod';
import { keySchema } from './flows.ts';

// Strict, because a misspelt limit would otherwise make a key that has none.
export const keyRequestSchema = z.strictObject({
  name: keySchema.describe('Who or what will use it'),
  projectId: keySchema.optional().describe('The only project that it reaches. By default it reaches all'),
  readOnly: z.boolean().default(false).describe('It may read and validate, and nothing else'),
  expiresInDays: z.number().positive().max(36_500).optional().describe('By default it lasts until it is revoked'),
});
export type KeyRequest = z.infer<typeof keyRequestSchema>;

export const apiKeySchema = z.object({
  id: z.string(),
  name: z.string(),
  hint: z.string().describe("The key's first characters"),
  projectId: z.string().optional(),
  readOnly: z.boolean(),
  createdAt: z.string(),
  expiresAt: z.string().optional(),
  lastUsedAt: z.string().optional().describe('To the minute'),
  revokedAt: z.string().optional(),
});
export type ApiKey = z.infer<typeof apiKeySchema>;

export const newApiKeySchema = apiKeySchema.extend({ key: z.string().describe('It is never shown again') });
export type NewApiKey = z.infer<typeof newApiKeySchema>;

export const reencryptionSchema = z.object({
  reencrypted: z.number().describe('Secrets that this call moved to the current key'),
  current: z.number().describe('Those that had it already'),
  waiting: z.number().describe('Those that a running job or another writer had in hand. Call again later'),
  unreadable: z.number().describe('Those that no key of this gateway opens'),
  unreadableIn: z.array(z.string()).describe('Their projects'),
  oldKeysCanGo: z.boolean().describe('Nothing stored needs MAESTROSMITH_OLD_ENCRYPTION_KEYS any more'),
});
export type Reencryption = z.infer<typeof reencryptionSchema>;
