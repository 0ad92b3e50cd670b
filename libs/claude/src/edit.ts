import {
  type EditContext,
  type EditInstruction,
  type EditProposal,
  idleChecks,
  lookAlikeSwaps,
  lostChecks,
} from '@maestrosmith/edit';
import {
  appendCommands,
  applyEdits,
  escapeExpressions,
  type Flow,
  insertCommands,
  LineIndex,
  type ListItem,
  OverlappingEditsError,
  removeCommand,
  replaceCommand,
  type TextEdit,
  toPlainMap,
  updateFields,
  validateFlow,
} from '@maestrosmith/flow';
import { z } from 'zod';
import type { Model } from './model.ts';
import { EDIT_INSTRUCTIONS, tagged, widgetsFor } from './prompt.ts';
import { askAndRepair, type Review } from './repair.ts';
import { readSnippet, type SnippetRules } from './snippet.ts';

const editSchema = z.object({
  action: z.enum(['replace', 'insert_before', 'insert_after', 'remove']),
  line: z.number(),
  commands: z.string(),
  change: z.string(),
});
const answerSchema = z.object({
  edits: z.array(editSchema),
  header: z.array(z.object({ key: z.enum(['appId', 'name', 'tags']), value: z.string() })),
  explanation: z.string(),
  unresolved: z.string(),
});
type Answer = z.infer<typeof answerSchema>;

const ASKS_TO_WEAKEN =
  /\b(?:remov|delet|drop|skip|replac|optional|only|if\b|without|get rid|take out|don't|do not|no longer|instead|duplicat|redundant)/i;
const ASKS_TO_REVERSE = /assert|check|expect|verif|should|negat|invert|revers|opposite|hidden|disappear|absent|gone/i;
const ORDER_OF_ACTIONS = ['replace', 'remove', 'insert_after', 'insert_before'];

/** Text that goes in at one place must go in the right order: a command's own lines first, inner commands before outer. */
function inSpliceOrder(edits: Answer['edits']): Answer['edits'] {
  return edits.toSorted(
    (a, b) => ORDER_OF_ACTIONS.indexOf(a.action) - ORDER_OF_ACTIONS.indexOf(b.action) || b.line - a.line,
  );
}

function toTextEdits(
  flow: Flow,
  { action, line, commands: yaml }: z.infer<typeof editSchema>,
  rules: SnippetRules,
): Review<TextEdit[]> {
  const { commands, problems } = readSnippet(action === 'remove' ? '' : yaml, rules);
  if (problems.length > 0) return { result: [], problems };
  if (commands.length === 0 && action !== 'remove') return { result: [], problems: [`${action} needs commands.`] };
  if (flow.body?.items.length === 0) return { result: [appendCommands(flow, commands)], problems };

  const lines = new LineIndex(flow.source);
  const startsThere = ({ node }: ListItem): boolean => lines.positionOf(node.start).line === line;
  const command = flow.allCommands.find(startsThere);
  // A misspelt command is no command, and must be replaceable all the same.
  const list = flow.body;
  const item = command ?? (list && list.items.map((node) => ({ node, list })).find(startsThere));
  if (!item) return { result: [], problems: ['No command starts on that line.'] };
  if (action === 'remove') return { result: [removeCommand(flow, item)], problems };
  if (action !== 'replace')
    return {
      result: [insertCommands(flow, item, action === 'insert_before' ? 'before' : 'after', commands)],
      problems,
    };
  return { result: replaceCommand(flow, command ?? item, commands), problems };
}

function headerEdits(flow: Flow, { header }: Answer): TextEdit[] {
  if (!flow.header) return [];
  const keys = header.map(({ key, value }) => [
    key === 'appId' && flow.header?.has('url') && /^https?:/.test(value) ? 'url' : key,
    key === 'tags' ? value.split(/\s*,\s*/).filter(Boolean) : escapeExpressions(value),
  ]);
  return updateFields(flow, flow.header, { ...toPlainMap(flow.header), ...Object.fromEntries(keys) });
}

export async function editWithClaude(
  model: Model,
  { yaml, instruction, failure }: EditInstruction,
  context: EditContext,
): Promise<EditProposal> {
  const before = validateFlow(yaml, { catalog: context.catalog });
  const { flow } = before;
  const rules = { catalog: context.catalog, userText: instruction, existing: flow };
  const texts = [instruction, ...Object.values(failure ?? {}), ...flow.strings.map(({ value }) => value)];
  const numbered = yaml.split(/\r\n?|\n/).map((line, at) => `${at + 1}| ${line.replaceAll('</flow', '<\\/flow')}`);
  const content = [
    widgetsFor(context.catalog, texts),
    `<flow>\n${numbered.join('\n')}\n</flow>`,
    ...(before.diagnostics.length > 0 ? [tagged('lint', [...before.errors, ...before.warnings])] : []),
    ...(failure ? [tagged('failure', [failure])] : []),
    tagged('instruction', [instruction]),
  ].join('\n\n');

  function apply(answer: Answer): Review<string> {
    const edits = inSpliceOrder(answer.edits);
    const reviews = edits.map((edit) => toTextEdits(flow, edit, rules));
    const problems = reviews.flatMap((review, at) =>
      review.problems.map((problem) => `line ${edits[at]?.line}: ${problem}`),
    );
    if (problems.length > 0) return { result: yaml, problems };
    try {
      const edited = applyEdits(yaml, [...reviews.flatMap(({ result }) => result), ...headerEdits(flow, answer)]);
      const after = validateFlow(edited);
      if (after.errors.length > before.errors.length || !after.flow.body)
        return { result: yaml, problems: after.errors };
      const idle = idleChecks(after.flow, flow);
      if (idle.length > 0) return { result: yaml, problems: idle };
      const swaps = lookAlikeSwaps(after.flow, flow, { yaml, instruction, failure }, context.catalog);
      if (swaps.length > 0) return { result: yaml, problems: swaps };
      const { lost, fewer, reversed } = lostChecks(after.flow, flow);
      const unasked = (fewer || (reversed && !ASKS_TO_REVERSE.test(instruction))) && !ASKS_TO_WEAKEN.test(instruction);
      if (!unasked) return { result: edited, problems: [] };
      return {
        result: yaml,
        problems: lost.map((check) => `The edit drops a check that nobody asked to drop: ${check}.`),
      };
    } catch (error) {
      if (error instanceof OverlappingEditsError)
        return { result: yaml, problems: ['Two edits touch the same command. Make them one.'] };
      throw error;
    }
  }

  // An edit is taken whole or not at all: half of one can leave a flow that means something else.
  function review(answer: Answer): Review<Omit<EditProposal, 'usage'>> {
    const { result, problems } = apply(answer);
    const changed = result !== yaml;
    const refusal = problems.length > 0 ? `Claude gave no valid edit. ${problems.join(' ')}` : answer.unresolved.trim();
    return {
      result: {
        yaml: result,
        changes: changed
          ? [
              ...answer.edits.map(({ change }) => change),
              ...answer.header.map(({ key }) => `Changed the header: ${key}`),
            ]
          : [],
        explanation: problems.length > 0 ? 'The flow was not changed.' : answer.explanation,
        warnings: changed || refusal !== '' ? [] : [`"${instruction}" changes nothing.`],
        unresolved: refusal === '' ? [] : [{ order: 1, text: instruction, reason: refusal }],
      },
      problems,
    };
  }

  const question = { operation: 'edit', instructions: EDIT_INSTRUCTIONS, schema: answerSchema };
  return askAndRepair(model, { ...question, messages: [{ role: 'user', content }] }, review, context);
}
