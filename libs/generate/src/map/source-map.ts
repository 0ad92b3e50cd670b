// What the Dart source says of screens and the ways between them, as a map.
import type { MapControl, MapScreen } from '@maestrosmith/contracts';
import type { Catalog, ScreenLink, SourceScreen } from '@maestrosmith/registry';
import { literalPattern } from '@maestrosmith/screen';
import { AppMap } from './app-map.ts';

/** What Flutter calls the button of a side menu, in English. */
const MENU_BUTTON = 'Open navigation menu';

const byText = (text: string): MapControl['tap'] => ({ text: literalPattern(text) });

function toMap(screens: SourceScreen[]): AppMap {
  const nameOf = (type: string): string => {
    const title = screens.find(({ name }) => name === type)?.title;
    return title !== undefined && screens.filter((screen) => screen.title === title).length === 1 ? title : type;
  };
  // A label that two controls of a screen have does not say which to tap.
  const toControls = (links: ScreenLink[]): MapControl[] =>
    links
      .filter(({ label, opens }) => links.every((other) => other.label !== label || other.opens === opens))
      .map(({ label, opens }) => ({ name: label, role: 'button', opens: nameOf(opens), tap: byText(label) }));
  return new AppMap(
    screens.flatMap(({ name, title, first, links }): MapScreen[] => {
      const menu = { name: `Menu of ${name}`, controls: toControls(links.filter(({ inDrawer }) => inDrawer)) };
      const opener = { name: MENU_BUTTON, role: 'button', opens: menu.name, tap: byText(MENU_BUTTON) };
      const controls = toControls(links.filter(({ inDrawer }) => !inDrawer));
      const own = { name: nameOf(name), title, first, sign: title === undefined ? undefined : byText(title), controls };
      return menu.controls.length > 0 ? [{ ...own, controls: [...controls, opener] }, menu] : [own];
    }),
  );
}

const known = new WeakMap<Catalog, AppMap>();

/** The maps that a case may follow, the surest first. */
export function mapsOf(map: AppMap | undefined, catalog: Catalog | undefined): AppMap[] {
  const screens = catalog?.registry.screens;
  if (catalog && screens && !known.has(catalog)) known.set(catalog, toMap(screens));
  return [map, catalog && known.get(catalog)].filter((each) => each !== undefined);
}
