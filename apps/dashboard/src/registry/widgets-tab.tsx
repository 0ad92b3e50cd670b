import type { Widget } from '@maestrosmith/registry';
import type { ReactElement } from 'react';
import { useData } from '../api/queries.ts';
import { useFilter, useProject } from '../shell/project.tsx';
import { Badge } from '../ui/badge.tsx';
import { count } from '../ui/format.ts';
import { Card } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { type Column, PagedTable, Search } from '../ui/table.tsx';

export function placeOf({ file, line }: Pick<Widget, 'file' | 'line'>): string {
  return line === undefined ? file : `${file}:${line}`;
}

export const WIDGET_COLUMNS: Column<Pick<Widget, 'eventName' | 'label' | 'screen' | 'file' | 'line'>>[] = [
  { head: 'Id', look: 'main', cell: ({ eventName }) => <code>{eventName}</code> },
  { head: 'Label', look: 'prose', cell: ({ label }) => label },
  { head: 'Screen', look: 'minor muted', cell: ({ screen }) => screen },
  { head: 'Source', look: 'minor muted prose', cell: placeOf },
];
const KIND: Column<Widget> = { head: 'Kind', look: 'fit minor', cell: ({ kind }) => kind && <Badge>{kind}</Badge> };

export function WidgetsTab(): ReactElement {
  const widgets = useData<Widget[]>('/maestro/registry/widgets', { projectId: useProject() });
  const words = useFilter('q')[0].toLowerCase().split(/\s+/);
  const found = widgets.data?.filter(({ eventName, label, kind, screen, file }) => {
    const text = [eventName, label, kind, screen, file].join(' ').toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const toolbar = (
    <>
      <Search label="Search ids, labels, screens and files" />
      <span className="muted" role="status">
        {found && count(found.length, 'widget')}
      </span>
    </>
  );
  return (
    <Card actions={toolbar} flush>
      <Loaded query={widgets}>
        {() =>
          found?.length ? (
            <PagedTable<Widget> label="Widgets" rows={found} columns={[...WIDGET_COLUMNS, KIND]} />
          ) : (
            <Empty icon="search" title="No widget matches" />
          )
        }
      </Loaded>
    </Card>
  );
}
