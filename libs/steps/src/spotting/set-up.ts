// Preconditions in a tester's own words: those that a clean start meets, and things that have to be added first.
import { toWords } from '@maestrosmith/language';
import type { Move } from '../plan.ts';
import type { Token } from '../tokens.ts';
import { addingTo, type Clause, typedFirst } from './forms.ts';
import type { AppWords } from './marks.ts';
import { targetsOf } from './meanings.ts';
import { partsOf } from './sentences.ts';
import type { Statement } from './statements.ts';
import { isMereText, type Label, type Thing, thingAt } from './things.ts';

const isList = ({ area, stands, label }: Thing): boolean =>
  (area === 'list' || stands === 'user' || stands === 'app') && !label;

function holdsAtStart(
  { subjects: [subject], objects: [object], predicate, positions }: Statement,
  app: AppWords,
): boolean {
  if (!subject || subject.label || object?.label || predicate.denied) return false;
  // "No network" is no matter of a clean start.
  const thing = isList(subject) && object ? object : subject;
  const isNone = thing.article === 'no' && (thing.isPlural || thing.noun === 'item' || predicate.verb === 'added');
  const isRunning =
    subject.stands === 'app' && /appears|opens/.test(predicate.verb ?? '') && !object && positions.length === 0;
  // The app may come with things that it does not offer to add.
  const isPlaced = positions.length + thing.positions.length > 0;
  const mayBeSeeded = predicate.verb !== 'added' && !isPlaced && !thing.lead.every((word) => app.hasSort(word));
  return (isNone && !mayBeSeeded) || isRunning || (predicate.state === 'empty' && !subject.kind);
}

/** Only its first word has a capital, so "Buy milk" is a label and a word. */
function withTrail({ name, quoted }: Label, { trail }: Thing): string | undefined {
  return quoted && trail.length > 0 ? undefined : [name, ...trail].join(' ');
}

/** 'With the description "Two litres"'. */
function entryOf(thing: Thing): Move | undefined {
  const { label, value, lead, positions } = thing;
  const [name, given] = value
    ? [label?.name, withTrail(value, thing)]
    : [lead.join(' '), label && withTrail(label, thing)];
  return name && given && positions.length === 0
    ? { kind: 'type', field: { name }, value: { literal: given } }
    : undefined;
}

/** It opens the sentence, so its capital has not marked it as a label. */
const isBareName = ({ label, article, whole = '', isPlural }: Thing): boolean =>
  !label && !article && /^\p{Lu}/u.test(whole) && !isPlural;

function creationOf(thing: Thing, sort: string, under?: Label): Move[] | undefined {
  const { label, lead, whole, article, contents, asides } = thing;
  const isBare = isBareName(thing);
  const name = isBare ? whole : label && (label.quoted ? label.name : withTrail(label, thing));
  const noun = (!isBare && (label?.quoted ? [...lead, ...thing.trail] : lead).join(' ')) || sort;
  const entries = [...contents, ...asides].map(entryOf);
  // "A Premium subscription" is no item of that name.
  const isDescribed = article !== undefined && label?.quoted === false && thing.trail.length > 0 && lead.length === 0;
  const isPlain =
    !isDescribed &&
    !thing.value &&
    !thing.state &&
    !thing.area &&
    (!thing.kind || thing.kind === 'row') &&
    (thing.count ?? 1) === 1 &&
    !thing.only &&
    !thing.ordinal &&
    article !== 'no';
  const isNamed = label || isBare ? name !== undefined : entries.length > 0;
  if (!isPlain || !isNamed || !entries.every((each) => each !== undefined)) return undefined;
  const naming = name === undefined ? [] : [typedFirst(name)];
  return [
    { kind: 'openForm', noun, under: under && { name: under.name } },
    ...naming,
    ...entries,
    { kind: 'sendForm', noun, lists: true },
  ];
}

/** What is said to be in the list, or to have been added. A place such as the cart says more than that. */
function additionsOf(
  { subjects, objects, members, predicate, positions, joint }: Statement,
  app: AppWords,
): Move[] | undefined {
  const { verb, state, denied } = predicate;
  // 'A task "Tea" has been added to Monday'.
  const [subject, other] = subjects;
  const [section, more] = [...positions.map(thingAt), ...(joint === 'to' || joint === 'on' ? objects : [])];
  const isUnder =
    section?.label && isMereText(section) && !more && !other && subject?.label && subject.lead.length === 1;
  if (isUnder && !state && !denied && (verb === 'added' || verb === 'appears') && subject.positions.length === 0)
    return creationOf(subject, 'item', section.label);
  const isOfList = subjects.every(isList) && objects.length > 0;
  const heads = isOfList ? objects : subjects;
  const listed = joint === ':' && !isOfList ? objects : members;
  const things = listed.length > 0 ? listed : heads;
  const places = [...positions, ...things.flatMap((thing) => thing.positions)];
  const isListed =
    places.every((at) => 'thing' in at && at.relation === 'within' && isList(at.thing)) &&
    (isOfList || (joint === 'to' ? objects.every(isList) : objects.length === 0 || listed === objects));
  const saysSo = !state && !denied && (verb === undefined || ['added', 'appears', 'shows', 'has'].includes(verb));
  // What the app comes with need not be added.
  if (!isListed || !saysSo || things.every(({ label, whole }) => app.shows(label?.name ?? whole ?? '')))
    return undefined;
  const sort =
    heads[0]?.lead.length === 1 && (listed.length > 0 || heads[0].label)
      ? toWords(heads[0].lead.join()).join(' ')
      : undefined;
  const each = things.map((thing) => creationOf(thing, sort ?? 'item'));
  return each.every((moves) => moves !== undefined) ? each.flat() : undefined;
}

/** "Tea is in the cart" is brought about by the tea's own "Add to cart", and "Dark mode is on" by its switch. */
function bringingAbout(
  { subjects, objects, predicate, positions, joint }: Statement,
  app: AppWords,
): Move[] | undefined {
  const { verb, state, denied } = predicate;
  const isHolder = verb === 'has' || verb === 'shows';
  const things = isHolder ? objects : subjects;
  const [place, other] = [
    ...(isHolder ? subjects.filter(({ stands }) => !stands) : joint === 'to' ? objects : []),
    ...[...positions, ...things.flatMap((thing) => thing.positions)].map((at) =>
      at.relation === 'within' ? at.thing : undefined,
    ),
  ];
  const targets = things.map((thing) =>
    (thing.label ?? isBareName(thing)) &&
    !thing.value &&
    thing.contents.length + thing.asides.length === 0 &&
    thing.article !== 'no' &&
    !thing.only
      ? targetsOf({ ...thing, count: undefined }, app)[0]
      : undefined,
  );
  if (denied || other || targets.length === 0 || !targets.every((target) => target !== undefined)) return undefined;
  if (state && !place && objects.length === 0 && /checked|abled/.test(state))
    return targets.map((target) => ({ kind: 'toggle', target, on: state === 'checked' || state === 'enabled' }));
  const where = place && !place.area && !place.kind && !state ? place.whole : undefined;
  if (where === undefined || (verb !== undefined && !isHolder && verb !== 'added') || (joint && joint !== 'to'))
    return undefined;
  return targets.map((item, at) => ({ ...addingTo(where, item), times: things[at]?.count }));
}

export function setUpClauses(tokens: Token[], app: AppWords): Clause[] | undefined {
  // A flow scrolls to what it needs.
  const done = tokens.filter(({ word }) => word === 'and' || (word.endsWith('ed') && word !== 'displayed'));
  if (done.length === 1 && done[0]?.word === 'scrolled') return [{ tokens, ways: [[]] }];
  if (
    tokens[0]?.word === 'nothing' &&
    tokens[1]?.word === 'has' &&
    !tokens.some(({ word }) => word === 'and' || word === ',')
  )
    return [{ tokens, ways: [[]] }];
  const each = partsOf(tokens, app).map((part) => {
    if (!('predicate' in part)) return undefined;
    const [subject] = part.subjects;
    const isOpen =
      /appears|opens/.test(part.predicate.verb ?? '') && !part.predicate.denied && part.subjects.length === 1;
    if (isOpen && subject?.noun === 'form' && subject.isNew)
      return [{ kind: 'openForm' as const, noun: subject.whole ?? 'item' }];
    // No route has found a screen of that name, so it may be the tester's word for the first one.
    const screen =
      subject?.stands === 'user' && part.objects.length === 0 && part.positions.length === 1
        ? thingAt(part.positions[0])
        : undefined;
    const isFirst =
      screen &&
      !screen.label &&
      !part.predicate.denied &&
      (screen.area === 'list' || (screen.area === 'screen' && screen.lead.length > 0));
    if (isFirst)
      return [
        {
          kind: 'check' as const,
          claim: { kind: 'started' as const, name: screen.area === 'list' ? '' : screen.lead.join(' ') },
        },
      ];
    if (part.marks.at(-1)?.word === 'running' && isOpen && subject?.whole)
      return [{ kind: 'launch' as const, name: subject.whole }];
    return holdsAtStart(part, app) ? [] : (additionsOf(part, app) ?? bringingAbout(part, app));
  });
  return each.length > 0 && each.every((moves) => moves !== undefined) ? [{ tokens, ways: [each.flat()] }] : undefined;
}
