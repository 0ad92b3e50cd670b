// What the maps say of a live screen. They say which control to try first, and the app has the last word.
import type { MapControl, MapScreen, Screen } from '@maestrosmith/contracts';
import type { Element } from '@maestrosmith/screen';
import type { AppMap } from './app-map.ts';
import { asControl, asScreen } from './names.ts';

export class Guide {
  private readonly maps: AppMap[];
  private readonly names = new WeakMap<Screen, string | undefined>();

  constructor(maps: AppMap[]) {
    this.maps = maps.filter(({ moves }) => moves.length > 0);
  }

  private placeOf(screen: Screen, map: AppMap): MapScreen | undefined {
    if (!this.names.has(screen)) this.names.set(screen, asScreen(screen)?.name);
    return map.screen(this.names.get(screen));
  }

  private openedBy(called: MapControl, screen: Screen, map: AppMap): MapScreen | undefined {
    return map.screen(map.controlOf(this.placeOf(screen, map), called)?.opens);
  }

  /** Whether this control of this screen is known to do no more than open another. */
  isWay(screen: Screen, element: Element): boolean {
    const called = this.maps.length > 0 ? asControl(screen, element) : undefined;
    return called !== undefined && this.maps.some((map) => this.openedBy(called, screen, map));
  }

  /** How many more taps a destination is away after this control. On an unknown screen, its namesakes tell. */
  tapsTo(destination: string, screen: Screen, element: Element): number | undefined {
    const called = this.maps.length > 0 ? asControl(screen, element) : undefined;
    if (!called) return undefined;
    for (const map of this.maps) {
      const to = this.placeOf(screen, map)
        ? this.openedBy(called, screen, map)
        : map.moves.find(({ control }) => control.name === called.name)?.to;
      const here = this.placeOf(screen, map);
      const goals = to ? map.called(destination) : [];
      const taps = to && map.route(to, goals)?.length;
      // Most doors lead back to a way there, by a longer one.
      if (taps !== undefined && taps < ((here && map.route(here, goals)?.length) ?? Infinity)) return taps;
    }
    return undefined;
  }
}
