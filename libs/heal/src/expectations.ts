import { isDeepStrictEqual } from 'node:util';
import type { FileChange } from '@maestrosmith/contracts';
import {
  type Command,
  Fields,
  type Flow,
  type PlainMap,
  toPlainCommand,
  toPlainMap,
  validateFlow,
} from '@maestrosmith/flow';
import { isAction } from './diagnose/finding.ts';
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

const HOOKS = ['onFlowStart', 'onFlowComplete'];

function commandsIn(fields: Fields | undefined, key: string): Command[] {
  return (fields?.list(key) ?? []).filter((item): item is Command => typeof item === 'object' && 'nameNode' in item);
}

function same(a: unknown, b: unknown): boolean {
  // `index: 1` and `index: "1"` are the same to Maestro.
  const asText = (value: unknown): unknown =>
    JSON.parse(
      JSON.stringify(value ?? null, (_key, inner: unknown) => (typeof inner === 'number' ? String(inner) : inner)),
    );
  return isDeepStrictEqual(asText(a), asText(b));
}

function without(map: PlainMap, keys: string[]): PlainMap {
  return Object.fromEntries(Object.entries(map).filter(([key]) => !keys.includes(key)));
}

function shown(command: Command): string {
  return JSON.stringify(toPlainCommand(command)).slice(0, 160);
}

/**
 * Rule 5. It lists what a fix may do, so whatever nobody thought of is refused: follow an element that code has
 * recognised, single out a match, scroll to the next step's element, close a harmless dialog, and check that a new label goes where the old one did.
 */
class Comparison {
  private readonly situation: Situation;
  private readonly swaps: Swap[];
  private readonly before: Flow;

  constructor(situation: Situation, before: Flow) {
    this.situation = situation;
    this.swaps = [...swapsAtFailure(situation), ...furtherSwaps(situation)];
    this.before = before;
  }

  /** The first thing in a list that a fix may not do. */
  faultIn(olds: Command[], news: Command[]): string | undefined {
    let at = 0;
    for (const [place, command] of news.entries()) {
      const old = olds[at];
      if (old && this.isKept(old, command)) {
        const inside = this.faultIn(commandsIn(old.args, 'commands'), commandsIn(command.args, 'commands'));
        if (inside) return inside;
        at++;
      } else if (!this.mayBeAdded(command, news[place + 1], old)) {
        if (!old || news.slice(place + 1).some((later) => this.isKept(old, later)))
          return `it adds ${shown(command)}, which answers nothing that the run showed`;
        return this.describeLoss(old);
      }
    }
    const [lost] = olds.slice(at);
    return lost && this.describeLoss(lost);
  }

  private describeLoss(old: Command): string {
    return isAction(old.name)
      ? `it drops ${shown(old)}, or swaps its control for one that is not known to mean the same`
      : `it removes or changes ${shown(old)}, and an expectation or step may not be removed, loosened or given another value`;
  }

  private isKept(old: Command, now: Command): boolean {
    if (old.name !== now.name) return false;
    const acting = worksControl(this.before, old) && mainSelector(old);
    return this.isSameOrFollowed(old.args, now.args, acting || undefined) || this.isNarrowed(old, now);
  }

  /**
   * A text may change only in the selector of an action, as elsewhere it is an expected value. An id may change
   * anywhere.
   */
  private isSameOrFollowed(old: Fields, now: Fields, acting?: Fields): boolean {
    const nested = [...old.byName].flatMap(([key, { value }]) =>
      [value].flat().some((item) => item instanceof Fields) && key !== 'env' ? key : [],
    );
    const pairs = nested.map((key) => [old, now].map((fields) => [fields.get(key)?.value].flat()));
    const nestedKept = pairs.every(
      ([olds = [], news = []]) =>
        olds.length === news.length &&
        olds.every(
          (item, at) =>
            item instanceof Fields && news[at] instanceof Fields && this.isSameOrFollowed(item, news[at], acting),
        ),
    );
    const [was = {}, is = {}] = [old, now].map((fields) => without(toPlainMap(fields), [...nested, 'commands']));
    const ways = this.swaps
      .filter(({ key, from }) => was[key] === from && (key === 'id' || old === acting))
      .flatMap(({ key, to }) => to.map((way) => ({ ...without(was, [key]), ...way })));
    return nestedKept && [was, ...ways].some((way) => same(way, is));
  }

  private isNarrowed(old: Command, now: Command): boolean {
    const {
      flows,
      openings: { ambiguity },
    } = this.situation;
    if (!ambiguity || flows.commandAt(ambiguity.at)?.command !== old) return false;
    const ways = ambiguity.alternatives.flatMap((wanted) => narrowingsFor(ambiguity.candidates, wanted));
    return ways.some((keys) => same({ ...keys, ...toPlainMap(old.args) }, toPlainMap(now.args)));
  }

  private mayBeAdded(command: Command, next: Command | undefined, old: Command | undefined): boolean {
    const {
      flows,
      run: { failure },
      openings: { scroll, successors, dialog },
    } = this.situation;
    const { name, args } = command;
    if (name === 'assertNotVisible')
      return (
        this.swaps.some(({ to }) => to.some((way) => same({ ...toPlainMap(args), ...way }, toPlainMap(args)))) &&
        !JSON.stringify(toPlainMap(args)).includes('${')
      );
    if (!old || !failure.at || flows.commandAt(failure.at)?.command !== old) return false;
    const element = args.fields('element');
    const wanted = next && mainSelector(next);
    if (name === 'scrollUntilVisible')
      return (
        Boolean(scroll ?? successors?.some(({ towards }) => towards)) &&
        same(element && toPlainMap(element), wanted && matchingKeys(wanted)) &&
        !args.has('timeout') &&
        !args.has('label')
      );

    const [tap, other] = commandsIn(args, 'commands');
    const condition = args.fields('when');
    const waysTo = (nodes: NonNullable<typeof dialog>['dismissers']): PlainMap[] =>
      nodes.flatMap((node) => selectorsFor(failure.screen, node));
    if (name !== 'runFlow' || !dialog || tap?.name !== 'tapOn' || other || !condition || args.byName.size !== 2)
      return false;
    const signs = waysTo(dialog.title ? [dialog.title] : dialog.dismissers);
    return (
      waysTo(dialog.dismissers).some((way) => same(way, toPlainMap(tap.args))) &&
      signs.some((visible) => same({ visible }, toPlainMap(condition)))
    );
  }
}

/** Why a change to a flow could hide a bug, if it could. */
export function whyUnsound(situation: Situation, { file, after }: FileChange): string | undefined {
  const before = situation.flows.named(file)?.flow;
  if (!before) return 'it is no part of the failing flow';
  if (before.findings.some(({ rule }) => rule === 'not-utf-8'))
    return 'it is not UTF-8, so it could not be written back as it was. Save it as UTF-8';
  const { flow, errors } = validateFlow(after);
  if (errors.length > 0) return `it would be invalid. ${errors[0]}`;
  const [was, is] = [before, flow].map(({ header }) => header && without(toPlainMap(header), HOOKS));
  if (!same(was, is)) return 'it changes the header, whose variables and tags decide what is checked';
  const comparison = new Comparison(situation, before);
  const lists = [
    [before.commands, flow.commands],
    ...HOOKS.map((hook) => [before, flow].map(({ header }) => commandsIn(header, hook))),
  ];
  return lists.map(([olds = [], news = []]) => comparison.faultIn(olds, news)).find(Boolean);
}
