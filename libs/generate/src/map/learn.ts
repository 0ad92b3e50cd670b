// Adds to the map what was seen on the app.
import type { MapControl, MapScreen, Screen } from '@maestrosmith/contracts';
import { commandName, parseFlow, toPlainCommand, type PlainCommand, type PlainMap } from '@maestrosmith/flow';
import { MASK } from '@maestrosmith/runtime';
import {
  type Destination,
  type Element,
  elementsOf,
  isText,
  looksSame,
  portableMatch,
  selectorFor,
  titlesOf,
} from '@maestrosmith/screen';
import type { Deed } from '../live/session.ts';
import { type DoorContext, doorsOf, isBack, isCard, mayCommit } from '../routes/doors.ts';
import { actionsOf, hasWritten, isForeign, tappedIn } from '../routes/journal.ts';
import { signOf } from '../routes/signs.ts';
import type { AppMap } from './app-map.ts';
import { asControl, asScreen, masking } from './names.ts';

export interface Learning extends DoorContext {
  map: AppMap;
  to: Destination;
  /** The values of the run's variables, which a sub-flow may have typed. */
  values?: string[];
}

function stringsIn(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [String(value)];
  return Object.values(value).flatMap(stringsIn);
}

function inputsIn(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    key === 'inputText' || key === 'env' ? stringsIn(inner) : inputsIn(inner),
  );
}

/** Random input is known only by what its field shows. */
function typedIn({ commands, files = {}, to }: Deed): string[] {
  const hasTyped = commands.some((command) => /^(?:input|pasteText|runFlow)/.test(commandName(command)));
  const shown = to.nodes.flatMap(({ role, focused, text }) => (role === 'field' && focused && text ? text : []));
  const called = Object.entries(files)
    .filter(([name]) => /\.ya?ml$/.test(name))
    .flatMap(([, yaml]) => parseFlow(yaml).commands.map(toPlainCommand));
  return hasTyped ? [...inputsIn([commands, called]), ...shown] : [];
}

/** Each action with the screen in which the app has settled after it. */
function settled(journal: Deed[]): Deed[] {
  const deeds: Deed[] = [];
  for (const deed of journal) {
    const last = deeds.at(-1);
    if (last && actionsOf(deed).length === 0 && last.to === deed.from) last.to = deed.to;
    else deeds.push({ ...deed });
  }
  return deeds;
}

const isCleanStart = (command: PlainCommand): boolean =>
  typeof command === 'object' && (command.launchApp as PlainMap | undefined)?.clearState === true;

class Learner {
  private readonly learning: Learning;
  private readonly typed: string[];
  private readonly seen = new Set<MapScreen>();
  /** A flow that follows the map starts each screen at its top, so these give no moves until the next launch. */
  private readonly scrolled = new Set<MapScreen>();
  /** A scroll has taken the title out of view. */
  private isAdrift = false;
  private isAtStart = false;

  constructor(learning: Learning) {
    this.learning = learning;
    this.typed = [...(learning.values ?? [])];
  }

  /** A title that was there before a text was typed is no echo of it. */
  private describe(screen: Screen): MapScreen | undefined {
    const masked = asScreen(screen, masking(this.typed));
    const known = this.learning.map.screen(asScreen(screen)?.name);
    return known ? { ...known, controls: masked?.controls ?? [] } : masked;
  }

  private add(screen: Screen): MapScreen | undefined {
    const described = this.describe(screen);
    return described && this.learning.map.add(described);
  }

  private worded(selector: PlainMap | undefined, screen: Screen): MapControl['tap'] {
    const texts = stringsIn(selector).join('\n').replaceAll('\\n', '\n').replaceAll('\\', '');
    if (!selector || masking(this.typed)(texts).includes(MASK)) return undefined;
    return JSON.parse(JSON.stringify(portableMatch(selector, [screen], this.learning.to, false).selector));
  }

  /** A case may tap anything. A control with unknown words only opens a screen if that lies over it, and nothing was sent. */
  private onlyOpens(deed: Deed, element: Element, to: MapScreen): boolean {
    const context = { ...this.learning, destination: to.title, hasTyped: this.typed.length > 0 };
    const door = doorsOf(deed.from, context).find((each) => each.element === element);
    if (door) return door.ground !== 'back';
    const isPushed = !this.seen.has(to) && elementsOf(deed.to).some(isBack);
    return isPushed && !context.hasTyped && !mayCommit(element, context) && hasWritten(deed) === false;
  }

  private addMove(deed: Deed, element: Element, from: MapScreen, to: MapScreen): void {
    const { map } = this.learning;
    const called = asControl(deed.from, element, masking(this.typed));
    const tap = this.worded(selectorFor(deed.from, element), deed.from);
    if (!called || !tap || !this.onlyOpens(deed, element, to)) return;
    // A control that has been renamed leaves its old name behind.
    const shown = new Set(elementsOf(deed.from).map((each) => asControl(deed.from, each)?.name));
    from.controls = from.controls.filter(({ name, opens }) => opens !== to.name || shown.has(name));
    map.add({ ...from, controls: [called] });
    const control = map.controlOf(from, called);
    // Of the records that differ only in their numbers, the first one stands for all.
    if (control && (control.opens !== to.name || !called.name.includes('#')))
      Object.assign(control, { opens: to.name, tap });

    const fixed = elementsOf(deed.to).filter((each) => !isText(each) && !isCard(deed.to, each));
    const sign = this.worded(signOf(deed.to, deed.from, [...titlesOf(deed.to), ...fixed]), deed.to);
    // Once a title has been seen on a screen before its own, as the label of a control, it is no sign from anywhere.
    const isTitle = JSON.stringify(sign) === JSON.stringify(this.worded(signOf(deed.to), deed.to));
    if (sign && (!to.sign || !isTitle)) to.sign = sign;
  }

  take(deed: Deed): void {
    const actions = actionsOf(deed);
    const isLaunch = actions.some((command) => commandName(command) === 'launchApp');
    const tapped = tappedIn(deed);
    const from = this.isAdrift || isLaunch ? undefined : this.add(deed.from);
    // Only an action on it shows that it is no splash screen.
    if (from && this.isAtStart && tapped) this.learning.map.setFirst(from);
    if (from) this.seen.add(from);
    this.isAtStart = actions.some(isCleanStart);
    this.typed.push(...typedIn(deed));

    const hasScrolled = actions.some((command) => /^(?:scroll|swipe|repeat)/.test(commandName(command)));
    if (isLaunch) this.scrolled.clear();
    if (from && hasScrolled && !looksSame(deed.from, deed.to)) this.scrolled.add(from);
    if (isLaunch || asScreen(deed.from)?.name !== asScreen(deed.to)?.name) this.isAdrift = hasScrolled;
    const to = this.isAdrift ? undefined : this.add(deed.to);
    if (tapped && from && to && to !== from && !this.scrolled.has(from)) this.addMove(deed, tapped, from, to);
  }
}

export function learn(journal: Deed[], learning: Learning): void {
  const learner = new Learner(learning);
  const deeds = settled(journal);
  const own = deeds[0]?.to;
  const blank = (screen: Screen): Screen => (own && isForeign(screen, own) ? { ...screen, nodes: [] } : screen);
  for (const deed of deeds) learner.take({ ...deed, from: blank(deed.from), to: blank(deed.to) });
  learning.map.shareNavigation();
}
