// Claims about a text that the app has made of several.
import { elementsOf, fence, literalPattern, plainHandle, spansOf } from '@maestrosmith/screen';
import type { Target } from '@maestrosmith/steps';
import { FIT } from '../ground/names.ts';
import type { Check, Judgement, View } from './checks.ts';
import { isSameText } from './wording.ts';

/** Each part is asserted, and held to its place beside the part before it. */
export function judgeSpan({ name = '', place, ordinal }: Target, { screen }: View): Judgement | undefined {
  const reads = (texts: string[]): boolean => [' ', ''].some((gap) => isSameText(name, texts.join(gap)));
  const parts =
    place || ordinal ? undefined : spansOf(screen).find((span) => reads(span.flatMap(({ lines }) => lines)));
  const all = elementsOf(screen).map(({ node }) => node);
  const checks = parts?.map(({ node, lines: [line = ''] }, at): Check => {
    const before = parts[at - 1];
    const relations = before ? fence(screen, node, all, plainHandle(screen, before)).relations : {};
    return { visible: { text: literalPattern(line), ...relations } };
  });
  return checks && { outcome: 'asserted', fit: FIT.respelt, checks };
}
