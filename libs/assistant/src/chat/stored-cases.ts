// The workbench for the chat: a project's stored cases, in a session behind the gateway's routes.
import type { SuiteQueue, Target, WorkbenchNews, WorkbenchOrder, WorkbenchView } from '@maestrosmith/contracts';
import { notCheckedBy } from '@maestrosmith/suite';
import { wrongCall } from '../tools/call.ts';
import { CaseWork, replyOf } from '../tools/case-work.ts';
import type { Arguments } from '../tools/table.ts';
import type { ChatContext, ToolOutcome } from './chat-context.ts';
import { askForTarget, chooseTarget } from './targets.ts';

const SESSIONS = '/maestro/workbench/sessions';

function routeOf(session: string): string {
  return `${SESSIONS}/${encodeURIComponent(session)}`;
}

/** What the user is told by code, so that no verdict is the model's word. */
function describeEnd({ caseId, title, phase, flow, saved }: WorkbenchView): string {
  const name = caseId ?? title;
  if (phase === 'mismatch') return `The app contradicts ${name}.`;
  if (phase !== 'done' || !flow) return '';
  const stored = saved && !saved.isKept ? `Its flow is stored as ${saved.name}.` : 'Its stored flow is as it was.';
  const waived = notCheckedBy(flow.yaml);
  const verdict = flow.verdict === 'mismatch' ? 'a mismatch' : flow.verdict;
  return `${name} is ${verdict}${waived === undefined ? '' : ` (not checked: ${waived})`}. ${stored}`;
}

export async function closeCase(chat: ChatContext): Promise<ToolOutcome> {
  const session = chat.state.workbench;
  if (session !== undefined) {
    chat.setState('workbench', undefined);
    await chat.setup.api.call(`DELETE ${routeOf(session)}`);
  }
  return { result: { closed: session !== undefined }, text: '' };
}

/** The first view after that revision in which the session waits. */
async function settled(chat: ChatContext, session: string, after: number): Promise<WorkbenchView> {
  const { api, signal } = chat.setup;
  for (;;) {
    if (signal.aborted) await closeCase(chat);
    signal.throwIfAborted();
    const { data } = await api.call<{ data: WorkbenchNews }>(`GET ${routeOf(session)}?after=${after}`);
    if (data.isClosed) {
      chat.setState('workbench', undefined);
      throw wrongCall(`The workbench has closed. ${data.error ?? ''} Call verify_case again.`);
    }
    if (data.view && data.view.phase !== 'working') return data.view;
    after = data.view?.revision ?? after;
  }
}

async function queueOf({ setup, state }: ChatContext): Promise<SuiteQueue['cases']> {
  const query = new URLSearchParams({ projectId: state.projectId });
  return (await setup.api.call<{ data: SuiteQueue }>(`GET /maestro/workbench/queue?${query}`)).data.cases;
}

export async function listCases(chat: ChatContext): Promise<ToolOutcome> {
  const cases = (await queueOf(chat)).map(({ caseId, title, verdict, notChecked, shortfall }) => ({
    case: caseId ?? title,
    title: caseId && title,
    verdict,
    notChecked,
    stopsAt: shortfall,
  }));
  return { result: { cases }, text: '' };
}

export async function verifyCase(
  chat: ChatContext,
  { case: name, screenSize }: Partial<Arguments<'verify_case'>>,
  said: Target | undefined,
): Promise<ToolOutcome> {
  const { api, options, origins } = chat.setup;
  const [found, other] = (await queueOf(chat)).filter(
    ({ caseId, title }) => name === (caseId ?? title) || name === title,
  );
  if (!found || other) throw wrongCall('Give the "case" as list_cases names it.');
  const phones = await chat.phones();
  const known = { asked: said ?? options.target, remembered: chat.state.target, phones, origins };
  const target = chooseTarget({ kind: 'maestro', forWeb: false }, known);
  if (!target) throw wrongCall(`Ask the user this. ${askForTarget(phones)}`);
  const [width, height] = screenSize?.split('x').map(Number) ?? [];
  const viewport = width && height ? { width, height } : options.viewport;
  await closeCase(chat);
  const body = { ...options, projectId: chat.state.projectId, key: found.key, target, viewport };
  const { jobId } = (await api.call<{ data: { jobId: string } }>(`POST ${SESSIONS}`, body)).data;
  chat.setState('workbench', jobId);
  if (said) chat.rememberTarget(said, false);
  const view = await settled(chat, jobId, 0);
  chat.forgetTestCatalog();
  return { result: replyOf(view), text: describeEnd(view) };
}

/** The session outlasts a turn, so each call takes it up where it stands. */
export async function onCase(chat: ChatContext, work: (open: CaseWork) => Promise<object>): Promise<ToolOutcome> {
  const session = chat.state.workbench;
  if (session === undefined) throw wrongCall('No case is open. Call verify_case.');
  const before = await settled(chat, session, 0);
  const bench = {
    view: before,
    async send(order: WorkbenchOrder): Promise<WorkbenchView> {
      const { revision } = this.view;
      await chat.setup.api.call(`POST ${routeOf(session)}/orders`, { revision, order });
      return (this.view = await settled(chat, session, revision));
    },
  };
  const result = await work(new CaseWork(bench));
  chat.forgetTestCatalog();
  const end = describeEnd(bench.view);
  return { result, text: end === describeEnd(before) ? '' : end };
}
