// A new step is worded as in a test case, and the pipeline reads it. An instruction may also say it as a noun, in
// Maestro's own words, or with a timeout.
import { COMMAND_TABLE, type CommandSpec } from '@maestrosmith/flow';
import { anyOf, type Move, readPassages, rule, single } from '@maestrosmith/steps';
import type { Phrase } from './plan.ts';
import { contentOf, duration, phrase, said, trimming, word } from './words.ts';

export type NewStep = { timeout?: number; optional?: boolean } & (
  | { kind: 'worded'; text: string }
  /** An item of a flow's list, such as `pressKey: Enter`. */
  | { kind: 'spelled'; yaml: string }
  /** A command by its name, and an element in words. */
  | { kind: 'aimed'; name: string; target: string }
  | { kind: 'pause' }
  /** These name no element, and are for that of the command which they go before. */
  | { kind: 'await' | 'scrollDown' | 'scrollUp' | 'erase'; text: string }
);

const COMMANDS = new Map([...COMMAND_TABLE.values()].map((spec) => [spec.name.toLowerCase(), spec]));
const CHECK = 'assertion~|check|verification|validation|expectation';

export const commandName = single(({ word: name }): CommandSpec | undefined => COMMANDS.get(name));
const withoutPadding = trimming(
  '-|a|an|another|new|final|extra|explicit|short|simple|step :|command :|line :|step~ to|step~ that|step which|command to|command that',
  'step|command|action',
);
const worded = (text: string): NewStep => ({ kind: 'worded', text });
/** To "verify" or "check" a name alone may be only to look at it. */
const assertion = (claim: Phrase): NewStep => worded(`assert ${said(claim)}`);

function spelled(tokens: Phrase): NewStep[] {
  const [, name = '', rest = ''] = /^(?:- )?(\w+)(:\s.*)?$/s.exec(contentOf(tokens)) ?? [];
  const spec = COMMANDS.get(name.toLowerCase());
  return spec && (rest !== '' || spec.bare) ? [{ kind: 'spelled', yaml: spec.name + rest }] : [];
}

function named({ name, takesSelector, short }: CommandSpec, rest: Phrase): NewStep | undefined {
  // "Scroll" and "swipe" are English too.
  if (name === name.toLowerCase()) return undefined;
  if (takesSelector) return { kind: 'aimed', name, target: said(rest) };
  if (name === 'scrollUntilVisible') return worded(`scroll to ${said(rest)}`);
  if (name === 'extendedWaitUntil') return worded(`wait for ${said(rest)}`);
  return short && rest.length === 1
    ? { kind: 'spelled', yaml: `${name}: ${JSON.stringify(contentOf(rest))}` }
    : undefined;
}

const WAIT = '(wait~|delay|pause|sleep)';
const forms = anyOf<NewStep>(
  rule`(wait|extendedwaituntil) [for it|for the element|for the button]`(() => ({ kind: 'await', text: 'wait' })),
  rule`(scroll~|scrolluntilvisible) [down] [to it|until visible|until it is visible]`(() => ({
    kind: 'scrollDown',
    text: 'scroll down',
  })),
  rule`scroll~ up [to it|until visible|until it is visible]`(() => ({ kind: 'scrollUp', text: 'scroll up' })),
  rule`(clear|erase|empty) [the|any] [existing|old] (it|field|text|input|value)`(() => ({
    kind: 'erase',
    text: 'eraseText',
  })),
  spelled,
  rule`(optional|optionally) ${phrase}`((rest): NewStep => ({ ...readNewStep(rest), optional: true })),
  rule`${WAIT} [for|of] [about|around] ${duration}`((timeout) => ({ kind: 'pause', timeout })),
  rule`${duration} ${WAIT}`((timeout) => ({ kind: 'pause', timeout })),
  rule`wait~ [for|of] [up to|at most] ${duration} (for|until|till) ${phrase}`((timeout, rest) => ({
    ...worded(`wait for ${said(rest)}`),
    timeout,
  })),
  rule`${phrase} [,] (within|for up to|up to|with a timeout of|with timeout of|with timeout|timeout|timeout :) ${duration}`(
    (rest, timeout): NewStep => ({ ...readNewStep(rest), timeout }),
  ),
  rule`${phrase} with [a] ${duration} timeout`((rest, timeout): NewStep => ({ ...readNewStep(rest), timeout })),
  rule`wait~ (for|until|till) ${phrase} for ${duration}`((rest, timeout) => ({
    ...worded(`wait for ${said(rest)}`),
    timeout,
  })),
  rule`(runflow|run|call) [to|of|for] [the] [subflow|sub-flow|flow] ${word}`((file) =>
    /\.ya?ml$/.test(file) ? { kind: 'spelled', yaml: `runFlow: ${JSON.stringify(file)}` } : undefined,
  ),
  rule`${commandName} [step] (for|on|of|to) ${phrase}`(named),
  rule`${commandName} ${phrase}`(named),
  rule`negative assertion [for|on|of] ${phrase}`((rest) => worded(`verify that ${said(rest)} is not visible`)),
  rule`screenshot~`(() => worded('take a screenshot')),
  rule`screenshot ${phrase}`((rest) => worded(`take a screenshot ${said(rest)}`)),
  rule`(${CHECK}) [step] to ${phrase}`((rest) => worded(said(rest))),
  rule`(assert|${CHECK}) [step] (that|for|on|of|if|whether|checking that|verifying that) ${phrase}`((rest) =>
    assertion(rest),
  ),
  rule`(assertion|verification|verify) [:] ${phrase}`((rest) => assertion(rest)),
  rule`${phrase} (${CHECK})`((rest) => assertion(rest)),
  rule`back (press|navigation|button press)`(() => worded('go back')),
);

export function readNewStep(tokens: Phrase): NewStep {
  const step = withoutPadding(tokens);
  return forms(step)[0] ?? worded(said(step));
}

/** What the pipeline's reader makes of the start of a step. Words that only might be a control's label do not count. */
export function movesOf(step: NewStep): Move[] {
  const passages = step.kind === 'worded' ? readPassages(step.text, 'action') : [];
  const moves = passages.flatMap(({ readings }) => readings.flatMap((reading) => reading.moves));
  return moves.filter((move) => move.kind !== 'tap' || !move.goal);
}

export function readsAsStep(tokens: Phrase): boolean {
  const step = readNewStep(tokens);
  return step.kind !== 'worded' || movesOf(step).length > 0;
}
