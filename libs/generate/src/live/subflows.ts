import path from 'node:path';
import { commandName, markedText, parseFlow, type PlainCommand, toPlainCommand, toPlainMap } from '@maestrosmith/flow';
import { Stuck } from '../scene.ts';

/** The sub-flows of a workspace, by their paths in it. */
export type Subflows = ReadonlyMap<string, string>;

const MAX_DEPTH = 5;

/** Whether a person or another case has given a sub-flow its steps. */
export function isWritten(yaml: string | undefined): boolean {
  return yaml !== undefined && parseFlow(yaml).allCommands.every((command) => markedText(command) === undefined);
}

/** A sub-flow as commands that name no files, which is all that a live session takes. */
export function inlineSubflow(file: string, subflows: Subflows, depth = 0): PlainCommand[] {
  const yaml = subflows.get(file);
  if (yaml === undefined || depth > MAX_DEPTH) throw new Stuck(`It needs ${file}, which is not among the sub-flows.`);
  const { commands, header } = parseFlow(yaml);
  const inlined = commands.map((command): PlainCommand => {
    const plain = toPlainCommand(command);
    const called = commandName(plain) === 'runFlow' ? command.args.text('file') : undefined;
    if (called === undefined) return plain;
    const inner = inlineSubflow(path.posix.join(path.posix.dirname(file), called), subflows, depth + 1);
    return { runFlow: { ...toPlainMap(command.args), file: undefined, commands: inner } };
  });
  const env = header?.fields('env');
  return env ? [{ runFlow: { env: toPlainMap(env), commands: inlined } }] : inlined;
}
