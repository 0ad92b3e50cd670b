// Says a selector again for the elements that its parts meant in the last green run.
import type { RecordedElement } from '@maestrosmith/contracts';
import { hasExpression, type PlainMap, type PlainValue } from '@maestrosmith/flow';
import { escapeRegex } from '@maestrosmith/registry';
import { SIDES } from '@maestrosmith/runtime';
import { literalPattern, type Side } from '@maestrosmith/screen';
import { headOf, nameOf } from './elements.ts';
import { type Pair, pairOf } from './pairing.ts';
import { hasId, hasName, hasValue, respell, spells } from './patterns.ts';
import { type Renames, type Sameness, worstOf } from './renames.ts';

const RELATIONS = [...SIDES, 'childOf', 'containsChild', 'containsDescendants'];

/** What has become of an element that a selector relies on. It has no `pair` if it is gone. */
export interface Fate {
  green: RecordedElement;
  pair?: Pair;
  verdict: Sameness;
}

export interface Followed {
  /** With the harmless changes, and no others. */
  selector: PlainMap;
  /** Of the elements that no longer fit the selector. */
  fates: Fate[];
}

export function isMap(value: PlainValue | undefined): value is PlainMap {
  return typeof value === 'object' && !Array.isArray(value);
}

function patternIn(part: PlainMap, key: 'text' | 'id'): string | undefined {
  const pattern = part[key];
  return typeof pattern === 'object' || pattern === undefined || hasExpression(`${pattern}`) ? undefined : `${pattern}`;
}

function fits(element: RecordedElement, part: PlainMap): boolean {
  const text = patternIn(part, 'text');
  const id = patternIn(part, 'id');
  return (
    (id === undefined || hasId(element, id)) &&
    (text === undefined || hasName(element, text) || hasValue(element, text))
  );
}

/** Maestro's web driver deletes a text's first line break. */
function wholePattern(element: RecordedElement): string {
  const rest = nameOf(element).slice(headOf(element).length).trim();
  return [literalPattern(headOf(element)), ...(rest ? literalPattern(rest).split(' ') : [])].join('\\s*');
}

interface Step {
  keys: PlainMap;
  verdict: Sameness;
}

function followText(pattern: string, pair: Pair, renames: Renames, isChecked: boolean): Step | undefined {
  const { green, red } = pair;
  const lines = nameOf(green) === nameOf(red) ? undefined : pair.lines;
  const wasNamed = hasName(green, pattern);
  // As in "anything but the field's label".
  const wasExcluded = !wasNamed && nameOf(green) !== nameOf(red) && spells(pattern, nameOf(green));
  if (!wasExcluded && (hasName(red, pattern, lines) || hasValue(red, pattern))) return undefined;
  if (!wasNamed && !wasExcluded) return hasValue(green, pattern) ? { keys: {}, verdict: 'other' } : undefined;
  const respelt = respell(pattern, pair);
  const isWhole = respelt.pattern !== undefined && (wasExcluded || hasName(red, respelt.pattern, lines));
  return {
    keys: nameOf(red) === '' ? {} : { text: isWhole ? respelt.pattern : wholePattern(red) },
    verdict: worstOf([
      renames.ofName(pair, nameOf(green), respelt.name),
      isChecked ? renames.ofCheckedText(pair, respelt.name) : 'same',
    ]),
  };
}

function followId(pattern: string, pair: Pair, renames: Renames, isChecked: boolean): Step | undefined {
  const { green, red } = pair;
  if (!hasId(green, pattern) || hasId(red, pattern)) return undefined;
  const byText = nameOf(red) === '' ? {} : { id: undefined, text: wholePattern(red) };
  const verdict = worstOf([renames.ofLooks(pair), isChecked ? renames.ofCheckedId(pair) : 'same']);
  return { keys: red.id === undefined ? byText : { id: escapeRegex(red.id) }, verdict };
}

function followPart(part: PlainMap, green: RecordedElement, renames: Renames, isChecked = false): Followed {
  const pair = pairOf(renames.pairing, green);
  if (!pair) return { selector: part, fates: [{ green, verdict: 'other' }] };
  const text = patternIn(part, 'text');
  const id = patternIn(part, 'id');
  const steps = [
    id !== undefined && followId(id, pair, renames, isChecked),
    text !== undefined && followText(text, pair, renames, isChecked),
  ].filter((step) => step !== false && step !== undefined);
  if (steps.length === 0) return { selector: part, fates: [] };
  const verdict = worstOf([...steps.map((step) => step.verdict), renames.ofId(pair)]);
  const followed = Object.entries(Object.assign({ ...part }, ...steps.map(({ keys }) => keys)) as PlainMap);
  const selector = verdict === 'same' ? Object.fromEntries(followed.filter(([, value]) => value !== undefined)) : part;
  return { selector, fates: [{ green, pair, verdict }] };
}

/** A neighbour's name may have matched several elements, of which one that still does is enough. */
function followName(part: PlainMap, renames: Renames): Followed {
  const text = patternIn(part, 'text');
  const { elements } = renames.pairing.green;
  if (text === undefined && patternIn(part, 'id') === undefined) return { selector: part, fates: [] };
  const excluded = text?.startsWith('(?!') ? elements.filter((element) => spells(text, nameOf(element))) : [];
  const meant = excluded.length > 0 ? excluded : elements.filter((element) => fits(element, part));
  const all = meant.map((element) => followPart(part, element, renames));
  return (
    (excluded.length === 0 ? all.find(({ fates }) => fates.length === 0) : undefined) ??
    all.find(({ fates }) => fates[0]?.verdict === 'same') ??
    all[0] ?? { selector: part, fates: [] }
  );
}

const OTHER_SIDES = { above: 'below', below: 'above', leftOf: 'rightOf', rightOf: 'leftOf' } as const;

/** For a neighbour that has moved past the element. */
export function withOtherSide(selector: PlainMap, side: Side): PlainMap {
  const other = OTHER_SIDES[side];
  if (other in selector) return selector;
  return Object.fromEntries(Object.entries(selector).map(([key, value]) => [key === side ? other : key, value]));
}

/** `target` is the element of the green screen that the whole selector found. `isChecked`: it is expected, not worked. */
export function follow(selector: PlainMap, renames: Renames, target?: RecordedElement, isChecked = false): Followed {
  const own = target ? followPart(selector, target, renames, isChecked) : followName(selector, renames);
  const followed = { selector: { ...own.selector }, fates: [...own.fates] };
  const followInner = (inner: PlainValue): PlainValue => {
    if (Array.isArray(inner)) return inner.map(followInner);
    const part = isMap(inner) ? inner : { text: inner };
    const { selector: next, fates } = follow(part, renames);
    followed.fates.push(...fates);
    return fates.length === 0 ? inner : next;
  };
  for (const key of RELATIONS) {
    const inner = selector[key];
    if (inner !== undefined) followed.selector[key] = followInner(inner);
  }
  return followed;
}
