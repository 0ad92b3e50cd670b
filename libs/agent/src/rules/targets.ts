import type { PlainMap } from '@maestrosmith/flow';
import {
  captionKey,
  type Catalog,
  contentWords,
  escapeRegex,
  GOOD_FIT,
  type Match,
  type Profile,
  type Query,
  rankWidgets,
  screenWords,
  TIE_MARGIN,
} from '@maestrosmith/registry';
import { byText, byWidget } from '../selectors.ts';
import type { CaptionTest } from './grammar/clauses.ts';
import type { Target } from './grammar/target.ts';
import { inferWidget } from './inference.ts';

/** What the steps so far say about where the app is. */
export interface Whereabouts {
  catalog?: Catalog;
  screen?: string[];
  /** Words of the title and of the screens passed. */
  context: string[];
  /** What the steps so far have called each identifier. One widget does not go by two names. */
  called?: Map<string, string>;
  /** The widget that the last action was on, and whether it typed there. */
  last?: { profile?: Profile; typed: boolean };
}

export interface Found {
  selector: PlainMap;
  profile?: Profile;
  warnings: string[];
}

export type Resolution = Found | { reason: string };

const NAMED_IN_MESSAGES = 4;
const DIALOG_WORDS = ['dialog', 'confirm', 'confirmation', 'alert', 'popup', 'modal'];

export function captionTest(catalog: Catalog | undefined): CaptionTest {
  return (text) =>
    catalog !== undefined && (catalog.withCaption(text).length > 0 || catalog.words.named(text).length > 0);
}

function names(matches: Match[]): string {
  return matches
    .slice(0, NAMED_IN_MESSAGES)
    .map(({ widget }) => widget.eventName)
    .join(', ');
}

/** Widgets by fit for the best reading of a target. */
export function rankTarget(target: Target, { catalog, screen, context }: Whereabouts): Match[] {
  if (!catalog) return [];
  const query: Query = {
    phrase: target.label,
    quoted: target.quoted,
    role: target.role,
    tapped: target.tapped,
    screen: target.screen === undefined ? screen : screenWords(target.screen),
    context: [...context, ...contentWords(target.qualifier ?? ''), ...(target.inDialog ? DIALOG_WORDS : [])],
  };
  const captioned = target.alternatives.find((phrase) => catalog.withCaption(phrase).length > 0);
  if (captioned !== undefined)
    return rankWidgets(catalog, { ...query, phrase: captioned, role: target.role === 'field' ? 'field' : undefined });
  const [plain = [], ...longer] = [target.label, ...target.alternatives].map((phrase) =>
    rankWidgets(catalog, { ...query, phrase }),
  );
  return longer.find(([best]) => best && best.score >= GOOD_FIT && best.score > (plain[0]?.score ?? 0)) ?? plain;
}

/** The matches that are good and that nothing separates from the best. */
export function bestOf(matches: Match[]): Match[] {
  const top = matches[0]?.score ?? 0;
  return matches.filter(({ score }) => score >= GOOD_FIT && top - score < TIE_MARGIN);
}

export function nearMissOf(matches: Match[]): string {
  return matches[0] ? ` The nearest, ${matches[0].widget.eventName}, does not fit well enough.` : '';
}

/** A step may spell out an identifier. */
function spelledOut({ label }: Target, catalog: Catalog | undefined): Found | undefined {
  const id = label.replace(/^(?:widget |element )?(?:with )?id:? /i, '');
  if (!catalog || (id === label && !/[_.-]\w|\p{Ll}\p{Lu}/u.test(id)) || id.includes(' ')) return undefined;
  const [widget] = catalog.withId(id);
  if (!widget) return undefined;
  const selector = widget.pattern ? { id: escapeRegex(id) } : byWidget(widget);
  return { selector, profile: catalog.words.profileOf(widget), warnings: [] };
}

export function foundBy({ widget, profile, unexplained, misspelt }: Match, said: string): Found {
  const doubt = misspelt
    ? 'is taken as a misspelling of'
    : unexplained.length > 0
      ? 'matches only part of the name'
      : '';
  const warnings = doubt ? [`"${said}" ${doubt} ${widget.eventName}. Check that it is the widget meant.`] : [];
  return { selector: byWidget(widget), profile, warnings };
}

function isInDialog({ widget }: Match): boolean {
  return /dialog|confirm|alert|popup|modal/i.test(`${widget.eventName} ${widget.screen ?? widget.file}`);
}

/** Drops the widgets that the steps so far rule out. */
function plausible(ranked: Match[], target: Target, { called, last }: Whereabouts): Match[] {
  const name = contentWords(target.label).join();
  const matches = ranked.filter(({ widget, unexplained }) => {
    // A pattern stands for many elements, so it needs a position.
    if (widget.pattern && target.index === undefined) return false;
    // The button that opened a dialog is not in it.
    if (target.inDialog && widget === last?.profile?.widget) return false;
    return unexplained.length === 0 || (called?.get(widget.eventName) ?? name) === name;
  });
  const inDialog = target.inDialog ? matches.filter((match) => match.score >= GOOD_FIT && isInDialog(match)) : [];
  return inDialog.length > 0 ? inDialog : matches;
}

function resolveLabel(target: Target, where: Whereabouts): Resolution {
  const { label } = target;
  const direct = spelledOut(target, where.catalog);
  if (direct) return direct;

  const matches = plausible(rankTarget(target, where), target, where);
  const best = bestOf(matches);
  const [first] = best;
  const open = target.notALabel?.includes('choice') === true;
  if (first && best.length === 1 && !open) return foundBy(first, label);
  if (best.length > 1) {
    const shareCaption = best.every(({ profile }) =>
      profile.captions.some(({ text }) => captionKey(text) === captionKey(label)),
    );
    const apart = new Set(best.map(({ profile }) => profile.screenKey)).size === best.length;
    if (!shareCaption || !apart) return { reason: `"${label}" fits ${names(best)} equally. Name the one meant.` };
    const warning = `"${label}" is the label of ${names(best)}, on different screens. Name the screen to get the id.`;
    return {
      selector: byText(
        first?.profile.captions.find(({ text }) => captionKey(text) === captionKey(label))?.text ?? label,
      ),
      warnings: [warning],
    };
  }

  const inferred = target.notALabel ? undefined : inferWidget(target, where);
  if (inferred) return inferred;
  if (target.notALabel)
    return { reason: `${target.notALabel}: "${label}". Give the label that the screen shows.${nearMissOf(matches)}` };
  return { selector: byText(label), warnings: [] };
}

/** Finds the selector for a target: an id where one widget clearly fits, else its text, else the reason why not. */
export function resolveTarget(target: Target, where: Whereabouts): Resolution {
  const found = resolveLabel(target, where);
  if ('reason' in found) return found;
  if (target.index !== undefined) found.selector.index = target.index;
  if (target.anchor) {
    const anchor = resolveTarget(target.anchor.target, where);
    if ('reason' in anchor) return anchor;
    found.selector[target.anchor.relation] = anchor.selector;
  }
  if (target.qualifier === undefined) return found;
  if (!found.profile && /^(?:next to|beside|near|of|for)\b/i.test(target.qualifier)) {
    return {
      reason: `No selector can say "${target.qualifier}". Give the element an id, or say "below", "above", "left of" or "right of".`,
    };
  }
  return {
    ...found,
    warnings: [
      ...found.warnings,
      `"${target.qualifier}" is not part of the selector. If several elements match, the first is used.`,
    ],
  };
}
