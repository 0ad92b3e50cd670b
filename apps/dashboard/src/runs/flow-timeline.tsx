import { caseIdOf, picturesOf } from '@maestrosmith/contracts/case-steps';
import { notCheckedIn, standingOf } from '@maestrosmith/contracts/verdicts';
import { Fragment, type ReactElement, type ReactNode, useState } from 'react';
import { artifactPath } from '../api/http.ts';
import { Badge, Status, StatusIcon } from '../ui/badge.tsx';
import { Download } from '../ui/files.tsx';
import { Button } from '../ui/form.tsx';
import { count, formatMs } from '../ui/format.ts';
import { Icon } from '../ui/icon.tsx';
import { Screenshot } from '../ui/screenshot.tsx';
import { CaseSteps } from './case-steps.tsx';
import { describeUses, TimeParts } from './time-spent.tsx';
import type { TimelineFlow, TimelineStep } from './timeline.ts';

/** A `repeat` can make thousands. */
const MOST_STEPS = 300;
const DEEPEST_INDENT = 6;

function standingOfStep({ status, step }: TimelineStep, flow: TimelineFlow): string {
  return step === flow.failure?.at?.step ? standingOf({ status, failure: flow.failure }) : status;
}

/** The notes and files of one step, or of the flow itself. */
function Remarks({ jobId, flow, step }: { jobId: string; flow: TimelineFlow; step?: TimelineStep }): ReactNode {
  const notes = flow.notes.filter((note) => note.step === step?.step);
  // The diagnosis shows that of the failure, and the case's steps those of the checks.
  const isShown = (name: string): boolean => name === flow.failure?.screenshot || picturesOf(flow).includes(name);
  const files = flow.artifacts.filter((file) => file.step === step?.step && !isShown(file.name));
  const error = step ? step.error : flow.steps.some((each) => each.error) ? undefined : flow.error;
  const isUnproven = step && standingOfStep(step, flow) === 'unproven';
  if (!error && notes.length + files.length === 0) return null;
  return (
    <div className="remarks">
      {error && <p className={isUnproven ? 'muted prose' : 'bad-text prose'}>{error}</p>}
      {notes.map(({ kind, text }, at) => (
        <p key={at} className="prose">
          <Badge tone={kind === 'log' ? 'plain' : 'warn'}>
            {{ retry: 'Retried', warning: 'Warning', log: 'Log' }[kind]}
          </Badge>{' '}
          {text}
        </p>
      ))}
      {files.map(({ name, contentType }) => {
        const base = name.split('/').at(-1) ?? name;
        return contentType === 'image/png' ? (
          <Screenshot key={name} jobId={jobId} name={name} alt={`Screenshot ${base}`} />
        ) : (
          contentType === 'video/mp4' && (
            <Download key={name} name={base} path={artifactPath(jobId, name)}>
              {base}
            </Download>
          )
        );
      })}
    </div>
  );
}

function Steps({ jobId, flow }: { jobId: string; flow: TimelineFlow }): ReactElement {
  const [all, setAll] = useState(false);
  const steps = all ? flow.steps : flow.steps.slice(-MOST_STEPS);
  const first = flow.steps[0]?.startMs ?? 0;
  const end = flow.steps.reduce(
    (last, { startMs = 0, durationMs = 0 }) => Math.max(last, startMs + durationMs),
    first + 1,
  );
  const percent = (ms = 0): string => `${(100 * ms) / (end - first)}%`;
  return (
    <>
      {steps.length < flow.steps.length && (
        <div className="remarks">
          <Button onClick={() => setAll(true)}>Show {count(flow.steps.length - steps.length, 'earlier step')}</Button>
        </div>
      )}
      <ol className="timeline" aria-label={`Steps of ${flow.name}`}>
        {steps.map((step) => (
          <li key={step.step} className={standingOfStep(step, flow)}>
            <div className="moment">
              <StatusIcon status={standingOfStep(step, flow)} />
              <code
                title={step.line === undefined ? step.file : `${step.file}, line ${step.line}`}
                style={{ paddingLeft: 16 * Math.min(step.depth, DEEPEST_INDENT) }}
              >
                {step.description}
              </code>
              <span className="lane minor" title={describeUses(step.time ?? {})} aria-hidden>
                {step.time && (
                  <span style={{ left: percent((step.startMs ?? first) - first), width: percent(step.durationMs) }}>
                    <TimeParts time={step.time} />
                  </span>
                )}
              </span>
              <span className="took">{step.durationMs === undefined ? '' : formatMs(step.durationMs)}</span>
            </div>
            <Remarks jobId={jobId} flow={flow} step={step} />
          </li>
        ))}
      </ol>
      <Remarks jobId={jobId} flow={flow} />
    </>
  );
}

function FailedAttempts({ jobId, flow }: { jobId: string; flow: TimelineFlow }): ReactNode {
  return flow.failedAttempts?.map(({ error, failure }, at) => (
    <Fragment key={at}>
      <h3>Failed attempt {at + 1}</h3>
      <div className="remarks">
        {failure?.at && <code>{failure.at.description}</code>}
        <p className="bad-text prose">{error}</p>
        {failure?.screenshot && (
          <Screenshot jobId={jobId} name={failure.screenshot} alt={`The screen at failed attempt ${at + 1}`} />
        )}
      </div>
    </Fragment>
  ));
}

interface FlowTimelineProps {
  jobId: string;
  flow: TimelineFlow;
  /** Until the user says otherwise. */
  open: boolean;
  /** Above the steps. */
  children?: ReactNode;
}

export function FlowTimeline({ jobId, flow, open, children }: FlowTimelineProps): ReactElement {
  const [chosen, setChosen] = useState<boolean>();
  const shown = chosen ?? open;
  const retries = flow.notes.filter(({ kind }) => kind === 'retry').length;
  const standing = standingOf(flow);
  const notChecked = notCheckedIn(flow);
  const caseId = caseIdOf(flow);
  const { caseSteps, attempts = 1 } = flow;
  const checksNothing = flow.status === 'passed' && caseSteps?.every(({ checks }) => checks.length === 0);
  return (
    <div className="card flow-run">
      <h2>
        <button type="button" aria-expanded={shown} onClick={() => setChosen(!shown)}>
          <Icon name="next" />
          <StatusIcon status={standing} />
          {caseId && <Badge>{caseId}</Badge>}
          <span className="grow">
            {flow.name} {flow.file !== flow.name && <small>{flow.file}</small>}
          </span>
          {standing !== flow.status && <Status status={standing} />}
          {attempts > 1 && <Badge tone="warn">{count(attempts, 'attempt')}</Badge>}
          {notChecked && <Status status="not_checked" label={`Not checked: ${notChecked}`} />}
          {checksNothing && !notChecked && <Status status="not_checked" label="Checks nothing" />}
          {retries > 0 && <Badge tone="warn">{count(retries, 'tap')} retried</Badge>}
          <small>{flow.durationMs === undefined ? count(flow.steps.length, 'step') : formatMs(flow.durationMs)}</small>
        </button>
      </h2>
      {shown && children && <div className="card-body">{children}</div>}
      {shown && <FailedAttempts jobId={jobId} flow={flow} />}
      {shown && caseSteps && caseSteps.length > 0 && (
        <>
          <h3>What was checked</h3>
          <CaseSteps jobId={jobId} name={flow.name} steps={caseSteps} />
          <h3>Commands</h3>
        </>
      )}
      {shown && <Steps jobId={jobId} flow={flow} />}
    </div>
  );
}
