// Orders about how long a command waits.
import { anyOf, keywords, type Parser, rule } from '@maestrosmith/steps';
import type { Edit, Phrase, TimeoutChange } from './plan.ts';
import { saysNumber } from './references.ts';
import { ADD, CHANGE, cuts, duration, mentions, phrase, saying, trimming } from './words.ts';

const verb = keywords({
  'increase~|raise|extend~|bump|bump up|lengthen': 'raise',
  'decrease|reduce|lower|shorten': 'lower',
  double: 2,
  triple: 3,
  halve: 0.5,
  [`${CHANGE}|${ADD}|give|make|use~`]: 'set',
});
const timeoutNoun = saying('[wait] (timeout~|time out|wait time~|waiting time~)');
const oldAmount = rule`from ${duration}`((ms) => ms);
const newAmount = anyOf<{ to: number } | { by: number }>(
  rule`by ${duration}`((by) => ({ by })),
  rule`[to|of|a|an|=|:] ${duration}`((to) => ({ to })),
);
const saysWait = mentions('wait~|extendedwaituntil');
const namesNewStep = mentions('wait for|wait until|extendedwaituntil|assertion that|assert that|check that|step to');
const withoutLinks = trimming('the|a|an|for|of|on|in|to|longer|shorter', 'the|a|an|for|of|on|in|to|longer|shorter');
const isNoCommand = saying('[the|a|an|all|every|each|both] [the|longer|shorter|wait|waits]');

/** "Increase the timeout of the last assertion from 5 to 20 seconds", with its parts in any order. */
const inAnyOrder = rule`${verb} ${phrase}`((how, words): Edit[] | undefined => {
  const [noun] = cuts(words, timeoutNoun);
  const [old] = cuts(noun?.rest ?? words, oldAmount);
  const left = old?.rest ?? noun?.rest ?? words;
  // A step's number is not an amount.
  const numbers = left.filter((_token, at) => at > 0 && saysNumber(left.slice(at - 1, at + 1)));
  const amount = cuts(left, newAmount).find(({ span }) => !span.some((token) => numbers.includes(token)));
  const isAboutWait = saysWait(words) && (how !== 'set' || amount?.span[0]?.word === 'to');
  if (noun ? how === 'set' && namesNewStep(words) : !isAboutWait) return undefined;
  const subject = withoutLinks(amount?.rest ?? left);
  const what = isNoCommand(subject).length > 0 ? [] : subject;
  const given = amount?.meaning;
  const timeout = (change: TimeoutChange): Edit[] => [{ kind: 'timeout', what, change }];
  if (typeof how === 'number') return timeout({ times: how });
  if (given && 'by' in given) return timeout({ by: how === 'lower' ? -given.by : given.by });
  if (given) return timeout({ ...given, from: old?.meaning, raises: how === 'raise' });
  return how === 'lower' || mentions('shorter')(words) ? [] : timeout({ longer: true });
});

const APPEAR = '[to appear|to show|to load|to be visible]';
const awaited: Parser<Phrase> = (tokens) =>
  mentions('before|after|at the')(tokens) ? [] : rule`${phrase} ${APPEAR}`((what) => what)(tokens).slice(0, 1);
const longer = (what: Phrase): Edit[] => [{ kind: 'timeout', what, change: { longer: true } }];
const upTo = (to: number, what: Phrase = []): Edit[] => [{ kind: 'timeout', what, change: { to } }];
const OLD = '(instead of|rather than)';

export const timeouts = anyOf<Edit[]>(
  rule`wait [for|up to] ${duration} ${OLD} ${duration}`((to, from) => [
    { kind: 'timeout', what: [], change: { to, from } },
  ]),
  rule`wait [for|up to] ${duration} for ${awaited} ${OLD} ${duration}`((to, what) => upTo(to, what)),
  rule`wait for ${awaited} [for|up to] ${duration} ${OLD} ${duration}`((what, to) => upTo(to, what)),
  inAnyOrder,
  rule`wait~ [a bit|a little] longer`(() => longer([])),
  rule`wait~ [a bit|a little] longer for ${awaited}`(longer),
  rule`give ${phrase} more time ${APPEAR}`(longer),
  rule`make ${phrase} wait longer`(longer),
);

/** These change a wait that the flow has, and else add one. */
export const timedWaits = anyOf<Edit[]>(
  rule`wait~ [for] [up to] ${duration} for ${awaited}`(upTo),
  rule`wait~ for ${awaited} (for|for up to|up to) ${duration}`((what, to) => upTo(to, what)),
);
