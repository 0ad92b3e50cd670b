// Preconditions as sub-flows: written once, by a person or after the suite's own case of signing in.
import type { GeneratedFlow, TestCase } from '@maestrosmith/contracts';
import {
  applyEdits,
  type Command,
  markedText,
  markerCommand,
  parseFlow,
  type PlainCommand,
  printCommands,
  printComment,
  printMap,
  quotedSteps,
  LineIndex,
  removeCommand,
  replaceCommand,
  toPlainCommand,
} from '@maestrosmith/flow';
import { setupFileOf } from '@maestrosmith/generate';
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
      flow?.unresolved.length === 0 && flow.mismatches.length === 0 && flow.commands.includes('inputText');
    return (
      isWhole &&
      ['login', ...toWords(who)].every((word) => words.includes(word)) &&
      isAboutSuccess &&
      !isAboutScreen &&
      openOf(testCase).length === 0
    );
  });
}

function subflowText({ yaml }: GeneratedFlow, notes: string[], commands: PlainCommand[]): string {
  const { header } = parseFlow(yaml);
  const target = printMap({ appId: header?.text('appId'), url: header?.text('url') });
  return `${[...target, '---', ...notes.map(printComment), ...printCommands(commands)].join('\n')}\n`;
}

/** The sub-flow of a sign-in, if one of these cases says how it is done. */
export function signInSetup(precondition: string, suite: Made[]): string | undefined {
  const who = signedInAs(precondition);
  const model = who === undefined ? undefined : signInCase(suite, who);
  if (!model?.flow) return undefined;
  const commands = parseFlow(model.flow.yaml).commands.filter(({ name }) => name !== 'launchApp');
  return subflowText(
    model.flow,
    [`Signs in as the case "${model.testCase.title}" does.`],
    commands.map(toPlainCommand),
  );
}

interface Need {
  precondition: string;
  flow: GeneratedFlow;
  /** The commands that stand for it in that flow, where they are known. */
  commands: Command[];
}

function needsOf({ testCase, flow }: Made): Need[] {
  const open = flow ? openOf(testCase) : [];
  const setup = flow && open.length > 0 ? setupOf(flow.yaml) : [];
  return open.flatMap((precondition) => {
    const file = setupFileOf(precondition);
    const own = setup.filter((command) => markedText(command) === precondition || command.args.text('file') === file);
    // What was proved stays as it was, and one command is no shorter as a sub-flow.
    const isMovable = open.length === 1 && flow?.verdict === 'draft' && setup.length > 1;
    return flow && (own.length > 0 || isMovable) ? { precondition, flow, commands: own.length > 0 ? own : setup } : [];
  });
}

const isCall = ({ commands: [first] }: Need): boolean => first?.args.has('file') === true;
const isMarked = ({ commands: [first] }: Need): boolean => first !== undefined && markedText(first) !== undefined;

/** By file: the preconditions that several cases have, that a flow calls, or that a person has written. */
export function findSharedSetups(suite: Made[], isHandWritten: (file: string) => boolean): Map<string, SharedSetup> {
  const groups = new Map<string, [Need, ...Need[]]>();
  for (const need of suite.flatMap(needsOf)) {
    const file = setupFileOf(need.precondition);
    if (!groups.get(file)?.push(need)) groups.set(file, [need]);
  }
  const setups = new Map<string, SharedSetup>();
  for (const [file, group] of groups) {
    if (group.length < MIN_SHARED && !group.some(isCall) && !isHandWritten(file)) continue;
    const [{ precondition, flow }] = group;
    const drafted = group.find((need) => !isCall(need) && !isMarked(need));
    const known = drafted
      ? subflowText(flow, [`Precondition: ${precondition}`], drafted.commands.map(toPlainCommand))
      : signInSetup(precondition, suite);
    const notes = [
      `Precondition: ${precondition}`,
      'No case says how. Put the steps in the place of this command: the app has just started, with no data.',
    ];
    const yaml = known ?? subflowText(flow, notes, [markerCommand(`Write the steps for: ${precondition}`)]);
    setups.set(file, { file, precondition, yaml, unwritten: known === undefined && !isHandWritten(file) });
  }
  return setups;
}

/** The text of a flow with a call in the place of each precondition that has a sub-flow, and those sub-flows. */
export function usingSetups(
  made: Made,
  setups: ReadonlyMap<string, SharedSetup>,
): { yaml: string; used: SharedSetup[] } {
  const yaml = made.flow?.yaml ?? '';
  const needs = setups.size > 0 ? needsOf(made).filter((need) => !isCall(need)) : [];
  const flow = needs.length > 0 ? parseFlow(yaml) : undefined;
  const used: SharedSetup[] = [];
  const edits = needs.flatMap(({ precondition, commands }) => {
    const setup = setups.get(setupFileOf(precondition));
    const [first, ...rest] =
      flow?.commands.filter(({ node }) => commands.some((each) => each.node.start === node.start)) ?? [];
    if (!flow || !setup || !first) return [];
    used.push(setup);
    return [
      ...replaceCommand(flow, first, [{ runFlow: setup.file }]),
      ...rest.map((command) => removeCommand(flow, command)),
    ];
  });
  return { yaml: applyEdits(yaml, edits), used };
}
