import { randomUUID } from 'node:crypto';
import { z } from 'zod';

export interface ScriptRequest {
  url: string;
  method: string;
  /** Names are in lower case. */
  headers: Record<string, string>;
  body?: string;
}

const schema = z.object({
  url: z.string('The address must be text. Check that its variable is set.'),
  method: z.string('method must be text, such as "PATCH".'),
  headers: z.record(z.string(), z.unknown(), 'headers must be an object.').nullish(),
  body: z.string('body must be text. Use JSON.stringify for an object.').nullish(),
  multipartForm: z.record(z.string(), z.unknown(), 'multipartForm must be an object.').nullish(),
});

function multipart(form: Record<string, unknown>, boundary: string): string {
  const parts = Object.entries(form).map(([name, value]) => {
    if (typeof value === 'object' && value !== null && 'filePath' in value)
      throw new Error(`multipartForm.${name} has a filePath, and scripts cannot read files here. Send text instead.`);
    const quoted = name.replace(/["\r\n]/g, encodeURIComponent);
    return `--${boundary}\r\nContent-Disposition: form-data; name="${quoted}"\r\n\r\n${String(value)}\r\n`;
  });
  return `${parts.join('')}--${boundary}--\r\n`;
}

/** Checks what a script passed to `http`, refusing what Maestro refuses. */
export function readRequest(data: unknown): ScriptRequest {
  const parsed = schema.safeParse(data);
  if (!parsed.success) throw new Error(`http: ${parsed.error.issues[0]?.message}`);
  const { url, multipartForm } = parsed.data;
  const method = parsed.data.method.toUpperCase();
  const given = Object.entries(parsed.data.headers ?? {}).map(([name, value]) => [name.toLowerCase(), String(value)]);
  const headers: Record<string, string> = { 'user-agent': 'maestrosmith', ...Object.fromEntries(given) };
  // The body decides these. A wrong length would let one request pass for two.
  delete headers['content-length'];
  delete headers['transfer-encoding'];

  let body = parsed.data.body ?? undefined;
  if (multipartForm) {
    const boundary = randomUUID();
    headers['content-type'] = `multipart/form-data; boundary=${boundary}`;
    body = multipart(multipartForm, boundary);
  }
  if (body === undefined && ['POST', 'PUT', 'PATCH'].includes(method))
    throw new Error(`http: ${method} must have a body, as in Maestro. For an empty one, pass { body: '' }.`);
  if (body !== undefined && ['GET', 'HEAD'].includes(method))
    throw new Error(`http: ${method} must not have a body. Leave it out, or use another method.`);
  return { url, method, headers, body };
}
