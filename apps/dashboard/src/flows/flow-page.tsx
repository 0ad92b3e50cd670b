import type { EditClash, FlowDetail, Script } from '@maestrosmith/contracts';
import { quotedSteps } from '@maestrosmith/flow/quoted-steps';
import { type ReactElement, useEffect, useEffectEvent, useRef } from 'react';
import { Navigate, useNavigate, useParams } from 'react-router';
import { dropDrafts, useDraft } from '../api/drafts.ts';
import { call, conflictOf, flowPath } from '../api/http.ts';
import { queries, useAction, useData } from '../api/queries.ts';
import { RunButton } from '../runs/run-dialog.tsx';
import { Allowed, useMay } from '../shell/access.tsx';
import { To, useAddress, useFilter, useProject } from '../shell/project.tsx';
import { Badge, Status } from '../ui/badge.tsx';
import { Download } from '../ui/files.tsx';
import { Button, Choice } from '../ui/form.tsx';
import { Age, Card, Page } from '../ui/layout.tsx';
import { Empty, Failure, Loading, Notice } from '../ui/states.tsx';
import { WorkbenchLink } from '../workbench/open-link.tsx';
import { ClashNotice } from './clash.tsx';
import { Editor, type EditorHandle } from './editor.tsx';
import { RestoreButton } from './flow-actions.tsx';
import { CompareButton, History } from './history.tsx';
import { Instruction } from './instruction.tsx';
import { LeaveGuard, SAVED } from './leave-guard.tsx';
import { Problems, useLint } from './problems.tsx';
import { StepMap, UnjudgedSteps } from './step-map.tsx';
import { TextDiff } from './text-diff.tsx';

interface Draft {
  /** The version that it began from, and the one that it is being saved as. */
  of: string[];
  text: string;
  /** What it is an edit of, where that is not the text of the version in view. */
  base?: string;
}

function useSaveKey(save: () => void): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.key !== 's' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    save();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);
}

function Steps({ flow, text }: { flow: FlowDetail; text: string }): ReactElement {
  const { verdict, steps, notes, code } = flow;
  const quoted = quotedSteps(text);
  if (quoted.length === 0)
    return (
      <Empty icon="flows" title="This flow names no steps">
        Generated flows quote each step in a comment. This one has no such comments.
      </Empty>
    );
  // A verdict belongs to the text that was saved.
  return text === code ? <StepMap flow={{ verdict, steps, ...notes }} /> : <UnjudgedSteps steps={quoted} />;
}

function FlowEditor({ flow }: { flow: FlowDetail }): ReactElement {
  const { id, name, projectId, code, versions } = flow;
  const [navigate, address] = [useNavigate(), useAddress()];
  const [view, setView] = useFilter('view', 'yaml');
  const maySave = useMay('POST /maestro/flows/:id/versions');
  const form = `flow:${versions.at(-1)?.id}`;
  const [draft, setDraft] = useDraft<Draft | undefined>(`${form}.text`, undefined);
  if (draft && !draft.of.includes(id)) setDraft(undefined);
  const { text, base } = draft?.of.includes(id) ? draft : { text: code, base: undefined };
  const setText = (next: string): void => setDraft({ of: [id], text: next, base });
  const editor = useRef<EditorHandle>(null);
  const lint = useLint(projectId, text);
  const [newest = flow] = versions;
  const [changed, outdated] = [text !== code, newest.id !== id];
  const save = useAction(async () => {
    // An old version that was not edited is meant to come back as it is.
    const from = changed ? id : newest.id;
    const saved = await call<Script & { merged: boolean }>(`/maestro${flowPath(from)}/versions`, {
      body: { code: text, base: changed ? base : undefined },
    });
    const path = `/maestro${flowPath(saved.id)}`;
    await queries.prefetchQuery({ queryKey: [path, undefined], queryFn: () => call(path) });
    // What was typed during the save lacks whatever the save merged in, so it is an edit of the text that was sent.
    setDraft((latest) => {
      if (latest && latest.text !== text) return { ...latest, of: [id, saved.id], base: text };
      return saved.id === id ? undefined : latest;
    });
    await navigate(flowPath(saved.id) + location.search, { replace: true, state: SAVED, preventScrollReset: true });
    return { ...saved, sent: text };
  });
  useSaveKey(() => maySave && changed && save.mutate());
  const clash = changed ? conflictOf<EditClash>(save.error, 'clashes') : undefined;
  function combine({ combined, theirs, yours }: EditClash): void {
    // Text that was typed since the refusal must not be lost, so that is sent again and judged anew.
    if (text !== yours) return save.mutate();
    setDraft({ of: [id], text: combined, base: theirs });
    save.reset();
  }
  const merge = save.data?.merged && save.data.id === id && !changed ? save.data : undefined;

  const actions = (
    <>
      {!changed && <WorkbenchLink {...flow} />}
      <Download name={name} text={text}>
        Download
      </Download>
      {maySave && (
        <Button
          look={changed ? 'primary' : undefined}
          disabled={!changed && !outdated}
          busy={save.isPending}
          onClick={() => save.mutate()}
        >
          {outdated && !changed ? 'Save as the newest' : 'Save'}
        </Button>
      )}
      <RunButton
        label="Run"
        order={{ projectId, scriptIds: [id] }}
        secondary={changed}
        whyNot={changed ? 'Save first' : undefined}
      />
    </>
  );
  const facts = (
    <div className="facts">
      {flow.testCaseId && <span>{flow.testCaseId}</span>}
      <span role="status">Version {flow.version}</span>
      <span>
        saved <Age at={flow.createdAt} />
      </span>
    </div>
  );
  const toNewest = (
    <>
      <CompareButton {...newest} text={text} />
      <Button onClick={() => void navigate(address(flowPath(newest.id)))}>Open it</Button>
    </>
  );
  return (
    <Page
      title={name}
      parent={<To path="/flows">Flows</To>}
      badge={changed ? <Badge tone="warn">Unsaved</Badge> : <Status status={flow.verdict} />}
      lead={facts}
      actions={actions}
    >
      {changed && <LeaveGuard onLeave={() => dropDrafts(projectId, form)} />}
      {clash ? <ClashNotice clash={clash} onCombine={() => combine(clash)} /> : <Failure error={save.error} />}
      {merge && (
        <Notice tone="info" title="Saved together with what somebody else saved meanwhile">
          <TextDiff name={name} before={merge.sent} after={code} />
        </Notice>
      )}
      {flow.removed && (
        <Notice tone="warn" title="This flow was removed from the suite" actions={<RestoreButton {...flow} />} />
      )}
      {outdated && !save.isPending && (
        <Notice tone="info" title={`Version ${newest.version} is newer than this one`} actions={toNewest}>
          {changed && !clash && 'Saving merges your changes into it.'}
        </Notice>
      )}
      <div className="workbench">
        <div className="stack">
          <Allowed to="POST /maestro/edit">
            <Instruction form={form} name={name} text={text} onText={setText} />
          </Allowed>
          <Card
            actions={
              <Choice
                label="View"
                value={view === 'steps' ? 'steps' : 'yaml'}
                options={{ yaml: 'YAML', steps: 'Steps' }}
                onValue={setView}
              />
            }
            flush
          >
            {view === 'steps' && <Steps flow={flow} text={text} />}
            <div hidden={view === 'steps'}>
              <Editor
                ref={editor}
                projectId={projectId}
                text={text}
                readOnly={!maySave}
                diagnostics={lint.current ? lint.verdict?.diagnostics : undefined}
                onText={setText}
              />
              <Problems
                {...lint}
                onPick={(line, column) => editor.current?.goTo(line, column)}
                onFix={maySave ? setText : undefined}
              />
            </div>
          </Card>
        </div>
        <History flow={flow} text={text} />
      </div>
    </Page>
  );
}

export function FlowPage(): ReactElement {
  const { id = '' } = useParams();
  const [project, address] = [useProject(), useAddress()];
  const { data: flow, error, refetch } = useData<FlowDetail>(`/maestro${flowPath(id)}`, undefined, { steady: true });
  if (!flow) return <Page title="Flow">{error ? <Failure error={error} onRetry={refetch} /> : <Loading />}</Page>;
  if (flow.projectId !== project) return <Navigate replace to={address(flowPath(id), { project: flow.projectId })} />;
  // One editor for all the versions of a flow, so that a save keeps the cursor and the undo history.
  return <FlowEditor key={flow.versions.at(-1)?.id} flow={flow} />;
}
