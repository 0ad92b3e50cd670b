// Measures the built services on Redis and PostgreSQL, beside bare routes, and then soaks them.
// Usage: npm run bench:load -- [--rounds 1000] [--minutes 10]. Either may be 0.
import { parseArgs } from 'node:util';
import { BANK_REGISTRY } from '@maestrosmith/testing/bank';
import { Deployment } from '@maestrosmith/testing/deployment';
import { fromThisMachine } from '@maestrosmith/testing/servers';
import { measureLatency } from './latency.ts';
import { PROJECT } from './requests.ts';
import { soak } from './soak.ts';

const { values } = parseArgs({
  options: { rounds: { type: 'string', default: '1000' }, minutes: { type: 'string', default: '10' } },
});
const [rounds, minutes] = [Number(values.rounds), Number(values.minutes)];
const servers = await fromThisMachine({ durable: true });
if (!servers) throw new Error('This needs redis-server and PostgreSQL on this machine.');
const settings = {
  PATH: process.env.PATH ?? '',
  NODE_OPTIONS: process.env.NODE_OPTIONS ?? '',
  MAESTROSMITH_WAIT_SECONDS: '3600',
  MAESTROSMITH_REQUESTS_PER_MINUTE: '1000000',
};
const system = await Deployment.spawn('servers', settings, servers);
try {
  await system.call(`PUT /api/maestro/registry?projectId=${PROJECT}`, BANK_REGISTRY);
  if (rounds > 0) await measureLatency(system, rounds);
  if (minutes > 0) await soak(system, minutes);
} finally {
  await system.stopAll();
  await system.close();
  await servers.stop();
}
