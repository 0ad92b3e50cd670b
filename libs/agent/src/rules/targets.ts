import type { PlainMap } from '@maestrosmith/flow';
import {
  captionKey,
  type Catalog,
  contentWords,
  escapeRegex,
  GOOD_FIT,
  isOnScreen,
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

/** What the steps so far say about where the app is. */
export interface Whereabouts {
  catalog?: Catalog;
  screen?: string[];
  /** Words of the title and of the screens passed. */
  context: string[];
}

export interface Found {
  selector: PlainMap;
  profile?: Profile;
  warnings: string[];
}

export type Resolution = Found | { reason: string };

const NAMED_IN_MESSAGES = 4;

export function captionTest(catalog: Catalog | undefined): CaptionTest {
  return (text) => catalog !== undefined && catalog.withCaption(text).length > 0;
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
    screen: target.screen === undefined ? screen : screenWords(target.screen),
    context: [...context, ...contentWords(target.qualifier ?? '')],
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
  return { selector, profile: catalog.profiles.find((profile) => profile.widget === widget), warnings: [] };
}

/** Fields are often tagged with nothing but their screen's name. One such field on the screen is the one meant. */
function fieldNamedForScreen({ catalog, screen }: Whereabouts): Profile | undefined {
  if (!catalog || !screen?.length) return undefined;
  const fields = catalog
    .mentioning(screen)
    .filter(({ role, captions }) => (role ?? 'field') === 'field' && captions.length === 0);
  const namedAlike = fields.filter(({ nameWords }) => nameWords.join() === screen.join());
  const found =
    namedAlike.length > 0
      ? namedAlike
      : fields.filter(
          (field) => isOnScreen(field, screen) && field.nameWords.every((word) => field.placeWords.has(word)),
        );
  return new Set(found.map(({ widget }) => widget.eventName)).size === 1 ? found[0] : undefined;
}

export function foundBy({ widget, profile, unexplained }: Match, said: string): Found {
  const partial = `"${said}" matches only part of the name ${widget.eventName}. Check that it is the widget meant.`;
  return { selector: byWidget(widget), profile, warnings: unexplained.length > 0 ? [partial] : [] };
}

function resolveLabel(target: Target, where: Whereabouts): Resolution {
  const { label } = target;
  const direct = spelledOut(target, where.catalog);
  if (direct) return direct;

  const ranked = rankTarget(target, where);
  // A pattern stands for many elements, so it needs a position, or a caption that only one of them has.
  const matches = ranked.filter(({ widget }) => !widget.pattern || target.index !== undefined);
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

  const lone = target.role === 'field' && !target.notALabel ? fieldNamedForScreen(where) : undefined;
  if (lone) {
    const warning = `No widget is called "${label}". ${lone.widget.eventName} was taken, as the one field named after this screen.`;
    return { selector: byWidget(lone.widget), profile: lone, warnings: [warning] };
  }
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
