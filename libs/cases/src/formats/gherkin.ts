import { AstBuilder, compile, GherkinClassicTokenMatcher, Parser } from '@cucumber/gherkin';
import { type Draft, newDraft } from '../draft.ts';
import { MAX_CASES, MAX_CELL_CHARS } from '../limits.ts';
import { quote, refuse, Report } from '../report.ts';
import { joinLines } from '../text/cell.ts';
import { splitList } from '../text/list.ts';

type Document = Parameters<typeof compile>[0];
type Pickle = ReturnType<typeof compile>[number];
type Described = { keyword: string; description: string; location: { line: number } };

const ID_TAG =
  /^(?:(?:id|tc|testcase|tms|tmslink|qaseid)[:=](.+)|((?:TC|C|TEST_[A-Z]+|[A-Z]+-T)[-_]?(?:[A-Z]+[-_])?\d+))$/i;
/** A doc string, which stays as it is, or a keyword. */
const KEYWORD =
  /^[ \t]*"""[^]*?"""|^[ \t]*((?:given|when|then|and|but) |(?:feature|background|scenario(?: outline)?|examples):)/gim;
const SCENARIO = /^[ \t]*(?:Scenario(?: Outline| Template)?|Example|Background):/m;
const FEATURE = /^[ \t]*(?:Feature:|# ?language ?:)/m;

export function isGherkin(text: string): boolean {
  return (FEATURE.test(text) || SCENARIO.test(text)) && /^[ \t]*(?:(?:Given|When|Then) |# ?language ?:)/m.test(text);
}

/** A table of two columns, or a header and one row, names values. */
function argumentOf({ argument }: Pickle['steps'][number]): string {
  const rows = argument?.dataTable?.rows.map(({ cells }) => cells.map(({ value }) => value)) ?? [];
  const [head = [], second = []] = rows;
  const captioned = /^(?:field|key|name|label)\|value$/i.test(head.join('|'));
  const across =
    rows.length === 2 && head.length > 1 && !captioned && head.every((cell) => /^\p{L}[\p{L} _-]*$/u.test(cell));
  if (across) return joinLines(...head.map((name, at) => `${name}: ${second[at] ?? ''}`));
  const lines = rows.slice(captioned ? 1 : 0).map((row) => row.join(row.length === 2 ? ': ' : ', '));
  return joinLines(argument?.docString?.content ?? '', ...lines);
}

function draftOf(pickle: Pickle, place: string): Draft {
  const draft = newDraft(place, { title: pickle.name, exact: true });
  const onlyGiven = pickle.steps.every(({ type }) => type === 'Context');
  for (const step of pickle.steps) {
    const argument = argumentOf(step);
    const last = draft.rows.at(-1);
    if (step.type === 'Outcome') {
      if (last) last.expected = joinLines(last.expected, step.text, argument);
      else draft.rows.push({ action: '', expected: joinLines(step.text, argument), data: '' });
    } else if (step.type === 'Context' && !last && !onlyGiven) {
      draft.preconditions.push(step.text);
      draft.data.push(argument);
    } else draft.rows.push({ action: step.text, expected: '', data: argument });
  }
  for (const tag of pickle.tags.map(({ name }) => name.slice(1))) {
    const [, named, bare] = ID_TAG.exec(tag) ?? [];
    if (!draft.id && (named ?? bare)) draft.id = named ?? bare ?? '';
    else draft.tags.push(tag);
  }
  return draft;
}

/** The parser takes "GIVEN" and "scenario:" for free text, and would drop them with no word. */
function withPlainKeywords(text: string): string {
  return text.replace(KEYWORD, (found, keyword?: string) =>
    keyword ? found.toLowerCase().replace(/\b\w/g, (first) => first.toUpperCase()) : found,
  );
}

function parse(text: string, report: Report, offset: number): Document {
  let ids = 0;
  try {
    return new Parser(new AstBuilder(() => String(ids++)), new GherkinClassicTokenMatcher()).parse(text);
  } catch (error) {
    const [, line, problem = ''] = /\((\d+):\d+\): (.*)/.exec((error as Error).message) ?? [];
    const cause = problem.startsWith('expected:')
      ? 'a step must open with Given, When, Then, And or But, under a "Scenario:" line'
      : problem;
    return refuse(
      `${report.at(line ? `line ${Number(line) + offset}` : '')} is not valid Gherkin: ${cause}. Fix that line.`,
    );
  }
}

/** Free text under a heading, where a step with a misspelt keyword ends up, is all that the compiler leaves out. */
function enterDescription(node: Described | undefined, report: Report, offset: number): void {
  if (!node?.description) return;
  const at = `line ${node.location.line + offset + 1}`;
  report.ledger.enter({ at, texts: [node.description.trim()], captions: [node.keyword] });
}

/** One draft for each scenario, and for each row of its examples. `firstLine` is where the text starts in its file. */
export function readGherkin(written: string, report: Report, firstLine = 1): Draft[] {
  const text = withPlainKeywords(written.replace(/\r\n?/g, '\n'));
  const opening = FEATURE.test(text) ? '' : SCENARIO.test(text) ? 'Feature:\n' : 'Feature:\nScenario:\n';
  const offset = firstLine - opening.split('\n').length;
  const document = parse(opening + text, report, offset);
  const children = document.feature?.children.flatMap((child) => child.rule?.children ?? child) ?? [];
  const nodes = new Map<string, { line: number; values?: string; row?: number }>();
  const lengthOf = (steps: readonly { text: string }[] = []): number =>
    steps.reduce((sum, step) => sum + step.text.length + 200, 0);
  let [background, size] = [0, 0];
  enterDescription(document.feature, report, offset);
  for (const { rule } of document.feature?.children ?? []) enterDescription(rule, report, offset);
  for (const child of children) {
    for (const node of [child.background, child.scenario, ...(child.scenario?.examples ?? [])])
      enterDescription(node, report, offset);
    background += lengthOf(child.background?.steps);
    if (!child.scenario) continue;
    const { id, location, examples, name, steps } = child.scenario;
    nodes.set(id, { line: location.line });
    const rows = examples.flatMap(({ tableBody }) => tableBody);
    size += (rows.length || 1) * (background + lengthOf(steps));
    for (const { tableHeader, tableBody } of examples)
      for (const {
        location: { line },
        cells,
      } of tableBody)
        report.ledger.enter({
          at: `line ${line + offset}`,
          texts: cells.map(({ value }) => value),
          captions: tableHeader?.cells.map(({ value }) => value),
        });
    rows.forEach((row, at) => {
      const values = /<.+>/.test(name) ? undefined : row.cells.map(({ value }) => value).join(', ');
      nodes.set(row.id, { line: row.location.line, values, row: at + 1 });
    });
    if (examples.length > 0 && rows.length === 0)
      report.warn(`line ${location.line + offset}`, `${quote(name)} has no row of examples, so it is skipped.`);
  }
  if (nodes.size > MAX_CASES || size > MAX_CELL_CHARS)
    refuse(`${report.source} has too many scenarios and examples. Split it into several files.`, 'PAYLOAD_TOO_LARGE');
  return compile(document, '', () => '').map((pickle) => {
    const { line = 1, values, row } = nodes.get(pickle.astNodeIds.at(-1) ?? '') ?? {};
    const draft = draftOf(pickle, `line ${line + offset}`);
    if (values) draft.title = `${draft.title} (${values})`.trim();
    if (row && draft.id) draft.id += `-${row}`;
    draft.tags.push(document.feature?.name ?? '');
    return draft;
  });
}

/** The scenarios of a case whose steps are written in Gherkin, as in a cell of Zephyr, Xray or Qase. */
export function scenariosIn(draft: Draft, report: Report): Draft[] | undefined {
  if (draft.exact || draft.rows.slice(0, -1).some(({ expected, data }) => expected || data)) return undefined;
  const written = draft.rows.flatMap(({ action }) => action || []).join('\n');
  if (!/\b(?:given|when)\b/i.test(written)) return undefined;
  const lines = joinLines(...splitList(written, false).map(({ text }) => text.replace(/^"(.*)"$/, '$1'))).split('\n');
  const bare =
    lines.length > 1 && /^(?:given|when) /i.test(lines[0] ?? '') && lines.some((line) => /^(?:when|then) /i.test(line));
  if (!bare && !isGherkin(written)) return undefined;
  let scenarios: Draft[];
  try {
    scenarios = readGherkin(lines.join('\n'), new Report(''));
  } catch {
    // Prose that only opens like Gherkin is still a list of steps.
    return undefined;
  }
  if (scenarios.length === 0) return undefined;
  // Keywords, placeholders and the headers of examples are the language's own.
  const syntax = lines.flatMap((line) => line.match(/^\s*(?:[\w ]+:|@.*|\|.*)|<[^<>]+>/g) ?? []);
  report.ledger.account(draft.place, [...syntax, ...scenarios.map(({ title }) => title)]);
  const last = draft.rows.at(-1);
  const several = scenarios.length > 1;
  return scenarios.map((scenario, at) => ({
    ...scenario,
    place: draft.place,
    id: draft.id && several ? `${draft.id}-${at + 1}` : draft.id || scenario.id,
    title: several ? `${draft.title} ${scenario.title}`.trim() : draft.title || scenario.title,
    preconditions: [...draft.preconditions, ...scenario.preconditions],
    data: [...draft.data, ...scenario.data, last?.data ?? ''],
    expected: [...draft.expected, last?.expected ?? ''],
    tags: [...draft.tags, ...scenario.tags],
  }));
}
