// The selectors of a flow's commands.
import { isDeepStrictEqual } from 'node:util';
import type { StepPlace } from '@maestrosmith/contracts';
import { type Command, type Flow, type PlainMap, toPlainMap } from '@maestrosmith/flow';
import { isMap } from './compare/following.ts';
import { isAction } from './diagnose/finding.ts';
import type { FlowSet } from './flow-set.ts';

const TAP_KEYS = /^(?:point|repeat|delay|retryTapIfNoChange|waitUntilVisible|waitToSettleTimeoutMs|label|optional)$/;

/** `element`: the command works on it or waits for it. `absent`: it must not show. `condition`: it decides what runs. */
export type Use = 'element' | 'absent' | 'condition';

const USES: Record<string, Use | undefined> = {
  element: 'element',
  from: 'element',
  visible: 'element',
  notVisible: 'absent',
};

/** A command's arguments, with each of its selectors put through `change`. */
export function mapSelectors(
  { name, spec, args }: Command,
  change: (selector: PlainMap, use: Use) => PlainMap,
): PlainMap {
  const plain = toPlainMap(args);
  if (spec.takesSelector) return change(plain, name === 'assertNotVisible' ? 'absent' : 'element');
  const mapIn = (map: PlainMap, outer?: Use): PlainMap =>
    Object.fromEntries(
      Object.entries(map).map(([key, value]) => {
        const use = USES[key];
        if ((key === 'when' || key === 'while') && isMap(value)) return [key, mapIn(value, 'condition')];
        if (!use || value === undefined) return [key, value];
        const selector = isMap(value) ? value : { text: value };
        const changed = change(selector, outer ?? use);
        return [key, isDeepStrictEqual(changed, selector) ? value : changed];
      }),
    );
  return mapIn(plain);
}

/** The selector of one use in a command's arguments, without the keys that only say how to tap. */
export function selectorOf(command: Command, wanted: Use = 'element'): PlainMap | undefined {
  let found: PlainMap | undefined;
  mapSelectors(command, (selector, use) => {
    if (use === wanted) found ??= matchingKeys(selector);
    return selector;
  });
  return found;
}

export function matchingKeys(selector: PlainMap): PlainMap {
  return Object.fromEntries(Object.entries(selector).filter(([key]) => !TAP_KEYS.test(key)));
}

/** Another selector in the place of one. A `point` stays only where it lay inside an element. */
export function withSelector(old: PlainMap, selector: PlainMap): PlainMap {
  const wasPoint = Object.keys(matchingKeys(old)).length === 0;
  const kept = Object.entries(old).filter(([key]) => TAP_KEYS.test(key) && !(wasPoint && key === 'point'));
  return { ...selector, ...Object.fromEntries(kept) };
}

/** A wait or a scroll for the very element that is tapped next is no expectation. */
export function worksControl(flow: Flow, command: Command): boolean {
  if (command.name !== 'scrollUntilVisible' && command.name !== 'extendedWaitUntil') return isAction(command.name);
  const next = flow.allCommands[flow.allCommands.indexOf(command) + 1];
  const own = selectorOf(command);
  return (
    own !== undefined && next !== undefined && isDeepStrictEqual(own, selectorOf(next)) && worksControl(flow, next)
  );
}

export function worksControlAt(flows: FlowSet | undefined, place: StepPlace | undefined): boolean {
  const at = place && flows?.commandAt(place);
  return at !== undefined && worksControl(at.file.flow, at.command);
}
