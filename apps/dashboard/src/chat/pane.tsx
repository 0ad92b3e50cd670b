import { type ReactElement, useEffect, useRef, useState, useSyncExternalStore } from 'react';
import { Diff } from '../ui/diff.tsx';
import { Button, Form } from '../ui/form.tsx';
import { Empty, Failure, Loading } from '../ui/states.tsx';
import './chat.css';
import { Conversation } from './conversation.ts';
import { ToolCard } from './tool-card.tsx';
import { type Entry, partsOf } from './transcript.ts';

const OPENERS = ['What tests are available?', 'Run all tests'];
const AFTER_FAILURE = ['Why did it fail?', 'Fix it'];

function suggestionsAfter(entries: Entry[]): string[] {
  if (entries.length === 0) return OPENERS;
  const last = entries.findLast((entry) => entry.kind === 'tool');
  if (last?.name === 'diagnose_tests' && last.result?.error === undefined) return AFTER_FAILURE.slice(1);
  return last?.result?.status === 'failed' ? AFTER_FAILURE : [];
}

function Message({ kind, text }: Extract<Entry, { text: string }>): ReactElement {
  return (
    <div className={`chat-message stack tight ${kind}`}>
      <span className="unseen">{kind === 'user' ? 'You:' : 'Test Runner:'}</span>
      {(kind === 'user' ? [{ isDiff: false, text }] : partsOf(text)).map((part, at) =>
        part.isDiff ? (
          <Diff key={at} patch={part.text} />
        ) : (
          <p key={at} className="prose">
            {part.text}
          </p>
        ),
      )}
    </div>
  );
}

export function ChatPane({ projectId }: { projectId: string }): ReactElement {
  const [conversation, setConversation] = useState(() => new Conversation(projectId));
  const { entries, busy, waiting, error } = useSyncExternalStore(conversation.watch, conversation.current);
  const [draft, setDraft] = useState('');
  const [input, log] = [useRef<HTMLInputElement>(null), useRef<HTMLDivElement>(null)];
  useEffect(() => () => conversation.stop(), [conversation]);
  const canSay = !busy && !waiting;
  const lastSaid = entries.findLastIndex(({ kind }) => kind === 'user');

  /** The control that was pressed goes away, and the keyboard must not lose its place. */
  function act(work: () => void): void {
    work();
    input.current?.focus();
    log.current?.scrollTo(0, 0);
  }
  function submit(): void {
    if (!canSay || !draft.trim()) return;
    act(() => conversation.say(draft.trim()));
    setDraft('');
  }

  return (
    <div className="chat">
      <div className="chat-log" ref={log} tabIndex={0} role="log" aria-label="Conversation">
        <div className="stack">
          {entries.length === 0 && (
            <Empty icon="chat" title="Ask about your tests">
              It runs Maestro flows and Patrol tests, explains a failure, and proposes a fix for you to approve.
            </Empty>
          )}
          {entries.map((entry, at) =>
            entry.kind === 'tool' ? (
              <ToolCard key={entry.id} tool={entry} live={busy && at > lastSaid} projectId={projectId} />
            ) : (
              <Message key={entry.id} {...entry} />
            ),
          )}
          <Failure error={error ?? null} />
          {busy && <Loading>Working…</Loading>}
          {waiting && !busy && (
            <div className="row" role="group" aria-label="Apply this fix?">
              <Button look="primary" icon="passed" onClick={() => act(() => conversation.decide(true))}>
                Approve
              </Button>
              <Button onClick={() => act(() => conversation.decide(false))}>Reject</Button>
            </div>
          )}
        </div>
      </div>
      <Form className="chat-composer stack tight" onSubmit={submit}>
        {!busy && (
          <div className="row">
            {(canSay ? suggestionsAfter(entries) : []).map((text) => (
              <Button key={text} onClick={() => act(() => conversation.say(text))}>
                {text}
              </Button>
            ))}
            <span className="grow" />
            {entries.length > 0 && (
              <Button look="quiet" icon="plus" onClick={() => act(() => setConversation(new Conversation(projectId)))}>
                New chat
              </Button>
            )}
          </div>
        )}
        <div className="chat-line">
          <input
            ref={input}
            aria-label="Message"
            autoComplete="off"
            autoFocus
            placeholder={waiting && !busy ? 'Approve or reject the fix first' : 'Run the settings test'}
            value={draft}
            onChange={({ target }) => setDraft(target.value)}
          />
          {busy ? (
            <Button key="stop" look="danger" onClick={() => act(() => conversation.stop())}>
              Stop
            </Button>
          ) : (
            <Button key="send" look="primary" type="submit" disabled={!canSay}>
              Send
            </Button>
          )}
        </div>
      </Form>
    </div>
  );
}
