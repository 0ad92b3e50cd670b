import type { GeneratedFlow, Verdict } from '@maestrosmith/contracts';
import { otherWarnings, placeOfStep, type Shortfall, shortfallsOf } from '@maestrosmith/contracts/verdicts';
import { Fragment, type ReactElement } from 'react';
import { lookOf, Status } from '../ui/badge.tsx';
import { Notice, Warnings } from '../ui/states.tsx';
import { warningsByStep } from './steps.ts';

type Step = GeneratedFlow['steps'][number];

const MEANINGS: Record<Verdict, [title: string, advice: string]> = {
  verified: ['Verified on the app', 'This very text passed from a clean start.'],
  mismatch: [
    'The app contradicts the case',
    'That is a bug, or the case is out of date. The flow fails until one of them is fixed.',
  ],
  unproven: [
    'Part of the case is unproven',
    'That says nothing about the app. The flow fails until you reword the case, or write the commands in the editor.',
  ],
  draft: ['A draft', 'This text was not verified on the app.'],
};
const REASONS: Record<Shortfall['verdict'], string> = { mismatch: 'Evidence', unproven: 'Why it is unproven' };

function Commands({ yaml }: { yaml: string }): ReactElement {
  return (
    <pre className="commands">
      {yaml.split('\n').map((line, at) => {
        const [, lead, key, rest] = /^(\s*(?:- )?)(\w+)(:.*|)$/.exec(line) ?? [];
        return (
          <Fragment key={at}>
            {key === undefined
              ? line
              : [
                  lead,
                  <span key="key" className="yaml-key">
                    {key}
                  </span>,
                  rest,
                ]}
            {'\n'}
          </Fragment>
        );
      })}
    </pre>
  );
}

function StepRow({
  step,
  shortfalls,
  warnings,
}: {
  step: Omit<Step, 'verdict'> & Partial<Step>;
  shortfalls: Shortfall[];
  warnings: string[];
}): ReactElement {
  const { order, action, expected, yaml, verdict, reason, waived } = step;
  return (
    <li>
      <span className="step-number">{order}</span>
      <div className="stack tight">
        <p className="prose">
          <strong>{action}</strong> {verdict && verdict !== 'draft' && <Status status={verdict} />}
        </p>
        {expected && (
          <p className="muted prose">
            Expected: {expected} {waived && <Status status="not_checked" />}
          </p>
        )}
        {shortfalls.map((shortfall, at) => (
          <Notice key={at} {...lookOf(shortfall.verdict)} title={REASONS[shortfall.verdict]}>
            {shortfall.reason}
          </Notice>
        ))}
        {shortfalls.length === 0 && reason && <p className="muted prose">{reason}</p>}
        <Warnings warnings={warnings} />
      </div>
      {yaml ? <Commands yaml={yaml} /> : <p className="commands muted">No commands</p>}
    </li>
  );
}

const STEPS_LABEL = 'Steps and their commands';

/** The steps of a text that has no verdict yet. */
export function UnjudgedSteps({ steps }: { steps: Omit<Step, 'verdict'>[] }): ReactElement {
  return (
    <ol className="step-map" aria-label={STEPS_LABEL}>
      {steps.map((step, at) => (
        <StepRow key={at} step={step} shortfalls={[]} warnings={[]} />
      ))}
    </ol>
  );
}

/** A flow's verdict, and each step with its own, beside the commands that it became. */
export function StepMap({
  flow,
}: {
  flow: Pick<GeneratedFlow, 'verdict' | 'steps' | 'warnings' | 'mismatches' | 'unresolved'>;
}): ReactElement {
  const { verdict, steps } = flow;
  const [title, advice] = MEANINGS[verdict];
  const shortfalls = shortfallsOf(flow);
  const elsewhere = shortfalls.filter(({ order }) => !steps.some((step) => step.order === order));
  const placed = warningsByStep(otherWarnings(flow), steps);
  return (
    <>
      <Notice {...lookOf(verdict)} title={title}>
        {advice}
      </Notice>
      {elsewhere.map((shortfall, at) => (
        <Notice key={at} {...lookOf(shortfall.verdict)} title={`${placeOfStep(shortfall.order)}: ${shortfall.text}`}>
          {shortfall.reason}
        </Notice>
      ))}
      <Warnings warnings={placed.get(undefined) ?? []} />
      <ol className="step-map" aria-label={STEPS_LABEL}>
        {steps.map((step, at) => (
          <StepRow
            key={at}
            step={step}
            shortfalls={shortfalls.filter(({ order }) => order === step.order)}
            warnings={placed.get(step.order) ?? []}
          />
        ))}
      </ol>
    </>
  );
}
