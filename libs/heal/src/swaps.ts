// With no record: the names that a flow may follow, beside the one that failed.
import { type Command, hasExpression, type PlainMap, type PlainValue } from '@maestrosmith/flow';
import { idsIn } from '@maestrosmith/generate';
import { escapeRegex, literalOf } from '@maestrosmith/registry';
import { controlOf } from '@maestrosmith/runtime';
import { selectorOf, worksControl } from './commands.ts';
import { isMap } from './compare/following.ts';
import { type FailedRun, isAction, type Successor } from './diagnose/finding.ts';
import { registryRenames, successorsOn } from './diagnose/successors.ts';
import type { FlowSet, PlacedCommand } from './flow-set.ts';
import { type Mend, writeSelector } from './rewriting.ts';

/** One key of a selector, and what it becomes. */
interface Swap {
  key: 'id' | 'text';
  from: PlainValue;
  to: PlainMap;
  /** It holds in every file, and not only from the failing step on. */
  everywhere?: boolean;
}

function swapFor(flows: FlowSet, command: Command, successor: Successor): Swap[] {
  const { key, id = '' } = successor;
  const from = selectorOf(command)?.[key];
  const to = key === 'id' ? { id: escapeRegex(id) } : writeSelector(flows, successor, 'text');
  return from === undefined || hasExpression(`${from}`) || !to ? [] : [{ key, from, to }];
}

/** An app renames ids in batches, and each attempt costs a run: so also those that the registry or this screen shows. */
function furtherSwaps(flows: FlowSet, run: FailedRun, at: PlacedCommand): Swap[] {
  const written = new Map(flows.files.flatMap(({ flow }) => idsIn(flow)).map((id) => [literalOf(id) ?? id, id]));
  const swaps = [...registryRenames(run, [...written.keys()])].map(([from, to]): Swap => ({
    key: 'id',
    from: written.get(from) ?? from,
    to: { id: escapeRegex(to) },
    everywhere: true,
  }));
  const { screen } = run.failure;
  const { allCommands } = at.file.flow;
  for (const command of allCommands.slice(allCommands.indexOf(at.command))) {
    const selector = selectorOf(command);
    if (!selector && /^input|^eraseText$|^hideKeyboard$/.test(command.name)) continue;
    if (!selector || !screen) break;
    const [id, text] = [selector.id, selector.text].map((value) => (value === undefined ? undefined : `${value}`));
    const acting = worksControl(at.file.flow, command);
    const present = screen.nodes.find((node) =>
      id === undefined ? [node.text, node.label, node.hint].includes(literalOf(text ?? '')) : node.id === literalOf(id),
    );
    const [only, rival] = present ? [] : successorsOn(screen, { id, text, narrowed: false }, acting, run);
    if (only && !rival && command !== at.command && (acting || only.key === 'id'))
      swaps.push(...swapFor(flows, command, only));
    const node = present ?? only?.element.node;
    // Any other tap may lead to another screen.
    if (isAction(command.name) && !(node && /field|toggle/.test(controlOf(screen, node).role ?? ''))) break;
  }
  return swaps;
}

/** A neighbour's text is not known to be the renamed one. An id is. */
function swapped(selector: PlainMap, swaps: Swap[]): PlainMap {
  const ids = swaps.filter(({ key }) => key === 'id');
  const deeper = (value: PlainValue): PlainValue =>
    Array.isArray(value) ? value.map(deeper) : isMap(value) ? swapped(value, ids) : value;
  const entries = Object.entries(selector).flatMap(([key, value]) => {
    const swap = swaps.find((each) => each.key === key && each.from === value);
    return swap ? Object.entries(swap.to) : [[key, value === undefined ? value : deeper(value)] as const];
  });
  return Object.fromEntries(entries);
}

export function followSuccessor(flows: FlowSet, run: FailedRun, at: PlacedCommand, successor: Successor): Mend {
  const swaps = [...furtherSwaps(flows, run, at), ...swapFor(flows, at.command, successor)];
  const order = flows.inOrder();
  // A step before the failure found its element under the old name.
  const inForceAt = (command: Command): Swap[] =>
    swaps.filter(({ everywhere }) => everywhere || order.indexOf(command) >= order.indexOf(at.command));
  return {
    selector: (selector, _use, { file, command }) =>
      swapped(
        selector,
        inForceAt(command).filter(({ key }) => key === 'id' || worksControl(file.flow, command)),
      ),
    twin: (selector, command) => swapped(selector, inForceAt(command)),
  };
}
