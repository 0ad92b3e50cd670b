import type { TestCase, TestStep } from '@maestrosmith/contracts';
import type { ReactElement } from 'react';
import { Button, TextField } from '../ui/form.tsx';
import { NO_STEP } from './drafts.ts';

/** Without the rows that were left empty. */
export function filledIn({ steps, ...rest }: TestCase): TestCase {
  const filled = steps.filter(({ action, expected }) => (action + expected).trim() !== '');
  if (filled.length === 0) throw new Error('Write at least one step.');
  return { ...rest, steps: filled.map((step, at) => ({ ...step, order: at + 1 })) };
}

export function CaseForm({ value, onValue }: { value: TestCase; onValue(value: TestCase): void }): ReactElement {
  const { steps } = value;
  const change = (part: Partial<TestCase>): void => onValue({ ...value, ...part });
  const cell = (
    step: TestStep,
    at: number,
    key: 'action' | 'expected',
    label: string,
    example: string,
  ): ReactElement => (
    <textarea
      rows={1}
      aria-label={`${label} ${at + 1}`}
      placeholder={at === 0 ? example : label}
      value={step[key]}
      onChange={({ target }) => {
        const changed = steps.with(at, { ...step, [key]: target.value });
        // There is always an empty row to tab into.
        change({ steps: at === steps.length - 1 ? [...changed, NO_STEP] : changed });
      }}
    />
  );
  return (
    <>
      <div className="columns">
        <TextField
          label="Title"
          placeholder="User login"
          required
          value={value.title}
          onValue={(title) => change({ title })}
        />
        <TextField
          label="Case id (optional)"
          placeholder="TC-1"
          maxLength={255}
          value={value.id ?? ''}
          onValue={(id) => change({ id })}
        />
      </div>
      <TextField
        label="Preconditions (optional)"
        placeholder="Fresh install"
        value={value.preconditions ?? ''}
        onValue={(preconditions) => change({ preconditions })}
      />
      <div className="step-rows">
        <div className="step-row heads minor" aria-hidden>
          <span />
          <span>Action</span>
          <span>Expected result</span>
        </div>
        {steps.map((step, at) => (
          <div className="step-row" key={at}>
            <span className="step-number">{at + 1}</span>
            {cell(step, at, 'action', 'Action', 'Enter mobile number 9876543210 and tap Get OTP')}
            {cell(step, at, 'expected', 'Expected result', 'OTP screen shown')}
            <Button
              look="quiet"
              icon="close"
              aria-label={`Remove step ${at + 1}`}
              disabled={at === steps.length - 1}
              onClick={() => change({ steps: steps.toSpliced(at, 1) })}
            />
          </div>
        ))}
      </div>
    </>
  );
}
