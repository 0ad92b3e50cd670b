// Generates the Prisma client, and bundles the CLI, the services and the dashboard into dist/.
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { buildDashboard } from './build-dashboard.mjs';
import { BUILD_STAMP, root, sourceDigest } from './stamps.mjs';

process.chdir(root);
const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

// `generate` does not use the native schema engine, but downloads it unless it is told of one.
const env = {
  ...process.env,
  PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
  CHECKPOINT_DISABLE: '1',
  PRISMA_HIDE_UPDATE_MESSAGE: '1',
};
execFileSync(process.execPath, ['node_modules/prisma/build/index.js', 'generate', '--no-hints'], {
  env,
  stdio: 'pipe',
});

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: {
    cli: 'apps/cli/src/main.ts',
    client: 'libs/client/src/index.ts',
    gateway: 'services/gateway/src/main.ts',
    'registry-worker': 'services/registry-worker/src/main.ts',
    'agent-worker': 'services/agent-worker/src/main.ts',
    'device-runner': 'services/device-runner/src/main.ts',
    thread: 'libs/jobs/src/threads/thread.ts',
    'stored-flow-tasks': 'libs/jobs/src/inputs/tasks.ts',
    'gateway-tasks': 'services/gateway/src/tasks/index.ts',
    'registry-worker-tasks': 'services/registry-worker/src/tasks.ts',
    'agent-worker-tasks': 'services/agent-worker/src/tasks.ts',
  },
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // Left outside, so that PGlite, Prisma and tree-sitter find their WebAssembly files.
  external: Object.keys({ ...dependencies, ...peerDependencies }),
  logLevel: 'warning',
});
await buildDashboard();
writeFileSync(BUILD_STAMP, sourceDigest());
