// The commands of a new step, from the pipeline with no app.
import {
  COMMAND_TABLE,
  commandName,
  isError,
  parseFlow,
  type PlainCommand,
  type PlainMap,
  type PlainValue,
  toPlainCommand,
} from '@maestrosmith/flow';
import { draftStep, draftTarget } from '@maestrosmith/generate';
import type { Draft } from '../draft.ts';
import { isTap, plain } from '../flow-index.ts';
import type { NewStep } from '../read/new-steps.ts';
import { miss, refuse } from '../refusal.ts';
import { knownId, looksLikeId } from './ids.ts';

const NAMED_ID =
  /(?<=^|^\w+ |\b(?:that|on|for|to|until|into|in|the|with) )(?:(?:the |an? )?(?:(?:element|widget|button|field) )?with )?(?:the )?id:? ["'`]?(?!(?:is|field|box|button|of)\b)([\w./-]*\w)["'`]?/g;

/** In an instruction `${NAME}` is a variable, where in a test case it would be text. */
export function keepVariables(text: string): string {
  return text.replace(
    /\\(\$\{[\w.]+\})|\\\$\\\{(\w+)\\\}/g,
    (_whole, typed?: string, name?: string) => typed ?? `\${${name}}`,
  );
}

/** The pipeline knows the registry only, and takes any other id for a text. */
function withOwnIds(draft: Draft, value: PlainValue, ids: string[]): PlainValue {
  if (typeof value === 'string') return keepVariables(value);
  if (typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map((item) => withOwnIds(draft, item, ids));
  const map = Object.fromEntries(
    Object.entries(value).flatMap(([key, inner]) =>
      inner === undefined ? [] : [[key, withOwnIds(draft, inner, ids)]],
    ),
  ) as PlainMap;
  const { text, ...others } = map;
  if (typeof text !== 'string') return map;
  const label = plain(text.replace(/^\.\*|\.\*$/g, ''));
  const asId = ids.includes(label);
  const id = asId || looksLikeId(label) ? knownId(draft, label) : undefined;
  if (id === undefined && (asId || /^\w+_\w+$/.test(label))) draft.refuseId(label);
  return id === undefined ? map : { id, ...others };
}

async function drafted(draft: Draft, text: string, name?: string): Promise<PlainCommand[]> {
  const ids = [...text.matchAll(NAMED_ID)].map(([, id = '']) => id);
  const words = text.replace(NAMED_ID, '"$1"');
  const context = draft.draftContext();
  const found =
    name === undefined
      ? await draftStep(words, context)
      : draftTarget(words, isTap({ name }) ? 'tap' : 'look', context);
  if ('reason' in found) miss(found.reason);
  const commands = 'commands' in found ? found.commands : [{ [name ?? '']: found.selector }];
  if (commands.length === 0) miss('It names nothing to add.');
  if ('warnings' in found) draft.warnings.push(...found.warnings);
  return commands.map((command) => withOwnIds(draft, command, ids) as PlainCommand);
}

function spelled(yaml: string): PlainCommand[] {
  const { commands, findings } = parseFlow(`appId: app\n---\n- ${yaml}`);
  const error = findings.find(isError);
  return error ? refuse(error.message) : commands.map(toPlainCommand);
}

function argumentsOf(command: PlainCommand): PlainMap {
  const value = typeof command === 'string' ? undefined : command[commandName(command)];
  const short = COMMAND_TABLE.get(commandName(command))?.short?.key;
  if (typeof value === 'string' && short !== undefined) return { [short]: value };
  return typeof value === 'object' && !Array.isArray(value) ? value : {};
}

function withTimeout(command: PlainCommand, timeout: number): PlainCommand {
  const name = commandName(command);
  const args = argumentsOf(command);
  if (COMMAND_TABLE.get(name)?.keys.timeout) return { [name]: { ...args, timeout } };
  if (!/^assert(?:Not)?Visible$/.test(name)) refuse(`${name} waits for no element, so it has no timeout.`);
  return { extendedWaitUntil: { [name === 'assertVisible' ? 'visible' : 'notVisible']: args, timeout } };
}

async function plainCommands(draft: Draft, step: NewStep): Promise<PlainCommand[]> {
  if (step.kind === 'spelled') return spelled(step.yaml);
  if (step.kind === 'aimed') return drafted(draft, step.target, step.name);
  if (step.kind === 'erase') return ['eraseText'];
  if (step.kind !== 'pause') return drafted(draft, step.text);
  draft.warnings.push('Maestro has no sleep, so the wait ends as soon as the screen is still. Say what to wait for.');
  return ['waitForAnimationToEnd'];
}

export async function commandsOf(draft: Draft, step: NewStep): Promise<PlainCommand[]> {
  const { timeout, optional } = step;
  return (await plainCommands(draft, step))
    .map((command) => (timeout === undefined ? command : withTimeout(command, timeout)))
    .map((command) => (optional ? { [commandName(command)]: { ...argumentsOf(command), optional } } : command));
}
