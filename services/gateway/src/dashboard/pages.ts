import type { FastifyRequest } from 'fastify';
import type { App, GatewayContext } from '../context.ts';

export async function dashboardPages(
  _app: App,
  _context: GatewayContext,
  _authenticate: (request: FastifyRequest) => Promise<void>,
): Promise<void> {}
