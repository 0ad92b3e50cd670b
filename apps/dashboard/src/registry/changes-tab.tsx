import type { RegistryVersion } from '@maestrosmith/contracts';
import type { Move, RegistryDiff, Widget } from '@maestrosmith/registry';
import { type ReactElement, useState } from 'react';
import { useData, usePage } from '../api/queries.ts';
import { useFilter, useProject } from '../shell/project.tsx';
import { Badge, type Tone } from '../ui/badge.tsx';
import { Button, Select } from '../ui/form.tsx';
import { count } from '../ui/format.ts';
import { Card } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import { BrokenFlows } from './broken-flows.tsx';
import { placeOf } from './widgets-tab.tsx';

const SHOWN_AT_FIRST = 50;

type Compared = RegistryDiff & Record<'from' | 'to', RegistryVersion>;

function captionOf({ label, hint }: Widget): string {
  return [label, hint].filter(Boolean).join(', ');
}

function fromTo(before: string, after: string): string {
  return before === after || before === '' ? after : `${before} → ${after}`;
}

function ChangeTable({ added, removed, moved, renamed, relabelled }: RegistryDiff): ReactElement {
  const [all, setAll] = useState(false);
  const alone = (widget: Widget): Move => ({ from: widget, to: widget });
  const groups: [change: string, tone: Tone, pairs: Move[]][] = [
    ['Removed', 'bad', removed.map(alone)],
    ['Renamed', 'warn', renamed],
    ['Relabelled', 'warn', relabelled],
    ['Added', 'good', added.map(alone)],
    ['Moved', 'plain', moved],
  ];
  const rows = groups.flatMap(([change, tone, pairs]) => pairs.map(({ from, to }) => ({ change, tone, from, to })));
  if (rows.length === 0) return <Empty icon="passed" title="Both versions have the same ids and labels" />;
  return (
    <>
      <Table
        label="Changed widgets"
        rows={all ? rows : rows.slice(0, SHOWN_AT_FIRST)}
        columns={[
          { head: 'Change', look: 'fit', cell: ({ change, tone }) => <Badge tone={tone}>{change}</Badge> },
          { head: 'Id', look: 'main', cell: ({ from, to }) => <code>{fromTo(from.eventName, to.eventName)}</code> },
          {
            head: 'Label',
            look: 'prose',
            cell: ({ from, to }) => captionOf(to) && fromTo(captionOf(from), captionOf(to)),
          },
          { head: 'Source', look: 'minor muted prose', cell: ({ to }) => placeOf(to) },
        ]}
      />
      {!all && rows.length > SHOWN_AT_FIRST && (
        <div className="row pager">
          <Button onClick={() => setAll(true)}>Show all {count(rows.length, 'change')}</Button>
        </div>
      )}
    </>
  );
}

function Comparison({ versions }: { versions: RegistryVersion[] }): ReactElement {
  const current = versions.find((version) => version.current)?.id ?? '';
  // After a rollback, the previous version is not the second newest.
  const [from, setFrom] = useFilter('from', 'previous');
  const [to, setTo] = useFilter('to', current);
  const diff = useData<Compared>('/maestro/registry/diff', { projectId: useProject(), from, to }, { steady: true });
  const options = versions.map(({ id, version, createdAt }) => (
    <option key={id} value={id}>
      {`${version} · ${new Date(createdAt).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' })}${id === current ? ' · current' : ''}`}
    </option>
  ));
  return (
    <>
      <div className="columns">
        <Select label="From version" value={from === 'previous' ? (diff.data?.from.id ?? '') : from} onValue={setFrom}>
          {options}
        </Select>
        <Select label="To version" value={to} onValue={setTo}>
          {options}
        </Select>
      </div>
      <Card title="Changed widgets" flush>
        <Loaded query={diff}>{(changes) => <ChangeTable {...changes} />}</Loaded>
      </Card>
    </>
  );
}

export function ChangesTab(): ReactElement {
  const versions = usePage<RegistryVersion>('/maestro/registry/versions', { projectId: useProject(), limit: 500 });
  return (
    <>
      <BrokenFlows />
      <Loaded query={versions}>
        {({ data }) =>
          data.length > 1 ? (
            <Comparison versions={data} />
          ) : (
            <Card>
              <Empty icon="registry" title="There is only one version so far">
                Once a sync or an upload brings another, this shows what changed.
              </Empty>
            </Card>
          )
        }
      </Loaded>
    </>
  );
}
