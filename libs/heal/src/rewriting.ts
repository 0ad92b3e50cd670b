// Edits to a flow's text. Lines that an edit does not concern keep their bytes.
import { isDeepStrictEqual } from 'node:util';
import {
  applyEdits,
  type Command,
  type FlowFile,
  insertCommands,
  parseFlow,
  type PlainCommand,
  type PlainMap,
  replaceCommand,
  toPlainMap,
} from '@maestrosmith/flow';
import { describeCommand } from '@maestrosmith/runtime';
import { plainHandle, portableMatch, rowOf, selectorFor } from '@maestrosmith/screen';
import type { Use } from './commands.ts';
import type { Mended } from './compare/runs.ts';
import type { Sighting } from './diagnose/finding.ts';
import type { FlowSet, PlacedCommand } from './flow-set.ts';

/** How a flow's selectors follow some renames. */
export interface Mend {
  selector(selector: PlainMap, use: Use, at: PlacedCommand): PlainMap;
  /** After a rename, a check that the old name is gone always passes. This is the same check for the new name. */
  twin(selector: PlainMap, command: Command): PlainMap;
}

export interface CommandEdit {
  args?: PlainMap;
  before?: PlainCommand;
  after?: PlainCommand;
}

/** A selector that finds only this element. With `text`, that is taken before an id, as the flow's author did. */
export function writeSelector(flows: FlowSet, { screen, element }: Sighting, prefer?: 'text'): PlainMap | undefined {
  const byText = prefer && plainHandle(screen, { ...element, idNode: undefined });
  const plain = byText || plainHandle(screen, element);
  const selector = plain ? plain.selector : selectorFor(screen, element, rowOf(screen, element));
  return (
    selector && portableMatch(selector, [screen], flows.main.flow.header?.has('url') ? 'web' : 'phone', false).selector
  );
}

/** A short form stays short where it can, and the commands inside stay as they now are. */
function withArguments({ name, args: old }: Command, args: PlainMap): PlainCommand {
  const isShort = old.node.kind === 'scalar' && Object.keys(args).join() === 'text';
  return { [name]: isShort ? `${args.text}` : { ...args, commands: toPlainMap(old).commands } };
}

/** Rewrites commands from the last to the first, each on the text as it then is, so that no two edits overlap. */
export function rewrite(
  file: FlowFile,
  editOf: (command: Command) => CommandEdit,
): { source: string; mended: Mended[] } {
  let { source } = file.flow;
  const mended: Mended[] = [];
  for (const [at, original] of [...file.flow.allCommands.entries()].toReversed()) {
    const { args, before, after } = editOf(original);
    const edit = (make: (flow: FlowFile['flow'], command: Command) => Parameters<typeof applyEdits>[1]): void => {
      const flow = parseFlow(source);
      source = applyEdits(source, make(flow, flow.allCommands[at] ?? original));
    };
    const describeNow = (): string => describeCommand(parseFlow(source).allCommands[at] ?? original);
    if (after) edit((flow, command) => [insertCommands(flow, command, 'after', [after])]);
    if (args && !isDeepStrictEqual(args, toPlainMap(original.args))) {
      edit((flow, command) => replaceCommand(flow, command, [withArguments(command, args)]));
      mended.push({ was: describeCommand(original), now: describeNow() });
    }
    if (before) {
      edit((flow, command) => [insertCommands(flow, command, 'before', [before])]);
      mended.push({ now: describeNow(), serves: describeCommand(original) });
    }
  }
  return { source, mended };
}
