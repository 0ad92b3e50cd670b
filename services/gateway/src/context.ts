import type { Infrastructure } from '@maestrosmith/jobs';
import type { Vault } from '@maestrosmith/store';
import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';

export type App = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

export interface GatewayContext extends Infrastructure {
  vault: Vault;
  /** Fires when the gateway starts to shut down, so that waiting requests end. */
  closing: AbortSignal;
}
