import type { Coverage } from '@maestrosmith/contracts';
import type { ReactElement } from 'react';
import { useData } from '../api/queries.ts';
import { useProject } from '../shell/project.tsx';
import { count, formatNumber } from '../ui/format.ts';
import { Card } from '../ui/layout.tsx';
import { Meter } from '../ui/meter.tsx';
import { Empty, Loaded, Warnings } from '../ui/states.tsx';
import { PagedTable } from '../ui/table.tsx';
import { WIDGET_COLUMNS } from './widgets-tab.tsx';

export function CoverageTab(): ReactElement {
  const coverage = useData<Coverage>('/maestro/coverage', { projectId: useProject() });
  return (
    <Loaded query={coverage}>
      {({ flowCount, widgetCount, touchedCount, screens, untouchedWidgets, warnings }) => (
        <>
          <Warnings warnings={warnings} />
          <Card
            title="By screen"
            note={`${formatNumber(touchedCount)} of ${count(widgetCount, 'widget')} used, by ${count(flowCount, 'flow')}`}
          >
            <ul className="columns">
              {screens.map(({ screen, ...counts }) => (
                <li key={screen} className="stack tight">
                  <div className="row">
                    <span className="grow prose">{screen}</span>
                    <span className="muted">{`${counts.touchedCount} of ${counts.widgetCount}`}</span>
                  </div>
                  <Meter label={screen} total={counts.widgetCount} succeeded={counts.touchedCount} failed={0} />
                </li>
              ))}
            </ul>
          </Card>
          <Card title="Widgets that no flow uses" flush>
            {untouchedWidgets.length > 0 ? (
              <PagedTable label="Unused widgets" rows={untouchedWidgets} columns={WIDGET_COLUMNS} />
            ) : (
              <Empty icon="passed" title="Every widget is used" />
            )}
          </Card>
        </>
      )}
    </Loaded>
  );
}
