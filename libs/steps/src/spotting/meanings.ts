// The targets and places that a thing can stand for, the likeliest first.
import type { Claim, Place, Target } from '../plan.ts';
import type { AppWords } from './marks.ts';
import { hasName, isAmount, type Label, type Position, type Thing } from './things.ts';

const MAX_WAYS = 12;

/** Where a claim holds. A screen is no place of the plan, and is claimed apart. */
export interface Where {
  place?: Place;
  ordinal?: number;
  claims: Claim[];
  /** The words may name a place that was not found. */
  isGuess?: boolean;
}

export const ANYWHERE: Where = { claims: [] };
const SOMEWHERE: Where = { claims: [], isGuess: true };

/** Each way to take one of the first with one of the second. */
export function combine<A, B, Result>(first: A[], second: B[], join: (a: A, b: B) => Result | undefined): Result[] {
  return first
    .flatMap((a) => second.flatMap((b) => [join(a, b)].filter((each) => each !== undefined)))
    .slice(0, MAX_WAYS);
}

/** A text that the app is known to have is as literal as a quoted one. A number may still lack its unit. */
export function named(label: Label): Target {
  const { name, quoted, isKnown } = label;
  return { name, quoted: quoted || (isKnown && !isAmount(label)) || /^\p{L}\S*\d\S*$/u.test(name) || undefined };
}

/** Whether these words can name no other screen or text of the app. */
export function areOwn(words: string[], app: AppWords): boolean {
  return words.every((word) => !app.uses(word) || app.hasSort(word));
}

/** `toAssert`: the label is all that will be checked, so no word may be lost: "Chocolate" does not show "Chocolate cake". */
export function targetsOf(thing: Thing, app: AppWords, toAssert = false): Target[] {
  const { label, value, lead, trail, whole, kind, noun, ordinal, count, article, isPlural } = thing;
  if (thing.stands) return thing.stands === 'it' ? [{ pronoun: true }] : [];
  const sort: Target = thing.area ? { ordinal } : { kind, noun, ordinal };
  const own = [...lead, ...trail];
  const targets: Target[] = [];
  if (whole !== undefined && (own.length > 0 || value)) targets.push({ ...sort, name: whole });
  if (label && !value) {
    const saysSort = (word: string): boolean =>
      !toAssert || (!isAmount(label) && (label.quoted || /^\d/.test(label.name) || app.uses(word)));
    const unexplained = own.filter((word) => !app.uses(word));
    // With no article, a word that the app lacks need not be a noun.
    const isNoun = article !== undefined || own.some((word) => word.endsWith('s')) || /^\W?\d/.test(label.name);
    // Beside a noun such as "entry", it is more likely to describe.
    const mayBeOwn = toAssert
      ? Number(isNoun && !noun)
      : Number(isNoun || lead.length === 0) + Number(article !== undefined);
    const isDoubtful = toAssert
      ? !app.wasTyped(label.name) && lead.length > 0 && !lead.at(-1)?.endsWith('s')
      : !isNoun && unexplained.length > 0;
    if (own.length === 0) targets.push({ ...sort, ...named(label) });
    else if (toAssert && isAmount(label) && !app.wasTyped(label.name)) return targets;
    else if (own.length <= 2 && unexplained.length <= mayBeOwn && trail.every(saysSort))
      targets.push({
        ...sort,
        ...named(label),
        aside: isDoubtful ? own.join(' ') : undefined,
      });
  }
  // Testers call a text a button or an item, whatever role the app gives it.
  const isLoose = kind === 'row' || kind === 'title' || kind === 'message' || /option|chip|link|tab/.test(noun ?? '');
  // A counter is no field, whatever they are called by.
  if (isLoose && noun !== 'counter')
    targets.push(...targets.map((target) => ({ ...target, kind: undefined, noun: undefined })));
  if (label) return targets;

  const isEmptyState = thing.state === 'empty' || [noun, ...lead].some((word) => word?.startsWith('empty'));
  const message =
    kind === 'message' && (lead.length > 0 || isEmptyState) ? app.messageWith(isEmptyState ? [] : lead) : undefined;
  if (message !== undefined) targets.push({ name: message, quoted: true });
  // One word, such as "oil", may as well name another item that is out of view.
  const item =
    !toAssert && article === 'the' && lead.length > 1 && (!kind || kind === 'row') ? app.itemEndingIn(lead) : undefined;
  if (item !== undefined) targets.push({ name: item, quoted: true });
  const head = lead.at(-1) ?? (kind === 'row' ? noun : undefined);
  const every = isPlural || article === 'all' ? { count } : undefined;
  if (head && article !== 'no' && !ordinal && (!kind || kind === 'row' || kind === 'message'))
    targets.push({ typed: true, noun: head, every });
  // "The quest counter" is at "Quests".
  if (!toAssert && lead.length > 1 && !app.uses(lead.at(-1) ?? ''))
    targets.push({ ...sort, name: lead.slice(0, -1).join(' ') });
  if (lead.length === 0 && kind) targets.push({ ...sort, every: kind === 'field' ? every : undefined });
  // "Title" may be a label too.
  if (lead.length === 0 && noun && !every) targets.push({ name: noun, ordinal });
  if (ordinal && !kind && lead.length <= 1) targets.push({ kind: 'row', noun: 'item', ordinal });
  return targets;
}

/** The names by which a screen, a list or a dialog is called. */
function namesOf({ label, whole, lead, trail }: Thing): Target[] {
  const bare = label && lead.length + trail.length <= 1 ? [named(label)] : [];
  return whole === undefined || whole === label?.name ? bare : [{ name: whole }, ...bare];
}

export function screenClaims(thing: Thing): Claim[] {
  const sort = thing.area === 'list' ? 'list' : thing.noun === 'form' ? 'form' : undefined;
  const names = hasName(thing) ? namesOf(thing) : sort === 'form' ? [{ name: '' }] : [];
  const asNew = thing.isNew && thing.whole ? [{ name: `new ${thing.whole}` }] : [];
  return [...asNew, ...names].map(({ name = '', quoted }: Target): Claim => ({ kind: 'screen', name, quoted, sort }));
}

export const guessed = (claim: Claim): Claim => ({ ...claim, guessed: true });

/** The ways to be in a thing. */
export function insideOf(thing: Thing, app: AppWords): Where[] {
  const { area, label, lead, stands, kind } = thing;
  if (stands === 'user' || stands === 'app') return [ANYWHERE];
  const isOwnName = !label && areOwn(lead, app);
  const onScreen = screenClaims(thing).map((claim): Claim[] => [{ ...claim, stays: true }]);
  if (area === 'screen')
    return [...onScreen.map((claims) => ({ claims })), ...(isOwnName ? [lead.length > 0 ? SOMEWHERE : ANYWHERE] : [])];
  if (area) {
    const names = [...namesOf(thing).map(({ name }) => name), ...(isOwnName ? [undefined] : [])];
    const ways = names.map((name): Where => ({ place: { relation: 'area', area, name }, claims: [] }));
    const ofScreen =
      area === 'list' ? onScreen.map((claims): Where => ({ place: { relation: 'area', area }, claims })) : [];
    return [...ways, ...ofScreen];
  }
  const relation = thing.noun === 'section' ? 'below' : 'within';
  const anchored = placedTargets(thing, app).map((anchor): Where => ({ place: { relation, anchor }, claims: [] }));
  if (stands || thing.ordinal) return anchored;
  const asScreen = kind ? [] : onScreen.map((claims): Where => ({ claims: claims.map(guessed) }));
  const asList: Where[] =
    thing.isPlural && isOwnName ? [{ place: { relation: 'area', area: 'list' }, claims: [], isGuess: true }] : [];
  const listed = [...asScreen, ...asList];
  return [...anchored, ...listed, ...(isOwnName && lead.length > 0 && thing.positions.length === 0 ? [SOMEWHERE] : [])];
}

function waysOf(position: Position, app: AppWords): Where[] {
  if (position.relation === 'corner') return [{ place: position.place, claims: [] }];
  if (position.relation === 'end') return [{ ordinal: position.ordinal, claims: [] }];
  const { relation, thing, next } = position;
  // "In the shopping list" may well say which list.
  const isUnknown = (word: string): boolean => !app.hasSort(word) && word !== 'confirmation';
  const losesName = ({ place }: Where): boolean =>
    place?.relation === 'area' && !place.name && thing.area !== undefined && thing.lead.some(isUnknown);
  if (relation === 'within')
    return insideOf(thing, app).filter((where) => where.claims.length > 0 || !losesName(where));
  return placedTargets(thing, app).map((anchor) => ({ place: { relation, anchor, next }, claims: [] }));
}

/** A plan has one place for a target. That it is in the list says nothing beside a neighbour. */
export function joinWhere(a: Where, b: Where): Where | undefined {
  const places = [a.place, b.place].filter((place) => place !== undefined);
  const telling = places.filter((place) => place.relation !== 'area' || place.area !== 'list');
  if (telling.length > 1) return undefined;
  return {
    place: telling[0] ?? places[0],
    ordinal: a.ordinal ?? b.ordinal,
    claims: [...a.claims, ...b.claims],
    isGuess: a.isGuess ?? b.isGuess,
  };
}

export function whereOf(positions: Position[], app: AppWords): Where[] {
  return positions.reduce((ways, position) => combine(ways, waysOf(position, app), joinWhere), [ANYWHERE]);
}

export function putAt(target: Target, { place, ordinal }: Where): Target {
  return { ...target, place: place ?? target.place, ordinal: target.ordinal ?? ordinal };
}

/** With its own positions. A screen that one of them names is only where to look. */
export function placedTargets(thing: Thing, app: AppWords): Target[] {
  const [position, other] = thing.positions;
  const isRowFor =
    thing.kind === 'row' && !hasName(thing) && !thing.ordinal && !other && position?.relation === 'within';
  // "The slot for 9:00".
  if (isRowFor && position.thing.label && !position.thing.noun) return placedTargets(position.thing, app);
  const byContent = thing.contents.length === 1 && !hasName(thing) && !isAmount(thing.contents[0]?.label);
  // "The row with Tea".
  const targets = targetsOf(byContent ? (thing.contents[0] ?? thing) : thing, app);
  const ways = whereOf(thing.positions, app).filter(
    ({ isGuess, claims }) => !isGuess && !claims.some((claim) => claim.guessed),
  );
  return combine(targets, ways, putAt);
}
