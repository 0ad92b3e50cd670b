import type { UnprovenCause, ControlSettings } from '@maestrosmith/contracts';
import { commandName, type PlainCommand } from '@maestrosmith/flow';
import { toWords } from '@maestrosmith/language';
import type { Element } from '@maestrosmith/screen';
import { type Datum, type Move, type StepFile, type Target, TestData } from '@maestrosmith/steps';
import type { AppMap } from './map/app-map.ts';
import type { Found } from './scene.ts';

/** Something that the case has typed. */
export interface Entry {
  field: Found;
  /** What the step called the field. */
  called: string;
  /** Absent for random input. For a variable it is `${NAME}`, and `pattern` has that in it. */
  text?: string;
  pattern?: string;
  /** How many tasks had begun when it was typed. */
  task: number;
}

/** What a case has done so far, and what the task in hand has written. Both scenes keep it. */
export class CaseState {
  data: TestData;
  readonly controls: ControlSettings;
  /** What is known of the app's screens, the surest first. */
  maps: AppMap[] = [];
  readonly entries: Entry[] = [];
  /** What its preconditions have added, such as the task "Buy milk". */
  readonly things: { sort: string; name: string }[] = [];
  /** The words of the title and of all that was touched. They explain the rest of an identifier. */
  readonly words: Set<string>;
  /** What was tapped or typed into last. */
  touched?: { found: Found; typed: boolean; isMenu?: boolean };
  /** What "it" means, where the case has named something since. */
  mentioned?: Target;
  /** Nothing has been done since the first launch. */
  fresh = true;
  /** A step asked for that launch. */
  launchAsked = false;
  /** The app has contradicted the case, so it may not be where the case means it to be. */
  contradicted = false;
  /** Those that `Target.element` counts. */
  numbered: Element[] = [];
  /** The moves of the last step that acted. */
  lastMoves: Move[] = [];
  task = 0;

  commands: PlainCommand[] = [];
  warnings: string[] = [];
  /** The words of the task in hand, which are its leave to touch a control. */
  orders = '';
  /** It is a precondition. */
  isSettingUp = false;
  /** What its claims are about. */
  subject?: Target;
  /** Why a conditional branch of it is not proved. */
  untried?: string;
  /** It has a selector that could not be worded for Maestro's own driver. */
  beyondMaestro = false;
  /** The files of the step book that it calls. */
  steps: StepFile[] = [];
  /** What has held it up, where that is not its wording. */
  cause?: UnprovenCause;

  constructor(title: string, data: Datum[], controls: ControlSettings = {}) {
    this.controls = controls;
    this.data = new TestData(data);
    this.words = new Set(toWords(title));
  }

  beginTask(orders: string, data: Datum[]): void {
    this.commands = [];
    this.warnings = [];
    this.steps = [];
    this.cause = undefined;
    this.beyondMaestro = false;
    this.beginStep(orders, data);
  }

  /** A precondition may take several steps. */
  beginStep(orders: string, data: Datum[]): void {
    this.task++;
    this.data.beginStep(orders, data);
    this.orders = orders;
    this.subject = undefined;
    this.untried = undefined;
  }

  touch(found: Found, typed: boolean): void {
    this.touched = { found, typed };
    this.mentioned = undefined;
    this.fresh = false;
    for (const word of toWords(`${found.label} ${found.selector.id ?? ''}`)) this.words.add(word);
    if (found.warning) this.warnings.push(found.warning);
  }

  /** Several claims of a step may rest on one assertion, such as that of their screen. */
  writeAssertions(assertions: PlainCommand[]): void {
    const start = this.commands.findLastIndex((command) => !commandName(command).startsWith('assert')) + 1;
    const written = new Set(this.commands.slice(start).map((command) => JSON.stringify(command)));
    this.commands.push(...assertions.filter((command) => !written.has(JSON.stringify(command))));
  }

  /** The entry whose text a step repeats. Such words are a literal, with or without quotes. */
  entryOf(text: string): Entry | undefined {
    return this.entries.findLast((entry) => entry.text?.toLowerCase() === text.toLowerCase());
  }

  /** Puts in what a claim leaves to its context: "it", the thing that the step looks at, "the task" that was typed. */
  complete(target: Target): Target {
    const meant = target.pronoun ? { ...(this.subject ?? this.mentioned ?? target), place: target.place } : target;
    const isSubject = meant.name !== undefined && meant.name === this.subject?.name;
    if (this.subject && !target.pronoun && !meant.place && !isSubject)
      return { ...meant, place: { relation: 'within', anchor: this.subject } };
    const [thing, another] = this.things.filter(({ sort }) => sort === meant.name);
    const isOnlyThing = thing && !another && this.entries.at(-1)?.text === thing.name;
    if (isOnlyThing && !meant.quoted && !meant.kind) return { ...meant, name: thing.name, quoted: true };
    const words = toWords(meant.name ?? '');
    const isInList = meant.place?.relation === 'area' && meant.place.area === 'list';
    const isCommonNoun = words.length === 1 && /^\p{Ll}+$/u.test(meant.name ?? '') && !meant.quoted;
    if (!isInList || !isCommonNoun || this.entryOf(meant.name ?? '')) return meant;
    // Only the controls that the case worked can say what sort of thing it has typed.
    const [first] = this.entries;
    const worked = toWords(`${first?.field.label} ${this.touched?.found.label}`);
    const isOnlyOne = this.entries.filter(({ field }) => field.label === first?.field.label).length === 1;
    const isNamed = isOnlyOne && worked.includes(words[0] ?? '') && first?.text?.includes('${') === false;
    return isNamed ? { ...meant, name: first.text, quoted: true } : meant;
  }
}
