// "Increase the quantity to 3": so many taps on the plus or the minus beside that number.
import type { Action, Target } from '@maestrosmith/steps';
import { type Gap, isGap, type Scene } from './scene.ts';

const MAX_TAPS = 50;

export function stepTaps(
  { sign, item, by = 1, until }: Action & { kind: 'step' },
  scene: Scene,
): (Action & { kind: 'tap' }) | Gap {
  const target: Target = {
    name: sign > 0 ? '+' : '-',
    kind: 'button',
    place: item && { relation: 'within', anchor: item },
  };
  if (until === undefined) return { kind: 'tap', target, times: by };
  const found = scene.find(target, 'tap');
  if (isGap(found)) return found;
  const now = scene.numberBeside?.(found);
  const times = sign * (until - (now ?? NaN));
  return times > 0 && times <= MAX_TAPS
    ? { kind: 'tap', target, times }
    : { reason: `It is not known how many taps make that ${until}. Say how often to tap.`, firm: true };
}
