// One order, by the sort of its verb.
import { actions, goal } from '../actions.ts';
import { keywords, rule } from '../grammar.ts';
import type { Move } from '../plan.ts';
import { plainNoun } from '../targets.ts';
import { textOf, type Token, tokenize } from '../tokens.ts';
import { orderVerb, type OrderVerb, readComplements } from './complements.ts';
import { adding, choosing, doing, going, switching, tapping } from './controls.ts';
import { Cursor } from './cursor.ts';
import { addingTo, type Clause, creationOf, entriesOf, listOfNames, markedValue } from './forms.ts';
import { finding, looking, scrolling, swiping } from './looking.ts';
import { type AppWords, type Mark, markTexts } from './marks.ts';
import { combine, placedTargets, whereOf } from './meanings.ts';
import { readThing } from './noun-phrases.ts';
import { isKeyword } from './noun-words.ts';
import { hasName, isAmount, type Position, thingAt } from './things.ts';

export interface Order {
  verb: Token[];
  /** What follows the verb. */
  rest: Token[];
  /** The places that stand before it. */
  fronted: Position[];
}

const asDone = keywords({ 'as done|as complete|as completed|done|complete|completed': true });
const asItIs = keywords({ 'as it is|as they are|as is|untouched|unchanged|alone': true });

/** "Keep Name blank". To leave things as they are asks for nothing. */
function leaving(marks: Mark[], app: AppWords): Move[][] {
  const words = marks.map(({ word }) => word);
  const isBlank = /^(?:empty|blank)$/.test(words.at(-1) ?? '');
  if (isBlank && words.some((word) => /^(?:other|remaining|rest|else)$/.test(word))) return [[]];
  if (isBlank && words.length === 2 && words[0] === 'everything') return [[{ kind: 'leaveEmpty' }]];
  const link = words.findIndex((word) => word === 'and' || word === ',');
  if (isBlank && link > 0) {
    const [first, rest] = [[...marks.slice(0, link), ...marks.slice(-1)], marks.slice(link + 1)];
    return combine(leaving(first, app), leaving(rest, app), (one, others) => [...one, ...others]);
  }
  const cursor = new Cursor(isBlank ? marks.slice(0, -1) : marks);
  const thing = readThing(cursor, true);
  const isKept =
    !isBlank && (cursor.take(asItIs) ?? words.some((word) => /^(?:default|proposed|suggested)$/.test(word)));
  if (!thing || !cursor.isDone || thing.contents.length > 0 || isAmount(thing.label)) return [];
  if (!isBlank) return isKept ? [[]] : [];
  return placedTargets(thing, app).map((field) => [{ kind: 'leaveEmpty', field }]);
}

/** "Mark Tea as done" is to tick it. Nothing where it does not say what it is marked as. */
function withoutDone(marks: Mark[]): Mark[] | undefined {
  const cursor = new Cursor(marks);
  for (let start = 1; start < marks.length; start++) {
    cursor.at = start;
    if (cursor.take(asDone)) return marks.toSpliced(start, cursor.at - start);
  }
  return undefined;
}

function composed(sort: OrderVerb | undefined, { verb: [first], rest, fronted }: Order, app: AppWords): Move[][] {
  const verb = first?.base ?? '';
  // The first word starts no sentence, so its capital tells.
  const all = markTexts([...tokenize('the'), ...rest], app, isKeyword).slice(1);
  const cursor = new Cursor((verb === 'mark' && withoutDone(all)) || all);
  if (sort === 'scroll') return scrolling(cursor, app);
  if (sort === 'swipe') return fronted.length > 0 ? [] : swiping(cursor, app);
  if (sort === 'leave') return leaving(all, app);
  const found = readComplements(cursor, fronted);
  if (!found) return [];
  // "Mark Tea as favourite" is what the control of that name does, or the one that the step goes on to name.
  if (verb === 'mark' && !withoutDone(all))
    return found.role?.lead.length === 1 ? doing(found.role.lead.join(), { ...found, role: undefined }, app) : [];
  switch (sort) {
    case 'tap':
      return tapping(verb, found, app);
    case 'choose':
      return choosing(verb, found, app);
    case 'on':
    case 'off':
      return switching(verb, found, sort === 'on', app);
    case 'go':
      return going(verb, found, verb === 'return' || rest[0]?.word === 'back', app);
    case 'find':
      return finding(found, app);
    case 'check':
      return verb === 'check' &&
        found.main?.noun?.endsWith('box') &&
        !found.main.noun.startsWith('text') &&
        !hasName(found.main)
        ? switching(verb, found, true, app)
        : looking(found, app);
    case 'look':
      return looking(found, app);
    case 'type':
      // "Enter the shop with Continue as Guest".
      return verb === 'enter' && found.tool?.label && !found.main?.label && !found.main?.kind
        ? tapping(verb, found, app)
        : [];
    case 'start':
    case 'create':
      return found.main?.stands === 'app' && sort === 'start'
        ? going(verb, found, false, app)
        : [...doing(verb, found, app), ...adding(found)];
    default:
      return sort === 'close' && found.main?.stands === 'app' ? [[{ kind: 'stopApp' }]] : doing(verb, found, app);
  }
}

/** A screen or a section says nothing of which field is meant. */
function isHeading(position: Position): boolean {
  const thing = thingAt(position);
  return (
    thing?.area === 'screen' ||
    thing?.noun === 'section' ||
    (position.relation === 'below' && thing?.label?.quoted === true)
  );
}

/** "The text Tea" is "Tea". */
function withoutValueNouns(tokens: Token[]): Token[] {
  const isNoun = (at: number): boolean =>
    /^(?:text|value|word|keyword)$/.test(tokens[at]?.text ?? '') &&
    (at === 0 || /^(?:the|with)$/.test(tokens[at - 1]?.word ?? '')) &&
    /^[^\p{Ll}]/u.test(textOf(tokens.slice(at + 1)));
  return tokens.filter(({ word }, at) => !isNoun(at) && !(word === 'the' && isNoun(at + 1)));
}

function typing(order: Order, replace: boolean, others: Move[][], app: AppWords): Clause[] {
  const { verb, fronted } = order;
  const rest = withoutValueNouns(order.rest);
  const tokens = [...verb, ...rest];
  const isPlain = fronted.every(isHeading);
  const front = fronted.length === 1 ? thingAt(fronted[0]) : undefined;
  const byGrammar = actions(tokens).flatMap((moves): Move[][] => {
    const [move] = moves;
    // "For Carbs, type 60".
    if (move?.kind === 'type' && !move.field && front)
      return placedTargets(front, app).map((field) => [{ ...move, field }]);
    return isPlain ? [moves] : [];
  });
  // After "type", words that the app does not have can only be the text.
  const [text] = verb[0]?.base === 'type' && rest.length > 1 && isPlain ? markedValue(rest) : [];
  const isText = text && !app.shows(text.name) && !rest.some(({ word }) => /\d/.test(word));
  // An address says by itself which field it is for.
  const [address] =
    isPlain && /^\S+@\S+$/.test(rest[0]?.text ?? '') && /^(?:and|,)$/.test(rest[1]?.word ?? ',') ? rest : [];
  if (address) {
    const move: Move = { kind: 'type', field: { name: 'email' }, value: { literal: address.text } };
    return [{ tokens: [...verb, address], ways: [[move]] }, ...(rest.length > 2 ? entriesOf(rest.slice(2)) : [])];
  }
  const ways = [
    ...byGrammar,
    ...others,
    ...(isText ? [[{ kind: 'type', value: { literal: text.name, doubtful: true } } as const]] : []),
  ];
  const area = isPlain ? undefined : whereOf(fronted, app).find(({ place }) => place?.relation === 'area')?.place;
  if (!isPlain && !area) return [{ tokens, ways }];
  const opensList = (at: number): boolean => /^(?:[:(]|with)$/.test(rest[at]?.word ?? '');
  const form = rest.findIndex(({ word }, at) => /^(?:form|details|following|fields)$/.test(word) && opensList(at + 1));
  const entries = entriesOf(rest.slice(form + 1), replace, area);
  return entries.length > 1 || form >= 0
    ? entries
    : [{ tokens, ways: [...ways, ...entries.flatMap((each) => each.ways)] }];
}

/** "Tea and Jam to the cart" is one order for each. */
const severalInto = rule`${listOfNames} (to|in|into) [the|my] ${plainNoun}`((names, where): Move[] =>
  names.map((item) => addingTo(where, item)),
);

/** An order that fills a form is several clauses. */
export function readOrder(order: Order, app: AppWords): Clause[] {
  const { verb, rest, fronted } = order;
  const [first] = verb;
  const [sort] = orderVerb(verb);
  if (!first) return [];
  const own = [...composed(sort, order, app), ...(/^(?:add|put)$/.test(first.base) ? severalInto(rest) : [])];
  const sets = sort === 'set' || (first.base === 'switch' && sort === 'go' && rest[0]?.word !== 'to');
  if (sort === 'type' || sets) return typing(order, sets, own, app);
  const toList = /^(?:to|in|on) (?:the )?list$/.test(textOf(rest.slice(-3))) ? rest.slice(0, -3) : rest;
  // "Make Milk a favourite" makes nothing new.
  const makesNew = first.base !== 'make' || /^an?$/.test(rest[0]?.word ?? '');
  const isCreation = (sort === 'create' || sort === 'start') && makesNew && fronted.every(isHeading);
  const creation = isCreation ? creationOf(toList, sort === 'create') : [];
  if (creation.length > 0) return creation;
  const tokens = [...verb, ...rest];
  // "Saves the recipe" is worded as the button "Save recipe" is.
  const asLabel = [{ ...first, text: first.base, word: first.base }, ...tokens.slice(1)];
  return [{ tokens, ways: [...(fronted.length === 0 ? [...actions(tokens), ...goal(asLabel)] : []), ...own] }];
}
