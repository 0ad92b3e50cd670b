import type { ReactElement, ReactNode } from 'react';
import { useFilter } from '../shell/project.tsx';
import { Button } from './form.tsx';
import { formatNumber } from './format.ts';
import { Icon } from './icon.tsx';

const PAGE_SIZE = 50;

export interface Column<Row> {
  head: ReactNode;
  /** `main` takes the spare room, `fit` and `number` take none, and `minor` goes where the page is narrow. */
  look?: string;
  cell(row: Row): ReactNode;
}

interface TableProps<Row> {
  label: string;
  rows: Row[];
  columns: (Column<Row> | false)[];
  keyOf?(row: Row): string | number;
}

export function Table<Row>({ label, rows, columns, keyOf }: TableProps<Row>): ReactElement {
  const shown = columns.filter((column) => column !== false);
  return (
    <div className="table" role="group" aria-label={label} tabIndex={0}>
      <table aria-label={label}>
        <thead>
          <tr>
            {shown.map(({ head, look }, at) => (
              <th key={at} scope="col" className={look}>
                {head}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, number) => (
            <tr key={keyOf?.(row) ?? number}>
              {shown.map(({ cell, look }, at) => (
                <td key={at} className={look}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Detail({ children }: { children: ReactNode }): ReactNode {
  return children ? <span className="detail">{children}</span> : null;
}

/** The page that the address names. */
export function usePaging(limit = PAGE_SIZE): { limit: number; offset: number } {
  const [page] = useFilter('page', '1');
  return { limit, offset: (/^[1-9]\d{0,5}$/.test(page) ? Number(page) - 1 : 0) * limit };
}

export function Pager({ total, size }: { total: number; size?: number }): ReactNode {
  const { limit, offset } = usePaging(size);
  const [, setPage] = useFilter('page', '1');
  const [page, last] = [offset / limit + 1, Math.max(1, Math.ceil(total / limit))];
  if (last === 1 && page === 1) return null;
  const range = `${formatNumber(offset + 1)}–${formatNumber(Math.min(total, offset + limit))}`;
  return (
    <div className="row pager">
      <span role="status">{`${page > last ? 'Past the end' : range} of ${formatNumber(total)}`}</span>
      <Button disabled={page === 1} onClick={() => setPage(String(Math.min(page - 1, last)))}>
        Previous
      </Button>
      <Button disabled={page >= last} onClick={() => setPage(String(page + 1))}>
        Next
      </Button>
    </div>
  );
}

/** For rows that are all at hand. */
export function PagedTable<Row>({ rows, ...table }: TableProps<Row>): ReactElement {
  const { limit, offset } = usePaging();
  return (
    <>
      <Table rows={rows.slice(offset, offset + limit)} {...table} />
      <Pager total={rows.length} />
    </>
  );
}

/** Its text is the address's `q`. */
export function Search({ label }: { label: string }): ReactElement {
  const [text, setText] = useFilter('q');
  return (
    <div className="search">
      <Icon name="search" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={255}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
    </div>
  );
}

/** Sets one filter of the address. `all` is the label of no filter. */
export function FilterSelect(props: {
  name: string;
  label: string;
  all: string;
  options: [string, string][];
}): ReactElement {
  const [value, setValue] = useFilter(props.name);
  return (
    <select className="filter" aria-label={props.label} value={value} onChange={({ target }) => setValue(target.value)}>
      {[['', props.all], ...props.options].map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}
