import type { AppRequest, Incident, LogLine, Point, Screen } from '@maestrosmith/contracts';
import type { Platform } from '@maestrosmith/flow';

/** What a capture is for. A driver ignores what it cannot use. */
export interface Look {
  /** CSS queries to mark in the nodes. */
  css?: string[];
  /** A touch may follow, so `coveredBy` is wanted. */
  aiming?: boolean;
  /** Keys follow, so a focus that is on its way to a field has to arrive first. */
  typing?: boolean;
  /** Learn each `textUnknown`. That gives its field focus for a moment, which the app can notice. */
  fieldTexts?: boolean;
  /** For a driver that `signalsChanges`: wait for a revision after this one, but no longer than `withinMs`. */
  change?: { after: number; withinMs: number };
  /** For a driver that `signalsChanges`: let the app draw its next frame first. */
  nextFrame?: boolean;
}

/** The identifiers that an app has and its screens lack, because its Flutter is too old. */
export type LostIds = 'all' | 'fields';

/** How many characters of a text, spaces aside, came while a field listened, and how many while none did. */
export interface TypedKeys {
  heard: number;
  unheard: number;
}

export interface Launch {
  /** An app id, or on the web an address. */
  appId: string;
  stopFirst: boolean;
  arguments: Record<string, string | number | boolean>;
}

/** The files that a Flutter app ships under `flutter_assets`. */
export interface AppAssets {
  /** Tells one app from another in a session. */
  app: string;
  /** Nothing, if the file is absent or larger. */
  read(name: string, maxBytes: number): Promise<Uint8Array | undefined>;
}

export interface Switch {
  isOn(): Promise<boolean>;
  set(on: boolean): Promise<void>;
}

export interface DriverLogLine extends Omit<LogLine, 'atMs'> {
  /** Milliseconds since 1970. */
  time: number;
}

export interface DriverIncident extends Omit<Incident, 'step' | 'atMs'> {
  /** Milliseconds since 1970. */
  time: number;
}

/** What an app did out of sight. A request gets its outcome later, in the same object. */
export interface Deeds {
  requests: AppRequest[];
  /** Places in storage. */
  writes: string[];
}

/**
 * One session with a browser or a device. It sends input and captures screens, and decides nothing: no method waits
 * for the screen to settle or repeats an input. It is opened with an abort signal, after which every call, running or
 * new, rejects and sends nothing. Failures are `DriverError`s.
 *
 * An optional method is left out when the platform has the thing and this driver cannot do it. A flow that needs it is
 * then refused before it starts. Where Maestro does nothing on the platform, the method is there and does nothing.
 */
export interface Driver {
  readonly platform: Platform;
  readonly device: string;
  /** Whether `capture` honours `change` and `nextFrame`. Other drivers are polled. */
  readonly signalsChanges: boolean;
  /** The names that `pressKey` takes, as in `KEY_NAMES`. */
  readonly keys: ReadonlySet<string>;

  /** A capture that failed for now, and may work when tried again, is an empty screen with `partial` set. */
  capture(look: Look): Promise<Screen>;
  screenshot(): Promise<Uint8Array>;
  /** A screenshot that the app cannot notice, where `screenshot` could cancel a question of the browser. */
  glance?(): Promise<Uint8Array | undefined>;
  /** Those of the app that is in front. */
  assets?(): Promise<AppAssets | undefined>;
  /** Whether a request that began since the last input is still open. */
  isLoading?(): boolean;
  /** Whether, at the last capture, the app had put off work for the last input with a timer. */
  hasDeferredWork?(): boolean;
  lostIds?(): Promise<LostIds | undefined>;
  /** Every text that the app has laid out since it started, if that is known. No field holds another. */
  laidOutTexts?(): Promise<string[] | undefined>;
  /** The app's latest log lines, oldest first. */
  logs(): Promise<DriverLogLine[]>;
  /** Those since the last call. */
  takeIncidents?(): DriverIncident[];
  /** Those since the last call. A driver has it only if it sees both requests and writes. */
  takeDeeds?(): Deeds;
  /** Cancels the question of a screen that is `asking`. */
  dismissQuestion?(): Promise<void>;
  /** At a flow's end: gives its last input a moment to act, and cancels an open question. Never rejects. */
  finishInput?(): Promise<void>;

  tap(at: Point, touch?: { holdMs?: number }): Promise<void>;
  /** Several taps, `intervalMs` from start to start. Without it they are sent one by one. */
  multiTap?(at: Point, count: number, intervalMs: number): Promise<void>;
  /** Takes the pointer off the screen, where it would otherwise go on hovering over the last target. */
  withdrawPointer?(): Promise<void>;
  /** Moves a finger. */
  swipe(from: Point, to: Point, durationMs: number): Promise<void>;
  /** Moves the content under a point by an exact distance, with no fling. A positive `y` shows what lies below. */
  wheel?(at: Point, by: Point): Promise<void>;
  /** Types into whatever has focus, and says where the keys went if it can tell. */
  type(text: string): Promise<TypedKeys | void>;
  /** Says why some text cannot be typed, if it cannot. */
  whyNotTypeable?(text: string): string | undefined;
  erase(count: number): Promise<void>;
  pressKey(key: string): Promise<void>;
  back(): Promise<void>;
  hideKeyboard(): Promise<void>;

  /** For a device that shows one app at a time to its driver: the one to look at, unless another has been chosen. */
  expectApp?(appId: string): void;
  launch(launch: Launch): Promise<void>;
  stopApp?(appId: string): Promise<void>;
  killApp?(appId: string): Promise<void>;
  clearState?(appId: string): Promise<void>;
  clearKeychain?(): Promise<void>;
  /** Names are Maestro's, `all` included. Values are `allow`, `deny`, `unset` and those of iOS's location. */
  setPermissions?(appId: string, permissions: Record<string, string>): Promise<void>;
  openLink?(link: string, options: { appId?: string; autoVerify: boolean; browser: boolean }): Promise<void>;
  setLocation?(latitude: number, longitude: number): Promise<void>;
  setOrientation?(orientation: Orientation): Promise<void>;
  addMedia?(files: { name: string; bytes: Uint8Array }[]): Promise<void>;
  /** Gives the function that ends the recording with its MP4. */
  startRecording?(): Promise<() => Promise<Uint8Array>>;
  readonly airplaneMode?: Switch;
  readonly darkMode?: Switch;

  /** Never rejects, and works after an abort. */
  close(): Promise<void>;
}

export const ORIENTATIONS = ['PORTRAIT', 'LANDSCAPE_LEFT', 'LANDSCAPE_RIGHT', 'UPSIDE_DOWN'] as const;
export type Orientation = (typeof ORIENTATIONS)[number];

/**
 * `not-sent`: the driver can prove that the input never left, so it may be sent again.
 * `refused`: the device is fine, and the app or the command is not: an app that is not installed, say.
 * `not-started`: the app cannot start, and would not for another flow either.
 * `app-crashed`: the app is gone. `device`: anything else, after which an input may or may not have landed.
 */
export type DriverFault = 'not-sent' | 'refused' | 'not-started' | 'app-crashed' | 'device';

/** Its message names the cause and the next step. */
export class DriverError extends Error {
  override readonly name = 'DriverError';
  readonly fault: DriverFault;

  constructor(fault: DriverFault, message: string) {
    super(message);
    this.fault = fault;
  }
}
