import type { RegistryVersion } from '@maestrosmith/contracts';
import type { Widget } from '@maestrosmith/registry';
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

type WidgetDiff = Record<'added' | 'removed', Widget[]> & Record<'moved' | 'renamed', { from: Widget; to: Widget }[]>;

function ChangeTable({ added, removed, moved, renamed }: WidgetDiff): ReactElement {
  const [all, setAll] = useState(false);
  const rows: { change: string; tone: Tone; id: string; widget: Widget }[] = [
    ...removed.map((widget) => ({ change: 'Removed', tone: 'bad' as const, id: widget.eventName, widget })),
    ...renamed.map(({ from, to }) => ({
      change: 'Renamed',
      tone: 'warn' as const,
      id: `${from.eventName} → ${to.eventName}`,
      widget: to,
    })),
    ...added.map((widget) => ({ change: 'Added', tone: 'good' as const, id: widget.eventName, widget })),
    ...moved.map(({ to }) => ({ change: 'Moved', tone: 'plain' as const, id: to.eventName, widget: to })),
  ];
  if (rows.length === 0) return <Empty icon="passed" title="Both versions have the same ids" />;
  return (
    <>
      <Table
        label="Changed widgets"
        rows={all ? rows : rows.slice(0, SHOWN_AT_FIRST)}
        columns={[
          { head: 'Change', look: 'fit', cell: ({ change, tone }) => <Badge tone={tone}>{change}</Badge> },
          { head: 'Id', look: 'main', cell: ({ id }) => <code>{id}</code> },
          { head: 'Label', look: 'minor prose', cell: ({ widget }) => widget.label },
          { head: 'Source', look: 'minor muted prose', cell: ({ widget }) => placeOf(widget) },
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
  const [from, setFrom] = useFilter('from', versions.find(({ id }) => id !== current)?.id);
  const [to, setTo] = useFilter('to', current);
  const compared = { projectId: useProject(), from, to };
  const diff = useData<WidgetDiff>('/maestro/registry/diff', compared);
  const options = versions.map(({ id, version, createdAt }) => (
    <option key={id} value={id}>
      {`${version} · ${new Date(createdAt).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' })}${id === current ? ' · current' : ''}`}
    </option>
  ));
  return (
    <>
      <div className="columns">
        <Select label="From version" value={from} onValue={setFrom}>
          {options}
        </Select>
        <Select label="To version" value={to} onValue={setTo}>
          {options}
        </Select>
      </div>
      <Card title="Changed widgets" flush>
        <Loaded query={diff}>{(changes) => <ChangeTable {...changes} />}</Loaded>
      </Card>
      <BrokenFlows key={from + to} versions={compared} />
    </>
  );
}

export function ChangesTab(): ReactElement {
  const versions = usePage<RegistryVersion>('/maestro/registry/versions', { projectId: useProject(), limit: 500 });
  return (
    <Loaded query={versions}>
      {({ data }) =>
        data.length > 1 ? (
          <Comparison versions={data} />
        ) : (
          <Card>
            <Empty icon="registry" title="There is only one version so far">
              Once a sync or an upload brings another, this shows what changed and which flows that breaks.
            </Empty>
          </Card>
        )
      }
    </Loaded>
  );
}
