// Says a selector again in the terms of whatever will run the flow, and checks that it still means the same.
import type { Screen, ScreenNode } from '@maestrosmith/contracts';
import type { PlainMap } from '@maestrosmith/flow';
import { findAsMaestro, type Selector, SIDES, STATES, textInMaestro, wrappedBy } from '@maestrosmith/runtime';
import { allOf, byAttribute, byRole, byState, type Query, withAnswers } from './css.ts';
import { textsOf } from './elements.ts';
import { acrossDeletedBreak, literalPattern } from './patterns.ts';
import { matcher, matchesOf } from './selectors.ts';

/** A flow with a `url:` header is for Maestro's web driver, and one with an `appId:` for phones. */
export type Destination = 'web' | 'phone';

export interface Portable {
  selector: PlainMap;
  /** False where it could not be said, and is as it came. */
  isPortable: boolean;
}

/** An icon button is as big in any window. */
const MAX_FIXED_SIZE = 100;
const NO_SIZE = { width: undefined, height: undefined, tolerance: undefined };

const defined = (map: PlainMap): PlainMap =>
  Object.fromEntries(Object.entries(map).filter(([, value]) => value !== undefined));

/** It finds its element by size or by place. A bare `childOf` means the parent or anything in it. */
function isNameless({ text, id, childOf, width }: PlainMap): boolean {
  return text === undefined && id === undefined && (childOf === undefined || width !== undefined);
}

function isMatch(pattern: string, text: string): boolean {
  return matcher.textMatches({ parent: -1, box: { x: 0, y: 0, width: 0, height: 0 }, text }, pattern).length > 0;
}

/** Words a selector for Maestro's web driver, and keeps the queries that it has used. */
class WebWording {
  readonly queries: Query[] = [];
  private readonly now: Screen;
  private readonly sample: Screen;

  /** `sample` shows what the selector is about. Its neighbours are read on `now`, where they must be found. */
  constructor(now: Screen, sample: Screen) {
    this.now = now;
    this.sample = sample;
  }

  /** The pattern to keep, or the query that takes its place. */
  private textOf(pattern: string, node: ScreenNode, isNeighbour: boolean): string | Query | undefined {
    const [attribute] = matcher.textMatches(node, pattern);
    // That driver finds a field by its label only while it is empty.
    const mayBeLost = isNeighbour && node.role === 'field' && attribute !== 'text';
    if (attribute === undefined || (isMatch(pattern, textInMaestro(node)) && !mayBeLost)) return pattern;
    if (attribute !== 'text') return byAttribute(node, attribute, (text) => isMatch(pattern, text));
    if (node.secure) return `(?!(?:${textsOf(node).map(literalPattern).join('|')})\\z).+`;
    return acrossDeletedBreak(pattern, node.text ?? '').find((each) => isMatch(each, textInMaestro(node)));
  }

  private neighbour(selector: PlainMap): PlainMap {
    const screen = matchesOf(this.now, selector).length > 0 ? this.now : this.sample;
    return this.word(selector, matchesOf(screen, selector)[0], true);
  }

  word(selector: PlainMap, node: ScreenNode | undefined, isNeighbour = false): PlainMap {
    const worded = { ...selector };
    for (const key of [...SIDES, 'childOf', 'containsChild'])
      if (selector[key]) worded[key] = this.neighbour(selector[key] as PlainMap);
    const queries: Query[] = [];
    const text = node && typeof selector.text === 'string' && this.textOf(selector.text, node, isNeighbour);
    if (text) worded.text = typeof text === 'string' ? text : void queries.push(text);
    const role = node && isNameless(selector) ? byRole(this.sample, node) : undefined;
    if (role) queries.push(role);
    if (role && (selector.childOf || Number(selector.width) > MAX_FIXED_SIZE)) Object.assign(worded, NO_SIZE);
    for (const state of STATES.filter((key) => selector[key] !== undefined)) {
      queries.push(byState(this.sample, state, selector[state] === true));
      worded[state] = undefined;
    }
    const query = queries.length > 0 ? allOf(queries) : undefined;
    if (query) this.queries.push(query);
    const { id, text: kept, ...rest } = worded;
    // The id may be on a parent of the element that has the text or the attributes.
    const isSplit = id !== undefined && (kept !== undefined || query) && !isNeighbour && rest.childOf === undefined;
    const own = { text: kept, css: query?.css, ...rest };
    return defined(isSplit ? { ...own, childOf: { id } } : { id, ...own });
  }
}

/** The node that has the text and the states that a selector asks for, where its id has found a wrapper. */
function bearerOf(screen: Screen, selector: PlainMap, found: ScreenNode | undefined): ScreenNode | undefined {
  const { id, text } = selector;
  if (!found || id === undefined) return found;
  const lacksText = typeof text === 'string' && matcher.textMatches(found, text).length === 0;
  const isInside = lacksText || STATES.some((state) => selector[state] !== undefined);
  return (isInside && wrappedBy(screen, found)) || found;
}

function withoutStates(selector: PlainMap): PlainMap {
  return defined({ ...selector, ...Object.fromEntries(STATES.map((state) => [state, undefined])) });
}

/** The places, in the tree, of what a selector finds under our runner and under the one that it is meant for. */
function findings(screen: Screen, selector: PlainMap, queries: Query[], to: Destination): number[][] {
  const asked = withAnswers(screen, queries);
  const finds = [
    matchesOf(asked, selector),
    ...(to === 'web' ? [findAsMaestro(asked, selector as Selector, matcher)] : []),
  ];
  return finds.map((nodes) => nodes.map((node) => asked.nodes.indexOf(node)));
}

/** Pixels differ from phone to phone, and a shape does not. */
function forPhone(selector: PlainMap): PlainMap | undefined {
  const { width, height } = selector;
  const worded: PlainMap = { ...(width === undefined ? {} : { traits: 'square' }), ...selector };
  if (width !== height) return undefined;
  for (const key of [...SIDES, 'childOf'].filter((each) => selector[each])) {
    worded[key] = forPhone(selector[key] as PlainMap);
    if (!worded[key]) return undefined;
  }
  return defined({ ...worded, ...NO_SIZE });
}

/** A selector that has lost its size may find more than it did. */
function withIndex(selector: PlainMap, sample: Screen, node: ScreenNode, queries: Query[]): PlainMap {
  const asked = withAnswers(sample, queries);
  const found = matchesOf(asked, defined({ ...selector, index: undefined })).toSorted(
    (a, b) => a.box.y - b.box.y || a.box.x - b.box.x,
  );
  const index = found.indexOf(asked.nodes[sample.nodes.indexOf(node)] as ScreenNode);
  return defined({ ...selector, index: found.length > 1 ? index : undefined });
}

/**
 * For a selector that has to match. `screens` are those of the case so far, the present one last. It must find the
 * same element as before. If it is an assertion, it must also fail wherever it failed before.
 */
export function portableMatch(selector: PlainMap, screens: Screen[], to: Destination, isProof: boolean): Portable {
  const lastWith = (sought: PlainMap): Screen | undefined => screens.findLast((each) => matchesOf(each, sought)[0]);
  const [now, shown] = [screens.at(-1), lastWith(selector)];
  const sample = shown ?? lastWith(withoutStates(selector)) ?? now;
  if (!now || !sample) return { selector, isPortable: true };
  const node = bearerOf(sample, selector, matchesOf(sample, shown ? selector : withoutStates(selector))[0]);
  const web = new WebWording(sample, sample);
  let worded = to === 'web' ? web.word(selector, node) : forPhone(selector);
  if (!worded) return { selector, isPortable: false };
  if (shown && node && isNameless(selector)) worded = withIndex(worded, sample, node, web.queries);

  const finds = (screen: Screen): number[][] => findings(screen, worded, web.queries, to);
  const isSame = !shown || finds(shown).every(([first]) => shown.nodes[first ?? -1] === node);
  const failing = isProof ? screens.filter((each) => matchesOf(each, selector).length === 0) : [];
  const isPortable = isSame && failing.every((each) => finds(each).flat().length === 0);
  return { selector: isPortable ? worded : selector, isPortable };
}

/**
 * For a selector that must not match. What finds nothing passes, so only a form that finds all that it did can take
 * its place. A query for a label finds less, and stands beside it.
 */
export function portableAbsence(
  selector: PlainMap,
  screens: Screen[],
  to: Destination,
): { selectors: PlainMap[]; isPortable: boolean } {
  const now = screens.at(-1);
  if (!now || to === 'phone') {
    const worded = forPhone(selector);
    return { selectors: [selector], isPortable: JSON.stringify(worded) === JSON.stringify(defined(selector)) };
  }
  const sample = screens.findLast((each) => matchesOf(each, selector)[0]);
  const web = new WebWording(now, sample ?? now);
  const worded = web.word(selector, sample && bearerOf(sample, selector, matchesOf(sample, selector)[0]));
  const agrees = (screen: Screen): boolean =>
    findings(screen, worded, web.queries, to).every((found) => found.length > 0 === (screen === sample));
  if (!agrees(now) || (sample && !agrees(sample))) return { selectors: [selector], isPortable: false };
  const findsLess = selector.text !== undefined && worded.text === undefined;
  return { selectors: findsLess ? [selector, worded] : [worded], isPortable: true };
}
