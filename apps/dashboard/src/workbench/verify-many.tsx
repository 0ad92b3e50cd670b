import type { QueuedCase } from '@maestrosmith/contracts';
import { type ReactElement, useEffect, useEffectEvent, useState } from 'react';
import { refresh } from '../api/queries.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Button } from '../ui/form.tsx';
import { count } from '../ui/format.ts';
import { Failure, Notice } from '../ui/states.tsx';
import { type AppChoice, AppForm, useAppChoice } from './app-choice.tsx';
import { labelOf } from './place.tsx';
import { closeSession, giveOrder, newsOf, openSession } from './session.ts';

interface Props {
  cases: QueuedCase[];
  onClose(): void;
}

/** Says whether it is verified. One that needs a person is saved as it is, so that the queue says what holds it up now. */
async function verify({ key, edited }: QueuedCase, app: AppChoice, signal: AbortSignal): Promise<boolean> {
  const id = await openSession(key, app);
  try {
    for await (const news of newsOf(id, signal)) {
      if (news instanceof Error) throw news;
      const { view, error = view?.error } = news;
      if (error !== undefined) throw new Error(error);
      if (!view || view.phase === 'working') continue;
      if (view.saved || (edited && !view.isUntried)) return view.flow?.verified === true && !view.saved?.isKept;
      await giveOrder(id, view, { order: view.isUntried ? 'restart' : 'save' });
    }
    throw new Error('Its session was closed from elsewhere.');
  } finally {
    await closeSession(id);
  }
}

function Progress({ cases, app, onClose }: Props & { app: AppChoice }): ReactElement {
  const [results, setResults] = useState<boolean[]>([]);
  const [error, setError] = useState<Error | null>(null);
  const verifyAll = useEffectEvent(async (signal: AbortSignal): Promise<void> => {
    for (const each of cases) {
      const isVerified = await verify(each, app, signal);
      await refresh();
      signal.throwIfAborted();
      setResults((earlier) => [...earlier, isVerified]);
    }
  });
  useEffect(() => {
    const leaving = new AbortController();
    verifyAll(leaving.signal).catch((cause: Error) => leaving.signal.aborted || setError(cause));
    return () => leaving.abort();
  }, []);
  const inHand = cases[results.length];
  const verified = results.filter(Boolean).length;
  if (error)
    return <Failure error={new Error(`${inHand ? labelOf(inHand) : 'A case'} could not be tried. ${error.message}`)} />;
  return inHand ? (
    <Notice
      tone="info"
      icon="busy"
      title={`Verifying ${results.length + 1} of ${cases.length}`}
      actions={<Button onClick={onClose}>Stop</Button>}
    >
      {labelOf(inHand)}
    </Notice>
  ) : (
    <Notice
      tone={verified === cases.length ? 'good' : 'warn'}
      title={`${verified} of ${count(cases.length, 'case')} verified`}
      actions={<Button onClick={onClose}>Close</Button>}
    >
      {verified < cases.length && 'What holds up the others is listed below.'}
    </Notice>
  );
}

/** Tries cases on the app one after the other, for as long as it is mounted. */
export function VerifyMany(props: Props): ReactElement {
  const [app, choose] = useAppChoice();
  if (app) return <Progress {...props} app={app} />;
  return (
    <Dialog title="Where is the app?" onClose={props.onClose}>
      <AppForm label={`Verify ${count(props.cases.length, 'case')}`} onChosen={choose} />
    </Dialog>
  );
}
