import type { BatchEstimate, TestCase } from '@maestrosmith/contracts';
import type { ReactElement } from 'react';
import { useDraft } from '../api/drafts.ts';
import { call } from '../api/http.ts';
import { useRequest } from '../api/queries.ts';
import { useStart } from '../jobs/start.ts';
import { Button, Check, Form, TextField } from '../ui/form.tsx';
import { count, formatNumber, formatUsd } from '../ui/format.ts';
import { Card } from '../ui/layout.tsx';
import { Failure, Notice, Warnings } from '../ui/states.tsx';
import { Detail, Table } from '../ui/table.tsx';
import { CaseSource, type ReadCases } from './case-source.tsx';
import { useOptionsForm } from './options.tsx';

const CASES_SHOWN = 8;

export function Estimate({ estimate, halfPrice }: { estimate: BatchEstimate; halfPrice: boolean }): ReactElement {
  const { engine, toGenerate, cached, kept, malformed, costUsd, halfPriceUsd, warnings } = estimate;
  const cost =
    engine === 'rules' ? 'No cost, with the rules engine' : `About ${formatUsd(halfPrice ? halfPriceUsd : costUsd)}`;
  const counts = `${formatNumber(toGenerate)} to generate, ${formatNumber(cached)} unchanged, ${formatNumber(kept)} kept, ${formatNumber(malformed)} malformed.`;
  return (
    <Notice tone="info" title={cost}>
      {[counts, ...warnings].join('\n')}
    </Notice>
  );
}

export function BudgetField({ value, onValue }: { value: string; onValue(value: string): void }): ReactElement {
  return (
    <TextField label="Budget in USD (optional)" type="number" min={0} step="any" value={value} onValue={onValue} />
  );
}

function BatchForm({ name, cases, warnings }: ReadCases): ReactElement {
  const { fields, options } = useOptionsForm('batch');
  const [budget, setBudget] = useDraft('batch.budget', '');
  const [halfPrice, setHalfPrice] = useDraft('batch.halfPrice', false);
  const [overwrite, setOverwrite] = useDraft('batch.overwrite', false);
  const choices = { ...options, overwrite };
  const body = { ...choices, cases, sources: [name], halfPrice, budgetUsd: budget === '' ? undefined : Number(budget) };
  const start = useStart(() => ({ path: '/maestro/batches', body }), 'batch');
  const estimate = useRequest((_choices: string) => call<BatchEstimate>('/maestro/batches/estimate', { body }));
  return (
    <>
      <Card
        title={`${count(cases.length, 'case')} in ${name}`}
        note={cases.length > CASES_SHOWN && `The first ${CASES_SHOWN} are shown.`}
        flush
      >
        <Warnings warnings={warnings} />
        <Table
          label="Cases that were read"
          rows={cases.slice(0, CASES_SHOWN)}
          columns={[
            { head: 'Id', look: 'fit minor muted', cell: ({ id }) => id },
            {
              head: 'Title',
              look: 'main',
              cell: ({ title, steps }) => (
                <>
                  {title}
                  <Detail>{steps.map(({ action }) => action).join(' → ')}</Detail>
                </>
              ),
            },
            { head: 'Steps', look: 'number', cell: ({ steps }) => steps.length },
          ]}
        />
      </Card>
      <Card title="Options">
        <Form onSubmit={() => start.mutate()}>
          {fields}
          <Check checked={overwrite} onValue={setOverwrite}>
            Also replace flows that were verified, edited or healed
          </Check>
          <Check checked={halfPrice} onValue={setHalfPrice}>
            Half price with Claude, which can take a day
          </Check>
          <div className="narrow-field">
            <BudgetField value={budget} onValue={setBudget} />
          </div>
          {estimate.data && estimate.variables === JSON.stringify(choices) && (
            <Estimate estimate={estimate.data} halfPrice={halfPrice} />
          )}
          <Failure error={start.error ?? estimate.error} />
          <div className="row end">
            <Button busy={estimate.isPending} onClick={() => estimate.mutate(JSON.stringify(choices))}>
              Estimate the cost
            </Button>
            <Button type="submit" look="primary" icon="generate" busy={start.isPending}>
              Generate {count(cases.length, 'flow')}
            </Button>
          </div>
        </Form>
      </Card>
    </>
  );
}

/** With `onOneCase`, a single case goes there and makes no batch. */
export function NewBatch({
  onOneCase,
}: {
  onOneCase?: (testCase: TestCase, warnings: string[]) => void;
}): ReactElement {
  const [{ read, turn }, setState] = useDraft<{ read?: ReadCases; turn: number }>('batch.cases', { turn: 0 });
  function take(found: ReadCases | undefined): void {
    const [only, another] = found?.cases ?? [];
    if (found && only && !another && onOneCase) onOneCase(only, found.warnings);
    else setState({ read: found, turn: turn + 1 });
  }
  return (
    <>
      <Card title="Test cases">
        <CaseSource onRead={take} />
      </Card>
      {read && <BatchForm key={turn} {...read} />}
    </>
  );
}
