import type { TestProject } from 'vitest/node';
import { embeddedTemplate, withTemplate } from './databases.ts';
import { type ServerUrls, startServers } from './servers.ts';

declare module 'vitest' {
  export interface ProvidedContext {
    servers: ServerUrls | null;
  }
}

const NO_SERVERS =
  'Stores under test: the embedded ones only. To run the skipped tests on Redis and PostgreSQL, start Docker, ' +
  'or install both ("apt install redis-server postgresql", "brew install redis postgresql").';

export default async function setup(project: TestProject): Promise<(() => Promise<unknown>) | undefined> {
  // Projects that run together share one set-up: Prisma's schema engine cannot be loaded twice in a process.
  const root = project.vitest.getRootProject();
  if ('servers' in root.getProvidedContext()) return undefined;
  await embeddedTemplate();
  const servers = await startServers();
  if (!servers && process.env.MAESTROSMITH_TEST_NEEDS_SERVERS) throw new Error(NO_SERVERS);
  console.log(servers ? `Stores under test: the embedded ones, and ${servers.description}.` : NO_SERVERS);
  try {
    root.provide('servers', servers ? await withTemplate(servers) : null);
  } catch (error) {
    await servers?.stop();
    throw error;
  }
  return async () => servers?.stop();
}
