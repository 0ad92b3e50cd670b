// What a session has come to: its flow, and what the step book could learn from it.
import type { LessonOffer, WorkbenchView } from '@maestrosmith/contracts';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { flowPath } from '../api/http.ts';
import { To } from '../shell/project.tsx';
import { Button } from '../ui/form.tsx';
import { count } from '../ui/format.ts';
import { Card } from '../ui/layout.tsx';
import { Notice } from '../ui/states.tsx';
import { usePlace } from './place.tsx';
import type { Send } from './session.ts';

const MAX_NAMED = 3;

interface OutcomeProps {
  view: WorkbenchView;
  send: Send;
}

export function Outcome({ view: { flow, saved, error, refusal, steps }, send }: OutcomeProps): ReactElement {
  const again = (
    <Button icon="sync" onClick={() => send({ order: 'restart' })}>
      Start again
    </Button>
  );
  const name =
    saved?.scriptId === undefined ? <code>{saved?.name}</code> : <To path={flowPath(saved.scriptId)}>{saved.name}</To>;
  const waived = steps.flatMap(({ answers }) => answers).filter(({ waiver }) => waiver !== undefined).length;
  const replace = <Button onClick={() => send({ order: 'save', overwrite: true })}>Replace the edited flow</Button>;
  return (
    <>
      {error !== undefined && (
        <Notice tone="bad" title="The case could not be finished" actions={again}>
          {error}
        </Notice>
      )}
      {refusal && <Notice tone="bad">{refusal.reason}</Notice>}
      {saved?.isKept && (
        <Notice tone="warn" title="The stored flow was left as it is" actions={replace}>
          Somebody has edited {name}. Its text is kept as an earlier version if you replace it.
        </Notice>
      )}
      {flow?.verified && (
        <Notice tone="good" title="Verified">
          The whole flow passed from a clean start{saved && !saved.isKept ? <>, and is saved as {name}.</> : '.'}
          {waived > 0 && ` It has ${count(waived, 'waived check')}.`}
        </Notice>
      )}
      {flow && !flow.verified && !saved?.isKept && (
        <Notice
          tone="warn"
          title={saved ? 'Saved as a failing test' : 'Not verified'}
          actions={
            saved ? (
              again
            ) : (
              <>
                {again}
                <Button onClick={() => send({ order: 'save' })}>Save it as it is</Button>
              </>
            )
          }
        >
          {saved ? <>{name} fails until the app or the case is fixed.</> : flow.unresolved[0]?.reason}
        </Notice>
      )}
    </>
  );
}

function freesLine({ frees }: LessonOffer): string {
  if (frees.length === 0) return 'No other case waits for these words now.';
  const more = frees.length > MAX_NAMED ? `; and ${frees.length - MAX_NAMED} more` : '';
  return `Frees ${count(frees.length, 'other case')}: ${frees
    .slice(0, MAX_NAMED)
    .map(({ label }) => label)
    .join('; ')}${more}`;
}

export function Lessons({
  view: { lessons, taught, phase },
  mayTeach,
  send,
}: OutcomeProps & { mayTeach: boolean }): ReactElement | null {
  const { queueAddress } = usePlace();
  if (lessons.length + taught.length === 0) return null;
  return (
    <Card title="Step book" note="A wording that is taught once works in every case." flush>
      <ul className="checklist">
        {taught.map((lesson) => (
          <li key={lesson.file}>
            <div className="grow" role="status">
              <p>
                Taught <strong>{lesson.wording}</strong> in <code>{lesson.file}</code>
              </p>
              <p className="hint">{freesLine(lesson)}</p>
            </div>
            {lesson.frees.length > 0 && phase === 'done' && (
              <Link className="button primary" to={queueAddress} state={{ verify: lesson.frees.map(({ key }) => key) }}>
                Verify {lesson.frees.length === 1 ? 'it' : 'them'}
              </Link>
            )}
          </li>
        ))}
        {lessons.map((lesson) => (
          <li key={`${lesson.step} ${lesson.wording}`}>
            <div className="grow">
              <strong>{lesson.wording}</strong>
              <p className="hint">{freesLine(lesson)}</p>
            </div>
            <Button
              icon="book"
              aria-label={`Teach ${lesson.wording}`}
              disabled={!mayTeach}
              onClick={() => send({ order: 'teach', wording: lesson.wording })}
            >
              Teach
            </Button>
          </li>
        ))}
      </ul>
    </Card>
  );
}
