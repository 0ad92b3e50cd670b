import type { App, GatewayContext } from '../context.ts';

export function overviewRoutes(_api: App, _context: GatewayContext): void {}
