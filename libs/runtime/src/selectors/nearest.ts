import type { NearMatch, Screen, ScreenNode } from '@maestrosmith/contracts';
import { contentWords } from '@maestrosmith/language';
import { distance } from 'fastest-levenshtein';
import { toNearMatch } from '../screen-tree.ts';
import type { Matcher } from './matcher.ts';
import { describeSelector, type Selector } from './selector.ts';

const MAX_LISTED = 5;
const MAX_COMPARED_CHARS = 200;
const CLOSE_ENOUGH = 0.45;

/** The text that a pattern spells, without its operators. */
export function plainText(pattern: string): string {
  // A line break may be written as `(\n|word)` or `\n?`, to survive Maestro's web driver.
  const syntax = /\\([^A-Za-z\d])|\(\\n\|(?:\\.|[^)\\])*\)|\\[ns][*+?]?|\.[*+]\??|^\^|\$$|\(\?[a-z-]+\)/g;
  return pattern
    .replace(syntax, (_whole, escaped?: string) => escaped ?? ' ')
    .replace(/\(\s+\)\?/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();
}

/** From 0 to 1, by spelling or by shared words, whichever is higher. */
export function likeness(a: string, b: string): number {
  const [x = '', y = ''] = [a, b].map((text) => text.slice(0, MAX_COMPARED_CHARS).toLowerCase().trim());
  if (x === '' || y === '') return 0;
  const [wordsA = [], wordsB = []] = [a, b].map((text) => [
    ...new Set(contentWords(text.slice(0, MAX_COMPARED_CHARS))),
  ]);
  const shared = wordsA.filter((word) => wordsB.includes(word)).length;
  const byWords = (2 * shared) / (wordsA.length + wordsB.length || 1);
  return Math.max(1 - distance(x, y) / Math.max(x.length, y.length), 0.95 * byWords, y.includes(x) ? 0.7 : 0);
}

function closeness(node: ScreenNode, wanted: string): { score: number; reason: string } {
  const byText = Math.max(...[node.text, node.label, node.hint].map((value) => likeness(wanted, value ?? '')));
  const byId = likeness(wanted, node.id?.slice(node.id.lastIndexOf('/') + 1) ?? '');
  if (byId > byText) return { score: byId, reason: 'similar id' };
  const holds = [node.text, node.label].some((value) => value?.toLowerCase().includes(wanted.toLowerCase()));
  return {
    score: byText,
    reason: holds && byText < 1 ? 'holds the text, but a pattern has to match all of it' : 'similar text',
  };
}

/** The elements that come closest to a selector which matches none. */
export function nearestMatches(screen: Screen, selector: Selector, matcher: Matcher): NearMatch[] {
  const { text, id, ...others } = selector;
  const named = { ...(text !== undefined && { text }), ...(id !== undefined && { id }) };
  const narrowed = Object.keys(others).length > 0 && Object.keys(named).length > 0;
  const butForTheRest = narrowed ? matcher.find(screen, named) : [];
  if (butForTheRest.length > 0)
    return butForTheRest
      .slice(0, MAX_LISTED)
      .map((node) => toNearMatch(node, `matches but for ${describeSelector(others)}`));

  const wanted = Object.values(named).map(plainText);
  return screen.nodes
    .filter((node) => !node.system)
    .flatMap((node) => {
      const [best] = wanted.map((name) => closeness(node, name)).sort((a, b) => b.score - a.score);
      return best && best.score >= CLOSE_ENOUGH ? { node, ...best } : [];
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_LISTED)
    .map(({ node, reason }) => toNearMatch(node, reason));
}
