import { quote } from '../report.ts';
import { meant } from '../text/cell.ts';
import { isWholeList } from '../text/list.ts';
import { isToolHeader, isVagueResult, looksLikeId, type Role } from '../vocabulary.ts';
import type { Column } from './header.ts';
import { cellOf, type Row } from './sheet.ts';

/** Which column holds what. Where there are several, they stand best first. */
export interface Layout {
  id?: number;
  /** The id only counts rows, and so may count steps too. */
  serial: boolean;
  titles: number[];
  number?: number;
  /** A row's text is in the first of these that is filled: one export can mix templates. */
  steps: number[];
  expected: number[];
  data: number[];
  preconditions: number[];
  tags: number[];
  sections: number[];
  kind?: number;
  paired: boolean;
  /** What had to be guessed. */
  guesses: { name: string; field: 'steps' | 'title' }[];
}

export const STEP_NUMBER = /^(?:step ?)?#?\d{1,4}(?:\.\d+)?[.)]?$/i;
const VERDICT =
  /^(?:pass(?:ed)?|fail(?:ed)?|ok|nok|blocked|skipped|pending|untested|not (?:run|tested|executed)|success(?:ful)?|yes|no|p|f|\W+)\W*$/i;

function nameOf({ header, at }: Column): string {
  return header ? quote(header) : `column ${at + 1}`;
}

/** Settles each column's role by its header and its cells: "Test Step" is a number in one file and text in the next. */
export function layoutOf(columns: Column[], body: Row[], mayGuessTitle: boolean): Layout {
  const values = ({ at }: Column, rows = body): string[] => rows.map((row) => meant(cellOf(row, at))).filter(Boolean);
  const mostly = (column: Column, test: (value: string) => boolean): boolean => {
    const sample = values(column).slice(0, 200);
    return !column.mapped && sample.filter(test).length * 2 > sample.length;
  };
  const filled = columns.filter((column) => column.mapped || values(column).length > 0);
  const all = (...roles: Role[]): Column[] =>
    filled.filter(({ role }) => role && roles.includes(role)).sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0));
  const places = (found: Column[]): number[] => found.map(({ at }) => at);
  const guesses: Layout['guesses'] = [];

  for (const column of all('steps')) if (mostly(column, (value) => STEP_NUMBER.test(value))) column.role = 'number';
  for (const column of all('expected'))
    if (
      isVagueResult(column.header) &&
      !column.mapped &&
      (all('expected').length > 1 || mostly(column, (value) => VERDICT.test(value)))
    )
      column.role = 'other';
  for (const column of all('title'))
    if (
      mostly(column, (value) => looksLikeId(value) || /^\d+$/.test(value)) &&
      !/title|name|summary/i.test(column.header)
    )
      Object.assign(column, { role: 'id', rank: 2.5 });

  if (all('steps', 'script').length === 0) {
    const numberAt = all('number')[0]?.at;
    const beside = filled.find(
      ({ at, role, header }) => at - 1 === numberAt && (role === 'description' || header === ''),
    );
    const named = all('id', 'title').length > 0;
    const guess =
      beside ??
      filled.find((column) => (!column.role || column.role === 'description') && mostly(column, isWholeList)) ??
      (columns.some(({ role }) => role === 'steps') && !named ? all('data')[0] : undefined) ??
      all('description')[0];
    if (guess && (beside || !columns.some(({ role }) => role === 'steps') || !named)) {
      guess.role = 'steps';
      if (!beside) guesses.push({ name: nameOf(guess), field: 'steps' });
    }
  }

  const [leftmost] = filled;
  if (leftmost?.header === '' && !leftmost.role && all('id').length === 0 && mostly(leftmost, looksLikeId))
    leftmost.role = 'id';

  const steps = all('steps', 'script');
  const [firstStep] = steps;
  const listed = firstStep && values(firstStep).filter(isWholeList).length > 1;
  if (firstStep && all('title', 'description').length === 0 && (listed || all('id', 'serial').length > 0)) {
    const wordy = (value: string): boolean => /^\S+ \S/.test(value);
    const guess = filled.find(
      (column) => !column.role && column.at < firstStep.at && mostly(column, wordy) && mayGuessTitle,
    );
    if (guess) {
      guess.role = 'description';
      guesses.push({ name: nameOf(guess), field: 'title' });
    }
  }
  const titles = all('title', 'description');
  const [serial] = all('serial');
  const countsSteps = serial && (titles.length === 0 || titles.some(({ at }) => at < serial.at));
  const lines = body.filter((row) => steps.some(({ at }) => cellOf(row, at)));
  // Xray's "Issue Id" is on every row, and a new case in Azure DevOps has no id at all.
  const id = all('id')[0] ?? (countsSteps ? undefined : serial);
  const starts = id
    ? lines.filter(
        (row, at) =>
          cellOf(row, id.at) && cellOf(row, id.at) !== cellOf(lines[at - 1] ?? { number: 0, cells: [] }, id.at),
      )
    : lines.filter((row) => steps.some(({ at }) => isWholeList(cellOf(row, at))));
  // A "Scenario" that many cases share is their group, and the column that tells them apart is the title.
  const variety = (column: Column): number => new Set(values(column, starts)).size;
  const most = Math.max(0, ...titles.map(variety));
  const title = titles.find((column) => column.mapped || variety(column) >= most * 0.6);

  return {
    id: id?.at,
    serial: id !== undefined && id === serial,
    titles: places(title ? [title, ...titles.filter((column) => column !== title)] : []),
    number: (all('number')[0] ?? (countsSteps ? serial : undefined))?.at,
    steps: places(steps),
    expected: places(all('expected')),
    data: places(all('data')),
    preconditions: places(all('preconditions')),
    tags: places(all('tags')),
    sections: places([
      ...all('section').filter(({ rank }, _, [best]) => rank === best?.rank),
      ...all('priority').slice(0, 1),
    ]),
    kind: all('kind')[0]?.at,
    paired: filled.some(({ header }) => isToolHeader(header)),
    guesses,
  };
}
