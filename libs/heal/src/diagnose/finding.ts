import type {
  Comparison,
  Diagnosis,
  Failure,
  FlowRecord,
  Incident,
  NearMatch,
  Probe,
  RunEvent,
  Screen,
  StepPlace,
  StepReport,
} from '@maestrosmith/contracts';
import type { PlainMap } from '@maestrosmith/flow';
import type { Catalog, Registry } from '@maestrosmith/registry';
import { plainText } from '@maestrosmith/runtime';
import type { Element } from '@maestrosmith/screen';
import type { Renames } from '../compare/renames.ts';
import type { Runs } from '../compare/runs.ts';
import type { FlowSet } from '../flow-set.ts';

/** What is known of the app besides the run. */
export interface Knowledge {
  catalog?: Catalog;
  /** Earlier versions of the registry, newest first. */
  history?: Registry[];
}

/** A failed run, as the diagnosis sees it. */
export interface FailedRun extends Knowledge {
  failure: Failure;
  /** The steps that started before the failing one. */
  earlier: StepReport[];
  events: RunEvent[];
  incidents?: Incident[];
  /** Absent where only the report is at hand. */
  flows?: FlowSet;
  /** Both are absent for a flow with no record of a passing run. */
  record?: FlowRecord;
  runs?: Runs;
}

export type Towards = NonNullable<Probe['foundBy']>;

/** An element, and the capture that has it. */
export interface Sighting {
  screen: Screen;
  element: Element;
}

/** With no record: an element that has the name of a missing one, in another spelling. */
export interface Successor extends Sighting {
  /** The selector's key that no longer matches. */
  key: 'id' | 'text';
  /** The id that it has now. */
  id?: string;
  reason: string;
  /** It shows only after scrolling this way. */
  towards?: Towards;
}

/** What may be done about a failure. No fix does anything else, whatever the engine. */
export interface Opening {
  /** The command at fault, which may come before the one that failed. */
  at: StepPlace;
  /** What the fix does, in a sentence. */
  explanation: string;
  /** The screens whose harmless renames the flow is to follow. */
  renames?: Renames[];
  successor?: Successor;
  /** The command gets a new selector, for this element. */
  anew?: Sighting;
  /** Nothing but the flow's own words speaks for `anew`. */
  isGuess?: boolean;
  /** An expectation's selector, with the neighbours that its element has now. */
  moved?: PlainMap;
  scroll?: Towards;
  /** The control that closes a dialog with no other effect, and the text that tells that dialog from others. */
  dialog?: { screen: Screen; dismisser: Element; title?: Element };
}

export interface Finding extends Pick<Diagnosis, 'cause' | 'summary'> {
  /** What in the app is at fault, in no flow's terms. By default it is the element that was sought. */
  subject?: string;
  evidence: string[];
  elements?: NearMatch[];
  comparison?: Comparison;
  /** A better picture than that of the failure. */
  screenshot?: string;
  opening?: Opening;
}

export type Check = (run: FailedRun) => Finding | undefined;

const ACTS_ON_ELEMENT = new Set(['tapOn', 'doubleTapOn', 'longPressOn', 'swipe']);

/** Whether a command acts on a control. Any other command that names an element is an expectation. */
export function isAction(command: string | undefined): boolean {
  return ACTS_ON_ELEMENT.has(command ?? '');
}

export function quoted(text: string | undefined): string {
  const line = (text ?? '').replace(/\s+/g, ' ').trim();
  return `"${line.length > 200 ? `${line.slice(0, 200).toWellFormed()}...` : line}"`;
}

export function soughtName({ sought }: Failure): string {
  if (sought?.id === undefined && sought?.text === undefined) return 'The element of this step';
  return sought.id === undefined
    ? quoted(plainText(sought.text ?? ''))
    : `id "${plainText(sought.id)}"${sought.text ? ` with ${quoted(plainText(sought.text))}` : ''}`;
}

export function describeCandidate({ text, id, role, box, beside, reason }: NearMatch): string {
  return `${[role, text && quoted(text), id && `id "${id}"`].filter(Boolean).join(' ')} at ${box.x},${box.y}${beside ? `, beside ${quoted(beside)}` : ''}: ${reason}.`;
}

export function firstOf(run: FailedRun, checks: Check[]): Finding | undefined {
  for (const check of checks) {
    const finding = check(run);
    if (finding) return finding;
  }
  return undefined;
}
