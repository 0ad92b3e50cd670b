import { type Command, type Flow, markedText, toPlainMap } from '@maestrosmith/flow';
import { idsIn, isRegistryId } from '@maestrosmith/generate';
import { compareNames } from '@maestrosmith/language';
import { type Catalog, literalOf } from '@maestrosmith/registry';
import type { EditInstruction } from './editor.ts';
import { isCheck, isTap, selectorsOf, stringsOf } from './flow-index.ts';
import { MAESTRO_ERROR } from './read/orders.ts';
import { surplus } from './surplus.ts';

/** Ids that an edit brings in which neither the registry nor the flow had. */
export function inventedIds(after: Flow, before: Flow, catalog: Catalog | undefined): string[] {
  const had = new Set(idsIn(before));
  return idsIn(after).filter((id) => !had.has(id) && !isRegistryId(id, catalog));
}

function tappedIn({ allCommands }: Flow): Set<string> {
  const patterns = allCommands
    .filter(isTap)
    .flatMap(({ args }) => ['id', 'text'].flatMap((key) => args.text(key) ?? []));
  return new Set(patterns.map((pattern) => literalOf(pattern) ?? pattern));
}

/** Where a repair taps a look-alike, such as `inr_to_usd` for `usd_to_inr`, that its instruction does not name. */
export function lookAlikeSwaps(
  after: Flow,
  before: Flow,
  { instruction, failure }: EditInstruction,
  catalog: Catalog | undefined,
): string[] {
  const had = tappedIn(before);
  const has = tappedIn(after);
  const ids = new Set(idsIn(before));
  const isRepair = (name: string): boolean =>
    failure !== undefined ||
    MAESTRO_ERROR.test(instruction) ||
    (catalog !== undefined && ids.has(name) && !isRegistryId(name, catalog));
  const unasked = [...has].filter((name) => !had.has(name) && !instruction.toLowerCase().includes(name.toLowerCase()));
  return [...had]
    .filter((name) => !has.has(name) && isRepair(name))
    .flatMap((was) =>
      unasked
        .filter((now) => compareNames(was, now).relation === 'conflicting')
        .map((now) => `"${now}" is another control than "${was}", and nobody asked to tap it.`),
    );
}

function mayNotFail({ args, parent }: Command): boolean {
  return args.get('optional')?.value === true || args.has('when') || (parent !== undefined && mayNotFail(parent));
}

function statementsOf(flow: Flow, command: Command): string[] {
  const uses = selectorsOf(flow, command).filter(({ under }) => /^(?:visible|notVisible|)$/.test(under ?? ''));
  const marked = markedText(command);
  if (marked !== undefined) return [`that "${marked}" has been automated`];
  if (uses.length === 0) return [`${command.name} ${stringsOf(flow, command)[0]?.value ?? ''}`.trim()];
  return uses.flatMap(({ selector, under }) => {
    const { optional, label: _label, ...keys } = toPlainMap(selector);
    const element = Object.entries(keys).map(([key, value]) =>
      /^(?:id|text)$/.test(key)
        ? `"${literalOf(String(value)) ?? String(value)}"`
        : `(${key}: ${JSON.stringify(value)})`,
    );
    const absent = command.name === 'assertNotVisible' || under === 'notVisible';
    return optional === true ? [] : `${element.toSorted().join(' ')} is ${absent ? 'not ' : ''}visible`;
  });
}

/** What a flow makes sure of, in words. A check that is optional or conditional makes sure of nothing. */
function checksOf(flow: Flow): string[] {
  return flow.allCommands
    .filter((command) => isCheck(command) && !mayNotFail(command))
    .flatMap((command) => statementsOf(flow, command));
}

export interface LostChecks {
  /** The checks that the flow had and now lacks. */
  lost: string[];
  /** Whether there are fewer checks now, and not only other ones. */
  fewer: boolean;
  /** Whether a check has become its opposite. */
  reversed: boolean;
}

export function lostChecks(after: Flow, before: Flow): LostChecks {
  const had = checksOf(before);
  const has = checksOf(after);
  const lost = surplus(had, has);
  const subjectOf = (check: string): string => check.replace(/ is (?:not )?visible$/, '');
  const gained = new Set(surplus(has, had).map(subjectOf));
  return { lost, fewer: has.length < had.length, reversed: lost.some((check) => gained.has(subjectOf(check))) };
}
