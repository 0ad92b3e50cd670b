// Preconditions as sub-flows: written once, by a person or after another case of the suite.
import type { GeneratedFlow, TestCase } from '@maestrosmith/contracts';
import {
  applyEdits,
  type Command,
  expand,
  markedText,
  markerCommand,
  parseFlow,
  type PlainCommand,
  type PlainMap,
  printCommands,
  printComment,
  printMap,
  quotedSteps,
  LineIndex,
  removeCommand,
  replaceCommand,
  toPlainCommand,
} from '@maestrosmith/flow';
import { setupFileOf, SUBFLOW_FOLDER } from '@maestrosmith/generate';
import {
  contentWords,
  isNegation,
  isTurningWord,
  screenWords,
  tellsOfFailure,
  toWords,
  wordSet,
} from '@maestrosmith/language';
import { readPreconditions, signedInAs } from '@maestrosmith/steps';

const MIN_SHARED = 2;
/** A title with one of these is about a sign-in that does not succeed. */
const REFUSALS = wordSet('wrong blank refused rejected locked expired forgot');

export interface Made {
  testCase: TestCase;
  /** Absent for a case that failed, or that is still to be made. */
  flow?: GeneratedFlow;
}

/** A precondition as one sub-flow. */
export interface SharedSetup {
  file: string;
  precondition: string;
  yaml: string;
  /** Nothing says how to bring it about, so it fails until a person writes it. */
  unwritten: boolean;
  /** The steps of another case that it holds, where no person has changed it. */
  borrowed?: string;
}

function openOf({ preconditions = '' }: TestCase): string[] {
  return preconditions.trim() === '' ? [] : readPreconditions(preconditions).open;
}

/** The commands that a flow has for its preconditions: those before its first step, less the launch and the guards. */
function setupOf(yaml: string): Command[] {
  const lines = new LineIndex(yaml);
  const firstStep = quotedSteps(yaml)[0]?.line ?? 0;
  return parseFlow(yaml).commands.filter(
    ({ name, args, node }) =>
      lines.positionOf(node.start).line < firstStep &&
      name !== 'launchApp' &&
      !args.text('condition')?.startsWith('${typeof'),
  );
}

/** The suite's first test of signing in that succeeds, which says how it is done. */
function signInCase(suite: Made[], who: string): Made | undefined {
  return suite.find(({ testCase, flow }) => {
    const { title } = testCase;
    const words = toWords(title);
    const isAboutSuccess =
      !tellsOfFailure(title) && !words.some((word) => isNegation(word) || isTurningWord(word) || REFUSALS.has(word));
    const isAboutScreen = screenWords(title).length < contentWords(title).length;
    const isWhole =
      flow?.unresolved.length === 0 &&
      flow.mismatches.length === 0 &&
      (flow.commands.includes('inputText') || flow.files !== undefined);
    return (
      isWhole &&
      ['login', ...toWords(who)].every((word) => words.includes(word)) &&
      isAboutSuccess &&
      !isAboutScreen &&
      openOf(testCase).length === 0
    );
  });
}

/** A flow's command as a sub-flow has to say it, which lies one folder down. */
function fromBelow(command: PlainCommand): PlainCommand {
  const args = typeof command === 'string' ? undefined : (command.runFlow as PlainMap | string | undefined);
  if (args === undefined) return command;
  if (typeof args === 'string') return { runFlow: `../${args}` };
  const commands = (args.commands as PlainCommand[] | undefined)?.map(fromBelow);
  return { runFlow: { ...args, file: args.file && `../${String(args.file)}`, commands } };
}

function subflowText({ yaml }: GeneratedFlow, notes: string[], commands: PlainCommand[]): string {
  const { header } = parseFlow(yaml);
  const target = printMap({ appId: header?.text('appId'), url: header?.text('url') });
  return `${[...target, '---', ...notes.map(printComment), ...printCommands(commands.map(fromBelow))].join('\n')}\n`;
}

/** The sub-flow of a sign-in, if one of these cases says how it is done. */
export function signInSetup(precondition: string, suite: Made[]): Pick<GeneratedFlow, 'yaml' | 'files'> | undefined {
  const who = signedInAs(precondition);
  const model = who === undefined ? undefined : signInCase(suite, who);
  if (!model?.flow) return undefined;
  const commands = parseFlow(model.flow.yaml).commands.filter(({ name }) => name !== 'launchApp');
  const notes = [`Signs in as the case "${model.testCase.title}" does.`];
  return { yaml: subflowText(model.flow, notes, commands.map(toPlainCommand)), files: model.flow.files };
}

/** How a flow meets a precondition. */
interface Need {
  /** It calls its sub-flow, has a marker for it, has another case's steps for it, or has what an engine drafted. */
  kind: 'call' | 'marker' | 'borrowed' | 'drafted';
  file: string;
  /** Unknown for a call on behalf of a case that lent its steps. */
  precondition?: string;
  flow: GeneratedFlow;
  commands: Command[];
}

function needOf(command: Command, flow: GeneratedFlow, open: string[]): Need | undefined {
  const { name, args } = command;
  const own = { flow, commands: [command] };
  const marked = markedText(command);
  if (marked !== undefined) return { ...own, kind: 'marker', precondition: marked, file: setupFileOf(marked) };
  const file = args.text('file');
  if (file?.startsWith(`${SUBFLOW_FOLDER}/`))
    return { ...own, kind: 'call', file, precondition: open.find((each) => setupFileOf(each) === file) };
  const label = name === 'runFlow' ? args.text('label') : undefined;
  const precondition = label && expand(label, (source) => `\${${source}}`);
  return precondition ? { ...own, kind: 'borrowed', precondition, file: setupFileOf(precondition) } : undefined;
}

function needsOf({ testCase, flow }: Made): Need[] {
  const open = flow ? openOf(testCase) : [];
  const [precondition] = open;
  if (!flow || precondition === undefined) return [];
  const commands = setupOf(flow.yaml);
  const needs = commands.flatMap((command) => needOf(command, flow, open) ?? []);
  // What was proved stays as it was, and one command is no shorter as a sub-flow.
  const isMovable =
    open.length === 1 &&
    flow.verdict === 'draft' &&
    commands.length > 1 &&
    !commands.some(({ args }) => args.has('file'));
  if (needs.length > 0 || !isMovable) return needs;
  return [{ kind: 'drafted', precondition, file: setupFileOf(precondition), flow, commands }];
}

function stepsOf({ kind, commands }: Need): PlainCommand[] {
  const inner = kind === 'borrowed' ? (commands[0]?.args.list('commands') as Command[]) : commands;
  return inner.map(toPlainCommand);
}

/** Only the very commands that a flow was proved with may move into a sub-flow, however their precondition is worded. */
function sharedBorrowings(needs: Need[]): Set<Need> {
  const alike = new Map<string, Need[]>();
  for (const need of needs.filter(({ kind }) => kind === 'borrowed')) {
    const key = JSON.stringify(stepsOf(need));
    if (!alike.get(key)?.push(need)) alike.set(key, [need]);
  }
  return new Set([...alike.values()].flatMap((same) => (same.length >= MIN_SHARED ? same.slice(0, 1) : [])));
}

/** By file: the preconditions that several cases have, that a flow calls, or that a person has written. */
export function findSharedSetups(suite: Made[], isHandWritten: (file: string) => boolean): Map<string, SharedSetup> {
  const needs = suite.flatMap(needsOf);
  const borrowings = sharedBorrowings(needs);
  const groups = new Map<string, [Need, ...Need[]]>();
  for (const need of needs) if (!groups.get(need.file)?.push(need)) groups.set(need.file, [need]);
  const setups = new Map<string, SharedSetup>();
  for (const [file, group] of groups) {
    const [{ flow }] = group;
    const precondition = group.find((need) => need.precondition !== undefined)?.precondition;
    const shared = group.find((need) => borrowings.has(need));
    const others = group.filter(({ kind }) => kind !== 'borrowed');
    const isWanted = shared || others.length >= MIN_SHARED || group.some(({ kind }) => kind === 'call');
    if (precondition === undefined || (!isWanted && !isHandWritten(file))) continue;
    const model = shared ?? group.find(({ kind }) => kind === 'drafted');
    const known = model
      ? subflowText(flow, [`Precondition: ${precondition}`], stepsOf(model))
      : signInSetup(precondition, suite)?.yaml;
    const notes = [
      `Precondition: ${precondition}`,
      'No case says how. Put the steps in the place of this command: the app has just started, with no data.',
    ];
    const yaml = known ?? subflowText(flow, notes, [markerCommand(`Write the steps for: ${precondition}`)]);
    const borrowed = shared && !isHandWritten(file) ? JSON.stringify(stepsOf(shared)) : undefined;
    setups.set(file, { file, precondition, yaml, unwritten: known === undefined && !isHandWritten(file), borrowed });
  }
  return setups;
}

function canUse(need: Need, { borrowed, unwritten }: SharedSetup): boolean {
  if (need.kind === 'call') return false;
  if (borrowed !== undefined) return need.kind === 'borrowed' && JSON.stringify(stepsOf(need)) === borrowed;
  return need.kind !== 'borrowed' || !unwritten;
}

/** The text of a flow with a call in the place of each precondition that has a sub-flow, and those sub-flows. */
export function usingSetups(
  made: Made,
  setups: ReadonlyMap<string, SharedSetup>,
): { yaml: string; used: SharedSetup[] } {
  const yaml = made.flow?.yaml ?? '';
  const needs = setups.size > 0 ? needsOf(made) : [];
  const flow = needs.length > 0 ? parseFlow(yaml) : undefined;
  const used: SharedSetup[] = [];
  const edits = needs.flatMap((need) => {
    const steps = need.kind === 'borrowed' ? JSON.stringify(stepsOf(need)) : '';
    const setup = setups.get(need.file) ?? [...setups.values()].find(({ borrowed }) => borrowed === steps);
    const [first, ...rest] =
      flow?.commands.filter(({ node }) => need.commands.some((each) => each.node.start === node.start)) ?? [];
    if (!flow || !setup || !first || !canUse(need, setup)) return [];
    used.push(setup);
    return [
      ...replaceCommand(flow, first, [{ runFlow: setup.file }]),
      ...rest.map((command) => removeCommand(flow, command)),
    ];
  });
  return { yaml: applyEdits(yaml, edits), used };
}
