// The texts that come after an input and go by themselves, such as a snackbar's. A wait outlasts them.
import type { Screen } from '@maestrosmith/contracts';
import { captionOf, isLoadingIndicator } from '../screen-tree.ts';
import { withoutNumbers } from './record-of.ts';

/** What shows for less is a frame of a transition. */
const SHORTEST_MS = 250;
/** By then a snackbar has slid in, and most steps that will pass have passed. */
const PICTURE_AFTER_MS = 700;
/** The same after a launch, whose splash screen is a part of passing runs. */
const PICTURE_AFTER_LAUNCH_MS = 3000;
/** No message that goes by itself stays longer. */
const LONGEST_MS = 12_000;
/** A message and its buttons. More that go together are a page that was left. */
const MOST_IN_A_MESSAGE = 3;
const MAX_PICTURES = 3;
const MAX_KEPT = 3;

/** Texts that came together. */
export interface Arrival {
  /** The step of the input before them. */
  step: number;
  at: number;
  pictureDueAt: number;
  screen: Screen;
  picture?: Uint8Array;
  /** Those that have gone since the last input. */
  gone: string[];
}

interface Shown {
  text: string;
  arrival?: Arrival;
}

/** By their words, so that a clock or a counter is one text. */
function textsOn({ nodes }: Screen): Map<string, string> {
  const texts = new Map<string, string>();
  for (const node of nodes) {
    const text = node.role === 'field' || node.system || node.shown === 0 ? undefined : captionOf(node);
    if (text && !isLoadingIndicator(node)) texts.set(withoutNumbers(text), text);
  }
  return texts;
}

export class PassingTexts {
  private shown = new Map<string, Shown>();
  private readonly passed = new Set<Arrival>();
  private input?: { step: number; at: number; isLaunch: boolean };
  private pictures = 0;

  noteInput(input: { step: number; at: number; isLaunch: boolean }): void {
    this.input = input;
    this.pictures = 0;
    for (const arrival of this.passed) arrival.gone = [];
    this.passed.clear();
    if (input.isLaunch) this.shown.clear();
  }

  noteCapture(screen: Screen, at: number): void {
    const { input, shown: before } = this;
    if (screen.partial || screen.asking) return;
    const texts = textsOn(screen);
    const pictureDueAt = at + (input?.isLaunch ? PICTURE_AFTER_LAUNCH_MS : PICTURE_AFTER_MS);
    const arrival = input && { step: input.step, at, pictureDueAt, screen, gone: [] };
    this.shown = new Map([...texts].map(([words, text]) => [words, before.get(words) ?? { text, arrival }]));
    const gone = [...before].filter(([words]) => !texts.has(words));
    const wentAlone = gone.length <= MOST_IN_A_MESSAGE && before.size - gone.length === texts.size;
    for (const [, { text, arrival: came }] of gone) {
      if (!input || !came || at - came.at < SHORTEST_MS || at - came.at > LONGEST_MS) continue;
      // One that an earlier input brought has most likely been taken away by this one.
      if (came.at < input.at && !(wentAlone && at - input.at > PICTURE_AFTER_MS)) continue;
      came.gone.push(text);
      this.passed.add(came);
    }
  }

  /** For a step that is kept waiting: keeps a picture of texts that may not last. `screen` is the last capture. */
  async photograph(screen: Screen, now: number, take: () => Promise<Uint8Array | undefined>): Promise<void> {
    const young = [...this.shown.values()].flatMap(({ arrival }) =>
      arrival && now >= arrival.pictureDueAt && now - arrival.at < LONGEST_MS ? arrival : [],
    );
    if (young.length === 0 || this.pictures >= MAX_PICTURES || screen.partial || screen.asking) return;
    this.pictures++;
    const picture = await take();
    for (const arrival of young) Object.assign(arrival, { screen, picture, pictureDueAt: Infinity });
  }

  /** The latest that went since the last input, and have not come back. */
  get glimpsed(): Arrival[] {
    return [...this.passed]
      .map((arrival) => ({ ...arrival, gone: arrival.gone.filter((text) => !this.shown.has(withoutNumbers(text))) }))
      .filter(({ gone }) => gone.length > 0)
      .toSorted((a, b) => a.at - b.at)
      .slice(-MAX_KEPT);
  }
}
