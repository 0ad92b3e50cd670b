import { type Draft, hasSteps, newDraft, type StepRow } from '../draft.ts';
import { fill } from '../labels.ts';
import { columnsOf, type Mapping } from '../table/header.ts';
import { cleanText, joinLines, meant } from '../text/cell.ts';
import { isVagueResult, type Role } from '../vocabulary.ts';
import { placeInJson } from './json-passages.ts';

type Fields = Record<string, unknown>;
type Entry = { key: string; role?: Role; value: unknown };

const OWN_KEYS = new Set(['id', 'title', 'preconditions', 'steps', 'order', 'action', 'expected', 'expectedResult']);
const LIST_KEY =
  /^(?:(?:test_?)?(?:cases|suites)|tests|sections|values|data|results?|entities|items|issues|scenarios)$/i;
/** Objects whose fields belong to the object around them, as in Xray and Zephyr. */
const WRAPPER_KEY = /^(?:fields|testScript|inline)$/;
const DEEPEST = 30;

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function textOf(value: unknown): string {
  const single = (each: unknown): string => {
    const inner = isFields(each) ? (each.name ?? each.title ?? each.raw) : each;
    return typeof inner === 'string' || typeof inner === 'number' ? String(inner) : '';
  };
  const pairs = isFields(value) && Object.keys(value).length > 0 && !single(value);
  const lines = pairs
    ? Object.entries(value).map(([name, each]) => `${name}: ${single(each)}`)
    : [value].flat().map(single);
  return meant(cleanText(lines.join('\n')));
}

/** The filled fields, the surest of each role first. */
function entriesOf(fields: Fields, mapping: Mapping): Entry[] {
  const flat = Object.entries(fields)
    .flatMap(([key, value]): [string, unknown][] =>
      WRAPPER_KEY.test(key) && isFields(value)
        ? Object.entries(value).map(([name, each]) => [name === 'text' ? 'steps' : name, each])
        : [[key, value]],
    )
    .filter(([, value]) => value !== null && value !== '');
  return columnsOf(
    flat.map(([key]) => key),
    mapping,
  )
    .sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0) || Number(b.header === 'key') - Number(a.header === 'key'))
    .map(({ at, header, role }) => ({
      key: header,
      role: header === 'content' ? 'steps' : role,
      value: flat[at]?.[1],
    }));
}

function rowOf(step: unknown): StepRow {
  if (!isFields(step)) return { action: textOf(step), expected: '', data: '' };
  const entries = entriesOf(step, {}).filter(({ value }) => typeof value !== 'number');
  const text = (role: Role): string => textOf(entries.find((entry) => entry.role === role)?.value);
  return { action: text('steps') || text('description'), expected: text('expected'), data: text('data') };
}

function draftOf(entries: Entry[], place: string, sections: string[]): Draft {
  const draft = newDraft(place, { tags: [...sections] });
  for (const { key, role = 'other', value } of entries) {
    if ((role === 'steps' || role === 'script') && hasSteps(draft)) continue;
    if (role === 'steps' && Array.isArray(value)) draft.rows = value.map(rowOf);
    else if (role === 'expected') draft.expected.push(isVagueResult(key) ? '' : textOf(value));
    else if (role !== 'priority' || typeof value !== 'number') fill(draft, role, textOf(value));
  }
  draft.expected = [joinLines(...draft.expected)];
  return draft;
}

/** Whether reading it as our own format would refuse or lose something. */
function isForeign(entries: Entry[]): boolean {
  const has = (key: string): boolean => entries.some((entry) => entry.key === key);
  return entries.some(({ key, role = '', value }) => {
    if (key === 'steps')
      return !Array.isArray(value) || value.some((step) => isFields(step) && isForeign(entriesOf(step, {})));
    if (OWN_KEYS.has(key)) return false;
    if (role === 'title' || role === 'description') return !has('title') && !has('action');
    return (
      ['steps', 'script', 'expected', 'data', 'preconditions'].includes(role) &&
      !(isVagueResult(key) && has('expected'))
    );
  });
}

/** Reads the JSON of a test manager, or of a sheet's rows. Gives nothing for a file in our own format. */
export function readExportedJson(json: unknown, mapping: Mapping): Draft[] | undefined {
  const drafts: Draft[] = [];
  let foreign = Object.keys(mapping).length > 0;
  const visit = (node: unknown, path: string[], sections: string[]): void => {
    if (path.length > DEEPEST) return;
    if (Array.isArray(node)) return node.forEach((each, at) => visit(each, [...path, String(at)], sections));
    if (!isFields(node)) return;
    const entries = entriesOf(node, mapping);
    const isCase = entries.some(({ role }) => role === 'steps' || role === 'script');
    const lists = isCase ? [] : Object.keys(node).filter((key) => LIST_KEY.test(key) && typeof node[key] === 'object');
    for (const key of lists) {
      foreign ||= key !== 'cases' || path.length > 0;
      visit(node[key], [...path, key], path.length > 0 ? [...sections, textOf(node.title ?? node.name)] : sections);
    }
    if (lists.length > 0) return;
    foreign ||= isForeign(entries);
    drafts.push(draftOf(entries, placeInJson(path), sections));
  };
  visit(json, [], []);
  return foreign && drafts.some(hasSteps) ? drafts : undefined;
}
