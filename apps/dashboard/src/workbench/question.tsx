// What the step in hand asks of a person.
import type { PickedDeed, WorkbenchView } from '@maestrosmith/contracts';
import { type ReactElement, useState } from 'react';
import { Dialog } from '../ui/dialog.tsx';
import { Download } from '../ui/files.tsx';
import { Button, Form, TextField } from '../ui/form.tsx';
import { Code } from '../ui/layout.tsx';
import { Notice } from '../ui/states.tsx';
import type { Send } from './session.ts';

const MAX_SUGGESTED = 8;

interface QuestionProps {
  view: WorkbenchView;
  phase: WorkbenchView['phase'];
  isBusy: boolean;
  send: Send;
  onPick(deed: PickedDeed): void;
  /** The pick that the view's refusal is about. */
  lastPick?: PickedDeed;
  onReword(): void;
}

/** Where the step in hand stands. */
export function progressOf(
  { steps, at, questions }: WorkbenchView,
  phase: WorkbenchView['phase'],
): { open: WorkbenchView['questions']; hasPicks: boolean; mayGoOn: boolean } {
  const { means = [], answers = [] } = steps.find(({ number }) => number === at) ?? {};
  if (phase === 'action') return { open: questions, hasPicks: means.length > 0, mayGoOn: means.length > 0 };
  const open = questions.filter(({ text }) => !answers.some((answer) => answer.text === text));
  return { open, hasPicks: open.length < questions.length, mayGoOn: phase === 'checks' && open.length === 0 };
}

function BugReport({
  view: { bugReport = '', screen },
  onClose,
}: {
  view: WorkbenchView;
  onClose(): void;
}): ReactElement {
  const [isCopied, setCopied] = useState(false);
  return (
    <Dialog title="Bug report" wide onClose={onClose}>
      <Code>{bugReport}</Code>
      <div className="row">
        {/* A page that is served over plain HTTP from another machine has no clipboard. */}
        {isSecureContext && (
          <Button
            look="primary"
            onClick={() => void navigator.clipboard.writeText(bugReport).then(() => setCopied(true))}
          >
            {isCopied ? 'Copied' : 'Copy'}
          </Button>
        )}
        <Download name="bug-report.md" text={bugReport}>
          Report
        </Download>
        {screen?.picture !== undefined && (
          <a className="button" download="bug-report.png" href={`data:image/png;base64,${screen.picture}`}>
            Screenshot
          </a>
        )}
      </div>
    </Dialog>
  );
}

function Mismatch({ view, isBusy, send, onReword }: QuestionProps): ReactElement {
  const [isReporting, setReporting] = useState(false);
  return (
    <div className="question bad">
      <h3>The app contradicts this step</h3>
      {view.questions.map(({ text, reason }) => (
        <p key={text} className="prose">
          {reason}
        </p>
      ))}
      <div className="row">
        <Button look="primary" onClick={() => setReporting(true)}>
          Bug report
        </Button>
        <Button onClick={onReword}>The case is out of date</Button>
        <Button busy={isBusy} title="It fails until the app is fixed" onClick={() => send({ order: 'save' })}>
          Save as a failing test
        </Button>
      </div>
      {isReporting && <BugReport view={view} onClose={() => setReporting(false)} />}
    </div>
  );
}

function WaiveForm({ send, onClose }: { send: Send; onClose(): void }): ReactElement {
  const [reason, setReason] = useState('');
  function submit(): void {
    send({ order: 'waive', reason });
    onClose();
  }
  return (
    <Form onSubmit={submit} onKeyDown={({ key }) => key === 'Escape' && onClose()}>
      <TextField
        label="Why it is not checked"
        hint="The flow and its reports go on saying that it is not checked."
        placeholder="Only a person can see it"
        autoFocus
        value={reason}
        onValue={setReason}
      />
      <div className="row">
        <Button type="submit" look="primary">
          Waive it
        </Button>
        <Button onClick={onClose}>Cancel</Button>
      </div>
    </Form>
  );
}

/** What the step changed is what can show that it worked. The texts that share words with the question come first. */
function Suggestions({ view: { screen, picked }, about, onPick }: QuestionProps & { about: string }): ReactElement {
  const { brought = [], removed = [] } = screen ?? {};
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}]{3,}|\p{N}+/gu) ?? [];
  const asked = new Set(wordsOf(about));
  const shared = (text: string): number => new Set(wordsOf(text).filter((word) => asked.has(word))).size;
  const group = (title: string, picks: (PickedDeed & { text: string })[]): ReactElement | false =>
    picks.length > 0 && (
      <div role="group" aria-label={title} className="stack tight">
        <p className="hint">{title}</p>
        <div className="chips">
          {picks
            .toSorted((a, b) => shared(b.text) - shared(a.text))
            .slice(0, MAX_SUGGESTED)
            .map((deed) => (
              <button
                key={deed.text}
                type="button"
                className="chip-button"
                title={deed.text}
                aria-pressed={picked?.includes(deed.text) === true}
                onClick={() => onPick(deed)}
              >
                {deed.text}
              </button>
            ))}
        </div>
      </div>
    );
  // On another screen nearly every text is gone, and none of that shows much.
  const gone = removed.filter((text) => removed.length <= MAX_SUGGESTED || shared(text) > 0);
  const shows = brought
    .filter(({ text }) => /[\p{L}\p{N}]/u.test(text))
    .map(({ text, element }) => ({ kind: 'shows' as const, text, element }));
  return (
    <>
      {group(
        'Showed for a moment',
        shows.filter(({ element }) => element === undefined),
      )}
      {group(
        'Now shows',
        shows.filter(({ element }) => element !== undefined),
      )}
      {group(
        'No longer shows',
        gone.map((text) => ({ kind: 'absent', text })),
      )}
    </>
  );
}

export function Question(props: QuestionProps): ReactElement {
  const { view, phase, isBusy, send, onPick, lastPick } = props;
  const [isWaiving, setWaiving] = useState(false);
  if (phase === 'mismatch') return <Mismatch {...props} />;
  const { open, hasPicks, mayGoOn } = progressOf(view, phase);
  const isAction = phase === 'action';
  const question = open[0] ?? view.questions.at(-1);
  const { refusal } = view;
  const stays = refusal?.mayStay && lastPick && (
    <Button onClick={() => onPick({ ...lastPick, stays: true } as PickedDeed)}>Check that it stays so</Button>
  );
  return (
    <div className="question warn">
      <h3>
        {isAction
          ? 'Do this step on the app'
          : open.length > 0
            ? `What shows this? ${question?.text}`
            : 'Add another check, or go on'}
      </h3>
      {open.length > 0 && !(isAction && hasPicks) && !refusal && (
        <p className="detail" title={question?.reason}>
          {question?.reason}
        </p>
      )}
      {!isAction && open.length > 1 && (
        <p className="hint">
          After it:{' '}
          {open
            .slice(1)
            .map(({ text }) => `“${text}”`)
            .join(', ')}
        </p>
      )}
      {refusal && (
        <Notice tone="bad" actions={stays}>
          {refusal.reason}
        </Notice>
      )}
      {isWaiving ? (
        <WaiveForm send={send} onClose={() => setWaiving(false)} />
      ) : (
        <div className="row">
          {mayGoOn && (
            <Button
              look="primary"
              busy={isBusy}
              aria-keyshortcuts="Control+Enter"
              title="Ctrl+Enter"
              onClick={() => send({ order: 'goOn' })}
            >
              {isAction ? 'This is what the step means' : 'Go on'}
            </Button>
          )}
          {hasPicks && (
            <Button icon="undo" aria-keyshortcuts="Control+Z" title="Ctrl+Z" onClick={() => send({ order: 'undo' })}>
              Undo
            </Button>
          )}
          {!(isAction && hasPicks) && (
            <Button onClick={props.onReword} disabled={(view.at ?? 0) < 0}>
              Reword
            </Button>
          )}
          {!(isAction && hasPicks) && <Button onClick={() => setWaiving(true)}>Waive…</Button>}
          {view.isUntried && !hasPicks && (
            <Button look="quiet" onClick={() => send({ order: 'restart' })}>
              Leave it to the engine
            </Button>
          )}
        </div>
      )}
      {!isAction && !isWaiving && <Suggestions {...props} about={question?.text ?? ''} />}
    </div>
  );
}
