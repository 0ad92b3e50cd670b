// Claims about all the items of a list at once: that there are no others, and their order.
import { IS, SHOWN, SHOWS } from './claim-words.ts';
import { anyOf, type Parser, rule } from './grammar.ts';
import type { Claim, Target } from './plan.ts';
import { area, count, name, plainNoun, typedThing } from './targets.ts';
import type { Token } from './tokens.ts';

const MAX_ITEMS = 12;
const IN_THAT_ORDER = '[,] (in that order|in this order|in order)';
const LEFT = `${SHOWN}|left|returned|chosen`;

/** "A, B and C". */
const items: Parser<Target[]> = (tokens) => {
  const runs: Token[][] = [[]];
  for (const token of tokens)
    if (token.word === ',' || token.word === 'and') runs.push([]);
    else runs.at(-1)?.push(token);
  const targets = runs
    .filter(({ length }) => length > 0)
    .map((run): Target | undefined => typedThing(run)[0] ?? name(run)[0]);
  const isList = targets.length <= MAX_ITEMS && runs[0]?.length !== 0 && runs.at(-1)?.length !== 0;
  return isList && targets.every((each) => each !== undefined) ? [targets] : [];
};

/** The screen's one list that has those items is the one that is meant, so any words for it will do. */
const anyList = anyOf<true>(
  rule`${area}`((where) => (where.relation === 'area' && where.name === undefined ? true : undefined)),
  rule`the (dropdown|results|search results|options)`(() => true),
);

const only = (targets: Target[]): Claim[] => [{ kind: 'only', targets }];

function inOrder(targets: Target[]): Claim[] | undefined {
  const claims = targets.slice(1).map((target, at): Claim => {
    return { kind: 'shows', target: { ...target, place: { relation: 'after', anchor: targets[at] ?? {} } } };
  });
  return claims.length > 0 ? claims : undefined;
}

const plural: Parser<string> = (tokens) => plainNoun(tokens).filter((noun) => noun.endsWith('s'));

export const listClaims = anyOf<Claim[]>(
  rule`only ${items} (${IS}|can be) (${LEFT})`(only),
  rule`only ${items} (remain~|appear~)`(only),
  rule`only ${items} (${IS}|remain~|appear~) [${LEFT}] in ${anyList}`(only),
  rule`${anyList} (${SHOWS}) (only|just|exactly) [:] ${items}`((_list, targets) => only(targets)),
  rule`${anyList} only (${SHOWS}) ${items}`((_list, targets) => only(targets)),
  rule`${items} (${IS}) the only ${plainNoun} [${LEFT}]`(only),
  rule`${items} (${IS}) the only ${plainNoun} [${LEFT}] in ${anyList}`(only),
  rule`the ${plural} [${SHOWN}] are [:] ${items}`((_noun, targets) => (targets.length > 1 ? only(targets) : undefined)),
  rule`${items} [are listed|are shown|are displayed|appear] ${IN_THAT_ORDER}`(inOrder),
  rule`${anyList} (${SHOWS}) ${items} ${IN_THAT_ORDER}`((_list, targets) => inOrder(targets)),
  rule`the ${plural} are ${items} ${IN_THAT_ORDER}`((_noun, targets) => inOrder(targets)),
  rule`[exactly|only] ${count} ${plural} are (${LEFT}) [in the list]`((total, noun) => [
    { kind: 'count', noun, count: total },
  ]),
  rule`${anyList} (${SHOWS}) [exactly|only] ${count} ${plural}`((_list, total, noun) => [
    { kind: 'count', noun, count: total },
  ]),
  rule`there are [exactly|only] ${count} ${plural} [in the list]`((total, noun) => [
    { kind: 'count', noun, count: total },
  ]),
  rule`the order (${IS}) [:] ${items}`(inOrder),
);
