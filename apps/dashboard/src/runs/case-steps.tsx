import type { CaseStepReport, Shot } from '@maestrosmith/contracts';
import { numberedMarks, placeOn, wordsOf } from '@maestrosmith/contracts/case-steps';
import type { ReactElement } from 'react';
import { Status } from '../ui/badge.tsx';
import { Screenshot } from '../ui/screenshot.tsx';

const ALT = 'The screen on which the checks held';

function View({ jobId, step, shot }: { jobId: string; step: CaseStepReport; shot: Shot }): ReactElement {
  const marks = numberedMarks(step, shot).map(({ box, numbers }) => (
    <span key={numbers} className="matched" style={placeOn(shot, box)}>
      <b className="check-number">{numbers}</b>
    </span>
  ));
  return (
    <figure className={`view ${shot.width > shot.height ? 'wide' : 'tall'} ${shot.sketch ? 'sketch' : ''}`}>
      {shot.screenshot === undefined ? (
        <>
          <div role="img" aria-label={ALT} style={{ aspectRatio: `${shot.width} / ${shot.height}` }}>
            {shot.sketch?.map((part, at) => (
              <div key={at} data-role={part.role} style={placeOn(shot, part.box)}>
                <span>{wordsOf(part)}</span>
              </div>
            ))}
            {marks}
          </div>
          <figcaption className="hint">Drawn from the screen's elements</figcaption>
        </>
      ) : (
        <Screenshot jobId={jobId} name={shot.screenshot} alt={ALT}>
          {marks}
        </Screenshot>
      )}
    </figure>
  );
}

/** Each step of the case with its words, its assertions, and the screen on which they held. */
export function CaseSteps({
  jobId,
  name,
  steps,
}: {
  jobId: string;
  name: string;
  steps: CaseStepReport[];
}): ReactElement {
  return (
    <ol className="case-steps" aria-label={`What ${name} checked`}>
      {steps.map((step, at) => (
        <li key={at} className={step.status}>
          <div className="words">
            <p>
              <Status status={step.status} />{' '}
              <strong>
                {step.order !== undefined && `Step ${step.order}: `}
                {step.action}
              </strong>
            </p>
            {step.expected && (
              <p>
                <span className="muted">Expected:</span> {step.expected}
              </p>
            )}
            {step.notChecked?.map((text, place) => (
              <p key={place} className="left-out">
                Not checked: {text}
              </p>
            ))}
            {step.checks.map(({ step: number, description, status }, place) => (
              <p key={number} className={`assertion ${status}`}>
                <b className="check-number">{place + 1}</b>
                <code>{description}</code>
                {status !== 'passed' && <Status status={status} />}
              </p>
            ))}
          </div>
          {step.shots.map((shot, place) => (
            <View key={place} jobId={jobId} step={step} shot={shot} />
          ))}
        </li>
      ))}
    </ol>
  );
}
