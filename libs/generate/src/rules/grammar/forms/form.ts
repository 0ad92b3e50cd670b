import { isStatement, parseExpectations } from '../expectation.ts';
import type { Gesture, Intent } from '../intent.ts';
import { parseTarget } from '../target.ts';
import { COUNT } from '../vocabulary.ts';
import { quotedParts, type Wording } from '../wording.ts';

export type ClauseReader = (clause: string, wording: Wording) => Intent[];

/** A shape of clause, and what it means. One that gives nothing passes the clause on to the next. */
export type Form = [
  RegExp,
  (groups: string[], wording: Wording, clause: string, read: ClauseReader) => Intent[] | undefined,
];

export const ON = '(?: (?:up)?on)?';
export const SECONDS = `(${COUNT}|a few) ?(seconds?|secs?|s|ms|milliseconds|minutes?|mins?)`;
export const WAIT_MS = 30_000;

export function unclear(reason: string): Intent[] {
  return [{ kind: 'unclear', reason }];
}

export function gestures(gesture: Gesture, phrase: string, wording: Wording): Intent[] {
  const chain = phrase.split(/ ?(?:->|→|»| > ) ?/).filter(Boolean);
  const listed = phrase.split(/,? (?:and|then) |, /i);
  const parts = chain.length > 1 ? chain : listed.every((part) => quotedParts(part).length === 1) ? listed : [phrase];
  return parts.map((part) => ({ kind: 'gesture', gesture, target: { ...parseTarget(part, wording), tapped: true } }));
}

export function toggle(phrase: string, wording: Wording): Intent[] {
  return [{ kind: 'gesture', gesture: 'tapOn', target: { ...parseTarget(phrase, wording), role: 'toggle' } }];
}

export function check(statement: string, wording: Wording, timeoutMs?: number): Intent[] {
  const full = isStatement(statement) ? statement : `${statement} is shown`;
  return [{ kind: 'check', expectations: parseExpectations(full, wording), timeoutMs }];
}
