import type { Box, Point, RecordedScreen, RecordedTarget, RunEvent, Screen, ScreenNode } from '@maestrosmith/contracts';
import type { Platform } from '@maestrosmith/flow';
import type { AppAssets } from './driver.ts';

export interface Clock {
  /** Milliseconds since 1970. It never runs backwards. */
  now(): number;
  /** Rejects with the signal's reason when it fires. */
  sleep(ms: number, signal: AbortSignal): Promise<void>;
}

/** What a piece of JavaScript sees besides `output`, which lives as long as the sandbox. */
export interface ScriptScope {
  variables: Record<string, string>;
  platform: Platform;
  copiedText?: string;
  /** Takes each line of `console.log`. */
  log(line: string): void;
}

/** Runs the JavaScript of one flow. */
export interface Sandbox {
  /**
   * Gives the value of the last statement, as text. Rejects with a `StepFailure` of kind `script` if the code throws
   * or passes a limit. `name` is a script's file, for error messages.
   */
  evaluate(source: string, scope: ScriptScope, name?: string): Promise<string>;
  close(): Promise<void>;
}

/** Works on PNG files. Boxes are in the units of a screen that is `screenWidth` wide. */
export interface Pictures {
  crop(png: Uint8Array, box: Box, screenWidth: number): Uint8Array;
  blankOut(png: Uint8Array, boxes: Box[], screenWidth: number): Uint8Array;
  /** Outlines each box, and tags it with its number, from 1. */
  numberBoxes(png: Uint8Array, boxes: Box[], screenWidth: number): Uint8Array;
  /** The percentage of pixels that agree, with a picture of the rest. Pictures of different sizes give a reason. */
  compare(expected: Uint8Array, actual: Uint8Array): { percentage: number; diff: Uint8Array } | { mismatch: string };
}

/** A control that may be drawn as just an icon. */
export interface IconPlace {
  box: Box;
  /** A checkbox, a radio button or a switch, whose own marks are no icons. */
  toggle?: boolean;
  /** Its text is a number, so it is an icon only under a badge. */
  numbered?: boolean;
}

export interface SeenIcon {
  name: string;
  centre: Point;
}

/** The icon at each place of a screenshot. Places are in the units of a screen that is `screenWidth` wide. */
export type IconReader = (
  png: Uint8Array,
  places: IconPlace[],
  screenWidth: number,
) => Promise<(SeenIcon | undefined)[]>;

/** Says what a capture shows as a tester sees it. */
export interface Describer {
  screen(screen: Screen): RecordedScreen;
  target(screen: Screen, node: ScreenNode): RecordedTarget;
}

export type RandomKind = 'text' | 'number' | 'email' | 'personName' | 'cityName' | 'countryName' | 'colorName';

/** Where a run's results go. */
export interface RunOutput {
  emit(event: RunEvent): void;
  /** `name` is a relative path with no `..` in it. */
  saveArtifact(name: string, bytes: Uint8Array): Promise<void>;
}

/** All that a flow needs from outside, besides its driver. */
export interface Host {
  clock: Clock;
  pictures: Pictures;
  describer: Describer;
  /** Starts nothing until it is first used. */
  openSandbox(signal: AbortSignal): Sandbox;
  /** Nothing, if the app has no font with named icons. */
  openIconReader(assets: AppAssets, signal: AbortSignal): Promise<IconReader | undefined>;
  randomText(kind: RandomKind, length: number): Promise<string>;
  /** Runs synchronous work, and gives nothing if it had to be stopped for taking too long. */
  timeLimited<Result>(work: () => Result): Result | undefined;
}
