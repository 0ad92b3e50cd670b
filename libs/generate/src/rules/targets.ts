import type { PlainMap } from '@maestrosmith/flow';
import { screenWords } from '@maestrosmith/language';
import { captionKey, contentWords } from '@maestrosmith/language';
import {
  type Catalog,
  escapeRegex,
  GOOD_FIT,
  type Match,
  type Profile,
  type Query,
  rankWidgets,
  TIE_MARGIN,
} from '@maestrosmith/registry';
import { byText, byWidget } from '../selectors.ts';
import type { CaptionTest } from './grammar/clauses.ts';
import type { Target } from './grammar/target.ts';
import { ORDINALS } from './grammar/vocabulary.ts';
import { inferWidget } from './inference.ts';
import { isOffTheWay, plausible, siblingsOf } from './plausibility.ts';
import { type Whereabouts, wordsInMind } from './whereabouts.ts';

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
export function rankTarget(target: Target, where: Whereabouts): Match[] {
  const { catalog, screen } = where;
  if (!catalog) return [];
  const query: Query = {
    phrase: target.label,
    quoted: target.quoted,
    role: target.role,
    tapped: target.tapped,
    screen: target.screen === undefined ? screen : screenWords(target.screen),
    context: [...wordsInMind(where), ...contentWords(target.qualifier ?? ''), ...(target.inDialog ? DIALOG_WORDS : [])],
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

function resolveLabel(target: Target, where: Whereabouts): Resolution {
  const { label } = target;
  const direct = spelledOut(target, where.catalog);
  if (direct) return direct;

  const matches = plausible(rankTarget(target, where), target, where);
  const fitting = bestOf(matches);
  const inferred = target.notALabel
    ? undefined
    : inferWidget(
        target,
        where,
        fitting.map(({ profile }) => profile),
      );
  if (inferred) return inferred;

  // Two fields that both hold the words are reported even when neither fits: "name" beside first and last name.
  const nearest =
    fitting[0] ?? (target.role === 'field' && matches[0]?.profile.role === 'field' ? matches[0] : undefined);
  const siblings = nearest && fitting.length < 2 ? siblingsOf(nearest, matches, target, where) : [];
  const best = siblings.length > 1 ? siblings : fitting;
  const [first] = best;
  const open = target.notALabel?.includes('choice') === true;
  if (first && best.length === 1 && !open) {
    const found = foundBy(first, label);
    if (found.warnings.length === 0 && isOffTheWay(first, target, where))
      found.warnings.push(
        `"${label}" is taken as ${first.widget.eventName}, of another screen. Check that it is the widget meant.`,
      );
    return found;
  }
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

  if (target.notALabel)
    return { reason: `${target.notALabel}: "${label}". Give the label that the screen shows.${nearMissOf(matches)}` };
  return { selector: byText(label), warnings: [] };
}

/** In "last seen" and "second address line" the ordinal belongs to the name. */
function isNamedForPosition(profile: Profile | undefined, index: number): boolean {
  const ordinal = ORDINALS[index] ?? 'last';
  return [profile?.allNameWords, ...(profile?.captions ?? []).map(({ words }) => words)].some((words) =>
    words?.includes(ordinal),
  );
}

/** Finds the selector for a target: an id where one widget clearly fits, else its text, else the reason why not. */
export function resolveTarget(target: Target, where: Whereabouts): Resolution {
  const found = resolveLabel(target, where);
  if ('reason' in found) return found;
  if (target.index !== undefined && !isNamedForPosition(found.profile, target.index))
    found.selector.index = target.index;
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
