import type { GeneratedFlow } from '@maestrosmith/contracts';
import { Fragment, type ReactElement } from 'react';
import { Status } from '../ui/badge.tsx';
import { count } from '../ui/format.ts';
import { Notice, Warnings } from '../ui/states.tsx';
import { warningsByStep } from './steps.ts';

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

/** Each step beside the commands that it became. */
export function StepMap({
  steps,
  warnings,
  unresolved,
}: Pick<GeneratedFlow, 'steps' | 'warnings' | 'unresolved'>): ReactElement {
  const repeats = (warning: string): boolean => unresolved.some(({ reason }) => warning.includes(reason));
  const placed = warningsByStep(
    warnings.filter((warning) => !repeats(warning)),
    steps,
  );
  const elsewhere = unresolved.filter(({ order }) => !steps.some((step) => step.order === order));
  return (
    <>
      {unresolved.length > 0 && (
        <Notice tone="bad" title={`${count(unresolved.length, 'step')} could not be mapped`}>
          {[
            'The flow fails there when it is run. Reword the case, or write the commands in the editor.',
            ...elsewhere.map(({ text, reason }) => `${text}: ${reason}`),
          ].join('\n')}
        </Notice>
      )}
      <Warnings warnings={placed.get(undefined) ?? []} />
      <ol className="step-map" aria-label="Steps and their commands">
        {steps.map(({ order, action, expected, yaml, verified }, at) => (
          <li key={at}>
            <span className="step-number">{order}</span>
            <div className="stack tight">
              <p className="prose">
                <strong>{action}</strong> {verified && <Status status="verified" />}
              </p>
              {expected && <p className="muted prose">Expected: {expected}</p>}
              {unresolved
                .filter((step) => step.order === order)
                .map(({ reason }) => (
                  <Notice key={reason} tone="bad" title="Unresolved">
                    {reason}
                  </Notice>
                ))}
              <Warnings warnings={placed.get(order) ?? []} />
            </div>
            {yaml ? <Commands yaml={yaml} /> : <p className="commands muted">No commands</p>}
          </li>
        ))}
      </ol>
    </>
  );
}
