import type { GeneratedFlow, TestCase } from '@maestrosmith/contracts';
import {
  applyEdits,
  type Command,
  type Flow,
  insertCommands,
  parseFlow,
  type PlainCommand,
  printCommands,
  printComment,
  printMap,
  removeCommand,
  replaceCommand,
  toPlainCommand,
  toPlainMap,
} from '@maestrosmith/flow';
import { uniqueFileName } from '@maestrosmith/generate';
import { failingCommand } from '@maestrosmith/generate/compose';
import { fileStem } from '@maestrosmith/generate/file-name';
import { contentWords, wordSet } from '@maestrosmith/language';

export const SUBFLOW_FOLDER = 'subflows';
const MIN_SHARED = 2;
const SIGNED_IN = /[^.;,\n]*\b(?:(?:logged|signed)[- ]?(?:in|on)(?:to)?|authenticated)\b(?:(?!\band\b)[^.;,\n])*/i;
const NOT_SIGNED_IN = /\b(?:not|no|never|isn['’]t|without)\b|\bun-?authenticated/i;
const SAYS_NOTHING =
  wordSet(`user customer tester i am is are has have been be must should already currently successfully logged signed
  login log sign in into on onto authenticated app application system valid credential account registered existing given installed`);
const SIGN_IN_TITLE = /\b(?:log|sign)(?:s|ging|ing)?[- ]?(?:in|on)\b/i;
const NEGATIVE_TITLE =
  /\b(?:invalid|wrong|incorrect|empty|blank|fail\w*|error|refus\w*|reject\w*|lock\w*|expired|without|cannot|not|forgot\w*|out|ui|layout|screen|page)\b/i;

export interface Made {
  testCase: TestCase;
  flow: GeneratedFlow;
}

/** A precondition that several cases share, as one sub-flow. */
export interface SharedSetup {
  file: string;
  precondition: string;
  yaml: string;
  /** Nothing says how to bring it about, so it fails until a person writes it. */
  unwritten: boolean;
  /** It signs in, which needs an app that nobody is signed in to. */
  signsIn: boolean;
}

function isFrame({ name, args }: Command): boolean {
  return name === 'launchApp' || (name === 'assertTrue' && args.text('label')?.startsWith('Pass -e') === true);
}

/** The commands that an engine wrote for the preconditions. */
function setupOf(flow: Flow): Command[] {
  const stepsStart = flow.source.indexOf('\n# Step ');
  return flow.commands.filter((command) => command.node.start < stepsStart && !isFrame(command));
}

/** "Logged in as an admin" gives its clause and the word admin. */
function signInOf(preconditions: string): { clause: string; who: string[] } | undefined {
  const clause = SIGNED_IN.exec(preconditions)?.[0]
    .replace(/^.*\band\b|^[\s\d)*-]+/i, '')
    .trim();
  if (!clause || NOT_SIGNED_IN.test(clause)) return undefined;
  return { clause, who: contentWords(clause).filter((word) => !SAYS_NOTHING.has(word)) };
}

/** The suite's own test of signing in, which says how it is done. */
function signInCase(suite: Made[], who: string[]): Made | undefined {
  const fitting = suite.filter(({ testCase: { title, preconditions = '' }, flow }) => {
    const isWhole = flow.unresolved.length === 0 && flow.commands.includes('inputText') && !signInOf(preconditions);
    return (
      SIGN_IN_TITLE.test(title) &&
      !NEGATIVE_TITLE.test(title) &&
      isWhole &&
      who.every((word) => contentWords(title).includes(word))
    );
  });
  const extraWords = ({ testCase }: Made): number =>
    contentWords(testCase.title).filter((word) => !SAYS_NOTHING.has(word)).length;
  return fitting.toSorted((a, b) => extraWords(a) - extraWords(b))[0];
}

function subflowText({ yaml }: GeneratedFlow, notes: string[], commands: PlainCommand[]): string {
  const { header } = parseFlow(yaml);
  const target = printMap({ appId: header?.text('appId'), url: header?.text('url') });
  return `${[...target, '---', ...notes.map(printComment), ...printCommands(commands)].join('\n')}\n`;
}

function setupFor(group: [Made, ...Made[]], suite: Made[]): Omit<SharedSetup, 'file'> {
  const [{ testCase, flow }] = group;
  const own = setupOf(parseFlow(flow.yaml));
  const signIn = signInOf(testCase.preconditions ?? '');
  if (!signIn || own.some(({ name }) => name === 'inputText')) {
    const precondition = testCase.preconditions?.trim() ?? '';
    return {
      precondition,
      yaml: subflowText(flow, [`Precondition: ${precondition}`], own.map(toPlainCommand)),
      unwritten: false,
      signsIn: false,
    };
  }
  const model = signInCase(suite, signIn.who);
  const commands = model
    ? parseFlow(model.flow.yaml)
        .commands.filter(({ name }) => name !== 'launchApp')
        .map(toPlainCommand)
    : [failingCommand(`Write the steps for: ${signIn.clause}`)];
  const note = model
    ? `As in the case "${model.testCase.title}".`
    : 'No case says how. Put the steps in the place of this command: the app has just started, with no data.';
  return {
    precondition: signIn.clause,
    yaml: subflowText(flow, [`Precondition: ${signIn.clause}`, note], commands),
    unwritten: !model,
    signsIn: true,
  };
}

function groupKey({ testCase: { preconditions = '' }, flow }: Made): string | undefined {
  // A verified flow stays as it was proved.
  if (preconditions.trim() === '' || flow.verified) return undefined;
  const [own, signIn] = [setupOf(parseFlow(flow.yaml)), signInOf(preconditions)];
  if (signIn && !own.some(({ name }) => name === 'inputText')) return ['logged in', ...signIn.who].join(' ');
  // One command is no shorter as a sub-flow.
  return own.length > 1
    ? `${contentWords(preconditions).join(' ')}\n${JSON.stringify(own.map(toPlainCommand))}`
    : undefined;
}

export function findSharedSetups(suite: Made[]): Map<Made, SharedSetup> {
  const groups = new Map<string, [Made, ...Made[]]>();
  for (const made of suite) {
    const key = groupKey(made);
    if (key !== undefined && !groups.get(key)?.push(made)) groups.set(key, [made]);
  }
  const [setups, names] = [new Map<Made, SharedSetup>(), new Set<string>()];
  for (const [key, group] of groups) {
    if (group.length < MIN_SHARED) continue;
    const name = uniqueFileName(`${fileStem(key.replace(/\n.*/s, '').split(' ').slice(0, 6).join(' '))}.yaml`, names);
    names.add(name);
    const setup = { file: `${SUBFLOW_FOLDER}/${name}`, ...setupFor(group, suite) };
    for (const made of group) setups.set(made, setup);
  }
  return setups;
}

/** A flow that calls a shared sub-flow for its precondition. */
export function usingSetup(yaml: string, { file, signsIn }: SharedSetup): string {
  const flow = parseFlow(yaml);
  const [call, launch] = [{ runFlow: file }, flow.commands.find(({ name }) => name === 'launchApp')];
  const [first, ...rest] = setupOf(flow);
  if (!signsIn && first)
    return applyEdits(yaml, [
      ...replaceCommand(flow, first, [call]),
      ...rest.map((command) => removeCommand(flow, command)),
    ]);
  if (launch)
    return applyEdits(
      yaml,
      replaceCommand(flow, launch, [{ launchApp: { ...toPlainMap(launch.args), clearState: true } }, call]),
    );
  return flow.commands[0] ? applyEdits(yaml, [insertCommands(flow, flow.commands[0], 'before', [call])]) : yaml;
}
