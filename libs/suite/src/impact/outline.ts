import type { Break, FlowPlace } from '@maestrosmith/contracts';
import {
  type Command,
  expressionsIn,
  type Field,
  type Fields,
  type FileTree,
  FlowLibrary,
  isError,
  LineIndex,
  type SelectorUse,
} from '@maestrosmith/flow';
import { type Env, isHandedOn, type Scalar } from './variables.ts';

/** `envs` are those of the same file that apply there, outermost first. */
interface Scoped {
  envs: Env[];
  hook?: Break['hook'];
}

/** The `id` or the `text` of one selector. */
export interface Site extends Scoped {
  key: 'id' | 'text';
  scalar: Scalar;
  /** For a `text`, the `id` beside it. */
  id?: Scalar;
  command: string;
  /** What becomes of the step when nothing can match. */
  effect: Break['effect'];
}

/** What impact needs of a flow. It holds no syntax tree, so that thousands fit in memory. */
export interface Outline {
  file: string;
  source: string;
  sites: Site[];
  calls: (Scoped & { target: string; at: FlowPlace })[];
  /** The variables that something other than a whole `id` may read. */
  reads: (Scoped & { names: string[] })[];
  faults: string[];
}

const HOOKS = ['onFlowStart', 'onFlowComplete'] as const;
const RELATIONS = /^(?:below|above|leftOf|rightOf|childOf|containsChild|containsDescendants)$/;

function contains(outer: Fields | Field | undefined, inner: Fields): boolean {
  return !!outer && outer.node.start <= inner.node.start && inner.node.end <= outer.node.end;
}

function breakageOf({ command: { name, args }, selector, under }: SelectorUse): Break['effect'] {
  const condition = args.fields('when') ?? args.fields('while');
  if (contains(condition, selector))
    return contains(condition?.get('notVisible'), selector) ? 'always-true' : 'never-true';
  if (name === 'assertNotVisible' || contains(args.get('notVisible'), selector)) return 'cannot-fail';
  return args.flag('optional') || (selector.flag('optional') && !RELATIONS.test(under ?? '')) ? 'skipped' : 'fails';
}

function namesIn(code: string): string[] {
  return [...new Set(code.match(/[A-Za-z_]\w*/g))];
}

export function outlineOf(tree: FileTree, path: string, file: string): Outline {
  const library = new FlowLibrary(tree);
  const { flow, references } = library.load(path);
  const lines = new LineIndex(flow.source);
  const lineOf = ({ start }: { start: number }): number => lines.positionOf(start).line;

  function scalarOf(field: Field | undefined): Scalar | undefined {
    if (!field || typeof field.value !== 'string') return undefined;
    const { start, end } = field.node;
    return { file, line: lineOf(field.node), start, end, text: field.value };
  }
  function envsOf(fields: Fields | undefined): Env[] {
    const entries = [...(fields?.fields('env')?.byName ?? [])];
    return entries.length === 0 ? [] : [new Map(entries.map(([name, field]) => [name, scalarOf(field)]))];
  }
  const top: Scoped = { envs: envsOf(flow.header) };
  const scopes = new Map<Command, Scoped>();
  /** Where a command's own keys are read. Its `env` is only for what it runs. */
  function around(command: Command | undefined): Scoped {
    if (command?.parent) return inside(command.parent);
    const hook = command && HOOKS.find((name) => contains(flow.header?.get(name), command.args));
    return hook ? { ...top, hook } : top;
  }
  function inside(command: Command): Scoped {
    const known = scopes.get(command);
    if (known) return known;
    const outer = around(command);
    const scope = { ...outer, envs: [...outer.envs, ...envsOf(command.args)] };
    scopes.set(command, scope);
    return scope;
  }

  const outline: Outline = { file, source: flow.source, sites: [], calls: [], reads: [], faults: [] };
  for (const use of flow.selectors) {
    const id = scalarOf(use.selector.get('id'));
    const text = scalarOf(use.selector.get('text'));
    const shared = { ...around(use.command), command: use.command.name, effect: breakageOf(use) };
    if (id) outline.sites.push({ ...shared, key: 'id', scalar: id });
    if (text) outline.sites.push({ ...shared, key: 'text', scalar: text, id });
  }
  for (const { value, spec, command } of flow.strings) {
    if ((spec.means === 'idPattern' || spec.means === 'variable') && isHandedOn(value)) continue;
    const names = namesIn(expressionsIn(value).join(' '));
    if (names.length > 0) outline.reads.push({ ...around(command), names });
  }
  for (const { use, target, exists } of references) {
    const { command, spec, node, value } = use;
    if (!command) continue;
    if (spec.means === 'scriptFile' && exists)
      outline.reads.push({ ...inside(command), names: namesIn(library.text(target).source ?? '') });
    if (spec.means !== 'flowFile') continue;
    if (exists) outline.calls.push({ ...inside(command), target, at: { file, line: lineOf(node) } });
    else outline.faults.push(`${file}:${lineOf(node)}: the sub-flow "${value}" is missing, so it was not checked.`);
  }
  const fault = flow.findings.find(isError);
  if (fault) outline.faults.push(`${file}:${lineOf(fault.at)}: part of it may be unchecked. ${fault.message}`);
  return outline;
}
