import { GatewayHttp } from '@maestrosmith/client/transport';
import { MaestroSmithError, rootCause } from '@maestrosmith/contracts';
import { z } from 'zod';
import { absent, broken, type Finding, ok } from './finding.ts';

const ANSWER_MS = 15_000;
const readinessSchema = z.object({
  unreachable: z.array(z.string()),
  workers: z.record(z.string(), z.boolean()),
  deviceRunner: z.boolean(),
});

async function checkToken(url: string, token: string | undefined): Promise<Finding> {
  const fix = "Set MAESTROSMITH_TOKEN to the gateway's token, or to an API key.";
  if (token === undefined) return broken('Token', 'not set', fix);
  return new GatewayHttp(url, token).call('GET', 'maestro/commands', { signal: AbortSignal.timeout(ANSWER_MS) }).then(
    () => ok('Token', 'accepted'),
    (error: unknown) =>
      broken(
        'Token',
        error instanceof MaestroSmithError && error.code === 'UNAUTHORIZED' ? 'refused' : rootCause(error),
        fix,
      ),
  );
}

export async function checkGateway(url: string, token: string | undefined): Promise<Finding[]> {
  const base = new GatewayHttp(url, 'unused').url;
  let answer: unknown;
  try {
    const response = await fetch(`${base}/readyz`, { signal: AbortSignal.timeout(ANSWER_MS) });
    answer = await response.json().catch(() => undefined);
  } catch (error) {
    return [broken('Gateway', rootCause(error), 'Start it with "maestrosmith serve", or correct --server.')];
  }
  const { data } = readinessSchema.safeParse(answer);
  if (!data) return [broken('Gateway', `${base} does not answer as one`, 'Correct --server.')];
  if (data.unreachable.length > 0)
    return [broken('Gateway', `it cannot reach ${data.unreachable.join(' or ')}`, 'Start that, and it reconnects.')];
  return [
    ok('Gateway', base),
    await checkToken(url, token),
    ...Object.entries(data.workers).map(([name, alive]) =>
      alive ? ok(name, 'alive') : broken(name, 'none is alive', 'Start one, or read its log.'),
    ),
    data.deviceRunner
      ? ok('device-runner', 'alive')
      : absent('device-runner', 'none is alive; needed for runs', 'Start one.'),
  ];
}
