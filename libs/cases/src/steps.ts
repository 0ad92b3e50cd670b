import type { Draft, StepRow } from './draft.ts';
import { labelIn } from './labels.ts';
import { typesSomething } from './test-data.ts';
import { cleanText, joinLines, meant } from './text/cell.ts';
import { isNamedData } from './text/data.ts';
import { type Item, splitList, withoutMarker } from './text/list.ts';

const INLINE_RESULT = /(?:^|\s)(?:[-*] |[-=]> ?|→ ?)?(?:expected(?: results?| outcome)?|ER) ?: ?/i;
/** "Tap Save (Verify ER-2)" */
const CITED_RESULT = / ?\((?:(?:verify|validate|see) )?ER[ -]?(\d+)\)/i;
const ONLY_RESULT = /^expect /i;

function unescaped(text: string): string {
  return text
    .replace(/\\r\\n|\\n/g, '\n')
    .replace(/\\(["\\])/g, '$1')
    .replace(/^```\w*$/gm, '');
}

/** A test manager's rich text, as it reads. */
function withoutMarkup(text: string): string {
  return text.replace(/!\[[^[\]\n]*\]\([^()\s]*\)/g, '').replace(/(?<!\S)\*\*(\p{L}[^*\n]*)\*\*(?![\w*])/gu, '$1');
}

/** Qase wraps each item in quotes. */
function unwrapped(items: Item[]): Item[] {
  const wrapped = items.every(({ text }) => text === '' || /^".*"$/s.test(text));
  return wrapped ? items.map((item) => ({ ...item, text: cleanText(unescaped(item.text.slice(1, -1))) })) : items;
}

/** Whether the numbers name steps. "1. 2." beside five steps is a list of its own, and "2. 5." is not. */
function followsSteps(items: Item[], actions: Item[], paired: boolean): boolean {
  const numbers = new Set(actions.map(({ number }, at) => number ?? at + 1));
  if (items.length === 0 || !items.every(({ number }) => number !== undefined && numbers.has(number))) return false;
  return paired || items.length === actions.length || items.some(({ number }, at) => number !== at + 1);
}

function unnumbered(text: string): string {
  return joinLines(...splitList(text, false).map((item) => meant(item.text)));
}

function expand(row: StepRow, alone: boolean, paired: boolean): { steps: StepRow[]; data: string } {
  const listOf = (text: string, plainLines = false): Item[] => {
    const items = splitList(paired ? cleanText(withoutMarkup(text)) : text, plainLines);
    return paired && items[0]?.number !== undefined ? unwrapped(items) : items;
  };
  const actions = listOf(row.action, alone);
  if (actions.length === 0) actions.push({ text: '' });
  const steps = actions.map(({ text }): StepRow => ({
    action: meant(text.replace(/(?<=[\p{L}"']);$/u, '')),
    expected: '',
    data: '',
  }));
  const deal = (items: Item[], field: 'expected' | 'data'): void => {
    for (const { number, text } of items) {
      const step = steps[actions.findIndex((action, at) => (action.number ?? at + 1) === number)];
      if (step) step[field] = joinLines(step[field], meant(text));
    }
  };
  const last = steps.at(-1) as StepRow;
  const results = listOf(row.expected);
  const citing = (result: Item): StepRow | undefined =>
    steps.find(({ action }) => Number(CITED_RESULT.exec(action)?.[1]) === result.number);
  if (results.some(citing)) {
    for (const result of results) {
      const step = citing(result) ?? last;
      step.expected = joinLines(step.expected, result.text);
    }
    for (const step of steps) step.action = step.action.replace(CITED_RESULT, '');
  } else if (followsSteps(results, actions, paired)) deal(results, 'expected');
  else last.expected = joinLines(...results.map(({ text }) => meant(text)));

  const data = listOf(row.data);
  // "1. Email: a  2. PIN: b" beside two steps counts the data, not the steps.
  const countsItself = !paired && data.every(({ number, text }, at) => number === at + 1 && isNamedData(text));
  if (!countsItself && followsSteps(data, actions, paired)) deal(data, 'data');
  else if (steps.length > 1) return { steps, data: row.data };
  else last.data = row.data;
  return { steps, data: '' };
}

/** Parts an action from the results that are written in it, under a label in any language. */
function partsOf(action: string): string[] {
  const plain = action.replace(/(?<=\n)[^\n:：]{1,60}[:：].*/g, (line) => {
    const label = labelIn(withoutMarker(line));
    return label?.role === 'expected' ? `Expected: ${label.value}` : line;
  });
  return plain.split(INLINE_RESULT);
}

/** Moves "Expected: ..." out of an action, and gives a result with no action to the step before it. */
function settle(steps: StepRow[]): StepRow[] {
  const settled: StepRow[] = [];
  for (const step of steps) {
    const [action = '', ...results] =
      ONLY_RESULT.test(step.action) && !INLINE_RESULT.test(step.action) ? ['', step.action] : partsOf(step.action);
    const expected = joinLines(...results.map((result) => result.trim()), step.expected);
    const last = settled.at(-1);
    if (action.trim() === '' && last)
      Object.assign(last, { expected: joinLines(last.expected, expected), data: joinLines(last.data, step.data) });
    else if (action || expected) settled.push({ action: action.trim(), expected, data: step.data });
  }
  return settled;
}

/** A draft's steps one by one, and the test data that is not tied to any. */
export function stepsOf({ rows, paired = false, exact, expected, data }: Draft): { steps: StepRow[]; data: string } {
  const [only] = rows;
  // Given apart from the one list of steps, results and data may still follow its numbers.
  if (!exact && only && rows.length === 1) {
    const whole = {
      action: only.action,
      expected: joinLines(only.expected, ...expected),
      data: joinLines(only.data, ...data),
    };
    const expanded = expand(whole, true, paired);
    return { steps: settle(expanded.steps), data: expanded.data };
  }
  const alone = rows.filter(({ action }) => action).length === 1;
  const expanded = rows.map((row) => (exact ? { steps: [{ ...row }], data: '' } : expand(row, alone, paired)));
  const all = expanded.flatMap(({ steps }) => steps);
  const steps = exact ? all : settle(all);
  const loose = [...expanded.map((each) => each.data), ...data];
  const [first, last] = [steps[0], steps.at(-1)];
  // A case's data is often written on its first row, beside "Open the app".
  if (
    first &&
    !exact &&
    isNamedData(first.data) &&
    !typesSomething(first.action) &&
    steps.slice(1).every((step) => !step.data)
  ) {
    loose.push(first.data);
    first.data = '';
  }
  if (last) last.expected = joinLines(last.expected, ...expected.map(unnumbered));
  return { steps, data: joinLines(...loose) };
}
