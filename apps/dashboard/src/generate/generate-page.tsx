import type { TestCase } from '@maestrosmith/contracts';
import type { ReactElement } from 'react';
import { useDraft } from '../api/drafts.ts';
import { useStart } from '../jobs/start.ts';
import { useTargetForm } from '../runs/target-fields.tsx';
import { Allowed } from '../shell/access.tsx';
import { useFilter } from '../shell/project.tsx';
import { ConfirmButton } from '../ui/confirm.tsx';
import { Button, Check, Choice, Form, TextArea } from '../ui/form.tsx';
import { Card, Page } from '../ui/layout.tsx';
import { Failure, Notice, Warnings } from '../ui/states.tsx';
import { CaseForm, filledIn } from './case-form.tsx';
import { CASE_DRAFT, type Draft, draftOf, EMPTY_DRAFT, FORM, holdsText, VERIFY_DRAFT } from './drafts.ts';
import { NewBatch } from './new-batch.tsx';
import { useOptionsForm } from './options.tsx';

const WAYS = { steps: 'Write steps', description: 'Describe it', import: 'Paste or drop' };

function OneFlow({
  draft,
  onDraft,
  bySteps,
}: {
  draft: Draft;
  onDraft(draft: Draft): void;
  bySteps: boolean;
}): ReactElement {
  const { fields, options } = useOptionsForm(FORM);
  const app = useTargetForm(FORM);
  const [verify, setVerify] = useDraft(VERIFY_DRAFT, false);
  const start = useStart(
    () => ({
      path: '/maestro/generate',
      headers: { prefer: 'respond-async' },
      body: {
        ...(bySteps
          ? { inputMethod: 'test_case', testCase: filledIn(draft.testCase) }
          : { inputMethod: 'description', description: draft.description }),
        ...(verify && app.read()),
        options,
        rewords: draft.rewords?.jobId,
      },
    }),
    FORM,
  );
  return (
    <Form onSubmit={() => start.mutate()}>
      <Card
        title="Test case"
        actions={
          <ConfirmButton
            look="quiet"
            label="Clear"
            loss={holdsText(draft) && 'What you have typed will be lost.'}
            onConfirm={() => onDraft(EMPTY_DRAFT)}
          />
        }
      >
        {draft.rewords && (
          <Notice tone="info" title={`Rewording "${draft.rewords.title}"`}>
            Unless you change the case id, you get the next version of the same flow. Its variables are used again on
            the same app. For a new case, clear the form.
          </Notice>
        )}
        <Warnings warnings={draft.warnings ?? []} />
        {bySteps ? (
          <CaseForm value={draft.testCase} onValue={(testCase) => onDraft({ ...draft, testCase })} />
        ) : (
          <TextArea
            label="What should the test do?"
            placeholder={
              'Enter mobile number 9876543210 and tap Get OTP.\nEnter OTP 1234, tap Verify and check that "Dashboard" is shown.'
            }
            rows={7}
            required
            minLength={10}
            value={draft.description}
            onValue={(description) => onDraft({ ...draft, description })}
          />
        )}
      </Card>
      <Card title="Options">
        {fields}
        <Check checked={verify} onValue={setVerify}>
          Verify each step on the running app
        </Check>
        {verify && app.fields}
      </Card>
      <Failure error={start.error} />
      <div className="row end">
        <Button type="submit" look="primary" icon="generate" busy={start.isPending}>
          Generate flow
        </Button>
      </div>
    </Form>
  );
}

export function GeneratePage(): ReactElement {
  const [asked, setWay] = useFilter('way', 'steps');
  const way = Object.hasOwn(WAYS, asked) ? (asked as keyof typeof WAYS) : 'steps';
  const [draft, setDraft] = useDraft(CASE_DRAFT, EMPTY_DRAFT);
  function edit(testCase: TestCase, warnings: string[]): void {
    setDraft(draftOf(testCase, warnings));
    setWay('steps');
  }
  return (
    <Page title="Generate" lead="Turn a manual test case into a Maestro flow that uses the app's real widget ids.">
      <Allowed to="POST /maestro/generate" purpose="generate flows">
        <Choice label="How to give the case" value={way} options={WAYS} onValue={setWay} />
        {way === 'import' ? (
          <NewBatch onOneCase={edit} />
        ) : (
          <OneFlow draft={draft} onDraft={setDraft} bySteps={way === 'steps'} />
        )}
      </Allowed>
    </Page>
  );
}
