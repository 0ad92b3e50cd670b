import { argumentNamed, type Call, constructedName, hostsOf } from '../syntax/ast.ts';
import { apply, calling } from '../trace/calls.ts';
import { itemsOf } from '../trace/collections.ts';
import { memberOf } from '../trace/objects.ts';
import { type Tracing, withReach } from '../trace/tracing.ts';
import {
  choosing,
  type Instance,
  isNull,
  only,
  type Outcome,
  printed,
  andThen,
  type Thunk,
  UNKNOWN,
  type Value,
  type World,
} from '../trace/values.ts';
import { isControl, type Kind, kindOfName } from './names.ts';
import { isPrefilled } from './prefilled.ts';

/** What a tester sees of a widget. */
export interface Appearance {
  kind?: Kind;
  label?: string;
  /** Whether it shows a text, known or not. Of several, only the first can be the label. */
  hasText?: boolean;
  hint?: string;
  isPrefilled?: boolean;
  /** A tooltip or a label for screen readers, which Maestro sees too. */
  spoken?: string;
  /** Whether an identifier is set on it, or on what it is built from. */
  isTagged?: boolean;
}

const LABELS = ['label', 'labelText', 'text', 'title', 'buttonText', 'buttonLabel', 'caption'];
const HINTS = ['hintText', 'hint', 'placeholder'];
const SPOKEN = ['tooltip', 'semanticLabel', 'semanticsLabel', 'message'];
const CONTENT = ['child', 'label', 'title', 'decoration', 'builder', 'children', 'content', 'icon'];
const FLAGS: [string, Kind][] = [
  ['textField', 'field'],
  ['toggled', 'toggle'],
  ['checked', 'toggle'],
  ['slider', 'slider'],
  ['link', 'link'],
  ['button', 'button'],
  ['onTap', 'button'],
  ['header', 'text'],
  ['image', 'image'],
];
const DEEPEST = 14;
const DEEPEST_OWN = 3;
/** Labels are sought this many callers beyond those that the identifier came through. */
const REACH = 1;
/** A row or column with more parts is a section of a screen, and no one control or text stands for it. */
const MOST_PARTS = 6;

function firstOf<Key extends keyof Appearance>(looks: Appearance[], key: Key): Appearance[Key] {
  return looks.find((look) => look[key] !== undefined)?.[key];
}

/** The text on which all that have one agree. */
function agreed(texts: (string | undefined)[]): string | undefined {
  const [first, other] = new Set(texts.filter(Boolean));
  return other === undefined ? first : undefined;
}

/** Reads kinds and labels out of widget trees. */
export class Viewer {
  private readonly tracer: Tracing;
  private ownDepth = 0;

  constructor(tracer: Tracing) {
    this.tracer = tracer;
  }

  /** The look of a widget, in the world in which its identifier was found. */
  view(call: Call, world: World): Appearance {
    return withReach(this.tracer, REACH, () => this.ofCall(call, world));
  }

  private ofCall(call: Call, world: World): Appearance {
    const [made] = this.tracer.evaluate(call, undefined, world);
    const look = made ? this.ofValue(made.value, made.world, 0) : {};
    return isControl(look.kind) || look.kind === 'screen' ? look : this.insideControl(call, look, world);
  }

  /** An identifier on a button's icon or text stands for the button. */
  private insideControl(call: Call, look: Appearance, world: World): Appearance {
    for (const [distance, { call: host, under }] of [...hostsOf(call)].entries()) {
      if (distance > 2 || /^on[A-Z]|^(?:body|children|actions|suffix|prefix|trailing)|uilder$/.test(under ?? '')) break;
      const kind = kindOfName(constructedName(host) ?? '') ?? (argumentNamed(host, 'onTap') && 'button');
      if (!isControl(kind)) continue;
      const { named } = this.tracer.actualsOf(host.args, undefined);
      return {
        ...look,
        kind,
        label: look.label ?? this.textAmong(named, LABELS, world),
        spoken: look.spoken ?? this.textAmong(named, SPOKEN, world),
      };
    }
    return look;
  }

  private textOf(thunk: Thunk | undefined, world: World): string | undefined {
    const values = (thunk?.(world) ?? [])
      .map(({ value }) => value)
      .filter(({ kind }) => kind === 'string' || kind === 'unknown');
    const texts = values.map((value) => printed(value)?.replace(/\s+/g, ' ').trim());
    return texts.includes(undefined) ? undefined : agreed(texts);
  }

  private textAmong(named: Map<string, Thunk>, names: string[], world: World): string | undefined {
    return names.reduce<string | undefined>((found, name) => found ?? this.textOf(named.get(name), world), undefined);
  }

  private ofAlternatives(outcomes: Outcome[], depth: number): Appearance {
    const shown = outcomes.filter(({ value }) => value.kind !== 'unknown' && !isNull(value));
    const looks =
      shown.length > 2 * MOST_PARTS ? [] : shown.map(({ value, world }) => this.ofValue(value, world, depth));
    const kind = looks.find((look) => isControl(look.kind))?.kind ?? firstOf(looks, 'kind');
    const texts = looks.filter(({ hasText, label }) => hasText || label).map(({ label }) => label);
    const label = texts.includes(undefined) ? undefined : agreed(texts);
    return {
      kind,
      label,
      hasText: looks.some(({ hasText }) => hasText),
      isPrefilled: looks.some((look) => look.isPrefilled),
      hint: agreed(looks.map(({ hint }) => hint)),
      spoken: agreed(looks.map(({ spoken }) => spoken)),
      isTagged: looks.some(({ isTagged }) => isTagged),
    };
  }

  private ofValue(value: Value, world: World, depth: number): Appearance {
    if (depth > DEEPEST) return {};
    if (value.kind === 'function')
      return this.ofAlternatives(
        calling(
          this.tracer,
          only(value),
          value.routine.parameters.map(() => only(UNKNOWN)),
        )(world),
        depth + 1,
      );
    if (value.kind === 'instance') return this.ofWidget(value, world, depth);
    if (value.kind !== 'list') return {};
    if (value.items.length > MOST_PARTS) return { kind: 'container' };
    const parts = value.items
      .map((item) => this.ofAlternatives(andThen(only({ ...value, items: [item] })(world), itemsOf), depth + 1))
      .filter(({ kind, label }) => kind ?? label);
    const controls = parts.filter(({ kind }) => isControl(kind));
    const [label, spoken] = [parts.find((part) => part.hasText)?.label, firstOf(parts, 'spoken')];
    const hasText = parts.some((part) => part.hasText);
    if (controls.length === 1 && parts.length <= 3 && !controls[0]?.isTagged)
      return { ...controls[0], label: controls[0]?.label ?? label, hasText };
    const isPlain = controls.length === 0 && parts.length <= MOST_PARTS;
    return {
      kind: isPlain && parts.length === 1 ? parts[0]?.kind : 'container',
      label: parts.length <= MOST_PARTS ? label : undefined,
      spoken: isPlain ? spoken : undefined,
      hasText,
    };
  }

  /** What the `build` method of one of the app's own widgets returns. */
  private built(widget: Instance, call: Call, world: World): Outcome[] {
    const { tracer } = this;
    const state =
      widget.type && tracer.program.builtOn(widget.type).find(({ stateOf }) => stateOf === widget.type?.name);
    const builder: Value = state ? { kind: 'instance', type: state } : widget;
    const actuals = { positional: [only(UNKNOWN), only(UNKNOWN)], named: new Map() };
    return andThen(memberOf(tracer, builder, 'build', call, choosing(world, widget.type, widget)), (method, later) =>
      apply(tracer, method, actuals, undefined, later),
    );
  }

  private ofWidget(widget: Instance, world: World, depth: number): Appearance {
    const { call, actuals, type } = widget;
    if (!call || !actuals) return {};
    const { named, positional } = actuals;
    const name = type?.name ?? constructedName(call) ?? '';
    const isGiven = (key: string): boolean =>
      named
        .get(key)?.(world)
        .some(
          ({ value }) =>
            (!isNull(value) && printed(value) !== 'false') ||
            (value.kind === 'constant' && /^(?:toggled|checked)$/.test(key)),
        ) === true;
    const byName = kindOfName(name);
    if (byName === 'screen') return { kind: byName };

    const isOwn = type !== undefined && this.tracer.program.buildsItself(type);
    // Each look inside one of the app's widgets parses it, and a control is not many of them deep.
    if (isOwn && this.ownDepth >= DEEPEST_OWN)
      return { kind: byName, label: this.textAmong(named, LABELS, world), hasText: true };
    this.ownDepth += Number(isOwn);
    const inner = isOwn
      ? [this.ofAlternatives(this.built(widget, call, world), depth + 1)]
      : CONTENT.filter((key) => named.has(key)).map((key) =>
          this.ofAlternatives(named.get(key)?.(world) ?? [], depth + 1),
        );
    this.ownDepth -= Number(isOwn);
    const isSemantics = name === 'Semantics';
    const flagged = isSemantics ? FLAGS.find(([flag]) => isGiven(flag))?.[1] : undefined;
    const reacts =
      !isOwn &&
      call.args.some(
        ({ name: key, value }) =>
          /^on(?:Tap|Pressed|LongPress|DoubleTap)$/.test(key ?? '') && value.kind !== 'constant',
      )
        ? 'button'
        : undefined;
    const innerKind = firstOf(inner, 'kind');
    const outerKind = flagged ?? (isOwn && isControl(innerKind) ? undefined : byName) ?? reacts;
    const specific = isControl(innerKind) && innerKind !== 'button' && outerKind === 'button' && byName === undefined;
    const own =
      this.textAmong(named, LABELS, world) ??
      (byName === 'text' || (byName && isControl(byName)) ? this.textOf(positional[0], world) : undefined);
    const isSection = innerKind === 'container' && !isControl(outerKind) && depth === 0;
    const shown = isSection ? undefined : firstOf(inner, 'label');
    return {
      hasText: byName === 'text' || (!isSemantics && own !== undefined) || inner.some(({ hasText }) => hasText),
      kind: specific ? innerKind : (outerKind ?? innerKind),
      label: isSemantics ? shown : isOwn ? (shown ?? own) : (own ?? shown),
      hint: (isSemantics ? undefined : this.textAmong(named, HINTS, world)) ?? firstOf(inner, 'hint'),
      isPrefilled: isPrefilled(call) || inner.some((look) => look.isPrefilled),
      spoken: (isSemantics ? own : this.textAmong(named, SPOKEN, world)) ?? firstOf(inner, 'spoken'),
      isTagged:
        (isSemantics && isGiven('identifier')) ||
        (!isOwn && isGiven('semanticsIdentifier')) ||
        inner.some(({ isTagged }) => isTagged),
    };
  }
}
