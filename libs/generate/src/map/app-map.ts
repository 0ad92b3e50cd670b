import {
  APP_MAP_VERSION,
  type AppMapData,
  appMapSchema,
  MaestroSmithError,
  type MapControl,
  type MapScreen,
  MAX_MAP_CONTROLS,
  MAX_MAP_SCREENS,
  parseInput,
} from '@maestrosmith/contracts';
import { type PlainMap, validateFlow } from '@maestrosmith/flow';
import { contentWords } from '@maestrosmith/language';
import { FIT, fitOf } from '../ground/names.ts';
import { isTitleOf } from '../prove/screens.ts';
import { callsFirstScreen } from './names.ts';

/** A control that has been seen to open a screen. */
export interface MapMove {
  from: MapScreen;
  control: MapControl;
  to: MapScreen;
}

const keyOf = ({ name, row = '' }: Pick<MapControl, 'name' | 'row'>): string => `${name}\n${row}`;
/** By code unit, which is the same on every machine. */
const compare = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

/** What is known of an app's screens, and of the ways between them. */
export class AppMap {
  private readonly byName = new Map<string, MapScreen>();

  constructor(screens: MapScreen[] = []) {
    for (const screen of structuredClone(screens)) this.byName.set(screen.name, screen);
  }

  get screens(): MapScreen[] {
    return [...this.byName.values()].toSorted((a, b) => compare(a.name, b.name));
  }

  get first(): MapScreen | undefined {
    return this.screens.find(({ first }) => first);
  }

  screen(name: string | undefined): MapScreen | undefined {
    return name === undefined ? undefined : this.byName.get(name);
  }

  controlOf(screen: MapScreen | undefined, called: Pick<MapControl, 'name' | 'row'>): MapControl | undefined {
    return screen?.controls.find((control) => keyOf(control) === keyOf(called));
  }

  movesFrom(from: MapScreen): MapMove[] {
    return from.controls
      .toSorted((a, b) => compare(keyOf(a), keyOf(b)))
      .flatMap((control) => {
        const to = this.screen(control.opens);
        return to ? { from, control, to } : [];
      });
  }

  get moves(): MapMove[] {
    return this.screens.flatMap((screen) => this.movesFrom(screen));
  }

  titled(name: string): MapScreen[] {
    return this.screens.filter(({ title }) => title !== undefined && isTitleOf(name, title));
  }

  /** The screens that a case may mean: by their title, else by a control that opens them, else the first for "home". */
  called(name: string): MapScreen[] {
    const opened = this.moves
      .filter(({ control }) => fitOf({ name }, { names: [control.name], role: 'button' }, 'go') < FIT.part)
      .map(({ to }) => to);
    const first = callsFirstScreen(name) && this.first && this.movesFrom(this.first).length > 1 ? [this.first] : [];
    return [this.titled(name), [...new Set(opened)], first].find(({ length }) => length > 0) ?? [];
  }

  /** The shortest way to any of some screens. */
  route(from: MapScreen, goals: MapScreen[]): MapMove[] | undefined {
    const ways = new Map<MapScreen, MapMove[]>([[from, []]]);
    for (const [screen, way] of ways) {
      if (goals.includes(screen)) return way;
      for (const move of this.movesFrom(screen)) if (!ways.has(move.to)) ways.set(move.to, [...way, move]);
    }
    return undefined;
  }

  /** Adds a screen, or the controls that it was not known to have. Undefined once the map is full. */
  add({ name, title, controls }: MapScreen): MapScreen | undefined {
    if (!this.byName.has(name) && this.byName.size < MAX_MAP_SCREENS) this.byName.set(name, { name, controls: [] });
    const screen = this.byName.get(name);
    if (!screen) return undefined;
    screen.title ??= title;
    for (const control of controls) {
      const known = screen.controls.find(
        (each) => each.name === control.name && !(control.row && each.row && control.row !== each.row),
      );
      if (known && !known.opens) known.row ??= control.row;
      if (!(known && (!control.row || known.row)) && screen.controls.length < MAX_MAP_CONTROLS)
        screen.controls.push({ ...control });
    }
    return screen;
  }

  /** Gives each item of navigation the move that it was seen to make from another screen. Neighbours differ there. */
  shareNavigation(): void {
    const shared = this.moves.filter(
      ({ control: { role, tap = {} } }) => role === 'navigation' && /^(?:text|id)$/.test(Object.keys(tap).join()),
    );
    for (const screen of this.byName.values())
      for (const control of screen.controls.filter(({ role, opens }) => role === 'navigation' && !opens)) {
        const move = shared.find((each) => each.control.name === control.name && each.to !== screen);
        if (move) Object.assign(control, { opens: move.to.name, tap: move.control.tap });
      }
  }

  setFirst(first: MapScreen): void {
    for (const screen of this.byName.values()) screen.first = screen === first || undefined;
  }

  get selectors(): PlainMap[] {
    const all = this.screens.flatMap(({ sign, controls }) => [sign, ...controls.map(({ tap }) => tap)]);
    return all.filter((selector) => selector !== undefined) as PlainMap[];
  }

  /** `id` is as a selector has it. */
  hasId(id: string): boolean {
    return JSON.stringify(this.selectors).includes(JSON.stringify({ id }).slice(1, -1));
  }

  /** All of it that can change the draft of a case with this text. Undefined where the text names no screen. */
  bearingOn(text: string): unknown {
    const said = new Set(contentWords(text));
    const isSaid = (name = ''): boolean => contentWords(name).some((word) => said.has(word));
    const { moves } = this;
    const named = this.screens.filter(
      (screen) =>
        isSaid(screen.title) ||
        (screen.first && [...said].some(callsFirstScreen)) ||
        moves.some(({ control, to }) => to === screen && isSaid(control.name)),
    );
    if (named.length === 0) return undefined;
    const ways = moves.filter(({ to }) => this.route(to, named));
    return [
      this.first?.name,
      named.map(({ name, title, sign }) => [name, title, sign]),
      ways.map(({ from, control, to }) => [from.name, control.name, control.tap, to.name]),
    ];
  }

  /** In one order, whatever the order in which it was learnt. */
  toJSON(): AppMapData {
    const screens = this.screens.map(({ name, first, title, sign, controls }) => ({
      name,
      first,
      title,
      sign,
      controls: controls
        .toSorted((a, b) => compare(keyOf(a), keyOf(b)))
        .map(({ name: own, role, row, opens, tap }) => ({ name: own, role, row, opens, tap })),
    }));
    return { version: APP_MAP_VERSION, screens };
  }
}

function faultOf(selector: PlainMap): string | undefined {
  // JSON is YAML too.
  const json = JSON.stringify(selector);
  return json.includes('${')
    ? 'it has an expression'
    : validateFlow(`appId: any.app\n---\n- assertVisible: ${json}\n`).errors[0];
}

/** Checks a map that comes from outside. Its selectors go into flows. */
export function toAppMap(json: unknown, source: string): AppMap {
  const intro = `${source} is not an app map (fix it, or delete it and run "maestrosmith explore")`;
  const { screens } = parseInput(appMapSchema, json, intro);
  const refuse = (fault: string): never => {
    throw new MaestroSmithError('VALIDATION_ERROR', `${intro}: ${fault}`);
  };
  const map = new AppMap(screens);
  const twice = screens.find(({ name }, at) => screens.findIndex((other) => other.name === name) < at);
  if (twice) refuse(`it has the screen "${twice.name}" twice.`);
  for (const selector of map.selectors) {
    const fault = faultOf(selector);
    if (fault !== undefined) refuse(`the selector ${JSON.stringify(selector)} is not valid: ${fault}`);
  }
  return map;
}
