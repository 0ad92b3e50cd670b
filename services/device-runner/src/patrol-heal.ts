import path from 'node:path';
import { chooseEngine } from '@maestrosmith/claude';
import {
  MaestroSmithError,
  mergeLessons,
  type PatrolHealInput,
  type PatrolHealRecord,
  type RunReport,
} from '@maestrosmith/contracts';
import { type Infrastructure, type DeviceJobContext, envOf } from '@maestrosmith/jobs';
import {
  accessTo,
  applyPatrolFix,
  healPatrol,
  type PatrolHealing,
  type RecordedHeal,
  requirePatrolProject,
  type UntriedFix,
} from '@maestrosmith/patrol';
import { ProjectFolder } from '@maestrosmith/project';
import { testResultsOf } from '@maestrosmith/runtime';
import type { ClaimedJob } from '@maestrosmith/store';
import { masked, type RunParts } from './parts.ts';

type HealHandler = (job: ClaimedJob<'heal'>, context: DeviceJobContext) => Promise<() => Promise<PatrolHealRecord>>;

async function approvedFix({ store }: Infrastructure, healId: string): Promise<UntriedFix> {
  const result = (await store.jobs.get(healId))?.result as RecordedHeal | undefined;
  if (result?.review === 'approved' && result.untried) return result.untried;
  throw new MaestroSmithError('CONFLICT', `Nothing was written: heal ${healId} was not approved.`);
}

/** Heals the tests of the runner's own project, which only a developer's runner may change. */
export function patrolHealHandler({ infrastructure, patrol: offered, vault }: RunParts): HealHandler {
  return async (job, { signal, emit, saveArtifact, touchApp }) => {
    const { settings, store } = infrastructure;
    if (!settings.MAESTROSMITH_DEV_MODE) {
      const message = 'This runner does not change its project. Set MAESTROSMITH_DEV_MODE=true for it too.';
      throw new MaestroSmithError('CONFLICT', message);
    }
    const { patrolTest = '', target, secrets, fixOf }: PatrolHealInput = job.input;
    const patrol = requirePatrolProject(offered);
    const env = envOf(job, vault);
    const project = new ProjectFolder(patrol.project);
    const test = patrol.find(patrolTest).file;
    const { neverTouch } = mergeLessons(await store.projects.stepBook(job.projectId), {
      neverTouch: job.input.neverTouch,
    });
    const request = { test, device: target.device, env, secrets, neverTouch };
    const control = { signal, emit, saveArtifact };
    const { files, scope } = project.writeAccessFor(path.join(project.root, test), [patrol.testFolder]);
    let lastRun: RunReport | undefined;
    const work: PatrolHealing = {
      plainRenames: true,
      test,
      files,
      scope,
      engine: await chooseEngine(settings),
      context: {
        signal,
        calls: store.modelCalls.logFor({ projectId: job.projectId, jobId: job.id, userId: job.userId }),
      },
      access: {
        ...accessTo(patrol, files.tree, request, control),
        project: project.root,
        async run(file) {
          const report = await patrol.run({ ...request, test: file }, control);
          if (file === test) lastRun = report;
          return report;
        },
      },
    };
    const fix = fixOf === undefined ? undefined : await approvedFix(infrastructure, fixOf);
    await touchApp();
    const healing = fix ? applyPatrolFix(work, fix) : healPatrol(work);
    const result = await healing.catch((error: unknown) => Promise.reject(masked(error, env)));
    const results = lastRun && testResultsOf(patrolTest, lastRun);
    return async () => ({ ...result, diff: work.access.mask(result.diff), results });
  };
}
