import type { PickedDeed, QueuedCase, WorkbenchView } from '@maestrosmith/contracts';
import { type ReactElement, useEffect, useEffectEvent, useRef, useState } from 'react';
import { Link, useSearchParams } from 'react-router';
import { Status } from '../ui/badge.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Button } from '../ui/form.tsx';
import { Card, Page } from '../ui/layout.tsx';
import { Failure, Loading, Notice } from '../ui/states.tsx';
import { type AppChoice, AppForm, useAppChoice } from './app-choice.tsx';
import { LiveScreen } from './live-screen.tsx';
import { Lessons, Outcome } from './outcome.tsx';
import { labelOf, openCases, usePlace, useQueue } from './place.tsx';
import { progressOf, Question } from './question.tsx';
import { type Session, useSession } from './session.ts';
import { StepList } from './step-list.tsx';

/** While a pick is carried out, the question stays in view. It goes when the walk moves on. */
function useShownPhase(view: WorkbenchView): WorkbenchView['phase'] {
  const [waited, setWaited] = useState(view.phase);
  if (view.phase !== 'working' && view.phase !== waited) setWaited(view.phase);
  return view.phase === 'working' && view.doing === undefined ? waited : view.phase;
}

function useShortcuts(keys: Record<string, false | (() => void)>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const act = (event.ctrlKey || event.metaKey) && keys[event.key];
    if (!act || (event.target as Element).closest('input, textarea, dialog')) return;
    event.preventDefault();
    act();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}

function Bench({ view, isBusy, isClosed, send }: Session & { view: WorkbenchView }): ReactElement {
  const shown = useShownPhase(view);
  const phase = isClosed ? 'closed' : shown;
  const isReady = !isBusy && !isClosed;
  const bench = useRef<HTMLDivElement>(null);
  const [lastPick, setLastPick] = useState<PickedDeed>();
  const [rewording, setRewording] = useState<number>();
  const { hasPicks, mayGoOn } = progressOf(view, phase);
  useShortcuts({ Enter: mayGoOn && (() => send({ order: 'goOn' })), z: hasPicks && (() => send({ order: 'undo' })) });
  // The control that had the focus may have gone with the last screen or question.
  useEffect(() => {
    if (!isReady || !document.activeElement?.matches('body, main')) return;
    const next = phase === 'action' ? '.spot[tabindex="0"]' : '.question button, .checklist .button';
    bench.current?.querySelector<HTMLElement>(next)?.focus({ preventScroll: true });
  }, [isReady, phase]);
  function onPick(deed: PickedDeed): void {
    if (isReady) setLastPick(deed);
    send({ order: 'do', deed });
  }
  const isAsking = phase === 'action' || phase === 'checks' || phase === 'mismatch';
  return (
    <div ref={bench} className={view.screen && view.screen.width > view.screen.height ? 'bench wide' : 'bench'}>
      <div className="stack">
        {phase === 'done' && <Outcome view={view} send={send} />}
        {!isClosed && <Lessons view={view} mayTeach={isReady && !(isAsking && hasPicks)} send={send} />}
        <Card title="Steps" flush>
          <StepList view={view} isReady={isReady} send={send} rewording={rewording} onReword={setRewording}>
            {isAsking && (
              <Question
                key={`${view.at} ${phase}`}
                {...{ view, phase, isBusy, send, onPick, lastPick }}
                onReword={() => setRewording(view.at)}
              />
            )}
          </StepList>
        </Card>
      </div>
      <LiveScreen {...{ view, phase, isReady, send, onPick }} />
    </div>
  );
}

function statusOfView({ phase, flow }: WorkbenchView): { status: string; label?: string } {
  if (phase === 'working') return { status: 'running', label: 'Working' };
  if (phase === 'done' || phase === 'closed') return { status: flow?.verdict ?? 'failed' };
  return phase === 'mismatch' ? { status: 'mismatch' } : { status: 'unproven', label: 'Needs you' };
}

interface OpenedProps {
  caseKey: string;
  app?: AppChoice;
  /** The session that the address names is taken up, if it is still open. */
  mayResume: boolean;
  /** Another session is wanted, on this app or on the same. */
  onReopen(app?: AppChoice): void;
}

function OpenedCase({ caseKey, app, mayResume, onReopen }: OpenedProps): ReactElement {
  const { isStudio, queueAddress, caseAddress } = usePlace();
  const { data: queue } = useQueue();
  const [choosing, setChoosing] = useState<'first' | 'other'>();
  const session = useSession(caseKey, app, { mayResume, onNoApp: () => setChoosing('first') });
  const { view, isClosed, error } = session;
  const called = view ?? queue?.cases.find(({ key }) => key === caseKey);
  const isOther = (each: QueuedCase): boolean => each.key !== caseKey && each.key !== view?.saved?.scriptId;
  const open = queue ? openCases(queue) : [];
  const next = [...open.slice(open.findIndex((each) => !isOther(each)) + 1), ...open].find(isOther);
  const actions = (
    <>
      {!isStudio && choosing !== 'first' && <Button onClick={() => setChoosing('other')}>Change the app</Button>}
      {next && (
        <Link
          className={view?.phase === 'done' ? 'button primary' : 'button'}
          title={labelOf(next)}
          to={caseAddress(next.key)}
        >
          Next case
        </Link>
      )}
    </>
  );
  return (
    <Page
      title={called ? labelOf(called) : 'Case'}
      parent={<Link to={queueAddress}>Workbench</Link>}
      badge={
        <span role="status" className="row">
          {view && !isClosed && <Status {...statusOfView(view)} />}
          {!isClosed && view?.doing !== undefined && view.at === undefined && (
            <span className="muted">{view.doing}…</span>
          )}
        </span>
      }
      actions={actions}
    >
      <Failure error={error} />
      {isClosed && (
        <Notice
          tone="plain"
          title="This session has ended"
          actions={<Button onClick={() => onReopen()}>Open the case again</Button>}
        >
          What you said of the finished steps is kept.
        </Notice>
      )}
      {choosing === 'first' && (
        <div className="bench">
          <Card title="Where is the app?">
            <AppForm label="Open the case" onChosen={onReopen} />
          </Card>
        </div>
      )}
      {choosing === 'other' && (
        <Dialog title="Change the app" onClose={() => setChoosing(undefined)}>
          <AppForm label="Open the case" onChosen={onReopen} />
        </Dialog>
      )}
      {view ? (
        <Bench {...session} view={view} />
      ) : (
        !isClosed && choosing !== 'first' && <Loading>Opening the case…</Loading>
      )}
    </Page>
  );
}

export function CasePage(): ReactElement {
  const [params] = useSearchParams();
  const [app, choose] = useAppChoice();
  const [opening, setOpening] = useState(0);
  const caseKey = params.get('key') ?? '';
  function reopen(other?: AppChoice): void {
    if (other) choose(other);
    setOpening(opening + 1);
  }
  return (
    <OpenedCase key={`${opening} ${caseKey}`} caseKey={caseKey} app={app} mayResume={opening === 0} onReopen={reopen} />
  );
}
