import { chooseEngine } from '@maestrosmith/claude';
import { type HealResult, readSettings } from '@maestrosmith/contracts';
import type { RunControl } from '@maestrosmith/drivers';
import { applyChanges, healFlow } from '@maestrosmith/heal';
import type { UntriedFix } from '@maestrosmith/patrol';
import { readCatalog } from '@maestrosmith/project';
import { LRUCache } from 'lru-cache';
import { registryHistory } from '../healing/registry-history.ts';
import { healPatrolTest, isPatrolTest } from '../patrol/index.ts';
import type { McpContext } from './mcp-context.ts';
import { picturesIn, shown } from './running.ts';
import type { Answer, Arguments, Call } from './tools.ts';

type Wish = Arguments<'heal'>;

/** An approval names one diff. It outranks `apply`, which takes any. */
function consents({ approval, apply }: Wish, offered: string | undefined): boolean {
  return approval === undefined ? apply : approval === offered;
}

/** Remembers the fixes that it has shown, so that approving one does not act on the app all over again. */
export class Healer {
  private readonly mcp: McpContext;
  private readonly proven = new LRUCache<string, HealResult>({ max: 50 });
  private readonly untried = new LRUCache<string, UntriedFix>({ max: 50 });

  constructor(mcp: McpContext) {
    this.mcp = mcp;
  }

  async heal(wish: Wish, call: Call): Promise<Answer> {
    const [file, { control, folder }] = [this.mcp.testFile(wish.test), this.mcp.controlFor(call)];
    const healing = isPatrolTest(file) ? this.patrolTest(file, wish, control) : this.flow(file, wish, control, call);
    const { changes: _changes, diagnosis, ...result } = await healing;
    const looksWrong = result.verdict === 'app_bug' || result.verdict === 'unresolved';
    return {
      result: {
        ...result,
        cause: diagnosis?.cause,
        ...(looksWrong && diagnosis && { diagnosis: shown(this.mcp, folder, diagnosis) }),
      },
      images: looksWrong ? picturesIn(folder, [diagnosis?.screenshot]) : [],
    };
  }

  private async flow(file: string, wish: Wish, control: RunControl, { signal, progress }: Call): Promise<HealResult> {
    const { mcp } = this;
    const { files, scope } = mcp.project.writeAccessFor(file);
    const anew = async (): Promise<HealResult> => {
      const registry = mcp.registryFile(wish.registry);
      const [catalog, history] = [readCatalog(registry), registryHistory({ registry })];
      const engine = await chooseEngine(readSettings(mcp.terminal.env), wish.engine);
      const app = mcp.runner.access({ ...mcp.targetOf(wish), catalog }, control);
      return healFlow({ files, file, scope, history, onProgress: progress }, engine, app, { catalog, signal });
    };
    const result = this.proven.get(`${wish.approval} ${file}`) ?? (await anew());
    if (result.verdict !== 'healed') return result;
    const key = `${result.approval} ${file}`;
    this.proven.set(key, result);
    if (!wish.apply && wish.approval === undefined) return result;
    signal.throwIfAborted();
    applyChanges(files, scope, result.changes, wish.approval ?? result.approval ?? '');
    this.proven.delete(key);
    return { ...result, applied: true };
  }

  private async patrolTest(file: string, wish: Wish, control: RunControl): Promise<HealResult> {
    const { mcp } = this;
    const key = `${wish.approval} ${file}`;
    const approved = this.untried.get(key);
    this.untried.delete(key);
    let offer: Partial<HealResult> = {};
    const result = await healPatrolTest(file, {
      ...mcp.project.writeAccessFor(file),
      target: mcp.targetOf(wish),
      terminal: mcp.terminal,
      control,
      engine: await chooseEngine(readSettings(mcp.terminal.env), wish.engine),
      plainRenames: wish.approval !== undefined || !wish.apply,
      approved,
      confirm: async (diff, approval, fix) => {
        if (consents(wish, approval)) return true;
        this.untried.set(`${approval} ${file}`, fix);
        offer = {
          diff,
          explanation: `${fix.explanation} Patrol can try this only on disk, so it is untried until it is approved.`,
        };
        return false;
      },
    });
    return { ...result, ...offer };
  }
}
