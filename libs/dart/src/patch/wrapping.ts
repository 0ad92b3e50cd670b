import { type DartFile, textOf } from '../source/declarations.ts';
import { originOf } from '../source/origins.ts';
import { argumentNamed, type Call, type Expression } from '../syntax/ast.ts';
import { operands } from '../syntax/tree.ts';
import type { Builders } from '../widgets/builders.ts';
import { ITEMS } from '../widgets/flutter.ts';
import { isBox } from './boxes.ts';
import { type Thaw, thawsFor } from './constants.ts';
import { type Edit, type Files, insertion, marginAt } from './edits.ts';
import type { Obstacle } from './obstacles.ts';
import { type Slot, Slots } from './slots.ts';
import { type Operand, type Tree, treeAt } from './syntax.ts';

/** Edits that are made together or not at all. */
export interface Change {
  edits: Edit[];
  thaws: Thaw[];
}

export type Attempt = Change | Obstacle;

/** An identifier as Dart code, and a name that no sibling of its widget has. */
export interface Identifier {
  code: string;
  isConstant?: boolean;
  symbol?: string;
}

const TYPE_TEST =
  /\b(?:is!?|as|case)\s+([\w$.]+)|\b(?:whereType|cast)<([\w$.]+)|runtimeType\s*[!=]=\s*([\w$.]+)|[{,|]\s*([\w$.]+)\([^()]*\)\s*(?:=>|when\b)/g;
const READS_KEYS = /\bfind\w+IndexCallback\b/;
const READS_A_KEY = /(?<!\b(?:\w*[eE]ntry|e|widget|super|this))\.key\b/;
const SETS_ITS_KEY = /\bkey\s*:(?!\s*key\s*[,)])|\(\s*Key\b/;
/** A key that can be written a second time, with no effect and an equal result. */
const REPEATABLE_KEY = /^(?![^]*(?:\+\+|--|(?<!Key|Key<\w+>|toString)\())/;

export function together(attempts: Attempt[]): Attempt {
  const changes = attempts.filter((attempt) => typeof attempt !== 'string');
  return (
    attempts.find((attempt) => typeof attempt === 'string') ?? {
      edits: [...new Set(changes.flatMap(({ edits }) => edits))],
      thaws: [...new Set(changes.flatMap(({ thaws }) => thaws))],
    }
  );
}

/** Puts `Semantics` around one widget, where that is known to be safe. */
export class Wrapper {
  private readonly builders: Builders;
  private readonly files: Files;
  private readonly slots: Slots;
  private readonly testedTypes = new Set<string>();
  private readonly readsKeys: boolean;
  private readonly passed = new Map<Call, string[]>();
  private readonly imports = new Map<string, Edit>();

  constructor(builders: Builders, files: Files) {
    this.builders = builders;
    this.files = files;
    this.slots = new Slots(builders);
    for (const { source } of builders.program.files)
      for (const match of source.replace(/\/\/.*/g, '').matchAll(TYPE_TEST))
        this.testedTypes.add(match.slice(1).join('').replace(/.*\./, ''));
    this.readsKeys = builders.program.files.some(({ source }) => READS_KEYS.test(source));
  }

  obstacleIn(tree: Tree): Obstacle | undefined {
    return this.files.obstacleIn(tree.file) ?? (tree.isSound ? undefined : 'not-parsed');
  }

  /** With `container`, the identifier gets a node of the widget's size. Without, it would go to some ancestor's. */
  wrap(widget: Expression, id: Identifier): Attempt {
    const tree = treeAt(this.builders.program, widget);
    let value = tree?.operandOf(widget);
    if (!value) return 'typed-slot';
    // `Button().padded(8)` is wrapped whole, where the slot vouches for what that gives.
    const end = value.rest.at(-1);
    if (end) value = value.tree.operand(end);
    const slot = this.slots.find(value);
    if (!slot || (end && !slot.isForBox)) return 'typed-slot';
    if (!slot.isForBox && !isBox(this.builders, widget)) return 'not-a-box';
    if (!slot.isDirect && this.typesOf(widget).some((type) => this.testedTypes.has(type))) return 'type-tested';
    const key = this.keyFor(widget, slot, id);
    if (key === false) return 'key';
    return this.around(value, (spell) => [
      ...(key === undefined ? [] : [`key: ${key.isConstant ? 'const ' : ''}${spell('ValueKey')}(${key.code})`]),
      'container: true',
      `identifier: ${id.code}`,
    ]);
  }

  /** An item's identifier goes on its icon or label with no `container`, and so joins the node that the item makes. */
  markItem(item: Call, name: string, id: Identifier): Attempt {
    const tree = treeAt(this.builders.program, item);
    const given = (ITEMS[name] ?? []).flatMap((part) => argumentNamed(item, part) ?? []);
    const parts = given.filter((part, at) => at === 0 || part.name?.endsWith('Icon'));
    const isDirect = item.host !== undefined && this.builders.flutterName(item.host.call) !== undefined;
    if (!tree) return 'not-parsed';
    if (parts.length === 0) return name === 'Tab' ? this.markTextTab(tree, item, id) : 'no-widget-part';
    return together(
      parts.map(({ start, value }, at) => {
        const argument = tree.at(start).find(({ type }) => type === 'named_argument');
        const last = argument && operands(argument.children)[0]?.at(-1);
        if (!isDirect && this.typesOf(value).some((type) => this.testedTypes.has(type))) return 'type-tested';
        // A null here changes the layout, and a `Semantics` is never null.
        const isSure = value.kind === 'call' || (value.kind === 'choice' && !/\bnull\b/.test(textOf(value)));
        const isRequired = !/^(?:Tab|ButtonSegment)$/.test(name) && at === 0;
        return last && (isSure || isRequired)
          ? this.around(tree.operand(last), () => [`identifier: ${id.code}`])
          : 'no-widget-part';
      }),
    );
  }

  /** Adds named arguments at the end of a call. */
  pass(call: Call, args: string[], isConstant = false): Attempt {
    const tree = treeAt(this.builders.program, call);
    const list = tree?.argumentsOf(call);
    if (!tree || !list) return 'not-parsed';
    // One that is both a wrapper's root and its control is asked twice, and an argument may be given once.
    const passed = this.passed.get(call) ?? [];
    const names = args.map((argument) => argument.replace(/:.*/s, ''));
    if (names.some((name) => passed.includes(name))) return 'merged';
    this.passed.set(call, [...passed, ...names]);
    const thaws = isConstant ? [] : thawsFor(tree, list);
    const last = list.children.findLast(({ isNamed }) => isNamed);
    const { file } = tree;
    const isOnOwnLine = last && tree.text({ start: list.start, end: last.start }).includes('\n');
    const gap = isOnOwnLine ? `,\n${marginAt(file, last.start)}` : ', ';
    // A call with no arguments may get them from two changes, so each ends in its own comma.
    const edit = last
      ? insertion(file, last.end, args.map((argument) => gap + argument).join(''), Number.MAX_VALUE)
      : insertion(file, list.end - 1, args.map((argument) => `${argument},`).join(' '));
    return this.obstacleIn(tree) ?? (thaws === 'constant' ? thaws : { edits: [edit], thaws });
  }

  /** A `TabBar` asks its tabs for their height, which is that of any other widget unless one has an icon or a height. */
  private markTextTab(tree: Tree, tab: Call, id: Identifier): Attempt {
    const { builders } = this;
    const { host } = tab;
    const value = tree.operandOf(tab);
    const isInBar = host?.under === 'tabs' && builders.flutterName(host.call) === 'TabBar';
    const tabs = isInBar ? argumentNamed(host.call, 'tabs') : undefined;
    if (!value || !tabs || value.rest.length > 0) return 'no-widget-part';
    const isPlain = (item: Expression): boolean =>
      item.kind === 'call' &&
      builders.flutterName(item) === 'Tab' &&
      !argumentNamed(item, 'icon') &&
      !argumentNamed(item, 'height');
    const isUniform =
      tabs.value.kind === 'list'
        ? tabs.value.items.every((item) => isPlain(item.value))
        : isPlain(tab) &&
          value.parent.type === 'function_expression_body' &&
          /\.(?:map|generate)\(/.test(textOf(tabs.value));
    const isNarrow = /<(?!Widget>)\w+>/.test(tree.text({ start: tabs.start, end: value.start }));
    return isUniform && !isNarrow ? this.around(value, () => [`identifier: ${id.code}`]) : 'no-widget-part';
  }

  private around(value: Operand, args: (spell: (name: string) => string) => string[]): Attempt {
    const { tree, start, end, parent } = value;
    const { file } = tree;
    const needs: Attempt[] = [];
    const spell = (name: string): string => {
      const { code, need } = this.spelling(file, name);
      needs.push(need);
      return code;
    };
    const margin = marginAt(file, start);
    // The child keeps its own lines, so the patch stays small. `dart format` indents them.
    const lines = [...args(spell).map((argument) => `${argument},`), 'child: '];
    const opening = `${spell('Semantics')}(${lines.map((line) => `\n${margin}  ${line}`).join('')}`;
    const edits = [insertion(file, start, opening, start - end), insertion(file, end, `,\n${margin})`, end - start)];
    const thaws = thawsFor(tree, parent);
    return this.obstacleIn(tree) ?? together([thaws === 'constant' ? thaws : { edits, thaws }, ...needs]);
  }

  /** How a file can spell one of Flutter's names, and the import that it needs for that. */
  private spelling(file: DartFile, name: string): { code: string; need: Attempt } {
    const { program } = this.builders;
    const main = program.imports.mainOf(file);
    const imports = main.directives.filter(({ keyword }) => keyword === 'import');
    for (const prefix of new Set([undefined, ...imports.map((directive) => directive.prefix)]))
      if (originOf(program, file, name, prefix) === 'flutter')
        return { code: prefix ? `${prefix}.${name}` : name, need: together([]) };
    const [first] = imports;
    const isHidden = imports.some(({ hides }) => hides?.includes(name));
    if (!first || isHidden || originOf(program, file, name)) return { code: name, need: 'name-taken' };
    const at = first.start + main.source.slice(first.start).search(/\S/);
    const key = `${main.absolute} ${name}`;
    const edit = this.imports.get(key) ?? insertion(main, at, `import 'package:flutter/widgets.dart' show ${name};\n`);
    this.imports.set(key, edit);
    return { code: name, need: this.files.obstacleIn(main) ?? { edits: [edit], thaws: [] } };
  }

  /** The widgets that an expression gives, through the app's functions. */
  private madeBy(expression: Expression | undefined, seen = new Set<Expression>()): Expression[] {
    if (!expression || seen.has(expression) || expression.kind === 'never') return [];
    seen.add(expression);
    const builder = expression.kind === 'call' ? this.builders.calledBy(expression) : undefined;
    const parts =
      expression.kind === 'choice'
        ? expression.arms.map(({ value }) => value)
        : expression.kind === 'name' && expression.variable && !expression.variable.parameter
          ? expression.variable.values
          : builder && !builder.type && [builder.routine?.body];
    return parts ? parts.flatMap((part) => this.madeBy(part, seen)) : [expression];
  }

  private typesOf(widget: Expression): string[] {
    const { builders } = this;
    return this.madeBy(widget).flatMap((made) => {
      if (made.kind !== 'call') return [];
      const type = builders.calledBy(made)?.type;
      const line = type ? builders.program.lineage(type).flatMap(({ parents }) => parents) : [];
      return [builders.classOf(made)?.name ?? '', ...line];
    });
  }

  /**
   * Flutter tells siblings apart by type and key, and wrappers all have one type. So a wrapper's key follows its child's,
   * and where siblings come and go it gets one of its own, lest a field lose its focus. False if none would do.
   */
  private keyFor(widget: Expression, slot: Slot, { symbol }: Identifier): Identifier | undefined | false {
    const { builders } = this;
    const { siblings } = slot;
    if (siblings === 'none' || siblings === 'fixed') return undefined;
    const derived = widget.kind === 'call' ? this.derivedKey(widget, slot) : undefined;
    if (derived) return { code: derived };
    if (siblings === 'changing' && symbol) return { code: `#${symbol}`, isConstant: true };
    const isKeyed = this.madeBy(widget).some((made) => {
      if (made.kind !== 'call') return made.kind !== 'constant';
      const constructs = builders.calledBy(made)?.type && builders.routineOf(made)?.unit.declaration;
      return argumentNamed(made, 'key') !== undefined || (constructs && SETS_ITS_KEY.test(textOf(constructs)));
    });
    return isKeyed || siblings === 'keyed' ? false : undefined;
  }

  /** The code of a widget's key, if it is never null, can be written twice, and is not looked into by what holds it. */
  private derivedKey(widget: Call, slot: Slot): string | undefined {
    const { builders } = this;
    const builder = builders.calledBy(widget);
    const key = builder && !builder.type ? undefined : argumentNamed(widget, 'key');
    const tree = treeAt(builders.program, widget);
    const argument = key && tree?.at(key.start).find(({ type }) => type === 'named_argument');
    if (!argument) return undefined;
    const code = widget.file.source.slice(argument.children[0]?.end, argument.end).trim();
    const host = widget.host && builders.calledBy(widget.host.call);
    const isRead = slot.isDirect
      ? READS_KEYS.test(widget.file.source)
      : this.readsKeys || [widget.file, host?.place.file].some((file) => READS_A_KEY.test(file?.source ?? ''));
    // Wrappers of two null keys would have equal keys, which is an error.
    const isSure = slot.siblings === 'keyed' || /^(?:const )?[\w.]*Key(?:<[\w<>]+>)?\(/.test(code);
    return isSure && !isRead && REPEATABLE_KEY.test(code) && !code.includes('\n') ? code : undefined;
  }
}
