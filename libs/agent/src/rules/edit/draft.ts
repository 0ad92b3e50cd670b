import {
  appendCommands,
  applyEdits,
  type Command,
  commandName,
  type Fields,
  type Flow,
  insertCommands,
  parseFlow,
  type PlainCommand,
  type PlainMap,
  type PlainValue,
  removeCommand,
  replaceCommand,
  type SelectorUse,
  type TextEdit,
  toPlainCommand,
  toPlainMap,
  updateFields,
} from '@maestrosmith/flow';
import type { Catalog } from '@maestrosmith/registry';
import { describe, lineOf } from './references.ts';

/** A flow being edited, with a plain-words record of each change. */
export class Draft {
  flow: Flow;
  readonly catalog: Catalog | undefined;
  readonly changes: string[] = [];
  readonly warnings: string[] = [];

  constructor(yaml: string, catalog: Catalog | undefined) {
    this.flow = parseFlow(yaml);
    this.catalog = catalog;
  }

  /** Runs `change` on each command, last first, so that the positions of the others stay true. */
  each(commands: Command[], change: (command: Command) => void): void {
    const positions = commands.map((command) => this.flow.allCommands.indexOf(command));
    const recorded = this.changes.length;
    for (const position of positions.toSorted((a, b) => b - a)) {
      const command = this.flow.allCommands[position];
      if (command) change(command);
    }
    this.changes.push(...this.changes.splice(recorded).reverse());
  }

  insert(commands: PlainCommand[], side: 'before' | 'after', anchor: Command | undefined): void {
    const names = commands.map(commandName).join(', ');
    if (anchor)
      this.apply([insertCommands(this.flow, anchor, side, commands)], `Added ${names} ${side} ${this.place(anchor)}`);
    else this.apply([appendCommands(this.flow, commands)], `Added ${names} at the end`);
  }

  remove(command: Command): void {
    this.apply([removeCommand(this.flow, command)], `Removed ${this.place(command)}`);
  }

  replace(command: Command, commands: PlainCommand[], what: string): void {
    this.apply(replaceCommand(this.flow, command, commands), `Changed ${this.place(command)}: ${what}`);
  }

  setKeys(command: Command, keys: PlainMap, what: string): void {
    const short = command.args.node.kind === 'map' ? undefined : command.spec.short?.key;
    const onlyShort = short !== undefined && Object.keys(keys).join() === short ? keys[short] : undefined;
    this.replace(command, [{ [command.name]: onlyShort ?? { ...toPlainMap(command.args), ...keys } }], what);
  }

  /** Points a selector at another element, and keeps its other keys. */
  retarget({ selector, command, under }: SelectorUse, target: PlainMap, what: string): void {
    const next = { ...toPlainMap(selector), id: undefined, text: undefined, ...target };
    if (under === undefined) return this.replace(command, [{ [command.name]: compact(next) }], what);
    if (selector.node.kind === 'map')
      return this.apply(updateFields(this.flow, selector, next), `Changed ${this.place(command)}: ${what}`);
    const swap = (fields: Fields): PlainMap =>
      Object.fromEntries(
        [...fields.byName].map(([name, { value }]): [string, PlainValue | undefined] => {
          const inner = fields.fields(name);
          return [name, value === selector ? compact(next) : inner ? swap(inner) : toPlainMap(fields)[name]];
        }),
      );
    this.replace(command, [{ [command.name]: swap(command.args) }], what);
  }

  setHeader(keys: PlainMap, what: string): void {
    const { header } = this.flow;
    if (header)
      this.apply(updateFields(this.flow, header, { ...toPlainMap(header), ...keys }), `Changed the header: ${what}`);
  }

  wrap(command: Command, wrapper: (inner: PlainCommand) => PlainCommand, what: string): void {
    this.replace(command, [wrapper(toPlainCommand(command))], what);
  }

  private place(command: Command): string {
    return `${describe(this.flow, command)} (line ${lineOf(this.flow, command)})`;
  }

  private apply(edits: TextEdit[], change: string): void {
    const yaml = applyEdits(this.flow.source, edits);
    if (yaml === this.flow.source) return;
    this.flow = parseFlow(yaml);
    this.changes.push(change);
  }
}

function compact(map: PlainMap): PlainMap {
  return Object.fromEntries(Object.entries(map).filter(([, value]) => value !== undefined));
}
