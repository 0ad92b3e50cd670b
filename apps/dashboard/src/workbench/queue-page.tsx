import type { QueuedCase, SuiteQueue } from '@maestrosmith/contracts';
import { countVerdicts } from '@maestrosmith/contracts/verdicts';
import { Fragment, type ReactElement, type ReactNode, useEffect, useState } from 'react';
import { Link, useLocation, useNavigate } from 'react-router';
import { To } from '../shell/project.tsx';
import { Badge, Status, StatusIcon } from '../ui/badge.tsx';
import { Button } from '../ui/form.tsx';
import { count, formatNumber } from '../ui/format.ts';
import { Card, Figure, Page } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { labelOf, openCases, usePlace, useQueue } from './place.tsx';
import { VerifyMany } from './verify-many.tsx';

const FIRST_SHOWN = 10;
const MORE_SHOWN = 100;

type Cause = SuiteQueue['causes'][number];

const CAUSES: Record<string, (subject: string) => [sort: string, title: string]> = {
  action: (subject) => ['Action', subject],
  expected: (subject) => ['Expected result', subject],
  precondition: (subject) => ['Precondition', subject],
  'step-file': (subject) => ['Step book', `${subject} does not work`],
  variable: (subject) => ['Variable', `No value for ${subject}`],
  'never-touch': (subject) => ['Control', `“${subject}” is never touched`],
  replay: () => ['Replay', 'Failed from a clean start'],
};

function Some<Item>({
  items,
  className,
  children,
}: {
  items: Item[];
  className: string;
  children(item: Item): ReactNode;
}): ReactElement {
  const [shown, setShown] = useState(FIRST_SHOWN);
  return (
    <ul className={className}>
      {items.slice(0, shown).map((item, at) => (
        <Fragment key={at}>{children(item)}</Fragment>
      ))}
      {items.length > shown && (
        <li>
          <Button look="quiet" onClick={() => setShown(shown + MORE_SHOWN)}>
            Show more of the other {formatNumber(items.length - shown)}
          </Button>
        </li>
      )}
    </ul>
  );
}

function CaseLine({ queued, withReason }: { queued: QueuedCase; withReason?: boolean }): ReactElement {
  const { key, verdict, shortfall, notChecked, edited } = queued;
  return (
    <li className="case-line">
      <StatusIcon status={verdict} />
      <div className="grow">
        <Link to={usePlace().caseAddress(key)}>{labelOf(queued)}</Link> {edited && <Badge>Edited</Badge>}{' '}
        {notChecked !== undefined && <Status status="not_checked" label={`Not checked: ${notChecked}`} />}
        {withReason && shortfall && (
          <span className="detail">
            {shortfall.place}: {shortfall.reason}
          </span>
        )}
      </div>
    </li>
  );
}

function CauseItem({ cause: { kind, subject, reason }, cases }: { cause: Cause; cases: QueuedCase[] }): ReactElement {
  const [sort, title] = CAUSES[kind]?.(subject) ?? [kind, subject];
  return (
    <li className="stack tight">
      <div className="row">
        <h3 className="grow prose">{title}</h3>
        <Badge>{sort}</Badge>
        <Badge tone="warn">{count(cases.length, 'case')}</Badge>
      </div>
      <p className="detail">{reason}</p>
      <Some items={cases} className="cause-cases">
        {(each) => <CaseLine queued={each} />}
      </Some>
    </li>
  );
}

function Queue({
  queue: { cases, causes },
  onVerify,
}: {
  queue: SuiteQueue;
  onVerify(keys: string[]): void;
}): ReactElement {
  const { isStudio } = usePlace();
  if (cases.length === 0)
    return (
      <Card flush>
        <Empty
          icon="pointer"
          title="No cases yet"
          action={
            !isStudio && (
              <To className="button primary" path="/batches">
                Upload test cases
              </To>
            )
          }
        >
          The workbench finishes the flows that were generated from test cases.
        </Empty>
      </Card>
    );
  const byKey = new Map(cases.map((each) => [each.key, each]));
  const counts = countVerdicts(cases.map(({ verdict }) => verdict));
  const having = (verdict: QueuedCase['verdict']): QueuedCase[] => cases.filter((each) => each.verdict === verdict);
  const waived = cases.filter(({ notChecked }) => notChecked !== undefined).length;
  const verifyButton = (verdict: QueuedCase['verdict'], label: string): ReactElement => (
    <Button icon="run" onClick={() => onVerify(having(verdict).map(({ key }) => key))}>
      {label}
    </Button>
  );
  const list = (verdict: QueuedCase['verdict']): ReactElement => (
    <Some items={having(verdict)} className="queue-list">
      {(each) => <CaseLine queued={each} withReason />}
    </Some>
  );
  return (
    <>
      <dl className="figures">
        <Figure
          label="Verified"
          value={`${formatNumber(counts.verified)} of ${formatNumber(cases.length)}`}
          note={waived > 0 ? `${formatNumber(waived)} with a waived check` : 'Proved on the app'}
        />
        <Figure label="Mismatches" value={formatNumber(counts.mismatch)} note="The app contradicts them" />
        <Figure label="Unproven" value={formatNumber(counts.unproven)} note={count(causes.length, 'cause')} />
        <Figure label="Drafts" value={formatNumber(counts.draft)} note="Not tried on the app" />
      </dl>
      {counts.mismatch > 0 && (
        <Card
          title="Mismatches"
          note="Each is a bug, or a case that is out of date."
          actions={verifyButton('mismatch', 'Try the mismatches again')}
          flush
        >
          {list('mismatch')}
        </Card>
      )}
      {counts.unproven > 0 && (
        <Card
          title="Unproven, by cause"
          note="Finish one case of a cause, and teach it to free the others."
          actions={verifyButton('unproven', 'Try the unproven again')}
          flush
        >
          <Some items={causes} className="queue-list">
            {(cause) => <CauseItem cause={cause} cases={cause.keys.flatMap((key) => byKey.get(key) ?? [])} />}
          </Some>
        </Card>
      )}
      {counts.draft > 0 && (
        <Card title="Drafts" actions={verifyButton('draft', 'Verify the drafts')} flush>
          {list('draft')}
        </Card>
      )}
      {counts.verified > 0 && (
        <Card title="Verified" flush>
          {list('verified')}
        </Card>
      )}
    </>
  );
}

export function QueuePage(): ReactElement {
  const { caseAddress } = usePlace();
  const query = useQueue();
  const { data: queue } = query;
  const { state, search } = useLocation() as { state?: { verify?: string[] }; search: string };
  const navigate = useNavigate();
  const [wanted, setWanted] = useState(state?.verify);
  const [verifying, setVerifying] = useState<{ round: number; cases: QueuedCase[] }>();
  // A reload or a step back is not to act on the app again.
  useEffect(() => void (state?.verify && navigate({ search }, { replace: true })), [state, search, navigate]);
  if (wanted && queue) {
    setVerifying({ round: (verifying?.round ?? 0) + 1, cases: queue.cases.filter(({ key }) => wanted.includes(key)) });
    setWanted(undefined);
  }
  const [first] = queue ? openCases(queue) : [];
  const lead =
    queue?.folder === undefined ? (
      'Finish the cases that are not verified, by pointing at the live app.'
    ) : (
      <div className="facts">
        <span>{queue.folder}</span>
        <span>{queue.app}</span>
      </div>
    );
  return (
    <Page
      title="Workbench"
      lead={lead}
      actions={
        first && (
          <Link className="button primary" title={labelOf(first)} to={caseAddress(first.key)}>
            Open the next case
          </Link>
        )
      }
    >
      {verifying && (
        <VerifyMany key={verifying.round} cases={verifying.cases} onClose={() => setVerifying(undefined)} />
      )}
      <Loaded query={query}>{(data) => <Queue queue={data} onVerify={setWanted} />}</Loaded>
    </Page>
  );
}
