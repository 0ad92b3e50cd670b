import { z } from 'zod';
import { MaestroSmithError } from './errors.ts';

const list = z.string().transform((text) =>
  text
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean),
);
const httpUrl = z.url({ protocol: /^https?$/, error: 'must be an http or https URL' });
const positive = z.coerce.number({ error: 'must be a number' }).positive();
const flag = z.stringbool({ error: 'must be true or false' });
const price = z.number().nonnegative();

/** USD per million tokens. */
export const modelPricesSchema = z.strictObject({ input: price, output: price, cacheWrite: price, cacheRead: price });
export type ModelPrices = z.infer<typeof modelPricesSchema>;

const pricesByModel = z
  .string()
  .transform((text, context): unknown => {
    try {
      return JSON.parse(text);
    } catch {
      context.addIssue('must be JSON, such as {"a-model":{"input":2,"output":10,"cacheWrite":2.5,"cacheRead":0.1}}');
      return z.NEVER;
    }
  })
  .pipe(z.record(z.string(), modelPricesSchema));

export const portSchema = z.coerce.number({ error: 'must be a port number' }).int().min(0).max(65535);

const settingsSchema = z.object({
  MAESTROSMITH_TOKEN: z
    .string()
    .regex(/^[\x21-\x7e]+$/, 'must hold only printable ASCII characters and no spaces')
    .optional(),
  MAESTROSMITH_JWT_SECRET: z.string().optional(),
  MAESTROSMITH_ENCRYPTION_KEY: z
    .string()
    .min(16, 'must have at least 16 characters; make one with "openssl rand -hex 32"')
    .optional(),
  MAESTROSMITH_OLD_ENCRYPTION_KEYS: list.default([]),
  MAESTROSMITH_ALLOWED_TARGETS: list.pipe(z.array(httpUrl)).default([]),
  MAESTROSMITH_ALLOWED_GITLAB_HOSTS: list.default([]),
  MAESTROSMITH_GITLAB_TIMEOUT_SECONDS: positive.max(3600).default(20),
  MAESTROSMITH_DEV_MODE: flag.default(false),
  MAESTROSMITH_HOST: z.string().default('127.0.0.1'),
  MAESTROSMITH_PORT: portSchema.default(4100),
  MAESTROSMITH_HEALTH_PORT: portSchema.optional(),
  MAESTROSMITH_LOG_LEVEL: z.enum(['fatal', 'error', 'warn', 'info', 'debug', 'trace', 'silent']).optional(),
  MAESTROSMITH_CONCURRENCY: positive.int().default(8),
  MAESTROSMITH_WAIT_SECONDS: positive.max(3600).default(300),
  MAESTROSMITH_JOB_DEADLINE_SECONDS: positive.max(30 * 86_400).default(86_400),
  MAESTROSMITH_KEEP_JOBS_DAYS: positive.max(36_500).default(90),
  MAESTROSMITH_KEEP_FILES_DAYS: positive.max(36_500).default(30),
  MAESTROSMITH_REQUESTS_PER_MINUTE: positive.int().default(60_000),
  MAESTROSMITH_MAX_EVENT_STREAMS: positive.int().default(2000),
  MAESTROSMITH_WEBHOOK_URL: httpUrl
    .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), 'must not hold a user name')
    .optional(),
  MAESTROSMITH_WEBHOOK_SECRET: z.string().min(16, 'must have at least 16 characters').optional(),
  MAESTROSMITH_MODEL: z.string().default('claude-sonnet-5-6'),
  MAESTROSMITH_MODEL_PRICES: pricesByModel.default({}),
  MAESTROSMITH_MODEL_TIMEOUT_SECONDS: positive.max(3600).default(180),
  MAESTROSMITH_MODEL_REQUESTS_PER_MINUTE: positive.min(1).optional(),
  MAESTROSMITH_INR_PER_USD: positive.default(84.5),
  MAESTROSMITH_BROWSERS: positive.int().max(64).default(2),
  MAESTROSMITH_CHROMIUM: z.string().optional(),
  MAESTROSMITH_ADB: z.string().optional(),
  MAESTROSMITH_MAESTRO_CLI: z.string().optional(),
  MAESTROSMITH_RUN_TIMEOUT_SECONDS: positive.max(86_400).default(1800),
  REDIS_URL: z.url({ protocol: /^rediss?$/, error: 'must be a redis:// or rediss:// URL' }).optional(),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must be a postgresql:// URL')
    .optional(),
  ANTHROPIC_API_KEY: z
    .string()
    .regex(/^[\x20-\x7e]+$/, 'must hold only printable ASCII characters')
    .optional(),
  ANTHROPIC_BASE_URL: httpUrl.optional(),
  PATROL_CLI: z.string().optional(),
  FLUTTER_PROJECT: z.string().optional(),
});

export type Settings = z.infer<typeof settingsSchema>;
export const SETTING_NAMES = Object.keys(settingsSchema.shape);

/** Reads the environment once. An empty value counts as unset, as Compose passes those. Errors never quote a value. */
export function readSettings(env: Record<string, string | undefined>): Settings {
  const given = Object.fromEntries(SETTING_NAMES.map((name) => [name, env[name]?.trim() || undefined]));
  const result = settingsSchema.safeParse(given);
  if (result.success) return result.data;
  const problems = result.error.issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`);
  throw new MaestroSmithError('INVALID_SETTING', `Wrong setting. ${problems.join('; ')}`);
}

export function requireSetting<Name extends keyof Settings>(
  settings: Settings,
  name: Name,
  purpose: string,
): NonNullable<Settings[Name]> {
  const value = settings[name];
  if (value === undefined) throw new MaestroSmithError('INVALID_SETTING', `Set ${name}: ${purpose}.`);
  return value;
}
