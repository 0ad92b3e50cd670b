// The place that a claim gives a text, and the selectors that say it.
import type { PlainMap } from '@maestrosmith/flow';
import {
  type Element,
  elementsOf,
  fence,
  inAnyLine,
  inReadingOrder,
  isBelow,
  isNote,
  isText,
  linesPattern,
  literalPattern,
  matchesOf,
  plainHandle,
  selectorFor,
  sharesColumn,
  sharesRow,
  takesInput,
} from '@maestrosmith/screen';
import { type Target } from '@maestrosmith/steps';
import { type Region, regionOf } from '../live/targets.ts';
import { type Gap, isGap } from '../scene.ts';
import { type View } from './checks.ts';
import { type Sighting } from './wording.ts';

/** The selector of a sighting's text. Where the app has merged it with its neighbour, that line is kept too. */
export function textOf({ element, line, lineCount, pattern }: Sighting, region?: Region): PlainMap {
  const kept = new Map([[line, pattern]]);
  const own = region?.line ?? 0;
  if (region?.anchor === element && own !== line)
    kept.set(own > line ? own - lineCount + 1 : own, literalPattern(element.lines[own] ?? ''));
  return { text: linesPattern(element.lines.toSpliced(line + 1, lineCount - 1), kept) };
}

/** Where the note of a field stands: below it, and above whatever comes next. */
export function underField(field: Element, { screen }: View): PlainMap | undefined {
  const others = elementsOf(screen).filter((other) => other !== field && other.owner !== field);
  const own = field.caption ? plainHandle(screen, field.caption)?.selector : selectorFor(screen, field);
  const { box } = field.node;
  const next = inReadingOrder(others.filter((other) => other.node.box.y >= box.y + box.height && !isNote(other)))
    .map((other) => plainHandle(screen, other))
    .find((handle) => handle !== undefined);
  // Fields side by side share that band.
  const beside = others.filter(
    (other) =>
      takesInput(other) &&
      !sharesColumn(other.node.box, box) &&
      !isBelow(other.node.box, box) &&
      !isBelow(box, other.node.box),
  );
  if (beside.length > 0) return field.caption ? undefined : { childOf: own };
  return own && { below: own, above: next?.selector };
}

export interface Placed {
  region?: Region;
  /** The relations that say the place with no sighting to go by. */
  relations?: PlainMap;
}

export function placeOf({ place, kind }: Target, view: View): Placed | Gap {
  if (!place) return { relations: {} };
  // "At the top" of the screen is at the top of a list too, and not the other way round.
  // A message at the bottom is a snackbar, and no part of a bar.
  const isBar =
    place.relation === 'corner' && !place.horizontal && !(kind === 'message' && place.vertical === 'bottom');
  const region = regionOf(
    isBar ? { relation: 'area', area: place.vertical === 'top' ? 'header' : 'footer' } : place,
    view,
  );
  if (isGap(region)) return region;
  const { anchor } = region;
  if (!anchor)
    return {
      region,
      relations: place.relation === 'area' && !['header', 'footer'].includes(place.area) ? {} : undefined,
    };
  if (takesInput(anchor) && (place.relation === 'below' || place.relation === 'within')) {
    const { box } = anchor.node;
    const isOwn = ({ owner, node }: Element): boolean =>
      owner === anchor ||
      (!owner && sharesColumn(node.box, box) && Math.abs(node.box.y - box.y - box.height) < node.box.height);
    return {
      region: {
        anchor,
        holds: (element) => (element === anchor && place.relation === 'within') || (isText(element) && isOwn(element)),
      },
      relations: underField(anchor, view),
    };
  }
  const selector = selectorFor(view.screen, anchor);
  const isOrder = place.relation === 'below' || place.relation === 'above';
  return { region, relations: isOrder && selector ? { [place.relation]: selector } : undefined };
}

/** A selector that only a text in the claim's place can meet: not one elsewhere, nor the field that it was typed into. */
export function selectorOf(sighting: Sighting, { region, relations }: Placed, view: View): PlainMap | undefined {
  const { screen, state } = view;
  const { element } = sighting;
  const anchor = region?.anchor;
  if (anchor === element) return textOf(sighting, region);
  const base = { ...textOf(sighting, region), ...relations };
  if (relations && Object.keys(relations).length > 0) return base;
  const wasTyped = element.lines.some((line) => state.entryOf(line.trim()));
  const matching = matchesOf(screen, base);
  const isRival = (other: Element): boolean =>
    (wasTyped && other.role === 'field') ||
    (isText(other) !== isText(element) && matching.includes(other.node)) ||
    (region !== undefined &&
      anchor !== element &&
      !region.holds(other) &&
      (!relations || matching.includes(other.node)));
  const named = anchor && anchor !== element ? plainHandle(screen, anchor) : undefined;
  const rivals = elementsOf(screen).filter(isRival);
  const fenced = fence(
    screen,
    element.node,
    rivals.map(({ node }) => node),
    named,
  );
  return fenced.left.some((rival) => matching.includes(rival) || (wasTyped && rival.role === 'field'))
    ? undefined
    : { ...base, ...fenced.relations };
}

/** What would match if a text that shows elsewhere, or nowhere, were in the claim's place. */
export function wantedAt(
  { place }: Target,
  pattern: string,
  seen: Sighting | undefined,
  { region }: Placed,
  { screen }: View,
): PlainMap | undefined {
  const { anchor, line = 0 } = region ?? {};
  const selector = anchor && selectorFor(screen, anchor);
  if (!anchor || !selector || !place || takesInput(anchor)) return undefined;
  const own = literalPattern(anchor.lines[line] ?? '');
  const isEarlier = ['above', 'before', 'left'].includes(place.relation);
  const isInside = place.relation === 'within' || place.relation === 'beside';
  if (seen?.element === anchor || (isInside && anchor.lines.length > 1)) {
    const between = isInside && line > 0 ? '\\n' : '\\n(.*\\n)?';
    return { text: inAnyLine(isEarlier ? pattern + between + own : own + between + pattern) };
  }
  const text = inAnyLine(pattern);
  if (isInside) return { text, childOf: { containsChild: selector } };
  const isAcross =
    ['left', 'right'].includes(place.relation) || (seen && sharesRow(seen.element.node.box, anchor.node.box));
  const isVertical = ['above', 'below'].includes(place.relation) || !isAcross;
  return { text, [isVertical ? (isEarlier ? 'above' : 'below') : isEarlier ? 'leftOf' : 'rightOf']: selector };
}
