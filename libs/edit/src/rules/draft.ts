import {
  appendCommands,
  applyEdits,
  type Command,
  commandName,
  type Flow,
  insertCommands,
  isError,
  type ParsedFlow,
  parseFlow,
  type PlainCommand,
  type PlainMap,
  removeCommand,
  replaceCommand,
  type SelectorUse,
  type TextEdit,
  toPlainCommand,
  toPlainMap,
  updateFields,
} from '@maestrosmith/flow';
import { DraftedSteps } from './drafted-steps.ts';
import type { Wording } from './wording.ts';
import { type DraftContext, idsIn } from '@maestrosmith/generate';
import type { Catalog } from '@maestrosmith/registry';
import { inventedIds } from '../edit-checks.ts';
import { describe, lineOf, plain, Refusal, refuse } from './commands.ts';

export type Side = 'before' | 'after';

/** A flow being edited, with a plain-words record of each change. */
export class Draft {
  readonly steps = new DraftedSteps();
  flow: ParsedFlow;
  /** The flow as its author saw it. Line and step numbers of an instruction, and of the record, are its. */
  readonly original: Flow;
  readonly catalog: Catalog | undefined;
  readonly wording: Wording;
  readonly changes: string[] = [];
  readonly warnings: string[] = [];
  /** What the last order was about, for an "it" in the next. */
  subject: Command[] = [];
  /** The edits that led from each earlier state of the flow to the next. */
  private readonly history: { flow: Flow; edits: TextEdit[] }[] = [];

  constructor(yaml: string, wording: Wording, catalog: Catalog | undefined) {
    this.original = this.flow = parseFlow(yaml);
    this.wording = wording;
    this.catalog = catalog;
  }

  /** What the pipeline may know of this flow. */
  get draftContext(): DraftContext {
    return { catalog: this.catalog, context: idsIn(this.flow).join(' ') };
  }

  /** Carries out one order whole, or not at all. Gives the reason in the second case. */
  transact(order: () => void): string | undefined {
    const { flow, changes, warnings, history } = this;
    const lengths = [changes.length, warnings.length, history.length] as const;
    try {
      order();
      const [invented] = inventedIds(this.flow, flow, this.catalog);
      if (invented !== undefined) this.refuseId(plain(invented));
      return undefined;
    } catch (error) {
      this.flow = flow;
      [changes.length, warnings.length, history.length] = lengths;
      if (!(error instanceof Refusal)) throw error;
      return error.message;
    }
  }

  refuseId(id: string): never {
    if (!this.catalog) refuse(`There is no registry to confirm the id "${id}". Sync or pass one.`);
    const near = this.catalog.closestId(id);
    return refuse(
      `The registry has no id "${id}".${near ? ` Did you mean "${near}"?` : ' Sync it if the widget is new.'}`,
    );
  }

  /** What has become of a command of an earlier state. Nothing if it was removed. */
  current(command: Command): Command | undefined {
    const since = this.history.findIndex(({ flow }) => flow.allCommands.includes(command));
    let offset = command.node.start;
    for (const { edits } of since < 0 ? [] : this.history.slice(since)) {
      const at = offset;
      if (edits.some(({ start, end, text }) => start <= at && at < end && (start < at || text === '')))
        return undefined;
      for (const { start, end, text } of edits) if (end <= at) offset += text.length - (end - start);
    }
    return this.flow.allCommands.find(({ node }) => node.start === offset);
  }

  each(commands: Command[], change: (command: Command) => void): void {
    for (const command of commands) {
      const current = this.current(command);
      if (current) change(current);
    }
  }

  insert(commands: PlainCommand[], side: Side, anchor: Command | undefined): void {
    const names = commands.map(commandName).join(', ');
    if (anchor)
      this.apply([insertCommands(this.flow, anchor, side, commands)], `Added ${names} ${side} ${this.place(anchor)}`);
    else this.apply([appendCommands(this.flow, commands)], `Added ${names} at the end`);
  }

  remove(command: Command): void {
    this.apply([removeCommand(this.flow, command)], `Removed ${this.place(command)}`);
  }

  replace(command: Command, commands: PlainCommand[], what: string): void {
    this.change(command, replaceCommand(this.flow, command, commands), what);
  }

  setKeys(command: Command, keys: PlainMap, what: string): void {
    const short = command.args.node.kind === 'map' ? undefined : command.spec.short?.key;
    const onlyShort = short !== undefined && Object.keys(keys).join() === short ? keys[short] : undefined;
    const args = compact({ ...toPlainMap(command.args), ...keys });
    this.replace(
      command,
      [Object.keys(args).length === 0 ? command.name : { [command.name]: onlyShort ?? args }],
      what,
    );
  }

  /** Points a selector at another element, and keeps its other keys. */
  retarget({ selector, command, under }: SelectorUse, target: PlainMap, what: string): void {
    const next = compact({ ...toPlainMap(selector), id: undefined, text: undefined, ...target });
    const { node } = selector;
    if (node.kind === 'map') return this.change(command, updateFields(this.flow, selector, next), what);
    if (under === undefined) return this.replace(command, [{ [command.name]: next }], what);
    const holders = [command.args, ...[...command.args.byName.keys()].flatMap((key) => command.args.fields(key) ?? [])];
    const holder = holders.find((fields) => fields.fields(under) === selector);
    const edits = holder
      ? updateFields(this.flow, holder, { ...toPlainMap(holder), [under]: next })
      : [{ start: node.start, end: node.end, text: JSON.stringify(next) }];
    this.change(command, edits, what);
  }

  setHeader(keys: PlainMap, what: string): void {
    const header = this.flow.header ?? refuse('The flow has no header. Start it with "appId: ..." and a "---" line.');
    this.apply(updateFields(this.flow, header, { ...toPlainMap(header), ...keys }), `Changed the header: ${what}`);
  }

  wrap(command: Command, name: string, options: PlainMap, what: string): void {
    this.replace(command, [{ [name]: { ...options, commands: [toPlainCommand(command)] } }], what);
  }

  change(command: Command | undefined, edits: TextEdit[], what: string): void {
    this.apply(edits, `Changed ${command ? this.place(command) : 'the header'}: ${what}`);
  }

  place(command: Command): string {
    const was = this.original.allCommands.find(
      (other) => other.name === command.name && this.current(other) === command,
    );
    return describe(this.flow, command) + (was ? ` (line ${lineOf(this.original, was)})` : '');
  }

  apply(edits: TextEdit[], change: string): void {
    const yaml = applyEdits(this.flow.source, edits);
    if (yaml === this.flow.source) return;
    const next = parseFlow(yaml);
    const had = this.flow.findings.filter(isError);
    const errors = next.findings.filter(isError);
    if (errors.length > had.length || !next.body) {
      const fresh = errors.find(({ message }) => !had.some((old) => old.message === message)) ?? errors[0];
      refuse(`It would make the flow invalid. ${fresh?.message}`);
    }
    this.history.push({ flow: this.flow, edits });
    this.flow = next;
    this.changes.push(change);
  }
}

function compact(map: PlainMap): PlainMap {
  return Object.fromEntries(Object.entries(map).filter(([, value]) => value !== undefined));
}
