import type { App, GatewayContext } from '../context.ts';

export function testRunnerRoutes(_api: App, _context: GatewayContext): void {}
