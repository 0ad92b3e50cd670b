// Reads an order as typed edits: which edit, and where in the flow.
import type { PlainValue } from '@maestrosmith/flow';
import { anyOf, count, keywords, type Parser, rule, single, tokenize } from '@maestrosmith/steps';
import { changes } from './changes.ts';
import { flowName, headerEdits, maybeHeaderEdits } from './header.ts';
import { movesOf, readNewStep, readsAsStep } from './new-steps.ts';
import type { Edit, Phrase, Place } from './plan.ts';
import { opensWithSort } from './references.ts';
import { timedWaits, timeouts } from './timeouts.ts';
import { ADD, CHANGE, mentions, phrase, place, places, REMOVE, said, word } from './words.ts';

const IDS =
  '[the|their|its|an] [widget|registry|semantics] (id|ids|identifier~|id-based) [selector~] [from the registry]';
const TEXTS = '[all] [the] (text|texts|text selector~|text-based selector~|selector~|locator~)';
const ANYWHERE = '[where possible|wherever possible|where available|everywhere]';
const APPEARS = '(appears|shows|shows up|is visible|is shown|is displayed|is present|is there)';
const KEYS =
  'optional enabled checked focused selected index retryTapIfNoChange waitToSettleTimeoutMs clearKeychain stopApp centerElement maxRetries times speed duration label';
const DEFAULT_RETRIES = 2;

const key = single((token) => KEYS.split(' ').find((name) => name.toLowerCase() === token.word));
const keyValue = single(({ word: plain, text, quoted }): PlainValue | undefined => {
  if (plain === 'true' || plain === 'false') return plain === 'true';
  return /^\d{1,9}$/.test(plain) ? Number(plain) : quoted ? text : undefined;
});
const quotation = single(({ quoted, text }) => (quoted ? text : undefined));
const times = anyOf<number>(
  keywords({ once: 1, twice: 2 }),
  rule`[up to|at most] ${count} (times|retries|attempts)`((total) => total),
);
const platform = keywords({ android: 'Android', ios: 'iOS', web: 'Web' });
const movedTo = anyOf<Place>(
  rule`[to|so it comes|so that it comes|so it runs] ${place}`((where) => where),
  rule`${keywords({ above: 'before', below: 'after' })} ${phrase}`((side, anchor) => ({ side, anchor })),
);
const of =
  (kind: 'remove' | 'removeRepeats' | 'commentOut' | 'duplicate' | 'matchInPart' | 'ifShown' | 'useIds') =>
  (what: Phrase = []): Edit => ({ kind, what });
const retry = (what: Phrase, total = DEFAULT_RETRIES): Edit => ({ kind: 'retry', what, times: total });
const withKey = (name: string, value: PlainValue | undefined, what: Phrase): Edit => ({
  kind: 'key',
  what,
  key: name,
  value,
});
const RETRY =
  '(retry~|add a retry to|add retry to|add retries to|add a retry around|add a retry for|add retry logic to)';
const NAMES_A_COMMAND = /^(?!an? ).* (?:assertion|check|step|tap)s?$/i;
/** With no word for adding it. "Improve the Total assertion" is about a command that the flow has. */
const stepLike: Parser<Phrase> = (tokens) =>
  readsAsStep(tokens) && !NAMES_A_COMMAND.test(said(tokens)) ? [tokens] : [];
const withoutElement: Parser<Phrase> = (tokens) =>
  movesOf(readNewStep(tokens)).some((move) => !('target' in move || 'claim' in move || 'from' in move)) ? [tokens] : [];
const deed: Parser<Phrase> = (tokens) => (opensWithSort(tokens) ? [tokens] : []);

const ofCommands = anyOf<Edit>(
  rule`(${CHANGE}|sync) [all] [the] (stale|old|outdated|broken|renamed|unknown) (id|ids|selector~)`(() => ({
    kind: 'syncIds',
  })),
  rule`(${CHANGE}|sync) [all] [the] (ids|selectors) (to match|from|with|against) the [new|latest|current] registry`(
    () => ({ kind: 'syncIds' }),
  ),
  rule`(use~|prefer|switch to) ${IDS} ${ANYWHERE} [instead]`(of('useIds')),
  rule`(use~|prefer|switch to) ${IDS} (instead of|rather than|over) ${TEXTS} ${ANYWHERE}`(of('useIds')),
  rule`(use~|prefer) ${IDS} [instead of text|instead of the text] (for|on|in) ${phrase} [instead|instead of text]`(
    of('useIds'),
  ),
  rule`(${CHANGE}|migrate) ${TEXTS} (with|to|into|by) [use] ${IDS} ${ANYWHERE}`(of('useIds')),
  rule`(${CHANGE}|migrate|make) the flow [to] [use] ${IDS} ${ANYWHERE}`(of('useIds')),
  rule`(${CHANGE}|make) ${phrase} (with|to|by|to use|use) ${IDS} [instead of text]`(of('useIds')),
  rule`(${ADD}) [a|the] comment [saying] ${quotation} (above|before|to|on|for) ${phrase}`((text, what) => ({
    kind: 'comment',
    what,
    text,
  })),
  rule`(${ADD}) [a|the] comment (above|before|to|on|for) ${phrase} [saying|that says|:] ${quotation}`((what, text) => ({
    kind: 'comment',
    what,
    text,
  })),
  rule`(make|${CHANGE}) ${phrase} [to|into] [use] [a] (partial|contains|substring) match`(of('matchInPart')),
  rule`only [run|do] ${phrase} (on|for) ${platform}`((what, name) => ({ kind: 'onlyOn', what, platform: name })),
  rule`[run|do|make] ${phrase} [run] only (on|for) ${platform}`((what, name) => ({
    kind: 'onlyOn',
    what,
    platform: name,
  })),
  rule`[run|do|make] ${phrase} [run] (on|for) ${platform} only`((what, name) => ({
    kind: 'onlyOn',
    what,
    platform: name,
  })),
  rule`duplicate ${phrase}`(of('duplicate')),
  rule`(make~|mark|set) ${phrase} [as|to] (required|mandatory|non-optional|not optional)`((what) =>
    withKey('optional', undefined, what),
  ),
  rule`(make~|mark|set) ${phrase} [as|to] optional`((what) => withKey('optional', true, what)),
  rule`${phrase} (should|must) be optional`((what) => withKey('optional', true, what)),
  rule`(${REMOVE}) [the|all] timeout~`(() => withKey('timeout', undefined, tokenize('all waits'))),
  rule`(${REMOVE}) [the|all] timeout~ (from|on|of) ${phrase}`((what) => withKey('timeout', undefined, what)),
  rule`(${REMOVE}) [the] ${key} [flag|: true|: false] (from|on|of) ${phrase}`((name, what) =>
    withKey(name, undefined, what),
  ),
  rule`(add|set|use) [a|an|the] ${key} [:|to|=] ${keyValue} (to|on|for) ${phrase}`(withKey),
  rule`(add|set|use) ${key} (to|on|for) ${phrase}`((name, what) => withKey(name, true, what)),
  rule`(${CHANGE}) [the] ${key} (of|on|for) ${phrase} to ${keyValue}`((name, what, value) =>
    withKey(name, value, what),
  ),
  rule`(${CHANGE}) [the] (repeat|loop) [count] to ${count} [times]`((total) =>
    withKey('times', total, tokenize('repeat')),
  ),
  rule`${RETRY} ${phrase} ${times} [if it fails|on failure]`(retry),
  rule`${RETRY} ${phrase} [if it fails|on failure]`((what) => retry(what)),
  rule`(wrap|put) ${phrase} (in|inside) [a] retry [block] [,] [with] ${times}`(retry),
  rule`(wrap|put) ${phrase} (in|inside) [a] retry [block]`((what) => retry(what)),
  rule`repeat ${phrase} ${times}`((what, total) => ({ kind: 'repeat', what, times: total })),
  rule`(${REMOVE}) [the|all|any] (duplicate|duplicated|repeated) ${phrase}`(of('removeRepeats')),
  rule`(${REMOVE}|skip) ${phrase}`(of('remove')),
  rule`(do not|don't|no need to) ${deed} [anymore|any more]`(of('remove')),
  rule`comment out ${phrase}`(of('commentOut')),
  rule`disable ${phrase}`((what) =>
    mentions('step|line|assertion|tap|check')(what) ? of('commentOut')(what) : undefined,
  ),
  rule`move~ ${phrase} ${movedTo}`((what, where) => ({ kind: 'move', what, place: where })),
  rule`(swap|switch) [the order of] (steps|step) ${word} (and|with) [step] ${word}`((one, other) =>
    swapOf('step', one, other),
  ),
  rule`(swap|switch) [the order of] (lines|line) ${word} (and|with) [line] ${word}`((one, other) =>
    swapOf('line', one, other),
  ),
  rule`(swap|switch) [the order of] ${phrase} and ${phrase}`((what, other) => ({ kind: 'swap', what, other })),
);

function swapOf(unit: string, one: string, other: string): Edit {
  return { kind: 'swap', what: tokenize(`${unit} ${one}`), other: tokenize(`${unit} ${other}`) };
}

/** These wrap a tap that the flow has, and else add one. */
const conditions = anyOf<Edit>(
  rule`[only] ${phrase} [only] (if|when) (it|it's) ${APPEARS}`(of('ifShown')),
  rule`if ${phrase} ${APPEARS} [,] [then] (tap|click) [on] it`(of('ifShown')),
);

const add = (step: Phrase, where: Place[]): Edit => ({ kind: 'add', step, places: where });
/** What a noun goes on with after its place: "an assertion after login that ...". */
const sequel: Parser<Phrase> = (tokens) => (/^(?:that|to|called|named)$/.test(tokens[0]?.word ?? '') ? [tokens] : []);
const afterAdd = rule`(${ADD}) [:] ${phrase}`((step) => step);
/** The pipeline reads the step of each, which is the costly part. */
const MAX_PARTINGS = 4;

const partings = anyOf<{ words: Phrase; where: Place[]; isJoined?: boolean }>(
  rule`${phrase} ${places} [,] ${sequel}`((head, where, tail) => ({
    words: [...head, ...tail],
    where,
    isJoined: true,
  })),
  rule`${phrase} [,] ${places}`((words, where) => ({ words, where })),
  rule`${places} , ${phrase}`((where, words) => ({ words, where })),
  rule`${places} ${phrase}`((where, words) => (afterAdd(words).length > 0 ? { words, where } : undefined)),
);

function placedAdditions(tokens: Phrase): Edit[] {
  return partings(tokens)
    .slice(0, MAX_PARTINGS)
    .flatMap(({ words, where, isJoined }) => {
      const step = afterAdd(words)[0] ?? stepLike(words)[0];
      return step && (!isJoined || readsAsStep(step)) ? add(step, where) : [];
    });
}

const ON_SCREEN = /\b(?:shown|visible|displayed|appears|is) at the (?:very )?(?:top|bottom)$/;
const isNoStep = mentions('instead|rather than|except');

function additions(tokens: Phrase): Edit[] {
  if (isNoStep(tokens)) return [];
  // "Milk is shown at the top" is about the screen, and for the pipeline to read.
  const placed = ON_SCREEN.test(said(tokens)) ? [] : placedAdditions(tokens);
  if (placed.length > 0) return placed;
  const [added] = rule`(${ADD}) [:] ${phrase} [to the flow|to the test]`((step) => step)(tokens);
  const atEnd: Place[] = [{ edge: 'end' }];
  if (added) return [add(added, atEnd)];
  // With no word for adding and no place, "Select the best selector" is no tap.
  const isPlain = opensWithSort(tokens) || tokens.slice(1).some(({ quoted, text }) => quoted || !/^\p{Ll}/u.test(text));
  const steps = isPlain && !said(tokens).endsWith('?') ? stepLike(tokens) : withoutElement(tokens);
  return steps.map((step) => ({ kind: 'add', step, places: atEnd, isBare: true }));
}

/** The readings of an order, the likeliest first. The flow chooses among them. */
export function readEdits(tokens: Phrase): Edit[] {
  const [ofHeader] = headerEdits(tokens);
  if (ofHeader) return [ofHeader];
  const [ofTimeout] = /^(?:remove|delete)$/.test(tokens[0]?.word ?? '') ? [] : timeouts(tokens);
  if (ofTimeout) return ofTimeout;
  const edits = ofCommands(tokens);
  if (edits.length > 0) return edits.filter(({ kind }) => kind === edits[0]?.kind).slice(0, 2);
  const [changed] = changes(tokens);
  if (!changed) return [...timedWaits(tokens).flat(), ...conditions(tokens), ...additions(tokens)];
  const isTyped = (edit: Edit): boolean => edit.kind === 'change' && edit.isTyped === true;
  const renamed = flowName(tokens);
  return [
    ...maybeHeaderEdits(tokens).flat(),
    ...(renamed.length > 0 ? [...changed.filter(isTyped), ...renamed] : changed),
  ];
}
