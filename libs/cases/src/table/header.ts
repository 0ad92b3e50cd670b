import { type Field, FIELDS, type ReadOptions } from '../options.ts';
import { hintOf, isVagueResult, type Meaning, meaningOf, type Role, squash } from '../vocabulary.ts';
import { columnIndex, type Row } from './sheet.ts';

export type Mapping = NonNullable<ReadOptions['columns']>;

export interface Column extends Partial<Meaning> {
  at: number;
  header: string;
  /** The user named it, so its cells are not second-guessed. */
  mapped?: boolean;
}

/** A header's text wins over a column's letter: "ID" is both. */
export function findColumn(cells: string[], wanted: string): number {
  const key = squash(wanted) || wanted;
  const at = cells.findIndex((cell) => cell && cell.length < 300 && (squash(cell) || cell) === key);
  return at < 0 && /^[A-Z]$|^A[A-Z]$/.test(wanted) ? columnIndex(wanted) : at;
}

export function columnsOf(cells: string[], mapping: Mapping): Column[] {
  const named = FIELDS.flatMap((role): (Column & { role: Field })[] => {
    const at = mapping[role] ? findColumn(cells, mapping[role]) : -1;
    return at < 0 ? [] : [{ at, header: cells[at] ?? '', role, rank: -1, mapped: true }];
  });
  const others = Array.from(cells, (header = '', at): Column => {
    const { role, rank } = meaningOf(header) ?? {};
    const overruled = named.some((column) => column.role === role) || mapping[role as Field] === '';
    return { at, header, role: overruled ? 'other' : role, rank };
  });
  return [...named, ...others.filter(({ at }) => !named.some((column) => column.at === at))];
}

/** The columns of a row that is taken for a header. A field that no header names may go by a hint. */
export function hintedColumns(cells: string[], mapping: Mapping): Column[] {
  const columns = columnsOf(cells, mapping);
  const named = (role: Role): boolean =>
    role in mapping || columns.some((column) => column.role === role && !isVagueResult(column.header));
  return columns.map((column) => {
    const hint = column.role ? undefined : hintOf(column.header);
    return hint && !named(hint.role) ? { ...column, ...hint } : column;
  });
}

function scoreOf(columns: Column[], mapping: Mapping): number {
  const known = columns.filter(
    ({ role, at, header }) => role && role !== 'other' && mapping[role as Field] !== letterOf(at, header),
  );
  return new Set(known.map(({ role }) => role)).size;
}

/** How many of a case's fields the row names. */
export function headerScore(cells: string[], mapping: Mapping): number {
  return scoreOf(columnsOf(cells, mapping), mapping);
}

function letterOf(at: number, header: string): string {
  const letter = (at >= 26 ? 'A' : '') + String.fromCharCode(65 + (at % 26));
  return header === letter ? `=${letter}` : letter;
}

/** Whether the row is the header of a table of cases or steps, and not a row of labels and values. */
export function isHeader({ cells }: Row, mapping: Mapping): boolean {
  if (!mapping.steps && !cells.some(meaningOf)) return false;
  const columns = hintedColumns(cells, mapping).filter(({ header }) => header);
  const has = (...roles: string[]): boolean => columns.some(({ role = '' }) => roles.includes(role));
  const known = columns.filter(({ role }) => role);
  if (known.length < 2 || (known.length < 4 && known.length * 3 < columns.length)) return false;
  // "Steps | 1. Open the app | Expected | It opens" is a form.
  if (columns.some(({ header, role }) => !role && /^1[.)] ?\p{L}/u.test(header))) return false;
  const score = scoreOf(columns, mapping);
  const steps = columns.filter(({ role }) => role === 'steps').length;
  if (has('steps', 'script')) return score >= 2 || (steps === 2 && columns[0]?.rank !== columns[1]?.rank);
  return (
    score >= 2 &&
    has('expected') &&
    has('id', 'title', 'description', 'number', 'serial') &&
    (score >= 3 || columns.length <= 4)
  );
}

/** Under a header, a case can have a "Precondition" and a "Test" among its cells. A further header must be a plain one. */
export function isFurtherHeader(row: Row, first: Row, mapping: Mapping): boolean {
  const filled = row.cells.filter(Boolean);
  let spare = filled.length / 3;
  return (
    filled.every((cell) => first.cells.includes(cell) || meaningOf(cell) || --spare >= 0) && isHeader(row, mapping)
  );
}
