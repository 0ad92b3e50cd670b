import { type FailureContext, noUsage, type UnresolvedStep } from '@maestrosmith/contracts';
import type { Catalog } from '@maestrosmith/registry';
import { applyEdit } from './apply/apply.ts';
import { blamedCommands, fix } from './apply/fix.ts';
import { Draft } from './draft.ts';
import type { EditInstruction, Editor, EditProposal } from './editor.ts';
import { failedCommands } from './ground/failure.ts';
import { readEdits } from './read/edits.ts';
import { MAESTRO_ERROR, MAX_ORDER_WORDS, readOrders } from './read/orders.ts';
import type { Phrase } from './read/plan.ts';
import { said } from './read/words.ts';
import { attempt, Miss } from './refusal.ts';

const MAX_ORDERS = 50;
const HELP =
  'The instruction was not understood. The rules engine knows: add, remove, move, change X to Y, make X optional, retry X, timeouts, tags, "use ids", and "fix" with an error.';

interface Task {
  text: string;
  /** Gives the reason, if it was not done. */
  run(): Promise<string | undefined>;
}

/** Takes the first reading that the flow bears out. */
async function carryOut(draft: Draft, order: Phrase): Promise<string | undefined> {
  if (order.length > MAX_ORDER_WORDS) return 'It is too long to be one order. Split it into sentences.';
  let reason = '';
  for (const edit of readEdits(order)) {
    const refusal = await draft.transact(() => applyEdit(draft, edit));
    if (!(refusal instanceof Miss)) return refusal?.message;
    reason ||= refusal.message;
  }
  return reason || HELP;
}

function failureOf({ instruction, failure }: EditInstruction): FailureContext | undefined {
  if (failure?.errorMessage || failure?.failedCommand) return failure;
  const at = instruction.search(MAESTRO_ERROR);
  return at < 0 ? undefined : { errorMessage: instruction.slice(at) };
}

/** Words about a failure are background where the instruction also says what to do. Otherwise they ask for one fix. */
function tasksOf(draft: Draft, instruction: string): Task[] {
  const orders = readOrders(instruction);
  const edits = orders.filter(({ sort }) => sort === 'edit');
  if (orders.length === 0 || edits.length > MAX_ORDERS)
    return [
      {
        text: instruction,
        run: async () => (orders.length === 0 ? HELP : `Give at most ${MAX_ORDERS} orders at a time.`),
      },
    ];
  const tasks = edits.map(({ phrase, core }): Task => ({ text: said(phrase), run: () => carryOut(draft, core) }));
  const complaints = orders.filter(({ sort }) => sort !== 'edit').map(({ phrase }) => phrase);
  const blamed = draft.failure ? undefined : blamedCommands(draft, complaints.slice(0, MAX_ORDERS));
  const asked = orders.find(({ sort }) => sort === 'fix');
  if (!asked && edits.length > 0) return tasks;
  const run = async (): Promise<string | undefined> =>
    (await draft.transact(() => fix(draft, instruction, blamed)))?.message;
  return [{ text: asked ? said(asked.phrase) : complaints.map(said).join('. '), run }, ...tasks];
}

async function editByRules(
  request: EditInstruction,
  catalog: Catalog | undefined,
): Promise<Omit<EditProposal, 'usage'>> {
  const failure = failureOf(request);
  const draft = new Draft(request.yaml, catalog, failure);
  draft.subject = (failure && attempt(() => failedCommands(draft.flow, failure).slice(0, 1))) ?? [];
  const unresolved: UnresolvedStep[] = [];
  for (const [at, { text, run }] of tasksOf(draft, request.instruction).entries()) {
    const { flow } = draft;
    const reason = await run();
    if (reason !== undefined) unresolved.push({ order: at + 1, text, reason });
    else if (draft.flow === flow) draft.warnings.push(`"${text}" changes nothing: the flow is already so.`);
  }
  const { changes, warnings } = draft;
  const explanation =
    changes.length === 0 ? 'The flow was not changed.' : `${changes.join('. ')}. Every other line is as it was.`;
  return { yaml: draft.flow.source, changes, explanation, warnings, unresolved };
}

/** The editor that needs no key and no network. */
export function rulesEditor(): Editor {
  return {
    name: 'rules',
    async edit(request, { catalog }) {
      const start = performance.now();
      const proposal = await editByRules(request, catalog);
      return { ...proposal, usage: noUsage('rules', performance.now() - start) };
    },
  };
}
