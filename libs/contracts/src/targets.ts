import { z } from 'zod';
import { keySchema } from './flows.ts';

/** The id under which a runner offers its browser. */
export const WEB_DEVICE = 'web';

export const targetSchema = z
  .object({
    url: z
      .url({ protocol: /^https?$/, error: 'must be an http or https URL' })
      .max(8000)
      .optional()
      .describe("Opened in a browser, in place of the flow's own url or appId"),
    device: keySchema.optional().describe('An id from /api/maestro/devices. "web" opens the flow\'s own url'),
  })
  .refine(({ url, device }) => (url === undefined) !== (device === undefined), 'must have either "url" or "device"');
export type Target = z.infer<typeof targetSchema>;

export function deviceOf({ device }: Target): string {
  return device ?? WEB_DEVICE;
}

const side = z.number().int().min(100).max(4096);

/** An app to act on, and what it is given. */
export const appSchema = z.object({
  target: targetSchema,
  env: z.record(keySchema, z.string()).optional().describe('Variables. Stored encrypted. Secret ones are masked'),
  secrets: z.array(keySchema).max(1000).optional().describe('Names of further variables to mask'),
  viewport: z.object({ width: side, height: side }).optional().describe("The size of the browser's page"),
});
