// Which screen of the map a draft has come to, as far as its commands tell.
import type { MapScreen } from '@maestrosmith/contracts';
import { commandName, type PlainCommand, type PlainMap } from '@maestrosmith/flow';
import { literalPattern } from '@maestrosmith/screen';
import type { AppMap } from '../map/app-map.ts';
import { casePattern } from '../prove/wording.ts';

const STAYS = /^(?:assert|extendedWaitUntil|waitFor|input|eraseText|hideKeyboard|takeScreenshot)/;

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Only a selector that is a text and no more says which control it means. */
export function means({ text, ...rest }: PlainMap, name: string): boolean {
  if (typeof text !== 'string' || Object.values(rest).some((value) => value !== undefined)) return false;
  // A map's patterns come from outside, and one could take any time to match.
  return [literalPattern(name), casePattern(name)].some((pattern) => pattern.toLowerCase() === text.toLowerCase());
}

/** Flutter's button to the screen before. */
export const BACK = 'Back';

/** Undefined where there is no such button, or it is not known where it leads: a menu may have closed meanwhile. */
export function goingBack(trail: MapScreen[]): MapScreen[] | undefined {
  const hasButton = trail.at(-1)?.controls.some(({ name }) => name === BACK);
  return hasButton && trail.at(-2)?.title !== undefined ? trail.slice(0, -1) : undefined;
}

function after(trail: MapScreen[], command: PlainCommand, map: AppMap): MapScreen[] {
  const name = commandName(command);
  const args = (typeof command === 'object' ? command[name] : undefined) as PlainMap | undefined;
  if (name === 'tapOn' && args) {
    if (means(args, BACK)) return goingBack(trail) ?? [];
    const [control, other] =
      trail.at(-1)?.controls.filter((each) => isSame(each.tap, args) || means(args, each.name)) ?? [];
    if (control?.role === 'field' && !other) return trail;
    const to = other ? undefined : map.screen(control?.opens);
    return to ? [...(control?.role === 'navigation' ? [] : trail), to] : [];
  }
  const shown = map.screens.filter(({ sign }) => name === 'assertVisible' && isSame(sign, args));
  if (trail.length === 0 && shown.length === 1) return shown;
  return STAYS.test(name) ? trail : [];
}

/** The screens that are known to lie one over the other, the present one last. `commands` follow a clean start. */
export function trailAfter(commands: PlainCommand[], map: AppMap): MapScreen[] {
  return commands.reduce((trail: MapScreen[], command) => after(trail, command, map), map.first ? [map.first] : []);
}
