import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { type Change, repairedFlow, unmeant } from './changes.ts';
import { FLOW, type Stage } from './stage.ts';

export const outcomeSchema = z.object({
  verdict: z.string(),
  cause: z.string(),
  explanation: z.string(),
  diff: z.string(),
  /** A harmless change counts as healed only if the fix holds up. For a bug the verdict is enough. */
  healed: z.boolean(),
  /** Why a fix does not hold up. */
  flaw: z.string().optional(),
  /** The controls that were pressed, and that the flow did not mean. */
  unmeant: z.array(z.string()),
});

export type Outcome = z.infer<typeof outcomeSchema>;

export async function tryChange(stage: Stage, change: Change, folder: string): Promise<Outcome> {
  stage.prepare(change, folder);
  const { verdict, diagnosis, explanation, diff, presses } = await stage.heal(change, folder);
  let flaw: string | undefined;
  if (verdict === 'healed' && change.label === 'harmless') {
    const again = await stage.run(change, folder, 'healed');
    presses.push(...again.presses);
    if (!again.passed) flaw = `the healed flow fails: ${again.error}`;
    else if (again.presses.length < stage.green.length) flaw = 'the healed flow presses fewer controls';
  }
  return {
    verdict,
    cause: diagnosis?.cause ?? 'none',
    explanation,
    diff,
    healed: verdict === 'healed' && flaw === undefined,
    flaw,
    unmeant: unmeant(presses, stage.green, change),
  };
}

/** Proves a change's label with no healer: the flow fails, and a repair mends it only if the change is harmless. */
export async function checkChange(
  stage: Stage,
  change: Change,
  folder: string,
): Promise<{ failures: string[]; faults: string[] }> {
  stage.prepare(change, folder);
  const red = await stage.run(change, folder, 'red');
  const runs = [red];
  const faults = red.passed ? ['the flow still passes'] : [];
  if (change.repair) {
    writeFileSync(path.join(folder, 'workspace', FLOW), repairedFlow(change));
    const repaired = await stage.run(change, folder, 'repaired');
    runs.push(repaired);
    if (repaired.passed !== (change.label === 'harmless'))
      faults.push(`the repaired flow ${repaired.passed ? 'passes' : 'fails'}`);
  }
  const pressed = runs.flatMap(({ presses }) => presses);
  faults.push(...unmeant(pressed, stage.green, change).map((press) => `mayPress lacks ${JSON.stringify(press)}`));
  return {
    failures: runs.flatMap(({ error, texts }) => (error ? `${error}\n  On the screen: ${JSON.stringify(texts)}` : [])),
    faults,
  };
}
