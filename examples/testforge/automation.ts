// How TestForge's backend turns one of its test cases into a flow, runs it, and asks for a heal if it fails.
import { type HealRecord, MaestroSmith, MaestroSmithError, type TestCase } from 'maestrosmith';

export interface Order {
  projectId: string;
  appId: string;
  testCase: TestCase & { id: string };
  /** TestForge's own version of the case. */
  revision: number;
  /** A web build of the app. */
  appUrl: string;
}

export type Automation =
  | { outcome: 'passed'; scriptId: string }
  | { outcome: 'contradicted'; scriptId: string; evidence: string[] }
  | { outcome: 'unclear'; scriptId: string; steps: string[] }
  | { outcome: 'failed'; scriptId: string; healId: string; heal?: HealRecord }
  | { outcome: 'unavailable'; reason: string };

export function connect(url: string, token: string): MaestroSmith {
  return new MaestroSmith({ url, token });
}

export async function automate(smith: MaestroSmith, order: Order, show: (line: string) => void): Promise<Automation> {
  const { appId, testCase, revision, appUrl } = order;
  const project = smith.project(order.projectId);
  try {
    // With this key, a request that TestForge repeats is neither paid for nor stored twice.
    const idempotencyKey = `${testCase.id}-${revision}`;
    const { scriptId, verdict, mismatches, unresolved } = await project.generate(
      { appId, testCase },
      { idempotencyKey },
    );
    // A mismatch needs the app in view, which a `target` in the request gives.
    if (verdict === 'mismatch')
      return { outcome: 'contradicted', scriptId, evidence: mismatches.map(({ reason }) => reason) };
    if (verdict === 'unproven') return { outcome: 'unclear', scriptId, steps: unresolved.map(({ text }) => text) };

    const run = await project.startRun({ scriptId, target: { url: appUrl } });
    for await (const event of run.events()) if (event.type === 'step_started') show(event.description);
    if ((await run.get()).status === 'succeeded') return { outcome: 'passed', scriptId };

    // Nothing is stored until a person has seen `heal.diff`, and TestForge calls `smith.approveHeal`.
    const healing = await project.startHeal({ runId: run.id });
    return { outcome: 'failed', scriptId, healId: healing.id, heal: (await healing.ended()).result };
  } catch (error) {
    if (error instanceof MaestroSmithError && ['NO_WORKER', 'STORE_UNAVAILABLE'].includes(error.code))
      return { outcome: 'unavailable', reason: error.message };
    throw error;
  }
}
