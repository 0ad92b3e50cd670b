import type { Failure, FailureKind, LogLine, StepPlace } from '@maestrosmith/contracts';
import { escapeRegex } from '@maestrosmith/registry';
import { readFinder } from './finders.ts';
import { readDump, screenOf } from './widgets.ts';

const KEPT_LOG_LINES = 200;
const MESSAGE_LINES = 8;
const FRAME = /^(?:#\d+\s|<asynchronous suspension>|(?:package|dart):\S+ \d+:\d+)/;
const DECORATION = /^(?:═|The following .* was thrown|When the exception was thrown)/;

export interface FailedTest {
  file: string;
  /** The lines after the one that ends the test. */
  text: string[];
  logs: LogLine[];
  failedStep?: StepPlace;
  steps: number;
}

function kindOf(text: string): FailureKind {
  if (/but none were expected/.test(text)) return 'still_visible';
  if (/did not find any visible/.test(text) && /Found [1-9]/.test(text)) return 'not_tappable';
  if (/Found 0 widgets|did not find any|found no widgets|could not find any matching/.test(text)) return 'not_found';
  return /^\s*Expected:|TestFailure|Found \d+ widgets|ambiguously found/m.test(text) ? 'assertion' : 'script';
}

function lineIn(file: string, text: string): number | undefined {
  const name = escapeRegex(file.split('/').at(-1) ?? file);
  const line = new RegExp(String.raw`(?<![\w.])${name}(?::| | line )(\d+)`).exec(text)?.[1];
  return line === undefined ? undefined : Number(line);
}

/** Flutter prints the exception with the app's logs, and the test's own failure then only points at it. */
function exceptionIn(logs: LogLine[]): string[] {
  const start = logs.findIndex(({ text }) => /EXCEPTION CAUGHT BY FLUTTER TEST FRAMEWORK/.test(text));
  return start < 0 ? [] : logs.slice(start + 1, start + 60).map(({ text }) => text);
}

export function failureOf({ file, text, logs, failedStep, steps }: FailedTest): Failure {
  const pointsAway = text[0]?.startsWith('Test failed. See exception logs above') ?? true;
  const lines = [...(pointsAway ? exceptionIn(logs) : []), ...text];
  const stackAt = lines.findIndex((line) => FRAME.test(line.trim()));
  const said = lines.slice(0, stackAt < 0 ? undefined : stackAt).filter((line) => !DECORATION.test(line));
  const message = said.slice(0, MESSAGE_LINES).join('\n') || 'The test failed, and Patrol printed no reason.';
  const kind = kindOf(said.join('\n'));
  // A test may catch a step's failure, and then fail on an expectation.
  const step = /^\s*Expected:/m.test(said.join('\n')) ? undefined : failedStep;
  // Flutter wraps long messages.
  const finder = readFinder(said.map((line) => line.trim()).join(' ')) ?? readFinder(step?.description ?? '');
  const isId = finder?.by === 'key' || finder?.by === 'intKey' || finder?.by === 'identifier';
  const command = kind === 'script' ? 'test' : 'expect';
  const place = step ?? { step: steps + 1, depth: 0, command, description: said[0]?.trim() ?? command, file };
  const dump = readDump(logs.map((line) => line.text));
  return {
    kind,
    message,
    at: { ...place, line: lineIn(file, lines.join('\n')) },
    nearest: [],
    ...(finder &&
      finder.by !== 'type' && { sought: { [isId ? 'id' : 'text']: finder.value, narrowed: finder.narrowed } }),
    ...(dump.widgets.length > 0 && { screen: screenOf(dump.widgets, 'log dump') }),
    logs: logs.filter((_line, at) => !dump.lines.has(at)).slice(-KEPT_LOG_LINES),
  };
}
