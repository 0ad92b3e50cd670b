import { setImmediate } from 'node:timers/promises';
import type { Break, FlowPlace } from '@maestrosmith/contracts';
import { type FileTree, relativeName } from '@maestrosmith/flow';
import { type Outline, outlineOf, type Site } from './outline.ts';
import { type Env, type Scalar, type Scope, UNKNOWN, type Value, valueOf, within } from './variables.ts';

/** Sub-flows that call each other with ever new values could otherwise take for ever. */
const MAX_VISITS = 2000;
/** How many flows are read before a service gets a turn to answer others. */
const SLICE = 50;

export interface SuiteFiles {
  tree: FileTree;
  /** Files are named relative to this folder. */
  root: string;
  /** The flows, by their absolute paths. */
  files: string[];
}

/** A selector as one flow meets it. */
export interface Use {
  site: Site;
  value: Value;
  /** The value of the `id` beside a `text`. */
  id?: string;
  via: FlowPlace[];
  hook?: Break['hook'];
}

export interface Walk {
  file: string;
  subflow: boolean;
  uses: Use[];
  /** The env values that something other than a whole `id` reads. */
  alsoRead: Scalar[];
}

interface Visit extends Pick<Use, 'via' | 'hook'> {
  outline: Outline;
  scope: Scope;
}

/** Flows with all that they include. Each file is parsed once. */
export class Suite {
  readonly warnings = new Set<string>();
  private readonly given: SuiteFiles;
  private readonly outlines = new Map<string, Outline>();
  private readonly byName = new Map<string, Outline>();

  constructor(given: SuiteFiles) {
    this.given = given;
  }

  sourceOf(file: string): string {
    return this.byName.get(file)?.source ?? '';
  }

  async *walks(): AsyncGenerator<Walk> {
    const flows = new Set<Outline>();
    for (const [at, path] of this.given.files.entries()) {
      if (at % SLICE === 0) await setImmediate();
      flows.add(this.load(path));
    }
    // Loading adds to the map, so this reaches the sub-flows outside the folder too.
    const called = new Set<Outline>();
    for (const { calls } of this.outlines.values()) for (const { target } of calls) called.add(this.load(target));
    for (const [at, outline] of [...flows].entries()) {
      if (at % SLICE === 0) await setImmediate();
      yield this.walk(outline, called.has(outline));
    }
  }

  private load(path: string): Outline {
    const { tree, root } = this.given;
    const identity = tree.identify(path);
    const known = this.outlines.get(identity);
    if (known) return known;
    const outline = outlineOf(tree, path, relativeName(root, path));
    this.outlines.set(identity, outline);
    this.byName.set(outline.file, outline);
    for (const fault of outline.faults) this.warnings.add(fault);
    return outline;
  }

  /** Breadth first, so that a sub-flow which is reached twice alike is named by its shortest chain. */
  private walk(main: Outline, subflow: boolean): Walk {
    const walk: Walk = { file: main.file, subflow, uses: [], alsoRead: [] };
    const visits: Visit[] = [{ outline: main, scope: new Map(), via: [] }];
    const seen = new Set<string>();
    for (const { outline, scope, via, hook } of visits) {
      const scopes = new Map<Env | undefined, Scope>();
      const scopeAt = ({ envs }: { envs: Env[] }): Scope => {
        const inner = scopes.get(envs.at(-1)) ?? within(scope, envs);
        scopes.set(envs.at(-1), inner);
        return inner;
      };
      for (const site of outline.sites) {
        const value = valueOf(site.scalar, scopeAt(site));
        // A selector that depends on a caller's variable is judged when that caller is walked.
        if (subflow && value.text.includes(UNKNOWN)) continue;
        walk.uses.push({
          site,
          value,
          id: site.id && valueOf(site.id, scopeAt(site)).text,
          via,
          hook: hook ?? site.hook,
        });
      }
      for (const read of outline.reads)
        for (const name of read.names) {
          const origin = scopeAt(read).get(name)?.origin;
          if (origin) walk.alsoRead.push(origin);
        }
      for (const call of outline.calls) {
        const next = this.load(call.target);
        const chain = [...via, call.at];
        const key = JSON.stringify([next.file, ...scopeAt(call)]);
        if (seen.has(key) || chain.some(({ file }) => file === next.file)) continue;
        seen.add(key);
        if (visits.length < MAX_VISITS)
          visits.push({ outline: next, scope: scopeAt(call), via: chain, hook: hook ?? call.hook });
        else this.warnings.add(`${main.file}: only its first ${MAX_VISITS} calls of sub-flows were checked. Split it.`);
      }
    }
    return walk;
  }
}
