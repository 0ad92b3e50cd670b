import { aligns, type Controls, isScreen } from '../audit/controls.ts';
import { excludes } from '../audit/identifiers.ts';
import { areExclusive, argumentNamed, type Call, type Expression, hostsOf, isCallback } from '../syntax/ast.ts';
import type { Tracer } from '../trace/tracer.ts';
import type { Appearance } from '../widgets/appearance.ts';
import type { Builder, Builders } from '../widgets/builders.ts';
import { CONTROLS, isBoxName, ITEMS, MERGING, PLACERS, PROXIES } from '../widgets/flutter.ts';
import { thawEdits } from './constants.ts';
import type { Edit, Files } from './edits.ts';
import { loopsAround, roundOf } from './loops.ts';
import { builderWords, controlWords, joined, placeWords } from './naming.ts';
import type { Obstacle } from './obstacles.ts';
import { accepts, addParameter, reading } from './parameters.ts';
import { type Attempt, type Change, type Identifier, together, Wrapper } from './wrapping.ts';

/** The parameter through which each use of a reusable control gives it its identifier. */
const IDENTIFIER = 'semanticsIdentifier';
/** The parameter with which each use of a repeated piece starts the identifiers of the controls in it. */
const PREFIX = 'semanticsPrefix';
/** These describe their child, and a node in between would part the description from the control. */
const DESCRIBES = /^(?:Semantics|Tooltip|MergeSemantics)$/;

export type Proposal = { proposed: string; isShared: boolean } | { skipped: Obstacle };

interface Parts {
  tracer: Tracer;
  builders: Builders;
  controls: Controls;
  files: Files;
  look(call: Call): Appearance;
  /** The identifiers that the app has. */
  taken: string[];
}

/** Gathers the changes that give identifiers to an app's controls. */
export class Plan {
  private readonly parts: Parts;
  private readonly wrapper: Wrapper;
  private readonly changes: Change[] = [];
  private readonly taken: Set<string>;
  private readonly insides = new Map<Builder, Attempt>();
  private readonly prefixes = new Map<Builder, Change | undefined>();

  constructor(parts: Parts) {
    this.parts = parts;
    this.wrapper = new Wrapper(parts.builders, parts.files);
    this.taken = new Set(parts.taken.map((id) => id.toLowerCase()));
  }

  /** Gives a control an identifier of its own. */
  name(control: Call): Proposal {
    const { controls, look } = this.parts;
    const names = controlWords(control, look(control), controls.inside(control).most > 0);
    const { id, needs, isShared } = this.identifierFor(control, names);
    const attempt = together([this.give(control, id), needs]);
    if (typeof attempt === 'string') return { skipped: attempt };
    this.changes.push(attempt);
    return { proposed: id.code, isShared };
  }

  /** Puts the value of some code on each widget that a `build` returns, and gives the diff of that alone. */
  expose(returns: Expression[], code: string): { patch: string } | { skipped: Obstacle } {
    const attempts = returns.flatMap((widget) => this.exposeIn(widget, { code }));
    const changes = attempts.filter((attempt) => typeof attempt !== 'string');
    if (changes.length === 0)
      return { skipped: attempts.find((attempt) => typeof attempt === 'string') ?? 'not-a-box' };
    this.changes.push(...changes);
    return { patch: this.diff(changes) };
  }

  diff(changes = this.changes): string {
    const edits = new Set<Edit>(changes.flatMap((change) => change.edits));
    return this.parts.files.diff([...edits, ...thawEdits(changes.flatMap(({ thaws }) => thaws))]);
  }

  private exposeIn(widget: Expression, id: Identifier): Attempt[] {
    const { builders, controls } = this.parts;
    if (widget.kind === 'choice') return widget.arms.flatMap(({ value }) => this.exposeIn(value, id));
    const name = widget.kind === 'call' ? builders.flutterName(widget) : undefined;
    if (widget.kind === 'never' || (widget.kind === 'call' && name === 'SizedBox' && widget.args.length === 0))
      return [];
    const child = widget.kind === 'call' && PLACERS.has(name ?? '') ? argumentNamed(widget, 'child') : undefined;
    if (child) return this.exposeIn(child.value, id);
    const attempt = this.put(widget, id);
    const { controls: inner, most } = controls.reachOf(widget);
    return typeof attempt === 'string' && most === 1 ? inner.map((control) => this.give(control, id)) : [attempt];
  }

  private put(widget: Expression, id: Identifier): Attempt {
    const isOpen =
      widget.kind === 'call' &&
      this.parts.builders.flutterName(widget) === 'Semantics' &&
      widget.callee.kind === 'name' &&
      !argumentNamed(widget, 'identifier');
    if (!isOpen) return this.wrapper.wrap(widget, id);
    const container = argumentNamed(widget, 'container') ? [] : ['container: true'];
    return this.wrapper.pass(widget, [...container, `identifier: ${id.code}`], id.isConstant);
  }

  private give(control: Call, id: Identifier): Attempt {
    const { builders, controls } = this.parts;
    const bearer = this.bearerOf(control);
    if (this.isSwallowed(bearer)) return 'merged';
    const name = builders.flutterName(control);
    if (name !== undefined && name in ITEMS) return this.wrapper.markItem(control, name, id);
    const builder = builders.calledBy(control);
    const inner = controls.innerOf(control);
    if (!builder || !inner) return this.put(bearer, id);

    const pass = (parameter: string): Attempt =>
      this.wrapper.pass(control, [`${parameter}: ${id.code}`], id.isConstant);
    // Another parameter that ends up as the identifier, such as an event's name, may do more than that.
    const offered = builders
      .routineOf(control)
      ?.parameters.find(
        ({ name: parameter, parameter: kind }) =>
          kind?.position === undefined &&
          /^(?:identifier|semantics?Id(?:entifier)?)$/.test(parameter) &&
          !argumentNamed(control, parameter) &&
          inner.controls.every((part) => controls.takesText(part, parameter)),
      );
    if (offered) return pass(offered.name);
    const wrapped = inner.slack === 0 ? this.put(bearer, id) : 'not-a-box';
    if (typeof wrapped !== 'string' || !accepts(builders, control)) return wrapped;
    return together([this.inside(builder, inner.controls), pass(IDENTIFIER)]);
  }

  /** Gives a reusable control a parameter, and puts its value on the control that it is made of. */
  private inside(builder: Builder, inner: Call[]): Attempt {
    const { builders } = this.parts;
    const known = this.insides.get(builder);
    if (known) return known;
    const edits = addParameter(builders, this.wrapper, builder, { name: IDENTIFIER });
    const marks = inner.map((control) => {
      const code = reading(builders, builder, IDENTIFIER, control);
      return code === undefined ? 'not-a-box' : this.give(control, { code });
    });
    const attempt = edits ? together([{ edits, thaws: [] }, ...marks]) : 'not-a-box';
    this.insides.set(builder, attempt);
    return attempt;
  }

  /** The outermost widget that describes a control and is no bigger, else the control. */
  private bearerOf(control: Call): Call {
    let bearer = control;
    let inner = control;
    for (const { call } of hostsOf(control)) {
      const name = this.parts.builders.flutterName(call) ?? '';
      const isSnug = (isBoxName(name) || PROXIES.has(name)) && !aligns(call) && !this.parts.controls.isOne(call);
      if (!isSnug || argumentNamed(call, 'child')?.value !== inner || argumentNamed(call, 'identifier')) break;
      if (DESCRIBES.test(name) || name === 'ExcludeSemantics') bearer = call;
      inner = call;
    }
    return bearer;
  }

  private isSwallowed(bearer: Call): boolean {
    const { builders, controls, tracer } = this.parts;
    for (const { call, under } of hostsOf(bearer)) {
      if (isCallback(under)) break;
      const name = builders.flutterName(call) ?? '';
      if (excludes(tracer, call) || (MERGING.has(name) && (CONTROLS.has(name) || controls.reachOf(call).most > 1)))
        return true;
    }
    return false;
  }

  private identifierFor(call: Call, names: string[][]): { id: Identifier; needs: Change; isShared: boolean } {
    const { builders, tracer } = this.parts;
    const around = builders.around(call);
    const at = around.findIndex((builder) => reading(builders, builder, PREFIX, call) && this.prefixOf(builder));
    const scope = around[at];
    const place = placeWords(around, call);
    const candidates = names.map((words) => joined(place, words));
    let whole = candidates.find((candidate) => !this.taken.has(candidate));
    for (let number = 2; whole === undefined; number++)
      if (!this.taken.has(`${candidates[0]}_${number}`)) whole = `${candidates[0]}_${number}`;
    this.taken.add(whole);

    const { suffix, isShared } = roundOf(tracer, call);
    const lead = scope ? joined(placeWords(around.slice(at), call)) : '';
    const start = scope ? `\${${reading(builders, scope, PREFIX, call)}}` : '';
    const text = `${start}${whole.startsWith(lead) ? whole.slice(lead.length) : `_${whole}`}${suffix}`.replace(
      /\$\{(\w+)\}$/,
      '$$$1',
    );
    return {
      id: { code: `'${text}'`, isConstant: !text.includes('$'), symbol: /^[a-z]\w*_/.test(whole) ? whole : undefined },
      needs: (scope && this.prefixOf(scope)) ?? { edits: [], thaws: [] },
      isShared,
    };
  }

  /** For a builder that shows several times at once: the change that lets each use start its identifiers differently. */
  private prefixOf(builder: Builder): Change | undefined {
    const { builders, look, tracer } = this.parts;
    if (this.prefixes.has(builder)) return this.prefixes.get(builder);
    this.prefixes.set(builder, undefined);
    const { uses } = builder;
    const isShown = (use: Call): boolean => ![...hostsOf(use)].some(({ under }) => isCallback(under));
    const isTwin = (a: Call, b: Call): boolean =>
      a !== b && a.file === b.file && a.owner === b.owner && !areExclusive(a, b) && isShown(b);
    const isRepeated = (use: Call): boolean =>
      isShown(use) && (loopsAround(tracer.program, use).length > 0 || uses.some((other) => isTwin(use, other)));
    const makesWidgets = builder.type !== undefined || this.parts.controls.reachOf(builder.routine?.body).most > 0;
    const [first] = uses;
    if (!first || !makesWidgets || isScreen(builder) || !uses.some(isRepeated)) return undefined;

    const body = { ...first, ...builder.place, owner: builder.routine?.member?.owner ?? builder.place.owner };
    const outer = builder.type ? [builder] : builders.around({ ...body, end: body.start + 1 });
    const fallback = `'${joined(placeWords(outer, body))}'`;
    const has = uses.every((use) => builders.routineOf(use)?.parameters.some(({ name }) => name === PREFIX));
    const edits = has ? [] : addParameter(builders, this.wrapper, builder, { name: PREFIX, fallback });
    if (!edits) return undefined;
    const passes = uses
      .filter((use) => accepts(builders, use) && !argumentNamed(use, PREFIX))
      .map((use) => {
        const words = controlWords(use, look(use)).map((name) => [
          ...new Set([...name.slice(0, -1), ...builderWords(builder)]),
        ]);
        const { id, needs } = this.identifierFor(use, words);
        return together([this.wrapper.pass(use, [`${PREFIX}: ${id.code}`], id.isConstant), needs]);
      });
    const change = together([{ edits, thaws: [] }, ...passes.filter((attempt) => typeof attempt !== 'string')]);
    this.prefixes.set(builder, typeof change === 'string' ? undefined : change);
    return this.prefixes.get(builder);
  }
}
