// Runs the files of the step book: as actions, and as checks under the same rule of proof as any claim.
import type { Failure, FailureKind, Screen } from '@maestrosmith/contracts';
import {
  type Command,
  escapeExpressions,
  expand,
  expressionsIn,
  type Fields,
  type PlainCommand,
  type PlainMap,
  toPlainMap,
} from '@maestrosmith/flow';
import { listedAs, roleOfWord, toWords } from '@maestrosmith/language';
import { escapeRegex } from '@maestrosmith/registry';
import { elementsOf, matchesOf, surrounds } from '@maestrosmith/screen';
import { saysItStays, type StepFile, type Taught } from '@maestrosmith/steps';
import type { CaseState } from '../case-state.ts';
import type { Finding } from '../follow.ts';
import { FIT } from '../ground/names.ts';
import { forbiddenReason } from '../ground/never-touch.ts';
import type { Session } from '../live/session.ts';
import { type Check, holds } from '../prove/checks.ts';
import { type Found, type Scene, Stuck } from '../scene.ts';
import { requireVariables } from '../variables.ts';
import { isSurelyQuick, matchesOfStored } from '../workbench/stored-selectors.ts';

const ASSERTION = /^assert(?!\w+AI$)|^extendedWaitUntil$/;
const HARMLESS = /^(?:runFlow|retry|repeat|copyTextFrom|evalScript|runScript|takeScreenshot|waitForAnimationToEnd)$/;
const CONTRADICTIONS: FailureKind[] = ['assertion', 'not_found', 'still_visible'];

const commandsOf = ({ flows }: StepFile): Command[] => flows.flatMap(({ allCommands }) => allCommands);
const onlyLooks = (step: StepFile): boolean =>
  commandsOf(step).every(({ name }) => ASSERTION.test(name) || HARMLESS.test(name));

export function isAssertion({ name, args }: Command): boolean {
  return ASSERTION.test(name) && args.flag('optional') !== true;
}

export function describeFailure(file: string, { at, message }: Failure): string {
  return `${file} failed${at ? ` at ${at.description}` : ''}. ${message}`;
}

function callOf({ step, values }: Taught): PlainCommand {
  const env = Object.fromEntries([...values].map(([name, value]) => [name, escapeExpressions(value)]));
  return { runFlow: values.size > 0 ? { file: step.path, env } : step.path };
}

/** A string of the file as it will read, unless that depends on more than the step's values. */
function filledIn(text: string, { values }: Taught): string | undefined {
  const isKnown = expressionsIn(text).every((source) => values.has(source));
  return isKnown ? expand(text, (source) => values.get(source) ?? '') : undefined;
}

/** Only a selector by text or id: that is all that can be told without running it. */
function plainSelector(fields: Fields | undefined, taught: Taught): PlainMap | undefined {
  const { label: _label, ...given } = fields ? toPlainMap(fields) : {};
  const entries = Object.entries(given).map(([key, value]) => [
    key,
    ['text', 'id'].includes(key) && typeof value === 'string' ? filledIn(value, taught) : undefined,
  ]);
  return entries.length > 0 && entries.every(([, value]) => value !== undefined)
    ? Object.fromEntries(entries)
    : undefined;
}

/** The file's assertions, if they can all be tried on a capture. That saves waiting for one to fail. */
function checksOf(taught: Taught): Check[] | undefined {
  const [{ commands, header }] = taught.step.flows;
  const checks = commands.flatMap(({ name, args }): Check[] => {
    const key = name === 'assertNotVisible' || args.has('notVisible') ? 'notVisible' : 'visible';
    const isWait = name === 'extendedWaitUntil' && !args.has('optional');
    const selector = plainSelector(isWait ? args.fields(key) : name.endsWith('Visible') ? args : undefined, taught);
    // The runner has a time limit for a pattern, so it tries those that may need one.
    return selector && isSurelyQuick(selector)
      ? [key === 'visible' ? { visible: selector } : { notVisible: selector }]
      : [];
  });
  return checks.length === commands.length && !header?.has('env') ? checks : undefined;
}

/** Maestro finds a text in the field that it was typed into, where it shows only that it was typed. */
function onlyInField(taught: Taught, screen: Screen): string | undefined {
  if (toWords(taught.text).some((word) => roleOfWord(word) === 'field')) return undefined;
  const isTyped = commandsOf(taught.step).some(({ name, args }) => {
    const selector = plainSelector(name === 'assertVisible' ? args : args.fields('visible'), taught);
    const found = selector && selector.id === undefined ? matchesOfStored(screen, selector) : [];
    const emptied = {
      ...screen,
      nodes: screen.nodes.map((node) => (node.role === 'field' ? { ...node, text: '' } : node)),
    };
    return selector && found.length > 0 && matchesOfStored(emptied, selector).length === 0;
  });
  return isTyped
    ? `${taught.step.path} finds its text only in a field. Say where it should show, with "below" or an id.`
    : undefined;
}

function objectionToPass(taught: Taught, screen: Screen): string | undefined {
  try {
    return onlyInField(taught, screen);
  } catch (error) {
    if (error instanceof Stuck) return `${taught.step.path}: ${error.message}`;
    throw error;
  }
}

/** Plays the taught parts of one task. With no session they are only written. */
export class TaughtPlayer {
  private readonly state: CaseState;
  private readonly scene: Scene;
  private readonly session?: Session;
  private readonly heldBefore = new Set<Taught>();

  constructor(state: CaseState, scene: Scene, session?: Session) {
    this.state = state;
    this.scene = scene;
    this.session = session;
  }

  async act(taught: Taught): Promise<void> {
    const { state, session } = this;
    const { step } = taught;
    const call = await this.write(taught);
    const isLooking = onlyLooks(step);
    if (!session) {
      if (!isLooking) await this.scene.run([]);
    } else {
      const failure = await (isLooking ? session.attempt([call], step.files) : session.tryAction([call], step.files));
      if (failure) throw this.stuckOn(step, describeFailure(step.path, failure));
      if (!isLooking) session.tapped = taught.text;
    }
    if (isLooking) return;
    state.fresh = false;
    state.touched = undefined;
    state.mentioned = undefined;
    state.lastMoves = [];
    this.noteTyping(taught);
  }

  /** Before the step's actions, tries each check that no capture can answer afterwards. */
  async tryFirst(checks: Taught[]): Promise<void> {
    const { session } = this;
    for (const taught of checks) {
      if (!session || !onlyLooks(taught.step) || checksOf(taught) || saysItStays(taught.text)) continue;
      if (!(await session.attempt([callOf(taught)], taught.step.files))) this.heldBefore.add(taught);
    }
  }

  async check(taught: Taught): Promise<Finding> {
    const { state, session } = this;
    const { text, step } = taught;
    const written = state.commands.length;
    const unproven = (reason: string): Finding => {
      state.commands.length = written;
      return { text, verdict: 'unproven', reason, cause: { kind: 'step-file', name: step.path } };
    };
    if (!commandsOf(step).some(isAssertion)) return unproven(`${step.path} checks nothing. Give it an assertion.`);
    const doubt = session && this.doubtOf(taught, session);
    if (doubt !== undefined && !onlyLooks(step)) return unproven(doubt);
    const call = await this.write(taught).catch((error: unknown) =>
      error instanceof Stuck ? error : Promise.reject(error),
    );
    if (call instanceof Stuck) return unproven(call.message);
    const failure = await session?.attempt([call], step.files);
    if (!failure) {
      const objection = doubt ?? (session && objectionToPass(taught, session.screen));
      return objection === undefined ? { text, verdict: 'proved' } : unproven(objection);
    }
    const reason = describeFailure(step.path, failure);
    if (!CONTRADICTIONS.includes(failure.kind) || !onlyLooks(step)) return unproven(reason);
    state.contradicted = true;
    return { text, verdict: 'mismatch', reason };
  }

  /** Why it would not show that the step worked, if it passes. */
  private doubtOf(taught: Taught, { before, tapped, changed }: Session): string | undefined {
    const { step } = taught;
    if (saysItStays(taught.text)) return undefined;
    if (before.length === 0)
      return tapped !== undefined && !changed
        ? `"${tapped}" changed nothing, so this would hold without it too.`
        : undefined;
    if (!onlyLooks(step))
      return `${step.path} acts on the app, so it cannot be tried before the step. Keep only its assertions, or make it a step.`;
    const checks = checksOf(taught);
    const held = checks ? before.every((screen) => holds(screen, checks)) : this.heldBefore.has(taught);
    return held
      ? `${step.path} passes before the step too, so it does not show that the step worked. Assert what the step brings, or say "still".`
      : undefined;
  }

  private stuckOn(step: StepFile, reason: string): Stuck {
    this.state.cause = { kind: 'step-file', name: step.path };
    return new Stuck(reason);
  }

  private async write(taught: Taught): Promise<PlainCommand> {
    const { state, session } = this;
    const { step, rival } = taught;
    if (rival) throw this.stuckOn(step, `It fits ${step.path} and ${rival.path} equally. Make one name more exact.`);
    const tapped = commandsOf(step).flatMap(({ name, args }) =>
      /(?:apOn|PressOn)$/.test(name) ? [args.text('text'), args.text('id')] : [],
    );
    const listed = listedAs(
      tapped.flatMap((text) => filledIn(text ?? '', taught) ?? []),
      { neverTouch: state.controls.neverTouch },
    );
    if (listed) throw new Stuck(`${step.path} is not run. ${forbiddenReason(listed.entry, state)}`);
    if (session) await requireVariables(step.needs, session, state);
    const call = callOf(taught);
    state.commands.push(...(session?.portable(session.awaitStart(), state) ?? []), call);
    state.steps.push(step);
    state.warnings.push(
      ...step.unused.map((name) => `${step.path} does not use the value that the step gives for ${name}.`),
    );
    return call;
  }

  /** So that a claim about a typed text is not met by the field that still holds it. */
  private noteTyping(taught: Taught): void {
    const { state } = this;
    for (const { commands } of taught.step.flows) {
      let selector: PlainMap | undefined;
      for (const { name, args } of commands) {
        if (name === 'tapOn') selector = plainSelector(args, taught);
        const text = name === 'inputText' ? filledIn(args.text('text') ?? '', taught) : undefined;
        if (!text) continue;
        const field = this.fieldAt(selector && isSurelyQuick(selector) ? selector : { focused: true });
        state.entries.push({
          field,
          called: field.label,
          text,
          pattern: escapeRegex(text),
          task: state.task,
          form: state.form,
        });
      }
    }
  }

  private fieldAt(selector: PlainMap): Found {
    const screens = this.session ? [this.session.screen, this.session.last ?? this.session.screen] : [];
    const [element] = screens.flatMap((screen) => {
      const fields = elementsOf(screen).filter(({ role }) => role === 'field');
      const nodes = matchesOf(screen, selector);
      const hit = fields.filter(({ node: { box } }) =>
        nodes.some((node) => surrounds(node.box, box) || surrounds(box, node.box)),
      );
      return fields.length === 1 ? fields : hit;
    });
    const label = element?.names[0] ?? String(selector.text ?? selector.id ?? '');
    return { fit: FIT.identical, selector, label, role: 'field', element };
  }
}
