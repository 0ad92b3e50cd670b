import type { Screen, ScreenNode } from '@maestrosmith/contracts';
import type { Driver } from '../driver.ts';
import type { FlowLog } from '../flow-log.ts';
import type { Clock } from '../host.ts';
import { nothingIfRefused } from '../interpreter/icon-names.ts';
import type { Matcher } from '../selectors/matcher.ts';
import type { Selector } from '../selectors/selector.ts';

/** Of the flow's time so far. The rest of a tenth is left for saving the pictures. */
const SHARE = 0.07;
/** So that a flow of a second or two still gets its picture. */
const LEAST_BUDGET_MS = 150;
/** A page's transition is over by then. */
const LONGEST_REST_MS = 600;
/** An endless `repeat` must not fill the memory. */
const MAX_VIEWS = 100;
const MAX_CHECKS = 50;

/** A check that held. One of absence has no `match`. */
export interface Sighting {
  step: number;
  screen: Screen;
  match?: { selector: Selector; node: ScreenNode };
}

/** The screen of some checks, as it was captured. Nothing in it is masked yet. */
export interface View {
  screen: Screen;
  checks: { step: number; node?: ScreenNode }[];
  picture?: Uint8Array;
  isStill: boolean;
  /** Those that the last inputs were sent to, which may show behind a dialog or in a transition. */
  earlier: Screen[];
}

export interface PhotographerParts {
  driver: Driver;
  clock: Clock;
  log: FlowLog;
  matcher: Matcher;
  takesPictures: boolean;
  inputScreens(): Screen[];
  /** The screen, once nothing moves or the time is up. It sends no input. */
  rest(withinMs: number): Promise<{ screen: Screen; isStill: boolean } | undefined>;
}

/**
 * Keeps the screens on which checks held. A check passes at the first frame of a transition, so its picture is taken
 * just before the next input, when the flow has waited for the screen anyway. Pictures get a share of the flow's time,
 * and a screen that goes without is drawn from its capture.
 */
export class Photographer {
  readonly views: View[] = [];
  private readonly parts: PhotographerParts;
  private sightings: Sighting[] = [];
  private spentMs = 0;
  private pictureMs = 0;

  constructor(parts: PhotographerParts) {
    this.parts = parts;
  }

  note(sighting: Sighting): void {
    if (this.views.length < MAX_VIEWS && this.sightings.length < MAX_CHECKS) this.sightings.push(sighting);
  }

  /** The screen is about to change. A touch that has been aimed cannot wait for it to rest. */
  async shoot(moment: 'aimed' | 'command' | 'end'): Promise<void> {
    const { clock, log, takesPictures } = this.parts;
    if (this.sightings.length === 0) return;
    const startedAt = clock.now();
    const budgetMs = Math.max(LEAST_BUDGET_MS, SHARE * (startedAt - log.startedAt - this.spentMs));
    // The last picture shows the result, so time is kept back for it.
    const spareMs = budgetMs - this.spentMs - this.pictureMs * (moment === 'end' ? 1 : 2);
    if (!takesPictures || spareMs < 0) return this.sketch();
    const restMs = { aimed: 0, command: spareMs / 2, end: spareMs }[moment];
    await log.spend('asserting', () => this.photograph(Math.min(restMs, LONGEST_REST_MS)).catch(nothingIfRefused));
    this.spentMs += clock.now() - startedAt;
    this.sketch();
  }

  /** Keeps the checks that have no picture with their own captures. It costs nothing. */
  sketch(): void {
    for (let last = this.sightings.at(-1); last; last = this.sightings.at(-1))
      this.views.push({ screen: last.screen, checks: this.takeShownOn(last.screen), isStill: false, earlier: [] });
  }

  private async photograph(restMs: number): Promise<void> {
    const { driver, clock, rest } = this.parts;
    const rested = await rest(restMs);
    if (!rested || rested.screen.partial || rested.screen.asking) return;
    if (!this.sightings.some((sighting) => this.shownOn(rested.screen, sighting))) return;
    const startedAt = clock.now();
    const picture = await (driver.glance ? driver.glance() : driver.screenshot());
    this.pictureMs = clock.now() - startedAt;
    if (picture)
      this.views.push({
        ...rested,
        checks: this.takeShownOn(rested.screen),
        picture,
        earlier: this.parts.inputScreens(),
      });
  }

  private takeShownOn(screen: Screen): View['checks'] {
    const checks = this.sightings.map((sighting) => this.shownOn(screen, sighting));
    this.sightings = this.sightings.filter((_sighting, at) => !checks[at]);
    return checks.filter((check) => check !== undefined);
  }

  /** Nothing, if what the check matched has gone since. */
  private shownOn(screen: Screen, { step, match, screen: own }: Sighting): View['checks'][number] | undefined {
    if (!match || screen === own) return { step, node: match?.node };
    const { selector, node } = match;
    // A later capture has not been asked a CSS query, nor the text of a field that lacks the focus.
    const isSame = (other: ScreenNode): boolean =>
      (other.textUnknown === true || (selector.css !== undefined && other.text === node.text)) &&
      JSON.stringify(other.box) === JSON.stringify(node.box);
    const shown = this.parts.matcher.find(screen, selector)[0] ?? screen.nodes.find(isSame);
    return shown && { step, node: shown };
  }
}
