// The smallest change that answers a failure. It never drops or loosens a check.
import { type Command, isError, markedText, type ParsedFlow, replaceCommand } from '@maestrosmith/flow';
import { anyOf, rule } from '@maestrosmith/steps';
import type { Change, Draft } from '../draft.ts';
import { elementOf, isTap, lineOf, neighbourOf, selectorsOf } from '../flow-index.ts';
import { findCommands } from '../ground/commands.ts';
import { failedCommands } from '../ground/failure.ts';
import { isStale } from '../ground/ids.ts';
import { MAESTRO_ERROR, MAX_ORDER_WORDS } from '../read/orders.ts';
import type { Phrase } from '../read/plan.ts';
import { phrase, trimming } from '../read/words.ts';
import { attempt, refuse } from '../refusal.ts';
import { insertion } from './changes.ts';
import { idsForTexts, syncIds } from './ids.ts';
import { timeoutChange } from './timeouts.ts';

const withoutBlame = trimming('the|flaky|failing|broken', ',');
const IS = "(is|are|was|takes|sometimes|often|keeps|fails|times|loads|cannot|can't)";
/** Where a complaint names its subject: "the keyboard covers X", "it fails at X", "X takes long". */
const blames = anyOf<Phrase>(
  rule`${phrase} (cover~|hide~|blocks|find|fail~ at|fail~ on|fail~ when|time~ out at|time~ out on) ${phrase}`(
    (_who, what) => what,
  ),
  rule`${phrase} (fail~ at|fail~ on) ${phrase} (,|because) ${phrase}`((_who, what) => what),
  rule`${phrase} because ${phrase} ${IS} ${phrase}`((_what, who) => who),
  rule`${phrase} ${IS} ${phrase}`((who) => who),
  rule`(fix|repair|stabilise|stabilize) ${phrase}`((what) => what),
);

/** The command that the instruction itself blames, where no error came with it. */
export function blamedCommands(draft: Draft, complaints: Phrase[]): Command[] | undefined {
  for (const blamed of complaints.filter(({ length }) => length <= MAX_ORDER_WORDS).flatMap(blames)) {
    const commands = attempt(() => findCommands(draft, withoutBlame(blamed), isTap));
    if (commands?.length === 1) return commands;
  }
  return undefined;
}

/** A finger moves against the direction of the scroll. */
const AGAINST: Record<string, string | undefined> = { UP: 'DOWN', LEFT: 'RIGHT', RIGHT: 'LEFT' };
/** A command whose name is mended shows the errors in its keys. */
const MAX_SYNTAX_ROUNDS = 4;

/** What the linter is sure about: a misspelt command or key, and a `scroll` with a direction. */
function syntaxRemedies(flow: ParsedFlow): Change[] {
  const textOf = ({ start, end }: { start: number; end: number }): string => flow.source.slice(start, end);
  const scrolls = flow.allCommands.filter(
    ({ name, node }) => name === 'scroll' && /\bdirection\b|: *\w/.test(textOf(node)),
  );
  const swipes = scrolls.map((scroll): Change => {
    const direction = AGAINST[/\b(?:UP|LEFT|RIGHT)\b/i.exec(textOf(scroll.node))?.[0].toUpperCase() ?? ''];
    const edits = replaceCommand(flow, scroll, [direction ? { swipe: { direction } } : 'scroll']);
    return { edits, said: `Changed scroll (line ${lineOf(flow, scroll)}): it takes no direction` };
  });
  if (swipes.length > 0) return swipes;
  return flow.findings
    .filter(isError)
    .flatMap(({ at, meant }) =>
      meant === undefined
        ? []
        : { edits: [{ start: at.start, end: at.end, text: meant }], said: `Changed "${textOf(at)}" to "${meant}"` },
    );
}

function mendSyntax(draft: Draft): void {
  const { flow } = draft;
  for (let round = 0; round < MAX_SYNTAX_ROUNDS; round++) attempt(() => draft.apply(syntaxRemedies(draft.flow)));
  if (draft.flow === flow) refuse('The flow has errors with no one sure remedy. Say what to change.');
}

function mendFailure(draft: Draft, commands: Command[], clues: string): void {
  const [command = refuse('The error names no command.')] = commands;
  const { catalog, flow } = draft;
  const marked = markedText(command);
  if (marked !== undefined)
    refuse(`"${marked}" was never automated. Replace line ${lineOf(flow, command)} with what to do.`);
  const [use = refuse(`Nothing in the error says how to fix line ${lineOf(flow, command)}. Say what to change.`)] =
    selectorsOf(flow, command);
  const id = use.selector.text('id');
  if (id !== undefined && catalog && isStale(id, catalog)) return syncIds(draft, [id]);

  if (commands.length > 1)
    draft.warnings.push(
      `The error fits lines ${commands.map((one) => lineOf(flow, one)).join(', ')}. The first was taken.`,
    );
  const previous = neighbourOf(flow, command, -1)?.name;
  const element = command.spec.takesSelector ? elementOf(flow, command) : undefined;
  if (/keyboard/i.test(clues) && previous !== 'hideKeyboard')
    return draft.apply([insertion(draft, ['hideKeyboard'], 'before', command)]);
  if (/scroll|off[- ]?screen|below the fold|further down/i.test(clues) && element && previous !== 'scrollUntilVisible')
    return draft.apply([insertion(draft, [{ scrollUntilVisible: { element, direction: 'DOWN' } }], 'before', command)]);
  const mayRetarget =
    catalog && id === undefined && isTap(command) && !/time[d ]*out|slow|wait|load|takes/i.test(clues);
  const retargeted = mayRetarget ? idsForTexts(draft, commands) : [];
  if (retargeted.length > 0) return draft.apply(retargeted);
  draft.warnings.push(
    'A longer wait helps only if the app was slow. If the app changed, the flow still fails, as it should.',
  );
  draft.apply([timeoutChange(draft, command, { longer: true })]);
}

export function fix(draft: Draft, instruction: string, blamed: Command[] | undefined): void {
  const { flow, failure } = draft;
  const clues = `${instruction.replace(MAESTRO_ERROR, '')} ${failure?.errorMessage?.split('Possible causes:')[0] ?? ''}`;
  if (flow.findings.some(isError)) mendSyntax(draft);
  else if (failure) mendFailure(draft, failedCommands(flow, failure), clues);
  else if (blamed) mendFailure(draft, blamed, clues);
  else if (/\b(?:selectors?|ids?)\b/i.test(instruction)) syncIds(draft);
  else refuse("Nothing says what failed. Pass the run's error message, or say what to change.");
}
