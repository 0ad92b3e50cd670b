import type { WorkbenchStep, WorkbenchView } from '@maestrosmith/contracts';
import { type ReactElement, type ReactNode, useEffect, useRef, useState } from 'react';
import { Status, StatusIcon } from '../ui/badge.tsx';
import { ConfirmButton } from '../ui/confirm.tsx';
import { Button, Form, TextArea } from '../ui/form.tsx';
import { Icon } from '../ui/icon.tsx';
import type { Send } from './session.ts';

interface ListProps {
  view: WorkbenchView;
  isReady: boolean;
  send: Send;
  /** The number of the step whose words are being changed. */
  rewording?: number;
  onReword(step: number | undefined): void;
  /** What is asked of the step in hand. */
  children: ReactNode;
}

function RewordForm({ step, send, onClose }: { step: WorkbenchStep; send: Send; onClose(): void }): ReactElement {
  const [action, setAction] = useState(step.action);
  const [expected, setExpected] = useState(step.expected);
  function submit(): void {
    send({ order: 'reword', step: step.number, action, expected });
    onClose();
  }
  return (
    <Form
      onSubmit={submit}
      onKeyDown={({ key, ctrlKey, metaKey }) =>
        key === 'Escape' ? onClose() : key === 'Enter' && (ctrlKey || metaKey) && submit()
      }
    >
      <TextArea label="Action" rows={2} autoFocus={step.expected === ''} value={action} onValue={setAction} />
      <TextArea
        label="Expected result"
        rows={2}
        autoFocus={step.expected !== ''}
        hint="Put the app's texts in quotes. Your file of cases stays as it is."
        value={expected}
        onValue={setExpected}
      />
      <div className="row">
        <Button type="submit" look="primary">
          Try these words
        </Button>
        <Button onClick={onClose}>Cancel</Button>
      </div>
    </Form>
  );
}

/** What a person has said of it. */
function Said({ step: { original, means = [], answers } }: { step: WorkbenchStep }): ReactElement {
  return (
    <>
      {original && (
        <p className="hint">
          Reworded. The case says: {[original.action, original.expected].filter(Boolean).join(' → ')}
        </p>
      )}
      {means.length + answers.length > 0 && (
        <ul className="said">
          {means.map((line, at) => (
            <li key={at}>
              <Icon name="pointer" /> {line}
            </li>
          ))}
          {answers.flatMap(({ text, checks, waiver }) => [
            ...checks.map((line, at) => (
              <li key={`${text} ${at}`}>
                <Icon name="passed" /> {line}
              </li>
            )),
            waiver !== undefined && (
              <li key={text}>
                <Status status="not_checked" /> {[text, waiver].filter(Boolean).join(': ')}
              </li>
            ),
          ])}
        </ul>
      )}
    </>
  );
}

function Step({
  step,
  view,
  isReady,
  send,
  rewording,
  onReword,
  children,
}: ListProps & { step: WorkbenchStep }): ReactElement {
  const { number, order, action, expected, verdict, reason, yaml, original, means, answers } = step;
  const row = useRef<HTMLLIElement>(null);
  const isInHand = view.at === number;
  useEffect(() => void (isInHand && row.current?.scrollIntoView({ block: 'nearest' })), [isInHand]);
  const called = number < 0 ? `precondition ${-number}` : `step ${order}`;
  const tool = (verb: string, icon: 'draft' | 'pointer', act: () => void): ReactElement => (
    <Button
      look="quiet"
      icon={icon}
      aria-label={`${verb} ${called}`}
      title={`${verb} ${called}`}
      aria-disabled={!isReady || undefined}
      onClick={() => isReady && act()}
    />
  );
  const status =
    verdict ??
    (!isInHand
      ? 'pending'
      : view.phase === 'working'
        ? 'running'
        : view.phase === 'mismatch'
          ? 'mismatch'
          : 'unproven');
  return (
    <li ref={row} aria-current={isInHand ? 'step' : undefined}>
      <StatusIcon status={status} />
      <div className="stack tight">
        <div className="step-head">
          <p className="prose grow">
            <span className="muted">{number < 0 ? 'Precondition:' : `${order}.`}</span> <strong>{action}</strong>
          </p>
          <div className="step-tools">
            {number > 0 && tool('Reword', 'draft', () => onReword(number))}
            {tool('Record', 'pointer', () => send({ order: 'record', step: number }))}
          </div>
        </div>
        {expected.trim() !== '' && <p className="prose muted">Expected: {expected}</p>}
        <Said step={step} />
        {reason !== undefined && !isInHand && <p className="hint prose">{reason}</p>}
        {yaml && !isInHand && (
          <details className="fold">
            <summary>Commands</summary>
            <pre className="commands">{yaml}</pre>
          </details>
        )}
        {(original ?? means ?? answers[0]) && (!isInHand || view.phase === 'mismatch') && (
          <div className="forget">
            <ConfirmButton
              look="quiet"
              label={`Forget the changes to ${called}`}
              loss="Its rewording, recording, checks and waivers are dropped, and the engine tries it again."
              onConfirm={() => send({ order: 'forget', step: number })}
            />
          </div>
        )}
        {rewording === number ? (
          <RewordForm step={step} send={send} onClose={() => onReword(undefined)} />
        ) : (
          isInHand && children
        )}
      </div>
    </li>
  );
}

export function StepList(props: ListProps): ReactElement {
  return (
    <ol className="bench-steps">
      {props.view.steps.map((step) => (
        <Step key={step.number} {...props} step={step} />
      ))}
    </ol>
  );
}
