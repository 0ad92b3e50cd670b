import { type FailureContext, noUsage, type UnresolvedStep } from '@maestrosmith/contracts';
import { type Command, isError } from '@maestrosmith/flow';
import { Wording } from './wording.ts';
import type { Catalog } from '@maestrosmith/registry';
import type { EditInstruction, Editor, EditProposal } from '../editor.ts';
import { attempt, lineOf, refuse } from './commands.ts';
import { Draft } from './draft.ts';
import { blamedCommands, failedCommands, MAESTRO_ERROR, mendFailure, mendStaleIds, mendSyntax } from './failure.ts';
import type { Order } from './form.ts';
import { HEADER_FORMS } from './header-forms.ts';
import { LAUNCH_FORMS } from './launch-forms.ts';
import { MAX_ORDER_CHARS, splitOrders } from './orders.ts';
import { STEP_FORMS } from './step-forms.ts';
import { TIMEOUT_FORMS } from './timeout-forms.ts';
import { VARIABLE_FORMS } from './variable-forms.ts';

const FORMS = [...HEADER_FORMS, ...VARIABLE_FORMS, ...TIMEOUT_FORMS, ...LAUNCH_FORMS, ...STEP_FORMS];
const MAX_ORDERS = 50;
const HELP =
  'The instruction was not understood. The rules engine knows: add, remove, move, change X to Y, make X optional, retry X, timeouts, tags, "use ids", and "fix" with an error.';

const FAILED_STEP =
  /\b(?:the |that |this )?(?:(?:fail(?:ed|ing)|broken|flaky) (?:step|command|tap|assertion|check|line|one)\b|(?:step|command|tap|assertion) that (?:fail(?:s|ed)|is failing))/i;
const ASKS_TO_FIX =
  /^(?:(?:fix|repair|mend|heal|resolve|debug|stabili[sz]e)\b(?!.* (?:to|with|by) )|(?:make|get) (?:it|this|(?:the|this) (?:flow|test|yaml)) (?:to )?(?:pass|work|valid|green|less flaky|more (?:stable|reliable)))/i;
const FIX_BY = /^(?:fix|repair)\b.*? by (add|remov|delet|chang|replac|increas|us|mak|mov|wait|scroll|hid|retry)ing\b/i;
/** Tells of a failure, as opposed to ordering a change. */
const COMPLAINT =
  /^(?!(?:add|insert|append|remove|delete|change|replace|update|set|make|retry|increase|assert|verify|check|wait|tap|use|move)\b).*\b(?:fail(?:s|ed|ing)?|not found|flaky|broke|broken|tim(?:es|ed|ing) out|slow(?:ly)?|takes? (?:a while|(?:too |a )?long(?:er)?|(?:more |some )?time)|cover(?:s|ed|ing)|hid(?:es|den)|off[- ]?screen|below the fold|can(?:no|')t find)\b/i;

/** "Fix it by adding a wait" is the order "add a wait". */
function withoutPurpose(text: string): string {
  return text
    .replace(FIX_BY, (_whole, stem: string) => (/^(?:add|wait|scroll|retry)$/i.test(stem) ? stem : `${stem}e`))
    .replace(
      /(?:,? (?:because|since|so that|as it)|, it(?:'s| is)) (?!it (?:comes|runs)).+$| to (?:fix|avoid) .+$/i,
      '',
    );
}

function fix({ draft, failure }: Order, instruction: string, blamed: Command[] | undefined): void {
  if (draft.flow.findings.some(isError)) {
    const recorded = draft.changes.length;
    mendSyntax(draft);
    if (draft.changes.length === recorded) refuse('The flow has errors with no one sure remedy. Say what to change.');
  } else if (failure) mendFailure(draft, failedCommands(draft.flow, failure), instruction, failure.errorMessage);
  else if (blamed) mendFailure(draft, blamed, instruction);
  else if (/\b(?:selectors?|ids?)\b/i.test(instruction)) mendStaleIds(draft);
  else refuse("Nothing says what failed. Pass the run's error message, or say what to change.");
}

function carryOut({ draft, failure, text: written }: Order): void {
  if (written.length > MAX_ORDER_CHARS) refuse('It is too long to be one order. Split it into sentences.');
  const text = withoutPurpose(written).replace(FAILED_STEP, () => {
    const [failed] = failedCommands(
      draft.original,
      failure ?? refuse("Nothing says what failed. Pass the run's error message."),
    );
    return `line ${failed && lineOf(draft.original, failed)}`;
  });
  for (const [form, perform] of FORMS) {
    const groups = form
      .exec(text)
      ?.slice(1)
      .map((group) => group ?? '');
    if (groups && perform(groups, { draft, text, failure }) !== false) return;
  }
  refuse(HELP);
}

function failureOf({ instruction, failure }: EditInstruction): FailureContext | undefined {
  if (failure?.errorMessage || failure?.failedCommand) return failure;
  const at = instruction.search(MAESTRO_ERROR);
  return at < 0 ? undefined : { errorMessage: instruction.slice(at) };
}

async function editByRules(
  request: EditInstruction,
  catalog: Catalog | undefined,
): Promise<Omit<EditProposal, 'usage'>> {
  const { yaml, instruction } = request;
  const wording = new Wording(instruction);
  const draft = new Draft(yaml, wording, catalog);
  const failure = failureOf(request);
  draft.subject = (failure && attempt(() => failedCommands(draft.flow, failure).slice(0, 1))) ?? [];

  // Words about a failure are background where the instruction also says what to do. Otherwise they ask for one fix.
  const all = splitOrders(wording.masked);
  const asksToFix = (order: string): boolean => ASKS_TO_FIX.test(withoutPurpose(order));
  const isBackground = (order: string): boolean =>
    COMPLAINT.test(withoutPurpose(order)) || (!asksToFix(order) && order.search(MAESTRO_ERROR) === 0);
  const orders = all.filter((order) => !asksToFix(order) && !isBackground(order));
  const blamed = failure
    ? undefined
    : blamedCommands(
        draft,
        all.filter((order) => !orders.includes(order)),
      );
  const tasks = orders.map((text) => ({ text: wording.original(text), run: () => carryOut({ draft, text, failure }) }));
  if (all.some(asksToFix) || (orders.length === 0 && all.length > 0))
    tasks.unshift({
      text: wording.original(all.find(asksToFix) ?? all.join('. ')),
      run: () => fix({ draft, text: '', failure }, instruction, blamed),
    });
  if (tasks.length === 0 || tasks.length > MAX_ORDERS)
    tasks.splice(0, Infinity, {
      text: instruction,
      run: () => refuse(all.length === 0 ? HELP : `Give at most ${MAX_ORDERS} orders at a time.`),
    });

  const unresolved: UnresolvedStep[] = [];
  for (const [at, { text, run }] of tasks.entries()) {
    const recorded = draft.changes.length;
    const reason = await draft.steps.run(() => draft.transact(run), draft.draftContext);
    if (reason === undefined && draft.changes.length === recorded)
      draft.warnings.push(`"${text}" changes nothing: the flow is already so.`);
    if (reason !== undefined) unresolved.push({ order: at + 1, text, reason });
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
