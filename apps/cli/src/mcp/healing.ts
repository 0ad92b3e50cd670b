import { chooseEngine } from '@maestrosmith/claude';
import { type HealGroup, readSettings } from '@maestrosmith/contracts';
import { healPaths } from '@maestrosmith/heal';
import type { RecordedHeal, UntriedFix } from '@maestrosmith/patrol';
import { readCatalog } from '@maestrosmith/project';
import { healOnDisk } from '../healing/heal-on-disk.ts';
import { registryHistory } from '../healing/registry-history.ts';
import { healPatrolTest, isPatrolTest } from '../patrol/index.ts';
import type { McpContext } from './mcp-context.ts';
import { picturesIn, shown } from './running.ts';
import type { Answer, Arguments, Call } from './tools.ts';

type Result = Omit<HealGroup, 'flows'>;

function looksWrong({ verdict }: Pick<Result, 'verdict'>): boolean {
  return verdict === 'app_bug' || verdict === 'unresolved';
}

/** The whole text of each changed file would crowd a model's context, and so would the evidence for what is healed. */
function briefly({ changes: _changes, fixes: _fixes, diagnosis, ...result }: Result): object {
  return { ...result, cause: diagnosis?.cause, ...(looksWrong(result) && { diagnosis }) };
}

export async function heal(mcp: McpContext, wish: Arguments<'heal'>, call: Call): Promise<Answer> {
  const { project, terminal, runner } = mcp;
  const { signal, progress: onProgress } = call;
  const [file, target, { control, folder }] = [mcp.testFile(wish.test), mcp.targetOf(wish), mcp.controlFor(call)];
  const consent = { approvals: wish.approval === undefined ? undefined : [wish.approval], all: wish.apply };
  const work = { ...project.writeAccessFor(file), paths: [file], consent };
  const images: Uint8Array[] = [];

  async function onApp(approved?: UntriedFix): Promise<RecordedHeal> {
    const engine = await chooseEngine(readSettings(terminal.env), wish.engine);
    const plainRenames = wish.approval !== undefined || !wish.apply;
    if (isPatrolTest(file))
      return healPatrolTest(file, { ...work, target, terminal, control, engine, plainRenames, approved });
    const registry = mcp.registryFile(wish.registry);
    const [catalog, history] = [readCatalog(registry), registryHistory({ registry })];
    const app = runner.access({ ...target, catalog }, control);
    return healPaths({ ...work, history, onProgress }, engine, app, { catalog, signal });
  }

  function pictured<Each extends Result>(result: Each): Each {
    if (looksWrong(result)) images.push(...picturesIn(folder, [result.diagnosis?.screenshot]));
    return { ...result, diagnosis: result.diagnosis && shown(mcp, folder, result.diagnosis) };
  }

  const {
    untried: _untried,
    groups,
    ...result
  } = await healOnDisk({
    ...work,
    waitingIn: project.resolve('.maestrosmith'),
    signal,
    async heal(approved) {
      const found = await onApp(approved);
      return { ...pictured(found), groups: found.groups?.map(pictured) };
    },
  });
  return { result: { ...briefly(result), groups: groups?.map(briefly) }, images };
}
