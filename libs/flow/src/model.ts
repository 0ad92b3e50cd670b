import type { CommandSpec, KeySpec, StringSpec } from './table/types.ts';
import type { ListNode, ScalarNode, Span, YamlNode } from './yaml/nodes.ts';

export type Value = string | number | boolean | Fields | Command | Value[];

export interface Field {
  /** Absent in a short form. */
  key?: ScalarNode;
  node: YamlNode;
  spec: KeySpec;
  value: Value;
}

/** A mapping as Maestro understands it, with short forms and synonyms resolved. */
export class Fields {
  readonly node: YamlNode;
  readonly byName = new Map<string, Field>();

  constructor(node: YamlNode) {
    this.node = node;
  }

  has(name: string): boolean {
    return this.byName.has(name);
  }

  get(name: string): Field | undefined {
    return this.byName.get(name);
  }

  text(name: string): string | undefined {
    const value = this.get(name)?.value;
    return typeof value === 'string' ? value : undefined;
  }

  fields(name: string): Fields | undefined {
    const value = this.get(name)?.value;
    return value instanceof Fields ? value : undefined;
  }

  number(name: string): number | undefined {
    const value = this.get(name)?.value;
    return typeof value === 'number' ? value : undefined;
  }

  flag(name: string): boolean | undefined {
    const value = this.get(name)?.value;
    return typeof value === 'boolean' ? value : undefined;
  }

  list(name: string): Value[] {
    const value = this.get(name)?.value;
    return Array.isArray(value) ? value : [];
  }

  texts(name: string): string[] {
    return this.list(name).filter((item) => typeof item === 'string');
  }
}

export interface Command {
  name: string;
  spec: CommandSpec;
  args: Fields;
  /** The item of the list. */
  node: YamlNode;
  nameNode: ScalarNode;
  list: ListNode;
  parent?: Command;
}

export interface SelectorUse {
  selector: Fields;
  command: Command;
  /** The key that holds it. Absent when it is the command's own argument. */
  under?: string;
}

export interface StringUse {
  value: string;
  node: ScalarNode;
  spec: StringSpec;
  key: string;
  command?: Command;
}

export interface Flow {
  source: string;
  header?: Fields;
  /** The list after `---`. Absent if any of it is broken YAML. */
  body?: ListNode;
  commands: Command[];
  /** Those, with the nested ones and the hooks', in source order. */
  allCommands: Command[];
  selectors: SelectorUse[];
  strings: StringUse[];
  comments: Span[];
}
