import { decodeText } from '@maestrosmith/contracts';
import type { FastifyRequest } from 'fastify';
import { parseBody } from './access/json-body.ts';
import type { GatewayContext } from './context.ts';
import { runTask } from './tasks/index.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** The route reads its body itself, in a task. */
    takesBytes?: boolean;
  }
}

/** Telling an encoding takes about 25 ms a megabyte. */
const DECODED_IN_PLACE_BYTES = 2 * 1024 ** 2;

export function bodyReader(context: GatewayContext): (request: FastifyRequest, body: Buffer) => Promise<unknown> {
  return async ({ routeOptions }, body) => {
    if (routeOptions.config.takesBytes) return body;
    if (body.length <= DECODED_IN_PLACE_BYTES) return parseBody(decodeText(body));
    return parseBody(await runTask(context, 'decodeText', body, { doing: 'Reading this request' }));
  };
}
