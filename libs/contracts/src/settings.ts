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

export const settingsSchema = z.object({
  MAESTROSMITH_TOKEN: z
    .string()
    .regex(/^[\x21-\x7e]+$/, 'must hold only printable ASCII characters and no spaces')
    .optional()
    .describe('The API token, which `serve` makes if it is unset. For the command line it may be an API key'),
  MAESTROSMITH_JWT_SECRET: z.string().optional().describe("TestForge's `JWT_SECRET`. Without it no JWT is accepted"),
  MAESTROSMITH_ENCRYPTION_KEY: z
    .string()
    .min(16, 'must have at least 16 characters; make one with "openssl rand -hex 32"')
    .optional()
    .describe(
      "Encrypts GitLab tokens and runs' variables with AES-256-GCM. It needs 16 characters, and `serve` makes one",
    ),
  MAESTROSMITH_OLD_ENCRYPTION_KEYS: list
    .default([])
    .describe('Comma-separated keys that still decrypt, while you rotate the key'),
  MAESTROSMITH_ALLOWED_TARGETS: list
    .pipe(z.array(httpUrl))
    .default([])
    .describe("Comma-separated origins that a run's pages and scripts may reach"),
  MAESTROSMITH_ALLOWED_GITLAB_HOSTS: list
    .default([])
    .describe('Comma-separated loopback or private hosts that a sync may reach. `serve` allows loopback'),
  MAESTROSMITH_GITLAB_TIMEOUT_SECONDS: positive
    .max(3600)
    .default(20)
    .describe('The limit of one attempt to fetch the artifact'),
  MAESTROSMITH_DEV_MODE: flag.default(false).describe('Turns on the chat, which can change test files'),
  MAESTROSMITH_HOST: z.string().default('127.0.0.1').describe('The address that the gateway listens on'),
  MAESTROSMITH_PORT: portSchema.default(4100).describe("The gateway's port"),
  MAESTROSMITH_HEALTH_PORT: portSchema
    .optional()
    .describe('Where a worker answers `/healthz` and `/readyz`. The images set 4100'),
  MAESTROSMITH_LOG_LEVEL: z
    .enum(['fatal', 'error', 'warn', 'info', 'debug', 'trace', 'silent'])
    .optional()
    .describe("One of pino's levels, such as `debug` or `silent`. A service logs at `info` if it is unset"),
  MAESTROSMITH_CONCURRENCY: positive
    .int()
    .default(8)
    .describe('How many jobs a worker takes from each queue at a time, and how many cases `generate` makes at a time'),
  MAESTROSMITH_WAIT_SECONDS: positive
    .max(3600)
    .default(300)
    .describe('How long the gateway waits for a job, and a run for a missing device'),
  MAESTROSMITH_JOB_DEADLINE_SECONDS: positive
    .max(30 * 86_400)
    .default(86_400)
    .describe("The time from a job's acceptance to its end. A batch gets a day more"),
  MAESTROSMITH_KEEP_JOBS_DAYS: positive
    .max(36_500)
    .default(90)
    .describe("When ended jobs expire, with their reports, idempotency keys and the model's replies"),
  MAESTROSMITH_KEEP_FILES_DAYS: positive
    .max(36_500)
    .default(30)
    .describe('When the screenshots and other files of ended jobs expire'),
  MAESTROSMITH_REQUESTS_PER_MINUTE: positive
    .int()
    .default(60_000)
    .describe('The limit for each caller, at each gateway'),
  MAESTROSMITH_MAX_EVENT_STREAMS: positive
    .int()
    .default(2000)
    .describe('How many streams may be open at each gateway. One key may have half of them'),
  MAESTROSMITH_WEBHOOK_URL: httpUrl
    .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), 'must not hold a user name')
    .optional()
    .describe('Where each job that ends is posted. Redirects are not followed'),
  MAESTROSMITH_WEBHOOK_SECRET: z
    .string()
    .min(16, 'must have at least 16 characters')
    .optional()
    .describe('Signs those posts. It needs 16 characters'),
  MAESTROSMITH_MODEL: z
    .string()
    .default('claude-sonnet-5-6')
    .describe('The model of the `claude` engine. It must support structured output'),
  MAESTROSMITH_MODEL_PRICES: pricesByModel.default({}).describe('JSON that overrides or extends the built-in prices'),
  MAESTROSMITH_MODEL_TIMEOUT_SECONDS: positive
    .max(3600)
    .default(180)
    .describe('How long Claude may send nothing, before or within an answer'),
  MAESTROSMITH_MODEL_REQUESTS_PER_MINUTE: positive
    .min(1)
    .optional()
    .describe('Paces the requests of all batches, across all agent-workers. Tokens are not counted'),
  MAESTROSMITH_INR_PER_USD: positive.default(84.5).describe('The rate for `costInr`'),
  MAESTROSMITH_BROWSERS: positive
    .int()
    .max(64)
    .default(2)
    .describe('How many web jobs each device-runner takes at a time'),
  MAESTROSMITH_CHROMIUM: z
    .string()
    .optional()
    .describe("The browser's program, which is searched for if this is unset"),
  MAESTROSMITH_CHROMIUM_SANDBOX: flag
    .default(true)
    .describe('`false` runs the browser without its sandbox, where that cannot start. Root never has one'),
  MAESTROSMITH_IOS_APP: z
    .string()
    .optional()
    .describe("The app's signed `.ipa` or `.app`, which `clearState` installs anew on a real iPhone"),
  MAESTROSMITH_ADB: z
    .string()
    .optional()
    .describe('The `adb` program. By default it is on `PATH`, or in `ANDROID_HOME` or `ANDROID_SDK_ROOT`'),
  MAESTROSMITH_MAESTRO_CLI: z
    .string()
    .optional()
    .describe('The `maestro` program, by default on `PATH`. A device-runner offers that executor only if this is set'),
  MAESTROSMITH_RUN_TIMEOUT_SECONDS: positive
    .max(86_400)
    .default(1800)
    .describe(
      "The limit of a run, with a Patrol test's build. On an agent-worker, that of a whole verification or heal",
    ),
  REDIS_URL: z
    .url({ protocol: /^rediss?$/, error: 'must be a redis:// or rediss:// URL' })
    .optional()
    .describe('Redis, for queues, events and the registry cache. Without it the database carries them'),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must be a postgresql:// URL')
    .optional()
    .describe('PostgreSQL. Without it `serve` uses its embedded database'),
  ANTHROPIC_API_KEY: z
    .string()
    .regex(/^[\x20-\x7e]+$/, 'must hold only printable ASCII characters')
    .optional()
    .describe('With a key, `claude` is the default engine'),
  ANTHROPIC_BASE_URL: httpUrl.optional().describe("Another address for Anthropic's API, such as a proxy's"),
  PATROL_CLI: z
    .string()
    .optional()
    .describe('The `patrol` program, by default on `PATH`. A post-mortem finds `dart` in `FLUTTER_ROOT` or on `PATH`'),
  FLUTTER_PROJECT: z
    .string()
    .optional()
    .describe(
      "The app's folder, for Patrol tests, the chat and MCP. The command line prefers the pubspec above a test",
    ),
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
