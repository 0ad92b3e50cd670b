// A run beside the record of the last green one, command by command.
import type {
  FlowRecord,
  FlowReport,
  RecordedCommand,
  RecordedElement,
  RecordedScreen,
  StepPlace,
  TracedCommand,
} from '@maestrosmith/contracts';
import { pointIn } from '@maestrosmith/runtime';
import { areaOf, surrounds } from '@maestrosmith/screen';
import type { FlowSet } from '../flow-set.ts';
import { headOf, isSameBox, isSameElement, sortOf } from './elements.ts';
import { Memory } from './memory.ts';
import { pairScreens } from './pairing.ts';
import { type Pressed, Renames } from './renames.ts';
import { isSameScreen } from './screens.ts';

/** A command that a fix has changed, by its descriptions. One that a fix has added has no `was`. */
export interface Mended {
  was?: string;
  now: string;
  /** For one that a fix has added: the command that it clears the way for. */
  serves?: string;
}

/** A screen, and the one of its elements that a command worked on. */
export interface Scene {
  screen: RecordedScreen;
  target?: RecordedElement;
}

/** One command, in both runs. */
export interface Moment {
  place: StepPlace;
  green: RecordedCommand;
  red: TracedCommand;
  /** A fix has changed its text. */
  isMended: boolean;
  was?: Scene;
  now?: Scene;
}

export function isInput({ effect }: RecordedCommand): boolean {
  return effect !== undefined;
}

/** The descriptions that a command has had, the present one first. */
export function originsOf(description: string, mended: Mended[]): string[] {
  return mended.reduceRight(
    (known, { was, now }) => (was !== undefined && known.includes(now) ? [...known, was] : known),
    [description],
  );
}

/** The target takes its own element's place, as only the target has an icon. */
export function sceneOf(screens: RecordedScreen[], { screen: at = -1, target }: RecordedCommand): Scene | undefined {
  const screen = screens[at];
  if (!screen || !target) return screen && { screen };
  const index = screen.elements.findIndex((element) => isSameElement(element, target) && isSameBox(element, target));
  const { row: _row, neighbours: _neighbours, ...element } = target;
  const elements = index < 0 ? [...screen.elements, element] : screen.elements.with(index, element);
  return { screen: { ...screen, elements }, target: element };
}

function withTargetAt(point: string | undefined, scene: Scene | undefined): Scene | undefined {
  if (!scene || scene.target || point === undefined || !/^[\d\s,%]+$/.test(point)) return scene;
  const { width, height, elements } = scene.screen;
  try {
    const touched = { ...pointIn({ x: 0, y: 0, width, height }, point), width: 0, height: 0 };
    const controls = elements.filter((element) => sortOf(element) !== 'text' && surrounds(element.box, touched));
    return { ...scene, target: controls.toSorted((a, b) => areaOf(a.box) - areaOf(b.box))[0] };
  } catch {
    // The step has failed for that point, and says so.
    return scene;
  }
}

export class Runs {
  readonly record: FlowRecord;
  readonly report: FlowReport;
  readonly mended: Mended[];
  readonly moments: Moment[] = [];
  /** The flow sends input that it did not send then, so its screens may differ for that reason. */
  readonly isEdited: boolean;
  readonly memory: Memory;
  private readonly compared = new Map<Moment, Renames | undefined>();

  constructor(record: FlowRecord, report: FlowReport, mended: Mended[] = [], flows?: FlowSet) {
    this.record = record;
    this.report = report;
    this.mended = mended;
    this.memory = new Memory(record);
    const { commands = [], screens = [] } = report.trace ?? {};
    const last = report.failure?.at?.step ?? Infinity;
    let next = 0;
    let isEdited = false;
    for (const [at, red] of commands.entries()) {
      const until = commands.slice(at).find(({ green }) => green !== undefined)?.green ?? record.commands.length;
      const fix = mended.findLast(({ now }) => now === red.description);
      // A scroll that fails stands for the command that it serves, which the run then never gets to.
      const served =
        red.failed && mended.findLast(({ now, serves }) => serves && originsOf(red.description, mended).includes(now));
      const own = (served && served.serves) || (fix?.was && red.description);
      const olds = own ? originsOf(own, mended) : [];
      const index =
        red.green ??
        record.commands.findIndex(
          ({ description }, place) => place >= next && place < until && olds.includes(description),
        );
      const green = record.commands[index];
      const place = report.steps.find(({ step }) => step === red.step);
      if (!place || red.step > last) continue;
      isEdited ||= !green && isInput(red) && place.depth === 0 && !fix;
      if (!green) continue;
      next = index + 1;
      const point = flows?.commandAt(place)?.command.args.text('point');
      const { step, depth, command, description, file, line } = place;
      this.moments.push({
        place: { step, depth, command, description, file, line },
        green,
        red,
        isMended: red.green === undefined,
        was: withTargetAt(point, sceneOf(record.screens, green)),
        now: withTargetAt(point, sceneOf(screens, red)),
      });
    }
    this.isEdited = isEdited;
  }

  get failing(): Moment | undefined {
    return this.moments.find(({ place }) => place.step === this.report.failure?.at?.step);
  }

  get pressed(): Pressed[] {
    return this.moments.flatMap(({ isMended, green, red, was, now }): Pressed[] =>
      isMended && isInput(green) && !red.failed && was?.target && now?.target
        ? [[headOf(was.target), headOf(now.target)]]
        : [],
    );
  }

  compare(green: RecordedScreen, red: RecordedScreen): Renames {
    return new Renames(pairScreens(green, red), this.memory, this.pressed);
  }

  renamesAt(moment: Moment): Renames | undefined {
    const { was, now } = moment;
    if (!this.compared.has(moment)) this.compared.set(moment, was && now && this.compare(was.screen, now.screen));
    return this.compared.get(moment);
  }

  inputBefore(moment: Moment): Moment | undefined {
    return this.moments.slice(0, this.moments.indexOf(moment)).findLast(({ green }) => isInput(green));
  }

  isOnSameScreen(moment: Moment): boolean {
    const renames = this.renamesAt(moment);
    return !renames || isSameScreen(renames.pairing, this.inputBefore(moment)?.was?.screen);
  }

  /** The first of the commands that have all been on other screens. One capture may catch a transition. */
  partingBefore(moment: Moment): Moment {
    const earlier = this.moments.slice(0, this.moments.indexOf(moment));
    return earlier[earlier.findLastIndex((each) => this.isOnSameScreen(each)) + 1] ?? moment;
  }
}
