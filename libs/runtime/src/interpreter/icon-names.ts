import type { Box, Point, Screen, ScreenNode } from '@maestrosmith/contracts';
import { type Driver, DriverError } from '../driver.ts';
import { StepFailure } from '../failure.ts';
import type { Host, IconPlace, IconReader } from '../host.ts';
import { ancestorsOf, captionOf, controlOf, isControl, subtreeOf } from '../screen-tree.ts';

const MAX_PLACES = 150;
const LEAST_SIDE = 10;
/** How long the icons of an untouched screen are trusted. An app can redraw one while its tree stays the same. */
const FRESH_MS = 2000;
/** What a badge says: "3", "99+". */
const COUNT = /^\d{1,4}\+?$/;
/** A key that reads "×", or an avatar's initial, is painted as that. */
const ONE_SIGN = /^[\p{Lu}\p{Ll}\p{S}\p{P}]$/u;

/** A tooltip cannot be told from a painted text, so a control with a name is looked at if it has an icon's shape. */
function placeOf(node: ScreenNode, screen: Screen): IconPlace | undefined {
  const { box, role } = node;
  const isTouched = isControl(node) ? role !== 'field' && role !== 'slider' : node.tappable === true;
  if (!isTouched || node.system || node.coveredBy !== undefined) return undefined;
  const short = Math.min(box.width, box.height);
  const long = Math.max(box.width, box.height);
  const room = Math.min(screen.width, screen.height);
  if (short < LEAST_SIDE || short > room / 3) return undefined;
  const caption = captionOf(node);
  if (caption !== undefined && (long > 2 * short || long > room / 3)) return undefined;
  // Flutter joins what a control paints and its tooltip, each as a line.
  const lines = caption?.split('\n').map((line) => line.trim()) ?? [];
  const numbered = lines.some((line) => COUNT.test(line));
  if (lines.some((line) => ONE_SIGN.test(line) && !COUNT.test(line))) return undefined;
  return { box, toggle: role === 'toggle', numbered };
}

/** Whether a node stands for a control that only an icon can tell from others. A plain page has no font of icons. */
export function isBareIcon(screen: Screen, node: ScreenNode): boolean {
  const control = controlOf(screen, node);
  if (screen.source === 'web' || control.role === 'toggle' || !placeOf(control, screen)) return false;
  return ![node, ...subtreeOf(screen, control)].some(captionOf);
}

/** An app may forbid screenshots. The screen is of use without icons, and a device that is gone fails the next command. */
export function nothingIfRefused(error: unknown): undefined {
  if (error instanceof DriverError || error instanceof StepFailure) return undefined;
  throw error;
}

function distanceToCentre({ x, y, width, height }: Box, point: Point): number {
  const across = Math.abs(point.x - x - width / 2);
  const down = Math.abs(point.y - y - height / 2);
  return across > width / 2 || down > height / 2 ? Infinity : Math.hypot(across, down);
}

/** Whether the icon is another control's, which lies inside this one or floats over it. */
function isAnothers(screen: Screen, node: ScreenNode, centre: Point): boolean {
  const around = ancestorsOf(screen, node);
  const nearer = distanceToCentre(node.box, centre) - 2;
  return screen.nodes.some(
    (other) =>
      isControl(other) &&
      other.coveredBy === undefined &&
      !around.includes(other) &&
      distanceToCentre(other.box, centre) < nearer,
  );
}

function withIcons(screen: Screen, icons: Map<number, string>): Screen {
  return {
    ...screen,
    nodes: screen.nodes.map((node, at) => (icons.has(at) ? { ...node, icon: icons.get(at) } : node)),
  };
}

/** Gives `icon` to the controls of a live app that are drawn as just an icon. */
export class IconNames {
  private readonly driver: Driver;
  private readonly host: Host;
  private readonly signal: AbortSignal;
  private readonly readers = new Map<string, IconReader | undefined>();
  private last?: { key: string; time: number; icons: Map<number, string> };

  constructor(driver: Driver, host: Host, signal: AbortSignal) {
    this.driver = driver;
    this.host = host;
    this.signal = signal;
  }

  /** `untouched`: no command has run since the last screen. */
  async add(screen: Screen, untouched: boolean): Promise<Screen> {
    const key = JSON.stringify(screen.nodes);
    const time = this.host.clock.now();
    try {
      if (!untouched || this.last?.key !== key || time - this.last.time > FRESH_MS)
        this.last = { key, time, icons: await this.read(screen) };
    } catch (error) {
      this.last = undefined;
      return nothingIfRefused(error) ?? screen;
    }
    return withIcons(screen, this.last.icons);
  }

  /** The icon of the control that a node stands for, in a screenshot that was taken earlier. */
  async readOne(png: Uint8Array, screen: Screen, node: ScreenNode): Promise<string | undefined> {
    const control = controlOf(screen, node);
    const place = placeOf(control, screen);
    const reader = place && (await this.reader().catch(nothingIfRefused));
    const [icon] = (place && (await reader?.(png, [place], screen.width))) ?? [];
    return icon && !isAnothers(screen, control, icon.centre) ? icon.name : undefined;
  }

  /** The same for all of a screen's controls. */
  async addFrom(png: Uint8Array, screen: Screen): Promise<Screen> {
    return withIcons(screen, (await this.read(screen, png).catch(nothingIfRefused)) ?? new Map());
  }

  private async read(screen: Screen, png?: Uint8Array): Promise<Map<number, string>> {
    const icons = new Map<number, string>();
    const candidates = screen.nodes
      .flatMap((node, at) => {
        const place = placeOf(node, screen);
        return place ? { node, at, place } : [];
      })
      .sort((a, b) => Number(captionOf(a.node) !== undefined) - Number(captionOf(b.node) !== undefined))
      .slice(0, MAX_PLACES);
    const reader = candidates.length > 0 ? await this.reader() : undefined;
    if (!reader) return icons;
    const places = candidates.map(({ place }) => place);
    const seen = await reader(png ?? (await this.driver.screenshot()), places, screen.width);
    for (const [index, { node, at }] of candidates.entries()) {
      const icon = seen[index];
      if (icon && !isAnothers(screen, node, icon.centre)) icons.set(at, icon.name);
    }
    return icons;
  }

  private async reader(): Promise<IconReader | undefined> {
    const assets = await this.driver.assets?.();
    if (!assets) return undefined;
    if (!this.readers.has(assets.app))
      this.readers.set(assets.app, await this.host.openIconReader(assets, this.signal));
    return this.readers.get(assets.app);
  }
}
