import { type Command, type Flow, toPlainMap } from '@maestrosmith/flow';
import { idsIn, isRegistryId } from '@maestrosmith/generate';
import { compareNames } from '@maestrosmith/language';
import { type Catalog, literalOf } from '@maestrosmith/registry';
import type { EditInstruction } from './editor.ts';
import { isTap } from './rules/commands.ts';
import { MAESTRO_ERROR } from './rules/failure.ts';

/** Ids that an edit brings in which neither the registry nor the flow had. */
export function inventedIds(after: Flow, before: Flow, catalog: Catalog | undefined): string[] {
  const had = new Set(idsIn(before));
  return idsIn(after).filter((id) => !had.has(id) && !isRegistryId(id, catalog));
}

function tappedIn({ allCommands }: Flow): string[] {
  const patterns = allCommands
    .filter(isTap)
    .flatMap(({ args }) => ['id', 'text'].flatMap((key) => args.text(key) ?? []));
  return patterns.map((pattern) => literalOf(pattern) ?? pattern);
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
  const isRepair = (name: string): boolean =>
    failure !== undefined ||
    MAESTRO_ERROR.test(instruction) ||
    (catalog !== undefined && idsIn(before).includes(name) && !isRegistryId(name, catalog));
  const unasked = has.filter((name) => !had.includes(name) && !instruction.toLowerCase().includes(name.toLowerCase()));
  return had
    .filter((name) => !has.includes(name) && isRepair(name))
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
  const uses = flow.selectors.filter(
    (use) => use.command === command && /^(?:visible|notVisible|)$/.test(use.under ?? ''),
  );
  if (uses.length === 0)
    return [`${command.name} ${flow.strings.find((use) => use.command === command)?.value ?? ''}`.trim()];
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
    .filter((command) => /^assert|^extendedWaitUntil$/.test(command.name) && !mayNotFail(command))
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
  const spare = checksOf(after);
  const lost = checksOf(before).filter(
    (check) => !spare.includes(check) || spare.splice(spare.indexOf(check), 1).length === 0,
  );
  const subjectOf = (check: string): string => check.replace(/ is (?:not )?visible$/, '');
  const reversed = lost.some((check) => spare.some((other) => subjectOf(other) === subjectOf(check)));
  return { lost, fewer: lost.length > spare.length, reversed };
}
