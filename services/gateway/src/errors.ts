import { ERROR_STATUS, MaestroSmithError, parseInput } from '@maestrosmith/contracts';
import { type Infrastructure, unreachableStores } from '@maestrosmith/jobs';
import type { FastifyError, FastifyReply, FastifyRequest, FastifySchemaCompiler } from 'fastify';
import type { z } from 'zod';
import { storeError } from './store-watch.ts';

/** Checks a part of a request as all outside input is checked, so that its problems are told in the same words. */
export const validatorCompiler: FastifySchemaCompiler<z.ZodType> =
  ({ schema }) =>
  (given) => {
    try {
      return { value: parseInput(schema, given, 'Validation failed') };
    } catch (error) {
      if (error instanceof MaestroSmithError) return { error };
      throw error;
    }
  };

function send(reply: FastifyReply, error: MaestroSmithError): FastifyReply {
  if (error.code === 'UNAUTHORIZED') reply.header('www-authenticate', 'Bearer');
  return reply.code(ERROR_STATUS[error.code]).send({ error: error.toBody() });
}

/** What Fastify refused before a route saw it. */
function asRefusal({ statusCode, message }: FastifyError, request: FastifyRequest): MaestroSmithError | undefined {
  if (statusCode === 413) {
    const megabytes = request.routeOptions.bodyLimit / 1024 ** 2;
    return new MaestroSmithError('PAYLOAD_TOO_LARGE', `The request body is over ${megabytes} MB. Send less at a time.`);
  }
  if (statusCode === 415)
    return new MaestroSmithError('UNSUPPORTED_MEDIA_TYPE', 'Send the body as "Content-Type: application/json".');
  return statusCode !== undefined && statusCode < 500
    ? new MaestroSmithError('VALIDATION_ERROR', message, [])
    : undefined;
}

export function errorHandler(
  infrastructure: Infrastructure,
): (error: FastifyError, request: FastifyRequest, reply: FastifyReply) => Promise<FastifyReply> {
  return async (error, request, reply) => {
    const known = error instanceof MaestroSmithError ? error : asRefusal(error, request);
    if (known) return send(reply, known);
    request.log.error({ err: error }, 'request failed');
    const down = await unreachableStores(infrastructure);
    if (down.length > 0) return send(reply, storeError(down));
    const message = `The request failed unexpectedly. The gateway's log has the cause under request id ${request.id}.`;
    return send(reply, new MaestroSmithError('INTERNAL_ERROR', message));
  };
}

export function notFound({ method, url }: FastifyRequest, reply: FastifyReply): FastifyReply {
  return send(
    reply,
    new MaestroSmithError('NOT_FOUND', `There is no route ${method} ${url.split('?')[0]}. /docs lists them.`),
  );
}
