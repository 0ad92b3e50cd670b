// Rule 5: the one place that makes a fix, and it makes only what the diagnosis has opened the way for.
import { isDeepStrictEqual } from 'node:util';
import type { FileChange } from '@maestrosmith/contracts';
import { type Command, hasExpression, type PlainCommand, type PlainMap } from '@maestrosmith/flow';
import { mapSelectors, matchingKeys, selectorOf, withSelector, worksControl } from './commands.ts';
import type { Mended } from './compare/runs.ts';
import { type FailedRun, isAction, type Opening } from './diagnose/finding.ts';
import type { FlowSet, PlacedCommand } from './flow-set.ts';
import { followRenames, pushedOutAfter } from './renaming.ts';
import { type CommandEdit, type Mend, rewrite, writeSelector } from './rewriting.ts';
import { followSuccessor } from './swaps.ts';

export interface Proposal {
  changes: FileChange[];
  explanation: string;
  mended: Mended[];
}

const NO_MEND: Mend = { selector: (selector) => selector, twin: (selector) => selector };

/** The condition names the dialog's title, so that the flow never closes a different dialog. */
function dismissal(
  flows: FlowSet,
  { screen, dismisser, title }: NonNullable<Opening['dialog']>,
): PlainCommand | undefined {
  const tapOn = writeSelector(flows, { screen, element: dismisser }, 'text');
  const visible = title && writeSelector(flows, { screen, element: title }, 'text');
  return tapOn && { runFlow: { when: { visible: visible ?? tapOn }, commands: [{ tapOn }] } };
}

/** A tap, with the waits and scrolls for its element that lead up to it. */
function groupOf({ file: { flow }, command }: PlacedCommand): Command[] {
  const { allCommands } = flow;
  const leadsOn = (at: number): boolean => {
    const own = allCommands[at];
    return own !== undefined && !isAction(own.name) && worksControl(flow, own);
  };
  let first = allCommands.indexOf(command);
  let last = first;
  while (leadsOn(first - 1)) first--;
  while (leadsOn(last)) last++;
  return allCommands.slice(first, last + 1);
}

/** The smallest edit that answers a failure. */
export function remedyFor(flows: FlowSet, run: FailedRun, opening: Opening): Proposal | undefined {
  const { renames, successor, anew, moved, scroll, dialog, explanation } = opening;
  const at = flows.commandAt(opening.at);
  if (!at) return undefined;
  const old = selectorOf(at.command) ?? {};
  const fresh = anew && writeSelector(flows, anew, old.text === undefined ? undefined : 'text');
  // A selector with a variable in it means another element in each run.
  if (anew && (!fresh || hasExpression(JSON.stringify(old)))) return undefined;
  const mend = successor
    ? followSuccessor(flows, run, at, successor)
    : renames && run.runs
      ? followRenames(flows, run.runs, renames)
      : NO_MEND;
  const group = groupOf(at);
  const pushedOut = scroll === 'DOWN' && run.runs ? pushedOutAfter(flows, run.runs, at.command) : [];

  function editOf(placed: PlacedCommand): CommandEdit {
    const { command, file } = placed;
    let element: PlainMap | undefined;
    let twin: PlainMap | undefined;
    const args = mapSelectors(command, (written, use) => {
      const isReplaced = fresh && use === 'element' && group.includes(command);
      const followed = isReplaced ? withSelector(written, fresh) : mend.selector(written, use, placed);
      const isMoved = moved && use === 'element' && isDeepStrictEqual(matchingKeys(written), old);
      const selector = isMoved ? withSelector(written, matchingKeys(moved)) : followed;
      if (use === 'element') element = matchingKeys(selector);
      const renamed = use === 'absent' ? mend.twin(selector, command) : selector;
      const isChecked = (other: Command): boolean =>
        isDeepStrictEqual(selectorOf(other, 'absent'), matchingKeys(renamed));
      if (!isDeepStrictEqual(renamed, selector) && !file.flow.allCommands.some(isChecked)) twin = renamed;
      return selector;
    });
    const after = twin && { assertNotVisible: twin };
    if (command !== at?.command && !pushedOut.includes(command)) return { args, after };
    const scrolls = scroll && element && command.name !== 'scrollUntilVisible';
    const before = scrolls
      ? { scrollUntilVisible: { element, direction: scroll } }
      : dialog && dismissal(flows, dialog);
    return { args, before, after };
  }

  const rewritten = flows.files.map((file) => ({ file, ...rewrite(file, (command) => editOf({ file, command })) }));
  const changes = rewritten
    .map(({ file, source }) => ({ file: flows.relativeNameOf(file), before: file.flow.source, after: source }))
    .filter(({ before, after }) => before !== after);
  return changes.length > 0 ? { changes, explanation, mended: rewritten.flatMap((each) => each.mended) } : undefined;
}
