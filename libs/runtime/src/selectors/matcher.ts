import type { Screen, ScreenNode } from '@maestrosmith/contracts';
import { escapeRegex } from '@maestrosmith/registry';
import { StepFailure } from '../failure.ts';
import type { Host } from '../host.ts';
import { ancestorsOf, isControl, liesOver, subtreeOf, wrappedBy } from '../screen-tree.ts';
import { javaRegex, mayBacktrackBadly } from './java-regex.ts';
import { partsOf, type Selector, SIDES, STATES } from './selector.ts';

const TEXT_ATTRIBUTES = ['text', 'hint', 'label'] as const;
export type TextAttribute = (typeof TEXT_ATTRIBUTES)[number];
const MAX_PATTERNS = 1000;

const IS_ON_SIDE: Record<(typeof SIDES)[number], (node: ScreenNode, anchor: ScreenNode) => boolean> = {
  below: (node, anchor) => node.box.y > anchor.box.y,
  above: (node, anchor) => node.box.y < anchor.box.y,
  leftOf: (node, anchor) => node.box.x < anchor.box.x,
  rightOf: (node, anchor) => node.box.x > anchor.box.x,
};

const HAS_TRAIT: Record<string, ((node: ScreenNode) => boolean) | undefined> = {
  text: ({ text }) => text !== undefined,
  'long-text': ({ text = '' }) => text.length > 200,
  square: ({ box }) => Math.abs(1 - box.width / box.height) < 0.03,
};

function hasOwnKeys(selector: Selector): boolean {
  return [...STATES, 'text', 'id', 'css', 'width', 'height', 'traits'].some((key) => key in selector);
}

/**
 * A match that lies on what covers the first one takes its place: the "Delete" of a dialog, over the one that opened it.
 * A match elsewhere does not, as it may be the next row's, and the cover may be about to go.
 */
function frontFirst(matches: ScreenNode[]): ScreenNode[] {
  const [first] = matches;
  const front = first?.coverBox && matches.find((node) => liesOver(node, first));
  return front ? [front, ...matches.filter((node) => node !== front)] : matches;
}

/** Finds elements as Maestro does, except that an id on a wrapper goes with the state and the text of what it wraps. */
export class Matcher {
  private readonly patterns = new Map<string, { regex: RegExp; risky: boolean }>();
  private readonly timeLimited: Host['timeLimited'];

  constructor(timeLimited: Host['timeLimited']) {
    this.timeLimited = timeLimited;
  }

  /** Every match. The first is the one that Maestro would take, unless another lies over it. */
  find(screen: Screen, selector: Selector): ScreenNode[] {
    const work = (): ScreenNode[] => frontFirst(this.select(screen, this.scopeOf(screen, selector.childOf), selector));
    const sources = partsOf(selector).flatMap(({ text, id }) => [text ?? [], id ?? []].flat());
    const risky = sources.find((source) => this.compile(source).risky);
    const found = risky === undefined ? work() : this.timeLimited(work);
    if (found) return found;
    throw new StepFailure(
      'invalid_flow',
      `The pattern "${risky}" takes too long to match. Avoid nested repeats in it.`,
    );
  }

  /** The attributes of a node that a text pattern matches. */
  textMatches(node: ScreenNode, pattern: string): TextAttribute[] {
    const { regex } = this.compile(pattern);
    const fits = (value: string): boolean => value === pattern || regex.test(value);
    const matches = (value?: string): boolean =>
      value !== undefined && (fits(value) || (value.includes('\n') && fits(value.replaceAll('\n', ' '))));
    return TEXT_ATTRIBUTES.filter(
      (attribute) => matches(node[attribute]) || (attribute === 'text' && matches(node.written)),
    );
  }

  private compile(source: string): { regex: RegExp; risky: boolean } {
    const known = this.patterns.get(source);
    if (known) return known;
    if (this.patterns.size >= MAX_PATTERNS) this.patterns.clear();
    const regex = javaRegex(source);
    const compiled = regex
      ? { regex, risky: mayBacktrackBadly(source) }
      : { regex: new RegExp(`^${escapeRegex(source)}$`, 'iu'), risky: false };
    this.patterns.set(source, compiled);
    return compiled;
  }

  private scopeOf(screen: Screen, parent: Selector | undefined): ScreenNode[] {
    if (!parent) return screen.nodes;
    const [root] = this.select(screen, this.scopeOf(screen, parent.childOf), parent);
    return root ? subtreeOf(screen, root) : [];
  }

  private select(screen: Screen, scope: ScreenNode[], selector: Selector): ScreenNode[] {
    let found = hasOwnKeys(selector) ? this.deepest(screen, scope, selector) : scope;
    for (const side of SIDES) {
      const anchors = selector[side] && this.select(screen, scope, selector[side]);
      if (anchors) found = found.filter((node) => anchors.some((anchor) => IS_ON_SIDE[side](node, anchor)));
    }
    if (selector.containsChild) {
      const parents = new Set(
        this.select(screen, scope, selector.containsChild).map(({ parent }) => screen.nodes[parent]),
      );
      found = found.filter((node) => parents.has(node));
    }
    for (const inner of selector.containsDescendants ?? []) {
      const around = new Set(this.select(screen, scope, inner).flatMap((node) => ancestorsOf(screen, node)));
      found = found.filter((node) => around.has(node));
    }
    if (selector.index === undefined)
      return [...found.filter(({ tappable }) => tappable), ...found.filter(({ tappable }) => !tappable)];
    const picked = found.toSorted((a, b) => a.box.y - b.box.y || a.box.x - b.box.x).at(selector.index);
    return picked ? [picked] : [];
  }

  private deepest(screen: Screen, scope: ScreenNode[], selector: Selector): ScreenNode[] {
    const matching = scope.filter((node) => this.fits(screen, node, selector));
    const shadowed = new Set(matching.flatMap((node) => ancestorsOf(screen, node)));
    return matching.filter((node) => !shadowed.has(node));
  }

  private fits(screen: Screen, node: ScreenNode, selector: Selector): boolean {
    const { text, id, css, tolerance = 0, traits } = selector;
    if (id !== undefined && !this.hasId(node, id)) return false;
    const wrapped = id === undefined ? undefined : wrappedBy(screen, node);
    const stateful = wrapped && isControl(wrapped) ? wrapped : node;
    const texts = wrapped && screen.source === 'flutter-web' ? [node, wrapped] : [node];
    const isNear = (wanted: number | undefined, actual: number): boolean =>
      wanted === undefined || Math.abs(actual - wanted) <= tolerance;
    return (
      (text === undefined || texts.some((each) => this.textMatches(each, text).length > 0)) &&
      (css === undefined || node.css?.includes(css) === true) &&
      STATES.every((state) => selector[state] === undefined || selector[state] === stateful[state]) &&
      isNear(selector.width, node.box.width) &&
      isNear(selector.height, node.box.height) &&
      (traits === undefined || traits.split(/\s+/).every((trait) => HAS_TRAIT[trait]?.(node)))
    );
  }

  private hasId({ id }: ScreenNode, pattern: string): boolean {
    const { regex } = this.compile(pattern);
    return id !== undefined && (regex.test(id) || regex.test(id.slice(id.lastIndexOf('/') + 1)));
  }
}
