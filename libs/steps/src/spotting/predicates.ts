// What a clause says of its subject. Its verbs are a closed list, as an unknown one may turn the claim round.
import { anyOf, keywords, rule } from '../grammar.ts';
import type { State } from '../plan.ts';
import { state, trend } from '../claim-words.ts';
import type { Cursor } from './cursor.ts';

export type Verb =
  | 'appears'
  /** With an object it has or shows that, and with none it shows itself. */
  | 'shows'
  | 'sees'
  | 'has'
  | 'changes'
  | 'opens'
  | 'tells'
  | 'asks'
  | 'goes'
  | 'collapses'
  | 'removed'
  | 'arrives'
  | 'replaced'
  | 'starts'
  | 'ends'
  | 'added'
  | 'correct'
  | 'unchanged';

export interface Predicate {
  /** With none it is a form of "to be". */
  verb?: Verb;
  state?: State;
  trend?: 1 | -1;
  denied?: boolean;
  /** "No longer": it was so before. */
  ceased?: boolean;
  stays?: boolean;
  past?: boolean;
  again?: boolean;
  /** Its subject is several things. */
  plural?: boolean;
  /** It has a word such as "is", so it cannot be a noun's participle. */
  finite?: boolean;
}

export const verb = keywords<Verb>({
  [`visible|present|seen|rendered|found|there|back|in view|come~ into view|appear~|reappear~|pop~ up|show~ up|come~ up
    |come~|come~ back|sit~|stand~|placed|located|positioned|exist~|load~|slide~ in|slide~ up|revealed|returned|left|launch~|running|installed`]:
    'appears',
  'show~|shown|display~|list~|offer~|present~|reflect~': 'shows',
  'see~|view|notice~': 'sees',
  [`contain~|include~|read~|hold~|cost~|equal~|priced|receive~|keep~|kept|carry~|feature~|switch~|reset~|set
    |turn~|come~ out|work~ out|amount~ to|calculated|recalculated|prefilled|pre-filled|filled|filled in|populated|called|named|titled|labelled|labeled|renamed|total~|=`]:
    'has',
  'say~|state~|warn~|warn~ you|warn~ the user|tell~|told|tell~ you|tell~ the user|indicate~|confirm~|explain~|report~|inform~':
    'tells',
  'ask~|ask~ you|ask~ the user|prompt~|prompt~ the user|mention~': 'asks',
  'disappear~|vanish~|go~ away|goes away|gone|hidden|dismissed|close~|absent|missing': 'goes',
  // A section that does so keeps its heading.
  'collapse~': 'collapses',
  'removed|deleted': 'removed',
  'bring~ you|take~ you|take~ the user|bring~ the user|land~|taken|redirect~|navigate~|brought|return~|end~ up|arrive~|go~|goes|move~|sent|directed':
    'arrives',
  'replaced by|replaced with|gives way to': 'replaced',
  'start~ with|begin~ with|start~ at|begin~ at|start~ from|begin~ from': 'starts',
  'end~ with': 'ends',
  'added|created': 'added',
  'unchanged|the same|unaffected': 'unchanged',
  'change~|update~|affected|altered': 'changes',
  // Of a ticket or a dish, these name a state.
  'open~|available': 'opens',
  'correct|right|accurate|as follows': 'correct',
});

export const auxiliary = keywords<Predicate & { owns?: boolean }>({
  "is|am|be|been|being|'s|should|must|will|shall|can|does|become~|able to": {},
  'are|do': { plural: true },
  'was|did': { past: true },
  were: { past: true, plural: true },
  'has|get~|got': { owns: true },
  have: { owns: true },
  "not|never|isn't|doesn't|shouldn't|won't|can't|cannot|hasn't|wasn't|mustn't": { denied: true },
  "aren't|don't|haven't|weren't": { denied: true, plural: true },
  'no longer|no more': { denied: true, ceased: true },
  'still|remain~|stay~|continue~ to': { stays: true },
});

/** They say how or when, and no assertion is the weaker without them. */
export const adverb = keywords({
  [`now|also|again|correctly|properly|successfully|automatically|immediately|instantly|initially|already|currently|yet
    |too|as well|by default|as expected|as before|as usual|by itself|right away|straight away|on screen|once more|one more time|one after another|one after the other|one by one|clearly|freshly|accordingly
    |to the user|for the user|to choose from|for selection`]: true,
});

/** Here "immediately" says that nothing is between two things. */
const adjacency = rule`immediately (after|before|below|above|under|follows|followed|precedes|preceded)`(() => true);
const lateDenial = keywords({ 'anymore|any more|any longer': true });
const stateOf = anyOf<State>(
  rule`the one ${state}`((how) => (how === 'selected' ? how : undefined)),
  rule`[as|to|back to] ${anyOf(state, keywords({ 'done|complete|completed|marked': 'checked', 'incomplete|unmarked': 'unchecked' }))}`(
    (how) => how,
  ),
  rule`[in|in the|in a|in an] ${state} (position|state)`((how) => how),
);

/** "On" is a state only where no place follows it. */
export function takeState(cursor: Cursor): State | undefined {
  return cursor.attempt(() => {
    const how = cursor.take(stateOf);
    const next = cursor.peek();
    const isPreposition =
      /^(?:on|off)$/.test(cursor.peek(-1)?.word ?? '') && !/^(?:[,)]|and|but)$/.test(next?.word ?? ',');
    return isPreposition && !cursor.sees(adverb) ? undefined : how;
  });
}

export function takeAdverbs(cursor: Cursor, predicate: Predicate = {}): void {
  for (;;) {
    if (cursor.take(lateDenial)) predicate.ceased = true;
    else if (cursor.takeWord('again')) predicate.again = true;
    else if (cursor.sees(adjacency) || !cursor.take(adverb)) return;
  }
}

export function readPredicate(cursor: Cursor): Predicate | undefined {
  return cursor.attempt(() => {
    const predicate: Predicate = {};
    let owns = false;
    for (;;) {
      takeAdverbs(cursor, predicate);
      const helper = cursor.take(auxiliary);
      if (!helper && predicate.finite && cursor.takeWord('both', 'all', 'each')) continue;
      if (!helper && predicate.finite && cursor.peek()?.word === 'just' && cursor.sees(auxiliary, 1)) cursor.at++;
      else if (!helper) break;
      // Two denials make a riddle.
      else if (helper.denied && predicate.denied) return undefined;
      else {
        const { owns: isOwning, ...flags } = helper;
        Object.assign(predicate, flags, { finite: true });
        owns = isOwning === true || (owns && flags.denied === true);
      }
    }
    predicate.state = takeState(cursor);
    if (!predicate.state) predicate.trend = cursor.take(trend);
    if (!predicate.state && !predicate.trend) {
      const start = cursor.at;
      predicate.verb = cursor.take(verb) ?? (owns ? 'has' : undefined);
      // "Are shown" and "appear" have several subjects, where "should appear" does not say.
      const [word] = cursor.since(start);
      if (word && !predicate.finite && word.word === word.base && /^(?:appear|disappear|show|remain)$/.test(word.word))
        predicate.plural = true;
      takeAdverbs(cursor, predicate);
      if (predicate.verb === 'shows' || predicate.verb === 'appears') predicate.state = takeState(cursor);
    }
    takeAdverbs(cursor, predicate);
    return (predicate.finite ?? predicate.verb ?? predicate.state ?? predicate.trend) ? predicate : undefined;
  });
}
