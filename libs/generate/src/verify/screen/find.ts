import type { Screen } from '@maestrosmith/contracts';
import { wordSet } from '@maestrosmith/language';
import type { Catalog } from '@maestrosmith/registry';
import { textsBeside } from '@maestrosmith/runtime';
import type { Relation, Target } from '../../rules/grammar/target.ts';
import { resolveTarget } from '../../rules/targets.ts';
import { changesMeaning, NAME_FILLER } from '../consent.ts';
import { includesAll, keyOf, stemOf, tellingWords } from '../words.ts';
import { type Element, elementsOf, idOf, lacksDialog, listOf, nameOf, sharesRow, surrounds } from './elements.ts';
import { matchesOf } from './selectors.ts';

/** `absent` says that waiting or scrolling may yet bring it. */
export type Finding = { element: Element; doubt?: string } | { reason: string; absent: boolean };

/** From the best down. */
const FIT = { exact: 6, words: 5, registry: 4, id: 3, line: 2, part: 1 };
const MAX_SPARE_WORDS = 3;
const PLACE_WORDS = wordSet('next beside near row item line entry list section under inside within card');
/** A tree does not say what an icon looks like, or where "the top" ends. */
const BY_LOOKS = /^(?:from|via|with|using|by|through)\b.*\b(?:icon|symbol|button|menu|bar|tabs)$|^\(.*\)$/i;
const LIES: Record<Relation, (a: Element, b: Element) => boolean> = {
  below: (a, b) => a.node.box.y > b.node.box.y,
  above: (a, b) => a.node.box.y < b.node.box.y,
  leftOf: (a, b) => a.node.box.x < b.node.box.x && sharesRow(a.node.box, b.node.box),
  rightOf: (a, b) => a.node.box.x > b.node.box.x && sharesRow(a.node.box, b.node.box),
};

export function targetNamed(label: string, rest: Partial<Target> = {}): Target {
  return { label, quoted: false, alternatives: [], ...rest };
}

export function nameWords(name: string): string[] {
  const telling = tellingWords(name, NAME_FILLER);
  return telling.length > 0 ? telling : tellingWords(name);
}

function fitOf(phrase: string, element: Element, catalog: Catalog | undefined): number {
  const said = nameWords(phrase);
  const id = idOf(element);
  const { role } = element.node;
  const listed = element.names.length === 0 && id !== undefined ? (catalog?.withId(id) ?? []) : [];
  const names = [...element.names, ...listed.flatMap(({ label, hint }) => label ?? hint ?? [])];
  const heads = names.flatMap((name) => [name, name.split('\n')[0] ?? '']);
  const lines = names.flatMap((name) => name.split('\n'));
  const isSame = (name: string): boolean =>
    said.length > 0 && includesAll(nameWords(name), said) && includesAll(said, nameWords(name));
  if (id === phrase || heads.some((name) => keyOf(name) === keyOf(phrase))) return FIT.exact;
  if (heads.some(isSame)) return FIT.words;
  if (id !== undefined && isSame(id)) return FIT.id;
  if (!element.control || said.length === 0) return 0;
  if (lines.some(isSame)) return FIT.line;
  const isPart = (line: string): boolean => {
    const words = nameWords(line);
    const spare = words.filter((word) => !said.map(stemOf).includes(stemOf(word)));
    // "abseil" is not "abseil-cpp", nor "Archive" "Archived".
    const whole = !/\p{L}[-_]\p{L}/u.test(line) || role === 'toggle' || role === 'field';
    return (
      includesAll(words, said) &&
      whole &&
      spare.length <= MAX_SPARE_WORDS &&
      !spare.some((word) => changesMeaning(word, role))
    );
  };
  return (role === 'field' || role === 'toggle' ? lines : heads).some(isPart) ? FIT.part : 0;
}

function suits({ role: wanted, noun = '' }: Target, { node: { role } }: Element): boolean {
  // A "box" is as often a checkbox as a field.
  if (/^box$/i.test(noun) && role === 'toggle') return true;
  if (wanted === 'field') return role === 'field';
  if (wanted === 'toggle') return role === 'toggle';
  return wanted === undefined || role !== 'field' || /drop|picker|selector/i.test(noun);
}

function bestFits(screen: Screen, target: Target, catalog: Catalog | undefined): { best: Element[]; fit: number } {
  const listed =
    catalog &&
    resolveTarget(targetNamed(target.label, { role: target.role, quoted: target.quoted }), { catalog, context: [] });
  const sure = listed && 'selector' in listed && listed.profile && listed.warnings.length === 0;
  const known = sure ? matchesOf(screen, listed.selector) : [];
  const ranked = elementsOf(screen)
    .filter((element) => suits(target, element))
    .map((element) => {
      const fits = [target.label, ...target.alternatives].map((phrase) => fitOf(phrase, element, catalog));
      const fit = Math.max(...fits, element.idNode && known.includes(element.idNode) ? FIT.registry : 0);
      const asSaid = element.node.role === target.noun?.toLowerCase() ? 0.1 : 0;
      const score = fit + (element.control ? 1.5 : 0) + (element.node.role === 'field' ? 0 : 0.2) + asSaid;
      return { element, fit, score };
    })
    .filter(({ fit }) => fit > 0)
    .toSorted((a, b) => b.score - a.score);
  const best = ranked.filter(({ score }) => score === ranked[0]?.score).map(({ element }) => element);
  return { best, fit: ranked[0]?.fit ?? 0 };
}

/** Keeps those that lie where the step says. */
function placed(screen: Screen, found: Element[], { anchor, qualifier }: Target, catalog?: Catalog): Element[] {
  if (anchor) {
    const { best } = bestFits(screen, anchor.target, catalog);
    const [landmark] = best;
    if (!landmark || best.length > 1) return [];
    const far = ({ node: { box } }: Element): number =>
      Math.hypot(box.x - landmark.node.box.x, box.y - landmark.node.box.y);
    return found
      .filter((element) => LIES[anchor.relation](element, landmark))
      .toSorted((a, b) => far(a) - far(b))
      .slice(0, 1);
  }
  if (qualifier === undefined || BY_LOOKS.test(qualifier)) return found;
  const wanted = tellingWords(qualifier, PLACE_WORDS);
  const rivals = found.map(({ node }) => node);
  const inRow = (element: Element): string[] =>
    elementsOf(screen).flatMap((other) =>
      other === element
        ? other.names
        : sharesRow(other.node.box, element.node.box) && !surrounds(other.node.box, element.node.box)
          ? other.names
          : [],
    );
  const near = found.filter((element) => includesAll(tellingWords(inRow(element).join(' ')), wanted));
  if (near.length > 0) return near;
  // A lone control is "beside" the whole screen, which ties it to no row.
  if (found.length === 1 && /^(?:next to|beside|for|of)\b/i.test(qualifier)) return [];
  return found.filter(({ node }) => includesAll(tellingWords(textsBeside(screen, node, rivals)), wanted));
}

export function offersOf(screen: Screen, target?: Target): string {
  const controls = elementsOf(screen).filter((element) => element.control);
  const suited = controls.filter((element) => !target || suits(target, element));
  return `The screen offers ${listOf(suited.length > 0 ? suited : controls)}.`;
}

/** The one element of the screen that a step's words name. */
export function findElement(screen: Screen, target: Target, catalog?: Catalog): Finding {
  const { label, index, qualifier } = target;
  if (target.notALabel?.includes('choice'))
    return { reason: `${target.notALabel}: "${label}". Name one. ${offersOf(screen)}`, absent: false };
  if (target.inDialog && lacksDialog(screen)) return { reason: `No dialog is open. ${offersOf(screen)}`, absent: true };
  const sort =
    /^(?:check ?box|switch|toggle)$/i.test(label) || (label === 'box' && target.role === 'toggle')
      ? 'toggle'
      : /^(?:text ?|input )?(?:field|box)$/i.test(label)
        ? 'field'
        : undefined;
  const { best, fit } =
    sort && !target.quoted
      ? { best: elementsOf(screen).filter(({ node }) => node.role === sort), fit: FIT.words }
      : bestFits(screen, target, catalog);
  const there = placed(screen, best, target, catalog).toSorted(
    ({ node: { box: a } }, { node: { box: b } }) => a.y - b.y || a.x - b.x,
  );
  const element = there.at(index ?? 0);
  if (!element) {
    const what =
      best.length > 0 ? `"${label}" is not where the step says` : `Nothing on the screen is called "${label}"`;
    return { reason: `${what}. ${offersOf(screen, target)}`, absent: true };
  }
  if (index === undefined && there.length > 1)
    return {
      reason: `"${label}" fits ${there.length} elements equally: ${listOf(there)}. Say which, by its place or a text beside it.`,
      absent: false,
    };
  if (qualifier !== undefined && BY_LOOKS.test(qualifier))
    return { element, doubt: `${nameOf(element)} was found by its name. "${qualifier}" is not checked.` };
  return fit <= FIT.line ? { element, doubt: `"${label}" is taken as ${nameOf(element)}.` } : { element };
}

/** The control whose whole caption is these words, as a step that reads "Load data" may be. */
export function controlCaptioned(screen: Screen, text: string): Element | undefined {
  const said = tellingWords(text).join(' ');
  const [only, other] = elementsOf(screen).filter(
    ({ control, node, names }) =>
      control && node.role !== 'field' && said !== '' && names.some((name) => tellingWords(name).join(' ') === said),
  );
  return other ? undefined : only;
}
