import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Diagnosis, RunInput, RunResult } from '@maestrosmith/contracts';
import type { RunControl } from '@maestrosmith/drivers';
import { type FileTree, memoryTree } from '@maestrosmith/flow';
import { diskTree } from '@maestrosmith/project';
import { accessTo, type PatrolAccess } from './access.ts';
import { diagnosePatrol, refusedRun } from './diagnose.ts';
import { requirePatrolProject } from './offer.ts';
import type { Patrol } from './runner/patrol.ts';

const NOT_EXAMINED = {
  reached: false,
  notes: ['The app was not launched again to look at it. POST /api/maestro/diagnoses does that.'],
  errors: [],
};

/** The app's Dart files and translations, in which a diagnosis looks for what a finder missed. */
function sourcesOf({ project }: Patrol): FileTree {
  const lib = path.join(project, 'lib');
  const entries = existsSync(lib) ? readdirSync(lib, { recursive: true, withFileTypes: true }) : [];
  const files = entries
    .filter((entry) => entry.isFile() && /\.(?:dart|arb)$/.test(entry.name))
    .map((entry) => path.join(entry.parentPath, entry.name));
  return memoryTree(Object.fromEntries(files.map((file) => [file, readFileSync(file)])));
}

/** Failures are diagnosed here, where the source is. With `probe`, the first gets a post-mortem. */
export async function runPatrolTest(
  offered: Patrol | undefined,
  { patrolTest: test = '', target, secrets, probe, neverTouch }: RunInput,
  env: Record<string, string>,
  control: RunControl,
): Promise<RunResult> {
  const patrol = requirePatrolProject(offered);
  const request = { test, device: target.device, env, secrets, neverTouch };
  // With `probe` the run is a diagnosis's, and not one that a person asked for.
  const refused = probe
    ? await refusedRun(accessTo(patrol, diskTree(), request, control), patrol.find(test).file)
    : undefined;
  const report = refused ?? (await patrol.run(request, control));
  const failed = report.flows.filter(({ status }) => status === 'failed');
  if (failed.length === 0 || control.signal.aborted) return report;

  const access: PatrolAccess = {
    ...accessTo(patrol, sourcesOf(patrol), request, control),
    postMortem: async (_report, flow) =>
      probe && flow === failed[0] ? patrol.postMortem(request, report, control, flow) : NOT_EXAMINED,
  };
  const diagnoses: Diagnosis[] = [];
  for (const flow of failed) diagnoses.push(await diagnosePatrol(access, test, { ...report, flows: [flow] }));
  return { ...report, diagnoses };
}
