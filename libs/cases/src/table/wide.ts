import { meaningOf, type Role } from '../vocabulary.ts';
import { cellOf, type Row, ROWS_SEARCHED, type Sheet } from './sheet.ts';

const HEADER_OF: Partial<Record<Role, string>> = { steps: 'Steps', expected: 'Expected', data: 'Test data' };
const FIELDS = Object.keys(HEADER_OF) as Role[];
const NO_STEP = ['', '', ''];

interface StepColumn {
  at: number;
  step: number;
  role: Role;
}

/** Columns such as "Step 2" and "step_2_expected". */
function stepColumns({ cells }: Row): StepColumn[] {
  return cells.flatMap((header, at) => {
    const [, before, step, after] = /^(\D{1,30})(\d{1,3})(\D{0,30})$/.exec(header) ?? [];
    const role = step && (meaningOf(`${before}${after}`.replace('#', '')) ?? meaningOf(after ?? ''))?.role;
    return role && FIELDS.includes(role) ? [{ at, step: Number(step), role }] : [];
  });
}

/** Rewrites a table with a column for each step as one with a row for each. Any other sheet stays as it is. */
export function unpivot(sheet: Sheet): Sheet {
  const top = sheet.rows
    .slice(0, ROWS_SEARCHED)
    .findIndex((row) => stepColumns(row).filter(({ role }) => role === 'steps').length > 1);
  const header = sheet.rows[top];
  if (!header?.cells.some(meaningOf)) return sheet;
  const columns = stepColumns(header).sort((a, b) => a.step - b.step);
  const kept = header.cells.flatMap((_, at) => (columns.some((column) => column.at === at) ? [] : [at]));
  // A result that the case has as a whole goes on a row of its own, after the steps.
  const result = kept.find(
    (at) => meaningOf(cellOf(header, at))?.role === 'expected' && /exp/i.test(cellOf(header, at)),
  );
  const own = (row: Row): string[] => kept.map((at) => (at === result ? '' : cellOf(row, at)));
  const body = sheet.rows.slice(top + 1).flatMap((row): Row[] => {
    const lines = new Map<number, string[]>();
    for (const { at, step, role } of columns) {
      const text = cellOf(row, at);
      if (text) lines.set(step, (lines.get(step) ?? NO_STEP).with(FIELDS.indexOf(role), text));
    }
    return [...lines.values(), ['', cellOf(row, result), '']].map((line, at) => ({
      number: row.number,
      cells: [String(at + 1), ...line, ...(at === 0 ? own(row) : [])],
    }));
  });
  const cells = ['Step #', ...Object.values(HEADER_OF), ...own(header)];
  return { ...sheet, rows: [...sheet.rows.slice(0, top), { number: header.number, cells }, ...body] };
}
