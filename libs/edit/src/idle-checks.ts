// Checks that pass whatever the app does. No edit may write one.
import { type Command, type Fields, type Flow, isConstantCondition, markedText, toPlainMap } from '@maestrosmith/flow';
import { compileWhole } from '@maestrosmith/registry';
import { describe, isCheck, selectorsOf } from './flow-index.ts';
import { surplus } from './surplus.ts';

/** Texts with nothing in common, so that only a pattern for any text matches them all. */
const UNLIKE_TEXTS = ['Quartz jugs, 40', 'whelk', 'Émile 7'];
const NARROWING_KEY = /^(?:css|below|above|leftOf|rightOf|childOf|contains\w+|checked|focused|selected|width|height)$/;
const MATCHES_NOTHING = /^\s*$|\(\?!\)/;

export function matchesAnyText(pattern: string): boolean {
  const matches = compileWhole(pattern);
  return matches !== undefined && UNLIKE_TEXTS.every(matches);
}

function matchesAnything(selector: Fields): boolean {
  const patterns = ['id', 'text'].flatMap((key) => selector.text(key) ?? []);
  const isNarrowed = [...selector.byName.keys()].some((key) => NARROWING_KEY.test(key));
  return !isNarrowed && selector.flag('enabled') !== false && patterns.every(matchesAnyText);
}

function elementIn(selector: Fields | undefined): string | undefined {
  return selector && JSON.stringify({ ...toPlainMap(selector), label: undefined, timeout: undefined });
}

/** Why a command that holds the check keeps it from failing. */
function whyShielded(outer: Command | undefined, claims: Map<string, Fields>): string | undefined {
  if (!outer) return undefined;
  const condition = outer.args.fields('when') ?? outer.args.fields('while');
  const onlyIf = condition?.text('true');
  if (/^0+$/.test(outer.args.text('times') ?? '')) return 'is repeated no times';
  if (onlyIf !== undefined && isConstantCondition(onlyIf)) return 'runs under a condition that never changes';
  const isOwnCondition = [...claims].some(([key, own]) => elementIn(condition?.fields(key)) === elementIn(own));
  return isOwnCondition ? 'runs only when it holds' : whyShielded(outer.parent, claims);
}

function claimsOf({ name, args }: Command): Map<string, Fields> {
  if (name === 'assertVisible' || name === 'assertNotVisible')
    return new Map([[name === 'assertVisible' ? 'visible' : 'notVisible', args]]);
  return new Map(
    ['visible', 'notVisible'].flatMap((key) => [args.fields(key) ?? []].flat().map((own) => [key, own] as const)),
  );
}

function whyIdle(command: Command): string | undefined {
  const { name, args, parent } = command;
  const claims = claimsOf(command);
  const visible = claims.get('visible');
  const absent = claims.get('notVisible');
  if (name === 'assertTrue' && markedText(command) === undefined && isConstantCondition(args.text('condition') ?? ''))
    return 'has a condition that does not depend on the app';
  if (visible && matchesAnything(visible)) return 'matches any element';
  if (absent && ['id', 'text'].some((key) => MATCHES_NOTHING.test(absent.text(key) ?? 'absent')))
    return 'looks for what no screen can show';
  if (name === 'extendedWaitUntil' && claims.size === 0) return 'waits for nothing';
  if (Number(args.text('thresholdPercentage') ?? NaN) <= 0) return 'takes any picture';
  return whyShielded(parent, claims);
}

function isOptional(flow: Flow, command: Command): boolean {
  const isOwn = [command.args, ...selectorsOf(flow, command).map(({ selector }) => selector)].some((fields) =>
    fields.flag('optional'),
  );
  return isOwn || (command.parent?.args.flag('optional') ?? false);
}

/** What is wrong with each check that an edit brings in. One that the flow had may be made optional, with a warning. */
export function idleChecks(after: Flow, before: Flow): string[] {
  const had = new Set(before.allCommands.filter(isCheck).map((command) => describe(before, command)));
  const findingsIn = (flow: Flow): string[] =>
    flow.allCommands.filter(isCheck).flatMap((command) => {
      const isNewOption =
        command.name.startsWith('assert') && isOptional(flow, command) && !had.has(describe(flow, command));
      const why = isNewOption ? 'is optional' : whyIdle(command);
      return why === undefined ? [] : `${describe(flow, command)} ${why}, so it could never fail.`;
    });
  return surplus(findingsIn(after), findingsIn(before));
}
