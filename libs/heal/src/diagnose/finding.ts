import type {
  Diagnosis,
  Failure,
  Incident,
  NearMatch,
  Probe,
  RunEvent,
  ScreenNode,
  StepPlace,
  StepReport,
} from '@maestrosmith/contracts';
import type { Catalog, Registry } from '@maestrosmith/registry';

/** What is known of the app besides the run. */
export interface Knowledge {
  catalog?: Catalog;
  /** Earlier versions of the registry, newest first. */
  history?: Registry[];
  /** The flows' own text, whose words say which of several matches was meant. */
  flowText?: string;
}

/** A failed run, as the diagnosis sees it. */
export interface FailedRun extends Knowledge {
  failure: Failure;
  /** The steps that started before the failing one. */
  earlier: StepReport[];
  events: RunEvent[];
  incidents?: Incident[];
}

export type Towards = NonNullable<Probe['foundBy']>;

/** An element that may be what a missing one has become. */
export interface Successor {
  node: ScreenNode;
  /** The selector's key that no longer matches. */
  key: 'id' | 'text';
  reason: string;
  /** It shows only after scrolling this way. */
  towards?: Towards;
}

export interface Ambiguity {
  at: StepPlace;
  /** In the order in which they match. The first was used. */
  candidates: NearMatch[];
  /** Those that may be tried in its place, likeliest first. */
  alternatives: NearMatch[];
}

/** What may be done about a failure. Whoever proposes a fix can use these and nothing else. */
export interface Openings {
  successors?: Successor[];
  scroll?: Towards;
  /** A dialog's heading, and the controls that close it with no other effect, best first. */
  dialog?: { title?: ScreenNode; dismissers: ScreenNode[] };
  ambiguity?: Ambiguity;
}

export interface Finding extends Pick<Diagnosis, 'cause' | 'summary'> {
  evidence: string[];
  elements?: NearMatch[];
  openings?: Openings;
}

const ACTS_ON_ELEMENT = new Set(['tapOn', 'doubleTapOn', 'longPressOn', 'swipe']);

/** Whether a command acts on a control. Any other command that names an element is an expectation. */
export function isAction(command: string | undefined): boolean {
  return ACTS_ON_ELEMENT.has(command ?? '');
}

export function quoted(text: string | undefined): string {
  const line = (text ?? '').replace(/\s+/g, ' ').trim();
  return `"${line.length > 200 ? `${line.slice(0, 200)}...` : line}"`;
}
