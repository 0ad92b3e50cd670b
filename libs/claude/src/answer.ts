import type { z } from 'zod';

export const UNREADABLE = 'The answer was not JSON of the required shape.';

export function readAnswer<Schema extends z.ZodType>(reply: string, schema: Schema): z.output<Schema> | undefined {
  try {
    return schema.safeParse(JSON.parse(reply)).data;
  } catch {
    return undefined;
  }
}
