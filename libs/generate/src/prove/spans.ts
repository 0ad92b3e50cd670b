// Claims about a text that the app has made of several.
import { type Element, elementsOf, fence, literalPattern, plainHandle, sharesRow, spansOf } from '@maestrosmith/screen';
import type { Target } from '@maestrosmith/steps';
import { FIT } from '../ground/names.ts';
import { type Check, holds, type Judgement, type View } from './checks.ts';
import { isSameText } from './wording.ts';

function reads(span: Element[], said: string): boolean {
  const lines = span.flatMap((part) => part.lines);
  // "1" above "0" is not "10".
  const isOneLine = span.every(({ node }) => sharesRow(node.box, span[0]?.node.box ?? node.box));
  return isSameText(said, lines.join(' ')) || (isOneLine && isSameText(said, lines.join('')));
}

/** Each part is asserted, and held to its place beside the part before it. */
export function judgeSpan({ name = '', place, ordinal }: Target, { screen }: View): Judgement | undefined {
  const parts = place || ordinal ? undefined : spansOf(screen).find((span) => reads(span, name));
  const all = elementsOf(screen).map(({ node }) => node);
  const checks = parts?.flatMap(({ node, lines: [line = ''] }, at): Check[] => {
    const [text, before] = [literalPattern(line), parts[at - 1]];
    const anchor = before && plainHandle(screen, before);
    const relations = before ? fence(screen, node, all, anchor).relations : {};
    // No selector says "on the same line", so the other lines are ruled out.
    const elsewhere = anchor
      ? ['above', 'below'].map((side) => ({ notVisible: { text, [side]: anchor.selector } }))
      : [];
    return [{ visible: { text, ...relations } }, ...elsewhere.filter((check) => holds(screen, [check]))];
  });
  return checks && { outcome: 'asserted', fit: FIT.respelt, checks };
}
