import type { EditedFlow } from '@maestrosmith/contracts';
import type { ReactElement } from 'react';
import { useDraft } from '../api/drafts.ts';
import { call } from '../api/http.ts';
import { useRequest } from '../api/queries.ts';
import { useProject } from '../shell/project.tsx';
import { Button, Form } from '../ui/form.tsx';
import { Card } from '../ui/layout.tsx';
import { Failure, Lines, Notice, Warnings } from '../ui/states.tsx';
import { TextDiff } from './text-diff.tsx';

/** Proposes a change to the text in the editor. Nothing is stored here. */
export function Instruction({
  form,
  name,
  text,
  onText,
}: {
  /** That of the editor's drafts. */
  form: string;
  name: string;
  text: string;
  onText(text: string): void;
}): ReactElement {
  const projectId = useProject();
  const [instruction, setInstruction] = useDraft(`${form}.instruction`, '');
  const edit = useRequest((existingYaml: string) =>
    call<EditedFlow>('/maestro/edit', { body: { projectId, existingYaml, instruction } }),
  );
  const { data: proposal, variables: before = '' } = edit;
  function accept({ yaml }: EditedFlow): void {
    onText(yaml);
    setInstruction('');
    edit.reset();
  }
  return (
    <Card>
      <Form className="row" onSubmit={() => edit.mutate(text)}>
        <input
          className="instruction"
          aria-label="Edit by instruction"
          placeholder="Say what to change, such as: Add a screenshot at the end"
          required
          minLength={5}
          value={instruction}
          onChange={({ target }) => setInstruction(target.value)}
        />
        <Button type="submit" icon="generate" busy={edit.isPending}>
          Propose a change
        </Button>
      </Form>
      <Failure error={edit.error} />
      {proposal && (
        <>
          <Warnings
            title="Not carried out"
            warnings={proposal.unresolved.map((part) => `${part.text}: ${part.reason}`)}
          />
          <Warnings
            warnings={proposal.warnings.filter(
              (warning) => !proposal.unresolved.some(({ reason }) => warning.includes(reason)),
            )}
          />
          {proposal.yaml === before ? (
            <p className="muted" role="status">
              Nothing was changed.
            </p>
          ) : (
            <>
              <Lines lines={proposal.changes} />
              <TextDiff name={name} before={before} after={proposal.yaml} />
              {text !== before && <Notice tone="warn">The flow has changed since. Propose the change again.</Notice>}
              <div className="row end">
                <Button onClick={edit.reset}>Discard</Button>
                <Button look="primary" disabled={text !== before} onClick={() => accept(proposal)}>
                  Accept
                </Button>
              </div>
            </>
          )}
        </>
      )}
    </Card>
  );
}
