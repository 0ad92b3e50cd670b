import { textOf } from '../source/declarations.ts';
import {
  alternativesOf,
  argumentNamed,
  type Call,
  constructedName,
  type Expression,
  hostsOf,
  isCallback,
} from '../syntax/ast.ts';
import type { Builder, Builders } from '../widgets/builders.ts';
import { CONTROLS, ITEMS } from '../widgets/flutter.ts';
import type { Listed } from '../widgets/listing.ts';
import { isControl, isScreenName, kindOfName } from '../widgets/names.ts';
import { EVENT_DATA, EVENT_NAME, findSinks } from '../widgets/sinks.ts';

/** A place in the source that makes a control. One in a loop counts once. */
export interface Control {
  call: Call;
  /** `dropped`: it has an event name, which would be its identifier if its wrapper passed that on. */
  state: 'named' | 'dropped' | 'bare';
}

/** The outermost controls in a piece of a widget tree. */
export interface Reach {
  controls: Call[];
  /** How many can show at once. */
  most: number;
  /** 0 if they fill the piece, 1 if a caption or the like stands by them, and more if they are a small part of it. */
  slack: number;
}

/** An identifier of a control's own, or the name of the parameter through which a caller can give it one. */
type Source = true | string;

const NOTHING: Reach = { controls: [], most: 0, slack: 0 };
const REACTS = /^on(?:Tap|Pressed|LongPress|DoubleTap|Changed|Selected|Submitted)$/;
/** A class of another package that is called a field may as well be a database's. */
const TAKES_INPUT =
  /^(?:controller|decoration|validator|focusNode|placeholder|(?:on|hint|label|initial)(?:[A-Z]\w*)?)$/;
const CONTENT = /^(?:child|builder)$/;
const MOST_BESIDE = 3;
const NEAR = 1;

function widest(reaches: Reach[]): Reach {
  return {
    controls: [...new Set(reaches.flatMap(({ controls }) => controls))],
    most: Math.max(0, ...reaches.map(({ most }) => most)),
    slack: Math.max(0, ...reaches.map(({ slack }) => slack)),
  };
}

function together(reaches: Reach[]): Reach {
  return { ...widest(reaches), most: reaches.reduce((sum, { most }) => sum + most, 0) };
}

function loosened(reach: Reach, slack: number): Reach {
  return reach.most === 0 ? reach : { ...reach, slack: reach.slack + slack };
}

function reacts({ args }: Call): boolean {
  return args.some(({ name, value }) => REACTS.test(name ?? '') && value.kind !== 'constant');
}

/** Whether a widget may put its child away from its own middle, where a tap on its identifier lands. */
export function aligns(call: Call): boolean {
  return constructedName(call)?.endsWith('Align') === true || argumentNamed(call, 'alignment') !== undefined;
}

export function isScreen({ name, routine }: Builder): boolean {
  return (
    isScreenName(name) || (routine !== undefined && /(?:Scaffold|Dialog)\(/.test(textOf(routine.unit.declaration)))
  );
}

/** Finds an app's controls, and which of them have an identifier. */
export class Controls {
  private readonly builders: Builders;
  private readonly isRepeated: (call: Call) => boolean;
  private readonly reaches = new Map<Expression, Reach>();
  private readonly soles = new Map<Builder, Reach | undefined>();
  private readonly reusable = new Map<Builder, boolean>();
  private readonly marks = new Map<Call, Source[]>();
  private readonly dropped = new Set<Call>();

  constructor(builders: Builders, listed: Listed[], isRepeated: (call: Call) => boolean) {
    this.builders = builders;
    this.isRepeated = isRepeated;
    for (const { call, value, isSemantics } of findSinks(builders.program))
      if (isSemantics) this.follow(call, value, new Set());
    for (const { widget, tags } of listed)
      for (const { anchor, sink } of tags) {
        if (widget.reachesSemantics === false) {
          const wrapper = builders.calledBy(anchor.call);
          const sole = this.soleIn(wrapper);
          if ((sole?.slack ?? 0) > NEAR) continue;
          for (const call of [anchor.call, ...(wrapper && !sole ? this.markedBy(anchor.call) : [])])
            this.dropped.add(call);
        } else if (sink.isSemantics && anchor.call !== sink.call && this.markedBy(sink.call).length === 0) {
          // The tracer also knows the wrappers that are extensions, or that build the identifier from parts.
          for (const control of this.markedBy(anchor.call)) this.mark(control, [true]);
        }
      }
  }

  /** One of the app's own controls is counted at each of its uses, and not for what it is made of. */
  among(calls: Call[]): Control[] {
    const inner = new Set(calls.flatMap((call) => this.innerOf(call)?.controls ?? []));
    return calls
      .filter((call) => !inner.has(call) && (this.isPrimitive(call) || this.innerOf(call)))
      .map((call) => ({
        call,
        state: this.sourcesOf(call).length > 0 ? 'named' : this.dropped.has(call) ? 'dropped' : 'bare',
      }));
  }

  /** What a use of one of the app's reusable controls is made of. */
  innerOf(use: Call): Reach | undefined {
    const builder = this.builders.calledBy(use);
    return builder && this.isReusable(builder) ? this.soleIn(builder) : undefined;
  }

  /** Whether a parameter of the builder around a control is, as it stands, the control's identifier. */
  takesText(control: Call, parameter: string): boolean {
    return this.sourcesOf(control).includes(parameter);
  }

  /** Whether a builder's one control takes its identifier from each use, and not from where it is made. */
  private isReusable(builder: Builder): boolean {
    const sole = this.soleIn(builder);
    if (!sole || this.reusable.has(builder)) return this.reusable.get(builder) ?? false;
    this.reusable.set(builder, false);
    const sources = sole.controls.map((control) => this.sourcesOf(control));
    const isPartOfOne = (use: Call): boolean =>
      this.builders.around(use).some((outer) => this.soleIn(outer)?.controls.includes(use) && this.isReusable(outer));
    const isReusable =
      !sources.every((each) => each.includes(true)) &&
      (builder.uses.length > 1 ||
        sources.flat().length > 0 ||
        (builder.type !== undefined && sole.slack === 0) ||
        builder.uses.some(
          (use) => this.marks.has(use) || this.dropped.has(use) || this.isRepeated(use) || isPartOfOne(use),
        ));
    this.reusable.set(builder, isReusable);
    return isReusable;
  }

  private sourcesOf(call: Call): Source[] {
    const builder = this.builders.calledBy(call);
    const inner = this.soleIn(builder)?.controls ?? [];
    const passed = inner.map((control) =>
      this.sourcesOf(control).flatMap((source) => {
        // A method may read a field of its class, which is no parameter of its own.
        const isOuter =
          source === true || (!builder?.type && !builder?.routine?.parameters.some(({ name }) => name === source));
        const argument = isOuter ? undefined : this.builders.argumentFor(call, source);
        return isOuter ? source : argument ? this.sourcesIn(argument.value) : [];
      }),
    );
    return [
      ...new Set([...(this.marks.get(call) ?? []), ...(passed.every(({ length }) => length > 0) ? passed.flat() : [])]),
    ];
  }

  reachOf(expression: Expression | undefined): Reach {
    if (!expression) return NOTHING;
    let reach = this.reaches.get(expression);
    if (reach) return reach;
    this.reaches.set(expression, NOTHING);
    this.reaches.set(expression, (reach = this.measure(expression)));
    return reach;
  }

  /** Marks what an identifier stands for. A wrapper that holds no control names the one that each use gives it. */
  private follow(bearer: Call, id: Expression, seen: Set<Call>): void {
    const marked = this.markedBy(bearer);
    for (const control of marked) this.mark(control, this.sourcesIn(id));
    const holder = id.kind === 'get' && id.target ? this.builders.parameterIn(id.target) : undefined;
    const parameter = this.builders.parameterIn(id) ?? holder;
    if (!parameter || marked.length > 0 || seen.has(bearer)) return;
    seen.add(bearer);
    if (this.reachOf(parameter.builder.routine?.body).most > 0) return;
    for (const use of parameter.builder.uses) {
      const argument = this.builders.argumentFor(use, parameter.name);
      if (argument) this.follow(use, argument.value, seen);
    }
  }

  private mark(control: Call, sources: Source[]): void {
    this.marks.set(control, [...(this.marks.get(control) ?? []), ...sources]);
  }

  private sourcesIn(value: Expression): Source[] {
    if (value.kind === 'constant') return [];
    const parameter = this.builders.parameterIn(value);
    if (parameter) return [parameter.name];
    const holder = value.kind === 'get' && value.target ? this.builders.parameterIn(value.target) : undefined;
    return [holder?.name === EVENT_DATA ? EVENT_DATA : true];
  }

  /** The controls that an identifier on this widget stands for: the one in it, or the one whose icon or text it is. */
  private markedBy(bearer: Call): Call[] {
    if (constructedName(bearer) === 'Semantics' && this.isPrimitive(bearer)) return [bearer];
    const { controls, most, slack } = this.inside(bearer);
    if (most > 0) return most === 1 && slack <= NEAR ? controls : [];
    for (const [distance, { call, under }] of [...hostsOf(bearer)].entries()) {
      if (
        distance > 2 ||
        !/^(?:child|label|title|\w*[iI]con|)$/.test(under ?? '') ||
        /^(?:pre|suf)fix/.test(under ?? '')
      )
        break;
      if (this.isOne(call)) return [call];
    }
    return [];
  }

  private isPrimitive(call: Call): boolean {
    const { builders } = this;
    const builder = builders.calledBy(call);
    if (builder) {
      // A subclass of a control, or one that is painted by hand.
      const isNamedSo = builder.type?.parents.some((parent) => CONTROLS.has(parent));
      const isBare = this.reachOf(builder.routine?.body).most === 0;
      return (
        isBare && (isNamedSo || (builder.type !== undefined && reacts(call) && isControl(kindOfName(builder.name))))
      );
    }
    const name = builders.outsideName(call);
    if (name === undefined) return false;
    // One that takes taps stands for the control in it, if there is one.
    if (name === 'Semantics') return reacts(call) && this.inside(call).most === 0;
    const parts = ITEMS[name];
    if (parts) return parts.every((part) => this.reachOf(argumentNamed(call, part)?.value).most === 0);
    const kind = kindOfName(name);
    return (
      CONTROLS.has(name) ||
      kind === 'tab' ||
      (isControl(kind) && argumentNamed(call, EVENT_NAME) !== undefined) ||
      (kind === 'field' && name !== 'FormField' && call.args.some(({ name: key }) => TAKES_INPUT.test(key ?? ''))) ||
      (reacts(call) && (isControl(kind) || !argumentNamed(call, 'onChanged')))
    );
  }

  isOne(call: Call): boolean {
    return this.isPrimitive(call) || this.soleIn(this.builders.calledBy(call)) !== undefined;
  }

  /** The one control that a builder makes, in each of its alternatives. */
  private soleIn(builder: Builder | undefined): Reach | undefined {
    if (!builder || this.soles.has(builder)) return builder && this.soles.get(builder);
    this.soles.set(builder, undefined);
    const reach = this.reachOf(builder.routine?.body);
    const isSole =
      reach.most === 1 &&
      !isScreen(builder) &&
      reach.controls.every((control) => !this.isRepeated(control) && !this.leadsTo(control, builder)) &&
      (builder.type !== undefined || !/^(?:void|Future|List|Iterable)\b/.test(builder.routine?.member?.type ?? ''));
    this.soles.set(builder, isSole ? reach : undefined);
    return this.soles.get(builder);
  }

  private leadsTo(control: Call, builder: Builder): boolean {
    const next = this.builders.calledBy(control);
    return next === builder || (this.soleIn(next)?.controls.some((inner) => this.leadsTo(inner, builder)) ?? false);
  }

  /** The controls among a call's arguments. */
  inside(call: Call): Reach {
    const { callee, args } = call;
    const parts = args
      .filter(({ name }) => !isCallback(name))
      .map(({ name, value }) => {
        const isContent = name === undefined || CONTENT.test(name) || name === 'children';
        const hasPlacedIt = aligns(call) || (this.builders.calledBy(call) !== undefined && args.length > 2);
        return loosened(this.reachOf(value), isContent ? Number(hasPlacedIt) : NEAR + 1);
      });
    return together([...parts, this.reachOf(callee.kind === 'get' ? callee.target : undefined)]);
  }

  private measure(expression: Expression): Reach {
    const each = (parts: Expression[]): Reach[] => parts.map((part) => this.reachOf(part));
    switch (expression.kind) {
      case 'choice':
        return widest(each(expression.arms.map(({ value }) => value)));
      case 'operation':
        return widest(each(expression.operands));
      case 'closure':
        return this.reachOf(expression.routine.body);
      case 'list': {
        const { length } = expression.items;
        const slack = length === 1 ? 0 : length <= MOST_BESIDE ? NEAR : NEAR + 1;
        return loosened(together(each(expression.items.map(({ value }) => value))), slack);
      }
      case 'name': {
        const getter = this.builders.ownMember(expression);
        if (getter?.kind === 'getter') return this.reachOf(getter.routine?.body);
        const { values = [], additions = [] } = expression.variable ?? {};
        const added = each(additions.map(({ value }) => value)).map((reach) => loosened(reach, NEAR + 1));
        return together([widest(each(values)), ...added]);
      }
      case 'call': {
        if (this.isOne(expression)) {
          const isItem = (this.builders.outsideName(expression) ?? '') in ITEMS;
          const { slack = isItem ? NEAR : 0 } = this.soleIn(this.builders.calledBy(expression)) ?? {};
          return { controls: [expression], most: 1, slack };
        }
        const alternatives = alternativesOf(expression);
        if (alternatives) return widest(each(alternatives));
        const built = this.reachOf(this.builders.calledBy(expression)?.routine?.body);
        return together([this.inside(expression), { ...NOTHING, most: built.most === 0 ? 0 : Infinity }]);
      }
      default:
        return NOTHING;
    }
  }
}
