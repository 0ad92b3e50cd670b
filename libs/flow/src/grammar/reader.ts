import { didYouMean, excerpt, type Finding, isError, replacing, type TextEdit } from '../findings.ts';
import type { RuleName } from '../lint/rules.ts';
import { type Command, Fields, type SelectorUse, type StringUse, type Value } from '../model.ts';
import { COMMAND_TABLE } from '../table/commands.ts';
import type { CommandSpec, KeySpec, Shape, ValueSpec } from '../table/types.ts';
import { EXPANDED, MATCHING_KEYS, SELECTOR_SHAPE } from '../table/values.ts';
import {
  type Entry,
  isNull,
  type ListNode,
  type MapNode,
  type ScalarNode,
  type Span,
  type YamlNode,
} from '../yaml/nodes.ts';
import { correctHandRead } from './hand-read.ts';
import { readBool, readEnum, readNumber, readString, type ScalarResult } from './scalars.ts';
import { adviseOnKey, adviseOnPunctuation, adviseOnStray, respelling, suggestCommand } from './suggest.ts';
import { checkSwipe } from './swipe.ts';

const SHAPE_NAMES = { scalar: 'a single value', list: 'a list', map: 'keys' };

/** What is being read: its name for messages, and where a missing part is reported. */
interface Owner {
  name: string;
  at: Span;
}

/** Reads YAML nodes against the command table, and goes on after an error so that all of them are found. */
export class GrammarReader {
  readonly findings: Finding[] = [];
  readonly allCommands: Command[] = [];
  readonly selectors: SelectorUse[] = [];
  readonly strings: StringUse[] = [];
  private readonly source: string;
  private command: Command | undefined;

  constructor(source: string) {
    this.source = source;
  }

  report(rule: RuleName, at: Span, message: string, fix?: TextEdit, meant?: string): undefined {
    this.findings.push({ rule, at, message, fix, meant });
  }

  readCommands(list: ListNode): Command[] {
    return list.items.flatMap((item) => this.readCommand(item, list) ?? []);
  }

  readShape(node: MapNode, shape: Shape, owner: Owner, fields = new Fields(node)): Fields {
    const given = new Set<string>();
    let absent: Set<string> | undefined;
    this.checkDuplicates(node);
    for (const { key, value: valueNode } of node.entries) {
      const spec = Object.hasOwn(shape.keys, key.text) ? shape.keys[key.text] : undefined;
      if (!spec) {
        const [rule, verb] = shape.lax
          ? (['ignored-key', 'ignores the'] as const)
          : (['unknown-key', 'has no'] as const);
        const { advice, meant } = adviseOnKey(key.text, shape, this.command?.spec);
        const message = `${owner.name} ${verb} key ${excerpt(key.text)}.${advice}`;
        absent ??= absentKeys(node, shape);
        this.report(rule, key, message, this.keyRespelling({ key, value: valueNode }, shape, absent), meant);
        continue;
      }
      const name = spec.synonymOf ?? key.text;
      if (spec.ignored) this.report('ignored-key', key, `${owner.name} ignores "${name}". Remove it.`);
      if (isNull(valueNode)) {
        if (spec.notNull) this.report('missing-key', key, `"${name}" has no value. Give it one, or remove the key.`);
        else {
          given.delete(name);
          this.checkEmpty(key, valueNode);
        }
        fields.byName.delete(name);
        continue;
      }
      given.add(name);
      const value = this.readValue(valueNode, spec, key.text);
      if (value !== undefined) fields.byName.set(name, { key, node: valueNode, spec, value });
    }
    this.checkPresence(given, shape, owner);
    return fields;
  }

  /** Takes the name that it uses out of `absent`, so that two keys are never mended to the same one. */
  private keyRespelling({ key, value }: Entry, shape: Shape, absent: Set<string>): TextEdit | undefined {
    const fix = respelling(key, absent);
    const name = fix?.text.replaceAll('"', '') ?? '';
    const spec = shape.keys[name];
    if (!spec) return undefined;
    absent.delete(name);
    if (!shape.lax) return fix;
    // The flow runs while the key is ignored, so waking it must not get the flow refused.
    const trial = new GrammarReader(this.source);
    trial.readValue(value, spec, name);
    return isNull(value) || trial.findings.some(isError) ? undefined : fix;
  }

  /** An empty key counts as absent, which harms where it was meant to narrow something down. */
  private checkEmpty(key: ScalarNode, value: YamlNode): void {
    if (this.isCutOff(key))
      this.report('cut-by-comment', key, `"#" starts a comment, so "${key.text}" is empty. Put the value in quotes.`);
    else if (key.text === 'when' && value.start === value.end)
      this.report('ignored-key', key, '"when" is empty, so this always runs. Indent a condition under it.');
  }

  private isCutOff({ end }: Span): boolean {
    return /^: #\w/.test(this.source.slice(end, end + 4));
  }

  private adviseOnEmpty(spec: CommandSpec, entry: Entry | undefined): string {
    if (entry && this.isCutOff(entry.key)) return ': "#" starts a comment. Put the value in quotes.';
    const written = entry?.value.kind === 'scalar' && spec.short ? entry.value.text : '';
    return written ? `: unquoted ${written} means none. Write "${written}".` : `, as in: ${oneLine(spec)}`;
  }

  private checkDuplicates({ entries }: MapNode): void {
    if (entries.length < 2) return;
    const seen = new Map<string, ScalarNode>();
    for (const { key } of entries) {
      const earlier = seen.get(key.text);
      if (earlier)
        this.report(
          'duplicate-key',
          earlier,
          `${excerpt(key.text)} is given again below, and only the last one counts. Remove one.`,
        );
      seen.set(key.text, key);
    }
  }

  private checkPresence(given: Set<string>, shape: Shape, { name, at }: Owner): void {
    for (const key in shape.keys) {
      if (shape.keys[key]?.required && !given.has(key))
        this.report('missing-key', at, `${name} needs "${key}". Add it, with a value.`);
    }
    const choice = shape.exactlyOneOf ?? shape.atLeastOneOf;
    if (!choice) return;
    const count = choice.filter((key) => given.has(key)).length;
    const names = choice.map((key) => `"${key}"`).join(' or ');
    if (count === 0) this.report('missing-key', at, `${name} needs ${names}. Add one of them.`);
    if (count > 1 && shape.exactlyOneOf)
      this.report('conflicting-keys', at, `${name} takes ${names}, not both. Remove one.`);
  }

  private readCommand(node: YamlNode, list: ListNode): Command | undefined {
    const [entry, extra] = node.kind === 'map' ? node.entries : [];
    const nameNode = node.kind === 'scalar' && node.type === 'string' ? node : entry?.key;
    if (!nameNode) {
      return this.report(
        'invalid-command',
        node,
        'This is not a command. Write a name, such as "- back", or "- name: value".',
      );
    }
    const spec = COMMAND_TABLE.get(nameNode.text === 'hide keyboard' && !entry ? 'hideKeyboard' : nameNode.text);
    if (!spec || spec.avoid === 'refused') {
      const misprint = adviseOnPunctuation(nameNode.text, (name) => COMMAND_TABLE.has(name));
      const meant = misprint ? undefined : spec ? 'openLink' : suggestCommand(nameNode.text);
      const advice = misprint ?? (didYouMean(meant) || ' See the command reference.');
      const message = `${excerpt(nameNode.text)} is not a Maestro command.${advice}`;
      return this.report('unknown-command', nameNode, message, respelling(nameNode, COMMAND_TABLE.keys()), meant);
    }
    if (extra) {
      const advice = adviseOnStray(extra.key.text, spec, entry?.value);
      this.report('invalid-command', extra.key, `${excerpt(extra.key.text)} stands beside ${spec.name}. ${advice}.`);
    }

    const command: Command = {
      name: spec.name,
      spec,
      args: new Fields(entry?.value ?? node),
      node,
      nameNode,
      list,
      parent: this.command,
    };
    this.allCommands.push(command);
    this.command = command;
    if (entry && !isNull(entry.value)) this.readArguments(command, entry.value);
    else if (!spec.bare && !extra)
      this.report('missing-options', nameNode, `${spec.name} needs a value${this.adviseOnEmpty(spec, entry)}`);
    else if (entry && !extra)
      this.report(
        'missing-options',
        nameNode,
        `"${spec.name}:" has no value. Remove the colon.`,
        this.colonRemoval(entry.key),
      );
    this.command = command.parent;
    return command;
  }

  private colonRemoval({ end }: Span): TextEdit | undefined {
    const alone = /^: *(?:[\r\n]| #|$)/.test(this.source.slice(end, end + 80));
    return alone ? replacing({ start: end, end: end + 1 }, '') : undefined;
  }

  private readArguments(command: Command, node: YamlNode): void {
    const { spec, args, name, nameNode } = command;
    if (spec.takesSelector) this.selectors.push({ selector: args, command });
    if (node.kind === 'map' && !spec.shortOnly) {
      // Only the shape of swipe that starts at an element refuses unknown keys.
      const strict =
        name === 'swipe' && ['from', 'direction'].every((key) => node.entries.some((entry) => entry.key.text === key));
      const before = this.findings.length;
      this.readShape(node, strict ? { keys: spec.keys } : spec, { name, at: nameNode }, args);
      if (spec.lax)
        for (const finding of correctHandRead(command, this.findings.splice(before))) this.findings.push(finding);
      if (name === 'swipe') this.findings.push(...checkSwipe(command));
      return;
    }
    const valueSpec = spec.short && (spec.short.as ?? spec.keys[spec.short.key]);
    const fits = node.kind !== 'list' || valueSpec?.type === 'list';
    // Under a key Maestro cuts a fraction off, and in a short form it fails on one.
    if (valueSpec?.type === 'int' && node.kind === 'scalar' && node.type === 'float')
      this.report('wrong-type', node, `${name} takes a whole number, not ${excerpt(node.text)}.`);
    else if (spec.short && valueSpec && fits) this.readShortForm(args, spec.short.key, valueSpec, name);
    else
      this.report(
        'wrong-type',
        node,
        `${name} does not take ${SHAPE_NAMES[node.kind]}. Write it as in: ${oneLine(spec)}`,
      );
  }

  private readShortForm(fields: Fields, key: string, spec: KeySpec, writtenUnder: string): void {
    const value = this.readValue(fields.node, spec, writtenUnder);
    if (value !== undefined) fields.byName.set(key, { node: fields.node, spec, value });
  }

  private readValue(node: YamlNode, spec: ValueSpec, key: string): Value | undefined {
    const wrong = (wanted: string): undefined =>
      this.report('wrong-type', node, `"${key}" takes ${wanted}, not ${SHAPE_NAMES[node.kind]}.`);
    switch (spec.type) {
      case 'any':
        if (spec.expands) this.noteExpanded(node, key);
        return node.kind === 'scalar' ? node.text : new Fields(node);
      case 'selector':
        return node.kind === 'list' ? wrong('a selector') : this.readSelector(node, key);
      case 'commands':
        return node.kind === 'list' ? this.readCommands(node) : wrong('a list of commands, each after "- "');
      case 'object':
        return node.kind === 'map' ? this.readShape(node, spec.shape, { name: `"${key}"`, at: node }) : wrong('keys');
      case 'map':
        return node.kind === 'map' ? this.readMap(node, spec.of, spec.full === true) : wrong('names with values');
      case 'list':
        if (node.kind !== 'list' && !spec.orOne) return wrong('a list, each item after "- "');
        return (node.kind === 'list' ? node.items : [node]).flatMap((item) => this.readValue(item, spec.of, key) ?? []);
      default:
        return node.kind === 'scalar' ? this.readScalar(node, spec, key) : wrong('a single value');
    }
  }

  private noteExpanded(node: YamlNode, key: string): void {
    if (node.kind === 'scalar')
      this.strings.push({ value: node.text, node, spec: EXPANDED, key, command: this.command });
  }

  private readSelector(node: ScalarNode | MapNode, under: string): Fields {
    const selector = new Fields(node);
    if (this.command) this.selectors.push({ selector, command: this.command, under });
    if (node.kind === 'map') this.readShape(node, SELECTOR_SHAPE, { name: 'A selector', at: node }, selector);
    else this.readShortForm(selector, 'text', MATCHING_KEYS.text, under);
    return selector;
  }

  private readMap(node: MapNode, spec: ValueSpec, full: boolean): Fields {
    const fields = new Fields(node);
    this.checkDuplicates(node);
    for (const { key, value: valueNode } of node.entries) {
      if (full && isNull(valueNode))
        this.report('missing-key', key, `${excerpt(key.text)} has no value. Write "" for an empty one.`);
      const value = this.readValue(valueNode, spec, key.text);
      if (value !== undefined) fields.byName.set(key.text, { key, node: valueNode, spec, value });
    }
    return fields;
  }

  private readScalar(node: ScalarNode, spec: ValueSpec, key: string): Value | undefined {
    let result: ScalarResult<string | number | boolean>;
    if (spec.type === 'string') {
      const text = readString(node, spec, key);
      if ('value' in text) this.strings.push({ value: text.value, node, spec, key, command: this.command });
      result = text;
    } else if (spec.type === 'enum') {
      if (spec.expands) this.noteExpanded(node, key);
      result = readEnum(node, spec, key);
    } else result = spec.type === 'bool' ? readBool(node, key) : readNumber(node, key, spec.type === 'int');
    return 'value' in result ? result.value : this.report(result.rule, node, result.message, result.fix);
  }
}

/** The keys that could be added without overriding one that is there, as `url` would `appId`. */
function absentKeys({ entries }: MapNode, { keys, exactlyOneOf, atLeastOneOf }: Shape): Set<string> {
  const written = new Set(entries.map(({ key }) => keys[key.text]?.synonymOf ?? key.text));
  const choice = exactlyOneOf ?? atLeastOneOf ?? [];
  const taken = new Set([...written, ...(choice.some((name) => written.has(name)) ? choice : [])]);
  return new Set(Object.keys(keys).filter((name) => !taken.has(keys[name]?.synonymOf ?? name)));
}

function oneLine({ example }: CommandSpec): string {
  const [first = '', second] = example.split('\n');
  return second === undefined ? first : `${first} { ${second.trim()}${second.endsWith(':') ? ' ...' : ''} }`;
}
