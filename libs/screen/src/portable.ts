// Says a selector again in the terms of whatever will run the flow, and checks that it still means the same.
import type { Screen, ScreenNode } from '@maestrosmith/contracts';
import type { PlainMap } from '@maestrosmith/flow';
import { findAsMaestro, type Selector, SIDES, STATES, textInMaestro, wrappedBy } from '@maestrosmith/runtime';
import { textsOf } from './elements.ts';
import { acrossDeletedBreak, inAnyJoinedLine, literalPattern } from './patterns.ts';
import { indexed, matcher, matchesOf } from './selectors.ts';
import { allOf, byState, type Query, withAnswers } from './states.ts';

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
function isNameless({ text, id, childOf, width, height }: PlainMap): boolean {
  return text === undefined && id === undefined && (childOf === undefined || (width ?? height) !== undefined);
}

/** A selector that has lost its size may find more than it did. */
function withIndex(selector: PlainMap, screen: Screen, node: ScreenNode): PlainMap {
  return indexed(screen, defined({ ...selector, index: undefined }), node) ?? selector;
}

/**
 * Maestro's page is seldom as wide as ours, and what fills a row is as wide as the page. An icon button is 40 or 48 pixels
 * square, by the platform that Flutter takes the browser for. In a card its shape is enough.
 */
function inAnyWindow(selector: PlainMap, screen: Screen, node: ScreenNode): PlainMap {
  const { width, height } = node.box;
  if (selector.childOf && width === height)
    return withIndex({ traits: 'square', ...selector, ...NO_SIZE }, screen, node);
  const size = { width: width > MAX_FIXED_SIZE ? undefined : width, height, tolerance: 2 };
  return withIndex({ ...selector, ...size }, screen, node);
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

  private patternFor(pattern: string, node: ScreenNode): string {
    const seen = textInMaestro(node);
    if (!matcher.textMatches(node, pattern).includes('text') || isMatch(pattern, seen)) return pattern;
    if (node.secure) return `(?!(?:${textsOf(node).map(literalPattern).join('|')})\\z).+`;
    return acrossDeletedBreak(pattern, node.text ?? '').find((each) => isMatch(each, seen)) ?? pattern;
  }

  private neighbour(selector: PlainMap): PlainMap {
    const screen = matchesOf(this.now, selector).length > 0 ? this.now : this.sample;
    return this.named(selector, screen, matchesOf(screen, selector)[0]);
  }

  private named(selector: PlainMap, screen: Screen, node: ScreenNode | undefined): PlainMap {
    const hasSize = (selector.width ?? selector.height) !== undefined;
    const worded = node && hasSize ? inAnyWindow(selector, screen, node) : { ...selector };
    for (const key of [...SIDES, 'childOf', 'containsChild'])
      if (selector[key]) worded[key] = this.neighbour(selector[key] as PlainMap);
    if (node && typeof selector.text === 'string') worded.text = this.patternFor(selector.text, node);
    return worded;
  }

  word(selector: PlainMap, node: ScreenNode | undefined): PlainMap {
    const states = STATES.filter((state) => selector[state] !== undefined);
    const bare = withoutStates(selector);
    const needsSize = node && states.length > 0 && isNameless(bare);
    const { id, ...own } = this.named(needsSize ? inAnyWindow(bare, this.sample, node) : bare, this.sample, node);
    // The id may be on a parent of the element that has the text.
    const isSplit = id !== undefined && own.text !== undefined && own.childOf === undefined;
    const worded = defined(isSplit ? { ...own, childOf: { id } } : { id, ...own });
    if (states.length === 0) return worded;

    const query = allOf(states.map((state) => byState(this.sample, state, selector[state] === true)));
    this.queries.push(query);
    // Maestro asks the page once for each node in a query's reach, which takes minutes for a whole screen.
    const isScope = Object.keys(worded).join() === 'childOf';
    return { css: query.css, ...(isScope ? worded : { childOf: worded }) };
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
    ...(to === 'web' ? [findAsMaestro(asked, selector as Selector, matcher, true)] : []),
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
  const said = to === 'web' ? web.word(selector, node) : forPhone(selector);
  if (!said) return { selector, isPortable: false };
  const worded = to === 'phone' && shown && node && isNameless(selector) ? withIndex(said, sample, node) : said;

  const finds = (screen: Screen): number[][] => findings(screen, worded, web.queries, to);
  const isSame = !shown || finds(shown).every(([first]) => shown.nodes[first ?? -1] === node);
  const failing = isProof ? screens.filter((each) => matchesOf(each, selector).length === 0) : [];
  const isPortable = isSame && failing.every((each) => finds(each).flat().length === 0);
  return { selector: isPortable ? worded : selector, isPortable };
}

/** For a selector that must not match. What finds nothing passes, so it has to find what it did on an earlier screen. */
export function portableAbsence(selector: PlainMap, screens: Screen[], to: Destination): Portable {
  const now = screens.at(-1);
  if (!now || to === 'phone')
    return { selector, isPortable: JSON.stringify(forPhone(selector)) === JSON.stringify(defined(selector)) };
  const sample = screens.findLast((each) => matchesOf(each, selector)[0]);
  const web = new WebWording(now, sample ?? now);
  const node = sample && bearerOf(sample, selector, matchesOf(sample, selector)[0]);
  // On a wrong app the text may stay with other lines around it than it had.
  const wider =
    typeof selector.text === 'string' && sample !== now ? [{ ...selector, text: inAnyJoinedLine(selector.text) }] : [];
  const agrees = (screen: Screen, worded: PlainMap): boolean =>
    findings(screen, worded, web.queries, to).every((found) => found.length > 0 === (screen === sample));
  const worded = [...wider, selector]
    .map((each) => web.word(each, node))
    .find((each) => agrees(now, each) && (!sample || agrees(sample, each)));
  return { selector: worded ?? selector, isPortable: worded !== undefined };
}
