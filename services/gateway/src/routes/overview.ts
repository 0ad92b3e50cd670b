import { sessionSchema, VERSION } from '@maestrosmith/contracts';
import type { App, GatewayContext } from '../context.ts';
import { data } from '../openapi.ts';

export function overviewRoutes(app: App, context: GatewayContext): void {
  app.get(
    '/session',
    { schema: { tags: ['Operations'], summary: 'Checks a sign-in', response: { 200: data(sessionSchema) } } },
    async () => ({ data: { version: VERSION, devMode: context.settings.MAESTROSMITH_DEV_MODE } }),
  );
}
