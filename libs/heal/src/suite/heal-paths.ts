import path from 'node:path';
import { type HealGroup, type HealRecord, type HealResult } from '@maestrosmith/contracts';
import { configIn, type FileTree, FlowLibrary, planWorkspace, readConfig } from '@maestrosmith/flow';
import { workspaceOf } from '@maestrosmith/project';
import { type AppAccess, neverTouching } from '@maestrosmith/runtime';
import type { HealContext, HealEngine } from '../advisor.ts';
import { offered } from '../approval.ts';
import { healFlow, type HealRequest } from '../heal-flow.ts';
import { mergeChanges } from '../merge.ts';
import { groupByCause, leftToAPerson, totalOf, withChanges } from './groups.ts';
import { rememberingRuns } from './remembered-runs.ts';
import { provedTogether } from './together.ts';

export interface PathsToHeal extends Omit<HealRequest, 'file'> {
  /** Flows and folders. Absolute, in `files.tree`. */
  paths: string[];
}

/** Groups are listed in this order, and the last that occurs is the verdict on them all. */
const VERDICTS: HealResult['verdict'][] = ['healed', 'unresolved', 'app_bug'];

/** Whether its workspace runs a flow in a session that another has begun. */
function followsOthers(tree: FileTree, file: string): boolean {
  const [library, folder] = [new FlowLibrary(tree), workspaceOf(tree, file)];
  const config = configIn(tree, folder);
  const fields = config === undefined ? undefined : readConfig(library, config).fields;
  if (!fields?.has('executionOrder')) return false;
  return planWorkspace(library, folder, fields).ordered.findIndex((flow) => flow.file === file) > 0;
}

function counted(amount: number, one: string, many = `${one}s`): string {
  return `${amount} ${amount === 1 ? one : many}`;
}

function summaryOf(groups: HealGroup[], passed: string[], skipped: string[]): string {
  const failed = new Set(groups.flatMap(({ flows }) => flows)).size;
  const total = counted(failed + passed.length + skipped.length, 'flow');
  if (failed === 0) return `Nothing fails among ${total}.`;
  const amountOf = (verdict: HealResult['verdict']): number =>
    groups.filter((group) => group.verdict === verdict).length;
  const outcomes = [
    amountOf('healed') > 0 && counted(amountOf('healed'), 'fix', 'fixes'),
    amountOf('unresolved') > 0 && `${amountOf('unresolved')} left to you`,
    amountOf('app_bug') > 0 && counted(amountOf('app_bug'), 'bug in the app', 'bugs in the app'),
  ];
  const notRun = skipped.length > 0 ? ` ${skipped.length} did not run after a failure, so heal again later.` : '';
  return `${failed} of ${total} failed, for ${counted(groups.length, 'cause')}: ${outcomes.filter(Boolean).join(', ')}.${notRun}`;
}

async function healMany(
  { paths, ...request }: PathsToHeal,
  engine: HealEngine,
  app: AppAccess,
  context: HealContext,
): Promise<HealRecord> {
  const { tree, root } = request.files;
  const { flows } = await app.run({ tree, root, paths });
  const [failed = [], passed = [], skipped = []] = ['failed', 'passed', 'skipped'].map((wanted) =>
    flows.filter(({ status }) => status === wanted).map(({ file }) => file),
  );
  const heals: HealGroup[] = [];
  for (const [at, name] of failed.entries()) {
    request.onProgress?.(`Healing ${name} (${at + 1} of ${failed.length})`);
    const file = path.resolve(root, name);
    const heal = { ...(await healFlow({ ...request, file }, engine, app, context)), flows: [name] };
    const ranAlone = heal.attempts > 0 || paths.includes(file);
    heals.push(
      heal.verdict === 'app_bug' && ranAlone && followsOthers(tree, file)
        ? leftToAPerson(heal, 'It was tried without the flows before it in "executionOrder", which it may need.')
        : heal,
    );
  }
  const groups = (await provedTogether(groupByCause(heals), request, app)).toSorted(
    (a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict),
  );
  const changes = mergeChanges(groups.flatMap((group) => group.changes)) ?? [];
  return {
    verdict: groups.at(-1)?.verdict ?? 'passed',
    explanation: summaryOf(groups, passed, skipped),
    ...withChanges(changes),
    ...totalOf(groups),
    applied: false,
    review: changes.length > 0 ? 'pending' : undefined,
    engine: engine.name,
    groups,
    passed,
    skipped,
  };
}

/** Heals one flow, or else the failed ones among folders and flows, grouped by cause. It writes nothing. */
export async function healPaths(
  request: PathsToHeal,
  engine: HealEngine,
  app: AppAccess,
  context: HealContext = {},
): Promise<HealRecord> {
  const [file, another] = request.paths;
  if (file === undefined || another !== undefined || request.files.tree.kindOf(file) === 'folder')
    return healMany(request, engine, neverTouching(rememberingRuns(app), request.neverTouch), context);
  return offered(await healFlow({ ...request, file }, engine, app, context));
}
