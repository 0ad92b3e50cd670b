import type { FileChange } from '@maestrosmith/contracts';
import {
  applyEdits,
  type Command,
  type FlowFile,
  insertCommands,
  parseFlow,
  type PlainCommand,
  type PlainMap,
  type PlainValue,
  replaceCommand,
  toPlainMap,
} from '@maestrosmith/flow';
import type { Towards } from './diagnose/finding.ts';
import {
  furtherSwaps,
  mainSelector,
  matchingKeys,
  narrowingsFor,
  selectorsFor,
  type Situation,
  type Swap,
  swapsAtFailure,
  worksControl,
} from './swaps.ts';

export interface Proposal {
  changes: FileChange[];
  explanation: string;
}

function isMap(value: PlainValue | undefined): value is PlainMap {
  return typeof value === 'object' && !Array.isArray(value);
}

/** A value with the swaps made in every selector in it. Commands inside it are left to their own turn. */
function swapped(value: PlainMap, swaps: Swap[]): PlainMap {
  const entries = Object.entries(value).flatMap(([key, inner]): [string, PlainValue | undefined][] => {
    const swap = swaps.find((each) => each.key === key && each.from === inner);
    if (swap) return Object.entries(swap.to[0] ?? {});
    if (key === 'commands' || key === 'env' || key === 'arguments') return [[key, inner]];
    const deeper = (item: PlainValue): PlainValue =>
      isMap(item)
        ? swapped(
            item,
            swaps.filter((each) => each.key === 'id' || key === 'element' || key === 'from'),
          )
        : item;
    return [[key, Array.isArray(inner) ? inner.map(deeper) : inner && deeper(inner)]];
  });
  return Object.fromEntries(entries);
}

function scrollTo(element: PlainMap, direction: Towards): PlainCommand {
  return { scrollUntilVisible: { element, direction } };
}

/** A short form stays short where it can, and the commands inside stay as they now are. */
function withArguments({ name, args: old }: Command, args: PlainMap): PlainCommand {
  const isShort = old.node.kind === 'scalar' && Object.keys(args).join() === 'text';
  return { [name]: isShort ? `${args.text}` : { ...args, commands: toPlainMap(old).commands } };
}

/** Rewrites commands from the last to the first, each on the text as it then is, so that no two edits overlap. */
function rewrite(
  file: FlowFile,
  next: (command: Command) => { args?: PlainMap; before?: PlainCommand; after?: PlainCommand },
): string {
  let { source } = file.flow;
  for (const [at, original] of [...file.flow.allCommands.entries()].toReversed()) {
    const { args, before, after } = next(original);
    const edit = (make: (flow: FlowFile['flow'], command: Command) => Parameters<typeof applyEdits>[1]): void => {
      const flow = parseFlow(source);
      source = applyEdits(source, make(flow, flow.allCommands[at] ?? original));
    };
    if (after) edit((flow, command) => [insertCommands(flow, command, 'after', [after])]);
    if (args && JSON.stringify(args) !== JSON.stringify(toPlainMap(original.args)))
      edit((flow, command) => replaceCommand(flow, command, [withArguments(command, args)]));
    if (before) edit((flow, command) => [insertCommands(flow, command, 'before', [before])]);
  }
  return source;
}

function changesOf({ flows }: Situation, sources: [FlowFile, string][]): FileChange[] {
  return sources
    .map(([file, after]) => ({ file: flows.relativeNameOf(file), before: file.flow.source, after }))
    .filter(({ before, after }) => before !== after);
}

function followRenames(situation: Situation, failed: { file: FlowFile; command: Command }, swap: Swap): FileChange[] {
  const swaps = [...furtherSwaps(situation), swap];
  const towards = situation.openings.successors?.[0]?.towards;
  const sources = situation.flows.files.map((file): [FlowFile, string] => [
    file,
    rewrite(file, (command) => {
      // A step before the failure found its element under the old name.
      const isLater = file === failed.file && command.node.start >= failed.command.node.start;
      const inForce = swaps.filter(
        ({ everywhere }) =>
          everywhere ||
          isLater ||
          (file === situation.flows.main && file !== failed.file && command.name === 'assertNotVisible'),
      );
      const plain = toPlainMap(command.args);
      const args = swapped(
        plain,
        inForce.filter(({ key }) => key === 'id' || worksControl(file.flow, command)),
      );
      const selector = command === failed.command && command.name !== 'scrollUntilVisible' && mainSelector(command);
      // After a rename, a check that the old label is gone always passes, so the new label is checked too.
      const twin = command.name === 'assertNotVisible' ? swapped(plain, inForce) : args;
      return {
        args,
        before: selector && towards ? scrollTo(swapped(matchingKeys(selector), [swap]), towards) : undefined,
        after: JSON.stringify(twin) === JSON.stringify(args) ? undefined : { assertNotVisible: twin },
      };
    }),
  ]);
  return changesOf(situation, sources);
}

/** The smallest edits that answer a failure, likeliest first. */
export function remediesFor(situation: Situation): Proposal[] {
  const { flows, run, openings } = situation;
  const { successors = [], scroll, dialog, ambiguity } = openings;
  const place = ambiguity?.at ?? run.failure.at;
  const at = place && flows.commandAt(place);
  if (!at) return [];
  const atStep = (edit: { args?: PlainMap; before?: PlainCommand }): FileChange[] =>
    changesOf(situation, [[at.file, rewrite(at.file, (command) => (command === at.command ? edit : {}))]]);
  const selector = mainSelector(at.command);

  const [swap, rival] = swapsAtFailure(situation);
  if (swap && !rival)
    return [
      {
        changes: followRenames(situation, at, swap),
        explanation: `The flow follows the app: ${successors[0]?.reason}.`,
      },
    ];
  if (scroll && selector && at.command.name !== 'scrollUntilVisible')
    return [
      {
        changes: atStep({ before: scrollTo(matchingKeys(selector), scroll) }),
        explanation: `The flow scrolls ${scroll.toLowerCase()} to an element that has moved out of view.`,
      },
    ];
  const [dismisser] = dialog?.dismissers ?? [];
  const [way] = dismisser ? selectorsFor(run.failure.screen, dismisser) : [];
  if (way) {
    // The condition names the dialog's title, so that the flow never closes a different dialog.
    const [visible = way] = dialog?.title ? selectorsFor(run.failure.screen, dialog.title) : [];
    return [
      {
        changes: atStep({ before: { runFlow: { when: { visible }, commands: [{ tapOn: way }] } } }),
        explanation: 'The flow closes a new dialog when it shows.',
      },
    ];
  }
  return (ambiguity?.alternatives ?? []).flatMap((wanted) => {
    const narrowing = narrowingsFor(ambiguity?.candidates ?? [], wanted).find(
      (keys) => !Object.keys(keys).some((key) => selector?.has(key)),
    );
    if (!narrowing || selector !== at.command.args) return [];
    const explanation = `The flow now says which of ${ambiguity?.candidates.length} matches it means${wanted.beside ? `: the one beside "${wanted.beside}"` : ''}.`;
    return { changes: atStep({ args: { ...toPlainMap(selector), ...narrowing } }), explanation };
  });
}
