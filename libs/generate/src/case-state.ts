import type { Answer, UnprovenCause, ControlSettings } from '@maestrosmith/contracts';
import { commandName, type PlainCommand } from '@maestrosmith/flow';
import { effectOf, isCommittingWord, toWords } from '@maestrosmith/language';
import { dayOf, type Element } from '@maestrosmith/screen';
import { type Action, type Datum, type Move, type StepFile, type Target, TestData } from '@maestrosmith/steps';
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
  /** How many forms had been sent by then. */
  form: number;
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
  /** The rows whose own "Add to ..." it has pressed. */
  readonly picked = new Set<string>();
  /** The words of the title and of all that was touched. They explain the rest of an identifier. */
  readonly words: Set<string>;
  /** The words of the controls alone. */
  readonly worked = new Set<string>();
  /** What it has done, a line each, for a model to read. */
  readonly trail: string[] = [];
  /** How many controls it has pressed that send or save a form. */
  form = 0;
  /** The row in which it last pressed something. */
  row?: string;
  /** The field or the dropdown that it worked last. */
  input?: Element;
  /** The day on which it is verified. */
  today?: Date;
  /** The day that it last tapped in a date picker. */
  day?: number;
  /** What was tapped or typed into last. */
  touched?: { found: Found; typed: boolean; isMenu?: boolean };
  /** What "it" means, where the case has named something since. */
  mentioned?: Target;
  /** Of the screen that the app starts on. */
  homeTitle?: string;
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
  /** The ids in what a person has recorded, which were on the live screen then. */
  readonly recordedIds = new Set<string>();
  task = 0;

  commands: PlainCommand[] = [];
  warnings: string[] = [];
  /** The words of the task in hand, which are its leave to touch a control. */
  orders = '';
  /** It is a precondition. */
  isSettingUp = false;
  /** The words of it that say what is to be seen. */
  expected = '';
  /** What its claims are about. */
  subject?: Target;
  /** It looks at the screen as a whole, so that is what "it" means. */
  looksAtScreen = false;
  /** False where that is only the tester's word for something, such as "the summary". */
  isSubjectShown = true;
  /** Why a conditional branch of it is not proved. */
  untried?: string;
  /** It has a selector that could not be worded for Maestro's own driver. */
  beyondMaestro = false;
  /** The files of the step book that it calls. */
  steps: StepFile[] = [];
  /** Its words that a person has waived. */
  waivers: Answer[] = [];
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
    this.waivers = [];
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
    this.looksAtScreen = false;
    this.untried = undefined;
  }

  touch(found: Found, typed: boolean): void {
    this.touched = { found, typed };
    this.mentioned = undefined;
    this.fresh = false;
    for (const word of toWords(`${found.label} ${found.selector.id ?? ''}`)) this.words.add(word);
    for (const word of toWords(found.label)) this.worked.add(word);
    const isButton = found.role === undefined || found.role === 'button';
    if (!typed && isButton && toWords(found.label).some(isCommittingWord)) this.form++;
    if (
      !typed &&
      found.row !== undefined &&
      effectOf(toWords(found.label)[0] ?? '') === 'adds' &&
      toWords(found.label).includes('to')
    )
      this.picked.add(found.row);
    this.row = found.row ?? this.row;
    this.day = Number(dayOf(found.element?.lines[0] ?? '')) || this.day;
    if (found.warning) this.warnings.push(found.warning);
  }

  record(action: Action): void {
    const hasControl = ['tap', 'goTo', 'toggle', 'type', 'clear', 'choose'].includes(action.kind);
    const control = hasControl ? this.touched?.found : undefined;
    const typed = action.kind === 'type' ? this.entries.at(-1)?.text : undefined;
    this.trail.push(
      [action.kind, control?.label, control?.row && `in ${control.row}`, typed && `<- ${typed}`]
        .filter(Boolean)
        .join(' '),
    );
  }

  /** Several claims of a step may rest on one assertion, such as that of their screen. */
  writeAssertions(assertions: PlainCommand[]): void {
    const start = this.commands.findLastIndex((command) => !commandName(command).startsWith('assert')) + 1;
    const written = new Set(this.commands.slice(start).map((command) => JSON.stringify(command)));
    this.commands.push(...assertions.filter((command) => !written.has(JSON.stringify(command))));
  }

  /** A scroll or a tap that was made for them has happened, so it stays. */
  takeBackAssertions(from: number): void {
    const hasActed = (command: PlainCommand): boolean => ['tapOn', 'scrollUntilVisible'].includes(commandName(command));
    this.commands.push(...this.commands.splice(from).filter(hasActed));
  }

  /** The entry whose text a step repeats. Such words are a literal, with or without quotes. */
  entryOf(text: string): Entry | undefined {
    return this.entries.findLast((entry) => entry.text?.toLowerCase() === text.toLowerCase());
  }
}
