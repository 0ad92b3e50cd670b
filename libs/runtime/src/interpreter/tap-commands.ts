import type { Touch } from '../outcome/policy.ts';
import { pointIn, wholeOf } from './points.ts';
import { type CommandRule, type CommandRules, lookupTime, selectorOf, type Step, textOf } from './step.ts';

const LONG_PRESS_MS = 3000;
const TAP_INTERVAL_MS = 100;
const MAX_SETTLE_MS = 30_000;

export function settleTime({ args }: Step): number | undefined {
  const given = args.number('waitToSettleTimeoutMs');
  return given === undefined ? undefined : Math.min(given, MAX_SETTLE_MS);
}

function tapping(touchOf: (step: Step) => Touch): CommandRule {
  async function act(step: Step): Promise<void> {
    const { run, args } = step;
    const delay = args.number('delay') ?? -1;
    const touch = { intervalMs: delay < 0 ? TAP_INTERVAL_MS : delay, ...touchOf(step) };
    const [selector, point] = [await selectorOf(step, args), await textOf(step, 'point')];
    if (point !== undefined && Object.keys(selector).length === 0)
      return run.policy.tapAt((screen) => pointIn(wholeOf(screen), point), touch, settleTime(step));
    const asked = args.flag('retryTapIfNoChange');
    const byDefault = run.job.options.lostTaps === 'repeat' ? 'if-safe' : 'never';
    await run.policy.tap({
      ...touch,
      selector,
      timeoutMs: lookupTime(step),
      settleMs: settleTime(step),
      pointIn: point === undefined ? undefined : ({ box }) => pointIn(box, point),
      repeat: asked === undefined || byDefault === 'never' ? byDefault : asked ? 'vouched' : 'never',
    });
  }
  return { act, onScreen: true };
}

export const TAP_COMMANDS: CommandRules = {
  tapOn: tapping(({ args }) => ({ count: Math.max(1, args.number('repeat') ?? 1) })),
  doubleTapOn: tapping(() => ({ count: 2 })),
  longPressOn: tapping(() => ({ holdMs: LONG_PRESS_MS })),
};
