import { type Catalog, escapeRegex, literalOf, type Widget } from '@maestrosmith/registry';
import { hasExpression } from '../expressions.ts';
import { didYouMean, excerpt, type Finding } from '../findings.ts';
import type { Field, Flow, SelectorUse } from '../model.ts';
import { quote } from '../print.ts';

/** Comparisons with the registry's ids that one file may cost. Past it, patterns go unjudged and typos unguessed. */
const MAX_COMPARISONS = 2_000_000;
const PICKS_ONE = [
  'index',
  'text',
  'below',
  'above',
  'leftOf',
  'rightOf',
  'childOf',
  'containsChild',
  'containsDescendants',
];
const NEEDS_ONE = /^(?:tapOn|doubleTapOn|longPressOn|copyTextFrom)$/;

export function textSelectorWarning(text: string): string {
  return `Text-based selector used for '${text}' - consider adding eventName to widget`;
}

function placeOf({ file, line }: Widget): string {
  return line === undefined ? file : `${file}:${line}`;
}

/** The first two widgets that have one id on one screen. */
function twins(widgets: Widget[]): [Widget, Widget] | undefined {
  const seen = new Map<string, Widget>();
  for (const widget of widgets) {
    const key = `${widget.screen ?? widget.file}\n${widget.eventName}`;
    const twin = seen.get(key);
    if (twin && widget.pattern === undefined && (widget.screen ?? widget.file)) return [twin, widget];
    seen.set(key, widget);
  }
  return undefined;
}

function checkShared(
  { selector, command, under }: SelectorUse,
  { node }: Field,
  widgets: Widget[],
): Finding | undefined {
  if (under !== undefined || !NEEDS_ONE.test(command.name) || PICKS_ONE.some((key) => selector.has(key)))
    return undefined;
  const pair = twins(widgets);
  if (!pair) return undefined;
  const places = [...new Set(pair.map(placeOf))].join(' and ');
  const message = `Several widgets on one screen have the id ${excerpt(pair[0].eventName)} (${places}), and Maestro takes the first. Add "index" or "text", or give each its own id.`;
  return { rule: 'shared-id', at: node, message };
}

/** A dot matches itself, so it does harm only where it lets in another id. */
function checkDots(id: string, { node }: Field, widgets: Widget[]): Finding | undefined {
  const isMeant = ({ eventName }: Widget): boolean => eventName.toLowerCase().endsWith(id.toLowerCase());
  const other = widgets.some(isMeant) && widgets.find((widget) => widget.pattern === undefined && !isMeant(widget));
  if (!other || !id.includes('.')) return undefined;
  const message = `"." matches any character, so this also finds ${excerpt(other.eventName)}. Write ${excerpt(escapeRegex(id))}.`;
  return { rule: 'unescaped-pattern', at: node, message };
}

function checkReach({ node }: Field, widgets: Widget[]): Finding | undefined {
  const [first] = widgets;
  if (!first || widgets.some(({ reachesSemantics }) => reachesSemantics !== false)) return undefined;
  const message = `${excerpt(first.eventName)} is an eventName that is not seen to reach Semantics, so Maestro may not find it. "maestrosmith audit" prints the patch.`;
  return { rule: 'unreachable-id', at: node, message };
}

/** After a tap, a check of a control's words may well mean the title of the screen that the control opens. */
function checkText({ selector, command }: SelectorUse, catalog: Catalog, isAfterTap: boolean): Finding | undefined {
  const mayBeTitle = isAfterTap && !NEEDS_ONE.test(command.name);
  const [field, text] = [selector.get('text'), selector.text('text')];
  if (!field || text === undefined || hasExpression(text)) return undefined;
  const plain = literalOf(text) ?? text;
  const ids = new Set(
    catalog
      .withCaption(plain)
      .flatMap(({ eventName, pattern, reachesSemantics, kind }) =>
        pattern === undefined && reachesSemantics !== false && (!mayBeTitle || kind === 'text') ? eventName : [],
      ),
  );
  if (ids.size === 0) return undefined;
  const choices = [...ids].slice(0, 3).map((id) => `id: ${quote(escapeRegex(id))}`);
  return { rule: 'prefer-id', at: field.node, message: `${excerpt(plain)} has an id. Use ${choices.join(' or ')}.` };
}

export function* checkAgainstRegistry(flow: Flow, catalog: Catalog): Generator<Finding | undefined> {
  let budget = MAX_COMPARISONS;
  const affordable = (weight: number): boolean => (budget -= weight * catalog.registry.widgets.length) >= 0;
  const found = new Map<string, Widget[] | undefined>();
  let isAfterTap = false;
  for (const use of flow.selectors) {
    const [field, id] = [use.selector.get('id'), use.selector.text('id')];
    if (!field || id === undefined) yield checkText(use, catalog, isAfterTap);
    isAfterTap ||= NEEDS_ONE.test(use.command.name);
    if (!field || id === undefined || hasExpression(id)) continue;
    const literal = literalOf(id);
    if (!found.has(id)) {
      // A counted repeat multiplies the work of each comparison.
      const judged = literal !== undefined || affordable(id.includes('{') ? 20 : 1 + id.length / 100);
      found.set(id, judged ? catalog.selectedBy(id) : undefined);
    }
    const widgets = found.get(id);
    if (widgets?.length === 0) {
      const advice =
        didYouMean(affordable(1) ? catalog.closestId(literal ?? id) : undefined) ||
        ' Sync the registry if the widget is new.';
      yield {
        rule: 'unknown-id',
        at: field.node,
        message: `No widget in the registry has the id ${excerpt(literal ?? id)}.${advice}`,
      };
    } else if (widgets)
      yield checkReach(field, widgets) ?? checkDots(id, field, widgets) ?? checkShared(use, field, widgets);
  }
}
