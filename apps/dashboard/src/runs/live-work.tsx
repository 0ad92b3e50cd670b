import type { Job, JobEvent } from '@maestrosmith/contracts';
import type { ReactNode } from 'react';
import { Card } from '../ui/layout.tsx';
import { Lines, Loading } from '../ui/states.tsx';
import { FlowTimeline } from './flow-timeline.tsx';
import { timelineOfEvents } from './timeline.ts';

const LINES_SHOWN = 8;

/** What a heal, a diagnosis or a verification is doing on the app right now. */
export function LiveWork({ job, events }: { job: Job; events: JobEvent[] }): ReactNode {
  if (job.status !== 'running') return null;
  const said = events.flatMap((event) => (event.type === 'progress' && !event.childId && event.message) || []);
  const flow = timelineOfEvents(events).at(-1);
  return (
    <>
      <Card>
        {said.length > 1 && <Lines lines={said.slice(-LINES_SHOWN, -1)} />}
        <Loading>{said.at(-1) ?? 'Working…'}</Loading>
      </Card>
      {flow && <FlowTimeline jobId={job.id} flow={flow} open />}
    </>
  );
}
