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

function after(at: MapScreen | undefined, command: PlainCommand, map: AppMap): MapScreen | undefined {
  const name = commandName(command);
  const args = (typeof command === 'object' ? command[name] : undefined) as PlainMap | undefined;
  if (name === 'tapOn' && args) {
    const [control, other] = at?.controls.filter((each) => isSame(each.tap, args) || means(args, each.name)) ?? [];
    if (other) return undefined;
    return control?.role === 'field' ? at : map.screen(control?.opens);
  }
  // A title may as well be the label of a control on the screen before.
  const shown = map.screens.filter(({ sign }) => name === 'assertVisible' && isSame(sign, args));
  if (!at && shown.length === 1) return shown[0];
  return STAYS.test(name) ? at : undefined;
}

/** `commands` are all that follow a clean start. */
export function positionAfter(commands: PlainCommand[], map: AppMap): MapScreen | undefined {
  return commands.reduce((at: MapScreen | undefined, command) => after(at, command, map), map.first);
}
