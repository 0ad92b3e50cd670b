import { type Draft, hasSteps } from '../draft.ts';
import type { ReadOptions } from '../options.ts';
import { quote, type Report } from '../report.ts';
import { isVagueResult, meaningOf } from '../vocabulary.ts';
import { endsSteps, opensForm, readForms } from './form.ts';
import { groupRows } from './group.ts';
import {
  type Column,
  findColumn,
  headerScore,
  hintedColumns,
  isFurtherHeader,
  isHeader,
  type Mapping,
} from './header.ts';
import { type Layout, layoutOf, STEP_NUMBER } from './layout.ts';
import { passageOf, placeOf, type Row, ROWS_SEARCHED, type Sheet } from './sheet.ts';
import { unpivot } from './wide.ts';

const USUAL_STEPS = 20;
const mapIt = ({ advice }: Report): string =>
  `To say which it is, ${advice.column('steps')}, and likewise for title and expected.`;

function listHeaders({ cells }: Row): string {
  return cells.filter(Boolean).slice(0, 12).map(quote).join(', ');
}

/** The row that is most like a header: the one that names most fields, else the first of the widest. */
function likeliestHeader({ rows }: Sheet, mapping: Mapping): Row | undefined {
  const weight = ({ cells }: Row): number =>
    headerScore(cells, mapping) * 2 + Math.min(cells.filter(Boolean).length, 3);
  return rows
    .slice(0, ROWS_SEARCHED)
    .reduce<Row | undefined>((best, row) => (best && weight(best) >= weight(row) ? best : row), undefined);
}

function headerRows(sheet: Sheet, mapping: Mapping): number[] {
  const top = sheet.rows.findIndex((row) => isHeader(row, mapping));
  const first = sheet.rows[top];
  const found = sheet.rows.flatMap((row, at) =>
    first && (at === top || (at > top && isFurtherHeader(row, first, mapping))) ? [at] : [],
  );
  const likeliest = found.length === 0 && mapping.steps ? likeliestHeader(sheet, mapping) : undefined;
  return likeliest && findColumn(likeliest.cells, mapping.steps ?? '') >= 0 ? [sheet.rows.indexOf(likeliest)] : found;
}

/** A header of two rows leaves gaps in its second. */
function headerCells(header: Row, above: Row | undefined, body: Row[]): string[] {
  const width = body.reduce((most, { cells }) => Math.max(most, cells.length), header.cells.length);
  const upper = above?.number === header.number - 1 && above.cells.filter(meaningOf).length > 1 ? above.cells : [];
  return Array.from(
    { length: width },
    (_, at) => header.cells[at] || header.merged?.get(at) || (meaningOf(upper[at] ?? '') && upper[at]) || '',
  );
}

/** Bug reports have steps too. A sheet of cases may name a bug, but after its own columns. */
function holdsBugs({ name = '' }: Sheet, columns: Column[]): boolean {
  const first = columns.find(({ role }) => role === 'bug' || role === 'id' || role === 'title' || role === 'steps');
  return first?.role === 'bug' || (/\b(?:bug|defect)/i.test(name) && !/case|test/i.test(name));
}

function withForm(draft: Draft, form: Draft | undefined, named: boolean): Draft {
  if (!form) return draft;
  return {
    ...draft,
    ...(named && {
      place: form.place,
      id: form.id,
      title: form.title,
      expected: [...form.expected, ...draft.expected],
    }),
    preconditions: [...form.preconditions, ...draft.preconditions],
    data: [...form.data, ...draft.data],
    tags: [...form.tags, ...draft.tags],
  };
}

/** Whether the table holds only the steps of one case, which the labels above it name. */
function isOfOneCase(columns: Column[], form: Draft | undefined): boolean {
  const has = (role: string): boolean => columns.some((column) => column.role === role);
  if (has('id') || has('title')) return false;
  return Boolean(form?.id) || !has('description') || (has('number') && Boolean(form?.title));
}

function doubtsAbout(
  columns: Column[],
  layout: Layout,
  cells: string[],
  mapping: Mapping,
  { advice }: Report,
): string[] {
  const missing = Object.entries(mapping).filter(([, wanted]) => wanted && findColumn(cells, wanted) < 0);
  const unknown = columns.filter(({ role, header }) => !role && header).map(({ header }) => quote(header));
  const hasResults = mapping.expected === '' || columns.some(({ role }) => role === 'expected' || role === 'script');
  return [
    ...layout.guesses.map(
      ({ name, field }) => `${name} is read as the ${field}. If that is wrong, ${advice.column(field)}.`,
    ),
    ...missing.map(([field, wanted]) => `there is no column ${quote(wanted)} for ${field}.`),
    ...(hasResults || unknown.length === 0
      ? []
      : [
          `no column of expected results is known. If it is one of ${unknown.slice(0, 8).join(', ')}, ${advice.column('expected')}.`,
        ]),
  ];
}

interface Table {
  header: Row;
  cells: string[];
  columns: Column[];
  body: Row[];
  /** The labels and values above it. */
  form?: Draft;
}

/** Enters rows that are in no table. A cell stands under the label to its left. */
export function enterLoose(sheet: Sheet, rows: Row[], report: Report): void {
  for (const row of rows) {
    let left = '';
    const captions = row.cells.map((cell) => {
      const caption = meaningOf(left) ? left : '';
      left = cell || left;
      return isVagueResult(caption) ? 'Status' : caption;
    });
    report.ledger.enter({ ...passageOf(sheet, row), captions, leads: true });
  }
}

function enterBody(sheet: Sheet, { columns, cells, body }: Table, report: Report): void {
  // Numbers of rows and steps, and a "Result" that holds verdicts, are no part of a case.
  const counts = columns.filter(({ role }) => role === 'number' || role === 'serial');
  const verdicts = columns.filter(({ role, header }) => role === 'other' && isVagueResult(header));
  for (const row of body) {
    const texts = [...row.cells];
    for (const { at } of counts) if (STEP_NUMBER.test(texts[at] ?? '')) texts[at] = '';
    for (const { at } of verdicts) if (texts[at]) texts[at] = '';
    const leads = row.cells.filter(Boolean).length === 1;
    report.ledger.enter({ ...passageOf(sheet, row), texts, captions: cells, fields: true, leads });
  }
}

function readTable(sheet: Sheet, table: Table, options: ReadOptions, report: Report): Draft[] {
  const { header, cells, columns, body, form } = table;
  const mapping = options.columns ?? {};
  const place = placeOf(sheet, header);
  if (options.sheet === undefined && !mapping.steps && holdsBugs(sheet, columns)) {
    const option = sheet.name ? report.advice.sheet : report.advice.column('steps');
    report.warn(place, `this looks like a list of bugs, so it is skipped. To read it, ${option}.`);
    return [];
  }
  const ofOneCase = isOfOneCase(columns, form);
  const named = ofOneCase && Boolean(form?.id || form?.title);
  const layout = layoutOf(columns, body, !named && mapping.title !== '');
  if (layout.steps.length === 0) {
    const cause = columns.some(({ role }) => role === 'steps')
      ? 'The column of steps is empty'
      : `No column of steps is among ${listHeaders(header)}`;
    report.warn(place, `the ${body.length} rows below are skipped. ${cause}. ${mapIt(report)}`);
    return [];
  }
  for (const doubt of doubtsAbout(columns, layout, cells, mapping, report)) report.warn(place, doubt);
  enterBody(sheet, table, report);
  const found = groupRows(sheet, body, named ? { ...layout, id: undefined, titles: [] } : layout, report);
  const [only, second] = found;
  if (!named && only && !second && !only.id && !only.title && only.rows.length > USUAL_STEPS)
    report.warn(
      place,
      `the ${only.rows.length} rows below are read as one case. If they are several, ${report.advice.column('id')}, or likewise for title.`,
    );
  return found.map((draft) => withForm(draft, form, named || (found.length === 1 && !draft.id && !draft.title)));
}

/** Reads every table and form on a sheet. Where there is none, a warning says why. */
export function readSheet(given: Sheet, options: ReadOptions, report: Report): Draft[] {
  const mapping = options.columns ?? {};
  const sheet = mapping.steps ? given : unpivot(given);
  const { rows } = sheet;
  const headers = headerRows(sheet, mapping);
  const drafts: Draft[][] = [];
  const warned = report.warnings.length;
  let unread = 0;
  headers.forEach((at, position) => {
    const header = rows[at] as Row;
    const forms = readForms(sheet, rows.slice(unread, at));
    const form = forms.length > 0 && !hasSteps(forms.at(-1) as Draft) ? forms.pop() : undefined;
    const below = rows.slice(at + 1, headers[position + 1]);
    const cells = headerCells(header, rows[at - 1], below);
    const columns = hintedColumns(cells, mapping);
    const end = below.findIndex(isOfOneCase(columns, form) ? endsSteps : opensForm);
    const body = end < 0 ? below : below.slice(0, end);
    // One cell above everything else is the sheet's title.
    const titled = unread === 0 && at > 0 && rows[0]?.cells.filter(Boolean).length === 1 && !form && forms.length === 0;
    enterLoose(sheet, rows.slice(titled ? 1 : unread, at), report);
    unread = at + 1 + body.length;
    drafts.push(
      forms,
      body.length > 0 ? readTable(sheet, { header, cells, columns, body, form }, options, report) : [],
    );
  });
  const rest = readForms(sheet, rows.slice(unread));
  const last = drafts.at(-1)?.at(-1);
  // What follows a case's steps, such as its expected result, is still that case's.
  if (last && rest[0] && !rest[0].id && !rest[0].title) last.expected.push(...rest[0].expected);
  const all = [
    ...drafts.flat(),
    ...(headers.length > 0 || rest.some(hasSteps) ? rest.filter((draft) => draft.id || hasSteps(draft)) : []),
  ];
  if (all.length === 0 && report.warnings.length === warned && rows.length > 0)
    explain(sheet, mapping, headers.length > 0, report);
  if (headers.length === 0 && options.sheet === undefined && all.length > 0 && holdsBugs(sheet, [])) {
    report.warn(
      placeOf(sheet),
      `this looks like a list of bugs, so it is skipped. To read it, ${report.advice.sheet}.`,
    );
    return [];
  }
  if (all.length > 0) enterLoose(sheet, rows.slice(unread), report);
  return all;
}

function explain(sheet: Sheet, mapping: Mapping, hasHeader: boolean, report: Report): void {
  const header = likeliestHeader(sheet, mapping) ?? { number: 1, cells: [] };
  const wanted = mapping.steps ? `column ${quote(mapping.steps)}` : 'column of steps';
  const cause = hasHeader
    ? 'there is no case under this header.'
    : `no cases are read, as there is no ${wanted} among ${listHeaders(header)}. ${mapIt(report)}`;
  report.warn(placeOf(sheet, header), cause);
}
