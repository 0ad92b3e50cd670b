import type { FailureContext, UnresolvedStep } from '@maestrosmith/contracts';
import { type Command, escapeExpressions } from '@maestrosmith/flow';
import type { Catalog } from '@maestrosmith/registry';
import type { EditInstruction, EditProposal } from '../../engine.ts';
import { splitSentences } from '../grammar/clauses.ts';
import { pattern, Wording } from '../grammar/wording.ts';
import { Draft } from './draft.ts';
import { failedCommand, mendFailure } from './failure.ts';
import { addStep, type Attempt, changeTo, elementOf, onCommands, preferIds, giveTimeout } from './operations.ts';
import { findCommands, lineOf } from './references.ts';

interface Request {
  draft: Draft;
  wording: Wording;
  clause: string;
  failure?: FailureContext;
}

type Form = [RegExp, (groups: string[], request: Request) => Attempt];

const CHANGE = '(?:change|replace|update|set|rename|switch|swap|correct)';
const AMOUNT = '(\\d+(?:\\.\\d+)?) ?(ms|milliseconds?|s|secs?|seconds?|min|minutes?)?';
const FAILED =
  /\b(?:the |that |this )?fail(?:ed|ing) (?:step|command|tap|assertion|check|one)\b|(?<=^(?:make|remove|delete|retry) |before |after |for )(?:it|this step|that step)\b/i;
const NEXT_ORDER =
  /,? (?:and|then|and then|also|and also) (?=(?:add|insert|append|remove|delete|change|replace|update|set|rename|make|increase|use)\b)/i;
const DEFAULT_TIMEOUT_MS = 30_000;
const HELP =
  'The rules engine understands: add, remove, change X to Y, make X optional, retry X, timeouts, tags, "use ids", and "fix" with an error.';

function toMilliseconds(amount: string, unit: string): number {
  if (amount === '') return DEFAULT_TIMEOUT_MS;
  const inMilliseconds = /^(?:ms|milli)/i.test(unit) || (unit === '' && Number(amount) >= 1000);
  return Math.round(Number(amount) * (inMilliseconds ? 1 : /^min/i.test(unit) ? 60_000 : 1000));
}

function changeTimeout(subject: string, timeout: number, { draft, wording, failure }: Request): Attempt {
  const apply = (command: Command): void => giveTimeout(draft, command, timeout);
  if (subject !== '') return onCommands(draft, subject, wording, apply);
  const failed = failure && failedCommand(draft.flow, failure);
  const commands =
    failed && !('reason' in failed) ? [failed] : draft.flow.allCommands.filter(({ args }) => args.has('timeout'));
  if (commands.length === 0)
    return { reason: 'No command has a timeout. Say which one should wait, as in "wait 30 seconds for Dashboard".' };
  return void draft.each(commands, apply);
}

function makeOptional(draft: Draft, command: Command): void {
  if (command.spec.keys.optional?.ignored)
    draft.warnings.push(`Maestro ignores "optional" on ${command.name}, so it was left as it is.`);
  else draft.setKeys(command, { optional: true }, 'optional');
}

const FORMS: Form[] = [
  [
    /^(?:use|prefer|switch to)\b.*\bids?(?:-based)?(?: selectors?)?(?: (?:instead of|rather than|in place of) text(?: selectors?)?| where possible| everywhere)?(?: for (.+))?$|^(?:replace|convert|change|turn)\b.*\btext(?:-based)?(?: selectors?)? (?:with|to|into|by) (?:widget |registry )?ids?(?:-based)?(?: selectors?)?$/i,
    ([subject], { draft, wording }) => {
      const commands = subject ? findCommands(subject, wording, draft.flow, draft.catalog) : draft.flow.allCommands;
      return 'reason' in commands ? commands : preferIds(draft, commands);
    },
  ],
  [
    pattern`^${CHANGE} (?:the )?(?:(app ?id|package(?: name)?|bundle id)|flow(?:'s)? name|name of the flow|flow|test name)(?: from .+?)? (?:to|with) (.+)$`,
    ([isApp, value = ''], { draft, wording }) =>
      void draft.setHeader(
        { [isApp ? 'appId' : 'name']: escapeExpressions(wording.content(value)) },
        `${isApp ? 'appId' : 'name'} is "${wording.content(value)}"`,
      ),
  ],
  [
    /^(add|remove) (?:an? |the )?(?:tags? (.+)|(\S+) tag)$|^tag (?:it|the flow) (?:as|with) (.+)$/i,
    ([verb = '', ...lists], { draft, wording }) => {
      const named = lists
        .join('')
        .split(/,? and |, /)
        .map((tag) => wording.content(tag));
      const had = draft.flow.header?.texts('tags') ?? [];
      const tags = /remove/i.test(verb) ? had.filter((tag) => !named.includes(tag)) : [...new Set([...had, ...named])];
      return void draft.setHeader({ tags: tags.length > 0 ? tags : undefined }, `tags are [${tags.join(', ')}]`);
    },
  ],
  [
    /\bclear ?state\b|\b(?:clear|clearing|keep|wipe) (?:the )?(?:app(?:'s)? )?(?:state|data)\b/i,
    (_groups, { draft, wording, clause }) => {
      const clearState = !/\b(?:not|don't|remove|without|keep|false|stop|disable)\b/i.test(clause);
      return onCommands(draft, 'first launch', wording, (command) =>
        draft.setKeys(command, { clearState }, `clearState is ${clearState}`),
      );
    },
  ],
  [
    pattern`^(?:increase|raise|extend|decrease|reduce|lower|${CHANGE}|add) (?:the |an? |all )?(?:(.+?) )??(?:timeouts?|wait time)(?: (?:for|of|on) (.+?))?(?: from \S+(?: seconds)?)?(?: to ${AMOUNT})?(?: (?:for|on) (.+))?$`,
    ([before, after, amount = '', unit = '', last = ''], request) =>
      changeTimeout(
        after || last || (before ?? '').replace(/^(?:longer|wait)$/, ''),
        toMilliseconds(amount, unit),
        request,
      ),
  ],
  [
    pattern`^wait (?:longer|(?:up to |for )?${AMOUNT}) for ((?:(?! before | after ).)+?)(?: to (?:appear|show|load))?$`,
    ([amount = '', unit = '', subject = ''], request) =>
      changeTimeout(subject, toMilliseconds(amount, unit), request) &&
      addStep(request.draft, request.clause, '', '', request.wording),
  ],
  [
    /^(?:make|mark) (.+?) (?:as )?optional$/i,
    ([subject = ''], { draft, wording }) =>
      onCommands(draft, subject, wording, (command) => makeOptional(draft, command)),
  ],
  [
    /^(?:retry|add (?:a )?retr(?:y|ies) (?:to|for|around|on)) (.+?)(?: (?:up to )?([1-3]) times)?$/i,
    ([subject = '', times], { draft, wording }) =>
      onCommands(draft, subject, wording, (command) =>
        draft.wrap(
          command,
          (inner) => ({ retry: { maxRetries: Number(times || 2), commands: [inner] } }),
          'retried on failure',
        ),
      ),
  ],
  [
    /^(?:remove|delete|drop|take out|get rid of) (.+)$/i,
    ([subject = ''], { draft, wording }) => onCommands(draft, subject, wording, (command) => draft.remove(command)),
  ],
  [
    /^(?:add (?:an? )?)?scroll(?:ing)?(?: down)?(?: to it)? before (.+)$/i,
    ([subject = ''], { draft, wording }) =>
      onCommands(draft, subject, wording, (command) =>
        draft.insert(
          [
            command.spec.takesSelector
              ? { scrollUntilVisible: { element: elementOf(command), direction: 'DOWN' } }
              : 'scroll',
          ],
          'before',
          command,
        ),
      ),
  ],
  [
    /^(?:use|tap(?: on)?|enter|type|assert|expect) (.+?) (?:instead of|rather than|in place of) (.+)$/i,
    ([to = '', what = ''], { draft, wording }) => changeTo(draft, what, to, wording),
  ],
  [
    pattern`^(?:replace|swap) (.+?) (?:with|by|for) (.+)$|^${CHANGE} (.+?) (?:to|into|with) (.+)$`,
    ([a, b, c = '', d = ''], { draft, wording }) => changeTo(draft, a || c, b || d, wording),
  ],
  [
    /^(?:fix|repair|mend|heal|resolve|make (?:it|the (?:flow|test)) (?:pass|work))\b/i,
    (_groups, { draft, failure, clause }) =>
      failure
        ? mendFailure(draft, failure, clause)
        : { reason: "Nothing says what failed. Pass the run's error message, or say what to change." },
  ],
  [
    /^(before|after) (.+?), (?:add |insert )?(.+)$/i,
    ([side = '', anchor = '', what = ''], { draft, wording }) => addStep(draft, what, side, anchor, wording),
  ],
  [
    /^(?:at the end,? )?(?:(?:add|insert|append|include) )?(.+?)(?: (?:right |just )?(before|after) (.+)| (?:at|to) the (?:very )?(end|start|beginning|top)(?: of the (?:flow|test))?)?$/i,
    ([what = '', side, anchor = '', edge = ''], { draft, wording, clause, failure }) => {
      const refusal = addStep(draft, what, side || edge, anchor, wording);
      if (!refusal || /^(?:add|insert|append)\b/i.test(clause) || anchor !== '') return refusal;
      return failure && /fail|error|not found|flaky|broke|time[d ]*out/i.test(clause)
        ? mendFailure(draft, failure, clause)
        : { reason: HELP };
    },
  ],
];

function carryOut(request: Request): Attempt {
  const failed =
    request.failure && FAILED.test(request.clause) && !/^(?:fix|repair|make it (?:pass|work))/i.test(request.clause)
      ? failedCommand(request.draft.flow, request.failure)
      : undefined;
  if (failed && 'reason' in failed) return failed;
  const clause = failed ? request.clause.replace(FAILED, `line ${lineOf(request.draft.flow, failed)}`) : request.clause;
  for (const [form, perform] of FORMS) {
    const match = form.exec(clause);
    if (match)
      return perform(
        match.slice(1).map((group) => group ?? ''),
        { ...request, clause },
      );
  }
  return { reason: HELP };
}

export function editByRules(
  { yaml, instruction, failure }: EditInstruction,
  catalog: Catalog | undefined,
): Omit<EditProposal, 'usage'> {
  const draft = new Draft(yaml, catalog);
  const wording = new Wording(instruction);
  const given = failure?.errorMessage || failure?.failedCommand ? failure : undefined;
  const unresolved = splitSentences(wording.masked)
    .flatMap((sentence) => sentence.split(NEXT_ORDER))
    .flatMap((written, at): UnresolvedStep[] => {
      const clause = written.replace(/^(?:(?:please|also|then|can you|could you) )+/i, '');
      const recorded = draft.changes.length;
      const refusal = carryOut({ draft, wording, clause, failure: given });
      if (!refusal && draft.changes.length === recorded)
        draft.warnings.push(`"${wording.original(written)}" changes nothing.`);
      return refusal ? [{ order: at + 1, text: wording.original(written), reason: refusal.reason }] : [];
    });
  const { changes, warnings } = draft;
  const explanation =
    changes.length === 0 ? 'The flow was not changed.' : `${changes.join('. ')}. Every other line is as it was.`;
  return { yaml: draft.flow.source, changes, explanation, warnings, unresolved };
}
