// Parts an instruction into its orders, and tells them from what it says about a failure.
import { rule, sentencesOf, single } from '@maestrosmith/steps';
import { readsAsStep } from './new-steps.ts';
import type { Phrase } from './plan.ts';
import { FLOW, mentions, phrase, place, said, saying, trimming } from './words.ts';

/** How Maestro's errors start. An instruction that quotes one needs no other context. */
export const MAESTRO_ERROR =
  /Element not found|Assertion is false|No visible element found|Invalid Command|Unknown Property/i;
/** This bounds the grammar's work. A quotation is one word. */
export const MAX_ORDER_WORDS = 60;

const EDIT_VERB =
  /^(?:add|insert|append|remove|delete|change|replace|update|set|rename|make|mark|increase|decrease|reduce|use|move|swap|retry|fix)$/;
const JOINT = /^(?:,|and|then|also|but|so|please)$/;

const withoutCourtesy = trimming(
  ",|please|pls|kindly|also|and|then|but|so|now|just|finally|can you|could you|would you|can we|i want to|i want you to|i need to|i need you to|i would like to|we need to|we want to|we should|you should|need to|let's",
  ',|and|then|also|but|so|please|thanks|thank you|as well|too',
);
/** Remarks that ask for nothing beyond what every edit does. */
const aside = [
  saying('(thanks|thank you)'),
  saying(
    '(keep|leave) (everything else|the rest|comments|the comments|all comments) [as it is|as is|the same|unchanged|alone]',
  ),
  saying("(do not|don't) (change|touch) (anything else|the rest)"),
  saying('update (it|the flow|the test|the selector~|the id|the ids) [accordingly]'),
];
const beforePurpose = rule`${phrase} [,] (because|since|so that|as it|, it is|, it's|to fix|to avoid) ${phrase}`(
  (order, why) => (/^it (?:comes|runs|is) (?:before|after)/.test(said(why)) ? undefined : order),
);
const afterFixBy = rule`(fix|repair) ${phrase} by ${phrase}`((_what, how) =>
  how[0]?.word.endsWith('ing') ? how : undefined,
);
const verb = single((token) => (/^(?:change|set|update|replace|remove|delete)$/.test(token.word) ? token : undefined));
const twoChanges = rule`${verb} ${phrase} (, and|and|,) ${phrase}`((first, one, other): Phrase[] | undefined => {
  const joint = one.findIndex(({ word }) => word === 'to' || word === 'with');
  const isRemoval = /^(?:remove|delete)$/.test(first.word);
  // "Replace X with a tap and verify Y" puts both in the place of X.
  if (!isRemoval && (joint < 0 || readsAsStep(one.slice(joint + 1)))) return undefined;
  const next = withoutCourtesy(other);
  if (/^(?:verify|assert|check|expect|wait|take)$/.test(next[0]?.text ?? '')) return [[first, ...one], next];
  const isSecond = !isRemoval && other.slice(1, -1).some(({ word }) => word === one[joint]?.word);
  return isSecond
    ? [
        [first, ...one],
        [first, ...other],
      ]
    : undefined;
});

function splitChanges(order: Phrase): Phrase[] {
  const [[first, second] = []] = order.length > MAX_ORDER_WORDS ? [] : twoChanges(order);
  return first && second ? [first, ...splitChanges(second)] : [order];
}

/** The verb has to be in lower case: "tap Save and Add" is one order. */
function splitSentence(sentence: Phrase): Phrase[] {
  const orders: Phrase[] = [[]];
  for (const [at, token] of sentence.entries()) {
    const open = orders.at(-1) ?? [];
    const opensOrder = !token.quoted && EDIT_VERB.test(token.text) && JOINT.test(sentence[at - 1]?.text ?? '');
    // "After the login, add a wait" is one order.
    const isOnlyPlace = (): boolean =>
      /^(?:in|on|for|if|when|once)$/.test(open[0]?.word ?? '') || place(open.slice(0, -1)).length > 0;
    if (opensOrder && !isOnlyPlace()) orders.push([token]);
    else open.push(token);
  }
  return orders;
}

const speaksOfFailure = mentions(
  "fail~|not found|flaky|broke|broken|times out|timed out|timing out|slow|slowly|takes a while|take a while|takes long|takes longer|takes too long|takes a long|takes time|takes some time|takes more time|cover~|hides|hidden|off screen|off-screen|offscreen|below the fold|cannot find|can't find",
);
const namesRemedy = mentions('to|with|by');
const asksToPass = saying(
  `(make|get) (${FLOW}|the yaml) [to] (pass|work|valid|green|less flaky|more stable|more reliable) [again]`,
);

export interface Order {
  /** All its words, for the user. */
  phrase: Phrase;
  /** Those that say what to do. */
  core: Phrase;
  /** A `complaint` tells of a failure, and `fix` asks for a remedy without naming one. */
  sort: 'edit' | 'fix' | 'complaint';
}

function orderOf(tokens: Phrase): Order {
  const isShort = tokens.length <= MAX_ORDER_WORDS;
  const [how = tokens] = isShort ? afterFixBy(tokens) : [];
  const [core = how] = isShort ? beforePurpose(how) : [];
  const first = core[0]?.base ?? '';
  const isFix = /^(?:fix|repair|mend|heal|resolve|debug|stabili[sz]e)$/.test(first) && !namesRemedy(core);
  if (isFix || asksToPass(core).length > 0) return { phrase: tokens, core, sort: 'fix' };
  const isOrder = EDIT_VERB.test(first) || /^(?:assert|verify|check|wait|tap|comment|skip)$/.test(first);
  const isComplaint = said(tokens).search(MAESTRO_ERROR) === 0 || (!isOrder && speaksOfFailure(core));
  return { phrase: tokens, core, sort: isComplaint ? 'complaint' : 'edit' };
}

/** In "Can you change it to 5?" the mark is no part of the value. */
function asRequest(sentence: Phrase): Phrase {
  const last = sentence.at(-1);
  if (!last || last.quoted || !last.text.endsWith('?') || !/^(?:can|could|would)$/.test(sentence[0]?.word ?? ''))
    return sentence;
  return sentence.with(-1, {
    ...last,
    text: last.text.slice(0, -1),
    word: last.word.replace(/\?$/, ''),
    end: last.end - 1,
  });
}

export function readOrders(instruction: string): Order[] {
  const tidy = (order: Phrase): Phrase => (order.length > 2 * MAX_ORDER_WORDS ? order : withoutCourtesy(order));
  const orders = sentencesOf(instruction)
    .map(asRequest)
    .map(tidy)
    .flatMap(splitSentence)
    .map(tidy)
    .flatMap(splitChanges);
  const wanted = orders.filter((order) => aside.every((parser) => parser(order).length === 0));
  return (wanted.length > 0 ? wanted : orders).map(orderOf);
}
