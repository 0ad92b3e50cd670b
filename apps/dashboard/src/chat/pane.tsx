import type { ChatFix } from '@maestrosmith/contracts';
import { takeVariables } from '@maestrosmith/contracts/variables';
import { type ReactElement, useRef, useState, useSyncExternalStore } from 'react';
import { Diff } from '../ui/diff.tsx';
import { Button, Check, Form } from '../ui/form.tsx';
import { Empty, Failure, Loading } from '../ui/states.tsx';
import './chat.css';
import { Conversation } from './conversation.ts';
import { ToolCard } from './tool-card.tsx';
import { type Entry, partsOf } from './transcript.ts';

const OPENERS = ['What tests are available?', 'Run all tests'];

function suggestionsAfter(entries: Entry[]): string[] {
  if (entries.length === 0) return OPENERS;
  const { status, mayFix, question } = entries.findLast((entry) => entry.kind === 'tool')?.result ?? {};
  if (question !== undefined) return [];
  return [...(status === 'failed' ? ['Why did it fail?'] : []), ...(mayFix ? ['Fix it'] : [])];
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

function Approval({ fixes, onDecide }: { fixes: ChatFix[]; onDecide(only: string[]): void }): ReactElement {
  const [chosen, setChosen] = useState(fixes.map(({ approval }) => approval));
  return (
    <div className="stack tight" role="group" aria-label="Apply this fix?">
      {fixes.length > 1 &&
        fixes.map(({ approval, tests }) => (
          <Check
            key={approval}
            checked={chosen.includes(approval)}
            onValue={(on) => setChosen(on ? [...chosen, approval] : chosen.filter((other) => other !== approval))}
          >
            The fix for {tests.join(', ')}
          </Check>
        ))}
      <div className="row">
        <Button look="primary" icon="passed" disabled={chosen.length === 0} onClick={() => onDecide(chosen)}>
          Approve
        </Button>
        <Button onClick={() => onDecide([])}>Reject</Button>
      </div>
    </div>
  );
}

export function ChatPane({ projectId }: { projectId: string }): ReactElement {
  const [conversation, setConversation] = useState(() => new Conversation(projectId));
  const { entries, busy, waiting, error, fault } = useSyncExternalStore(conversation.watch, conversation.current);
  // Either may hold a password, so neither is stored in the browser.
  const [draft, setDraft] = useState('');
  const [variables, setVariables] = useState<Record<string, string>>({});
  const input = useRef<HTMLInputElement>(null);
  const log = useRef<HTMLDivElement>(null);
  const canSay = !busy && !waiting;
  const lastSaid = entries.findLastIndex(({ kind }) => kind === 'user');

  /** The control that was pressed goes away, and the keyboard must not lose its place. */
  function act(work: () => void): void {
    work();
    input.current?.focus();
    log.current?.scrollTo(0, 0);
  }
  function say(text: string): Promise<boolean> {
    const env = { ...variables, ...takeVariables(text).env };
    setVariables(env);
    return conversation.say(text, env);
  }
  function submit(): void {
    const text = draft.trim();
    if (!canSay || !text) return;
    setDraft('');
    act(() => void say(text).then((taken) => taken || setDraft((newer) => newer || text)));
  }
  function startAnew(): void {
    setConversation(new Conversation(projectId, { anew: true }));
    setVariables({});
  }

  return (
    <div className="chat">
      <div className="chat-log" ref={log} tabIndex={0} role="log" aria-label="Conversation">
        <div className="stack">
          {entries.length === 0 && !busy && (
            <Empty icon="chat" title="Ask about your tests">
              It runs Maestro flows and Patrol tests, explains a failure, and proposes a fix for you to approve. To give
              a variable, say "Run login with PIN=1234".
            </Empty>
          )}
          {entries.map((entry, at) =>
            entry.kind === 'tool' ? (
              <ToolCard key={entry.id} tool={entry} live={busy && at > lastSaid} projectId={projectId} />
            ) : (
              <Message key={entry.id} {...entry} />
            ),
          )}
          <Failure error={error ?? (fault === undefined ? null : new Error(fault))} />
          {busy && <Loading>Working…</Loading>}
          {waiting && !busy && (
            <Approval
              key={waiting.id}
              fixes={waiting.metadata.fixes}
              onDecide={(only) => act(() => void conversation.decide(only))}
            />
          )}
        </div>
      </div>
      <Form className="chat-composer stack tight" onSubmit={submit}>
        {!busy && (
          <div className="row">
            {(canSay ? suggestionsAfter(entries) : []).map((text) => (
              <Button key={text} onClick={() => act(() => void say(text))}>
                {text}
              </Button>
            ))}
            <span className="grow" />
            {entries.length > 0 && (
              <Button look="quiet" icon="plus" onClick={() => act(startAnew)}>
                New chat
              </Button>
            )}
          </div>
        )}
        {Object.keys(variables).length > 0 && <p className="hint">Runs get {Object.keys(variables).join(', ')}.</p>}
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
