import type { Box, Point } from '@maestrosmith/contracts';

/** The part of agent-device 0.21.36 that we use. It is optional, so its own types may not be there to import. */
export interface AgentClient {
  devices: { list: Call<object, AgentDevice[]> };
  sessions: { close: Call<object> };
  apps: {
    open: Call<{ app?: string; url?: string; relaunch?: boolean; launchArgs?: string[] }>;
    close: Call<{ app: string }>;
    install: Call<{ appPath: string }, { bundleId?: string }>;
    reinstall: Call<{ app: string; appPath: string }>;
  };
  capture: {
    snapshot: Call<{ forceFull: true; raw: true }, Snapshot>;
    screenshot: Call<{ path: string; stabilize: false }, { path: string }>;
  };
  interactions: {
    press: Call<Point & { count?: number; intervalMs?: number }>;
    longPress: Call<Point & { durationMs: number }>;
    pan: Call<Point & { dx: number; dy: number; durationMs: number }>;
    type: Call<{ text: string }>;
    fill: Call<Point & { text: string }>;
  };
  command: {
    back: Call<{ mode: 'system' }>;
    home: Call<object>;
    keyboard: Call<{ action: 'dismiss' | 'enter' | 'status' }, { visible?: boolean }>;
    hardwareButton: Call<{ button: HardwareButton }>;
    orientation: Call<{ orientation: Rotation }>;
  };
  settings: { update: Call<SettingChange> };
  recording: {
    record: Call<
      { action: 'start' | 'stop'; path?: string; hideTouches?: boolean; recordingScope?: 'device' },
      { outPath: string }
    >;
  };
}

type Call<Options, Result = unknown> = (options: Options & CallBase) => Promise<Result>;

export interface CallBase {
  platform?: 'ios' | 'android';
  udid?: string;
  serial?: string;
  signal?: AbortSignal;
}

export type HardwareButton = 'volume-up' | 'volume-down' | 'power' | 'sleep';
export type Rotation = 'portrait' | 'portrait-upside-down' | 'landscape-left' | 'landscape-right';
export type PermissionState = 'grant' | 'deny' | 'reset';
export type Permission =
  | 'all'
  | 'calendar'
  | 'camera'
  | 'contacts'
  | 'location'
  | 'location-always'
  | 'media-library'
  | 'microphone'
  | 'motion'
  | 'notifications'
  | 'photos'
  | 'reminders'
  | 'siri';

export type SettingChange =
  | { setting: 'clear-app-state'; state: 'clear'; app: string }
  | { setting: 'reset-keychain'; state: 'clear' }
  | { setting: 'permission'; state: PermissionState; permission: Permission; app: string }
  | { setting: 'location'; state: 'set'; latitude: number; longitude: number }
  | { setting: 'airplane'; state: 'on' | 'off' }
  | { setting: 'appearance'; state: 'light' | 'dark' };

export interface AgentDevice {
  platform: string;
  kind: string;
  id: string;
  name: string;
  booted?: boolean;
}

export interface Snapshot {
  nodes: SnapshotNode[];
  truncated?: boolean;
  viewport?: { width: number; height: number };
  snapshotQuality?: { state: string; backend: string };
}

export interface SnapshotNode {
  index: number;
  parentIndex?: number;
  type?: string;
  identifier?: string;
  label?: string;
  value?: string;
  contentDescription?: string;
  placeholder?: string;
  hintShowing?: boolean;
  rect?: Box;
  enabled?: boolean;
  selected?: boolean;
  checked?: boolean;
  focused?: boolean;
  heading?: boolean;
  editable?: boolean;
  password?: boolean;
  /** On Android: clickable, or able to take focus. */
  hittable?: boolean;
  visibleToUser?: boolean;
  systemBar?: string;
  keyboardOwned?: boolean;
}

export interface AgentError {
  code: string;
  message: string;
  hint?: string;
  details?: Record<string, unknown>;
}

export interface AgentPackage {
  createAgentDeviceClient(config: { session: string; daemonLifecycle: 'attach' }): AgentClient;
  ensureDaemon(): Promise<unknown>;
  normalizeAgentDeviceError(error: unknown): AgentError;
  isUnreadableCaptureContentError(error: unknown): boolean;
}
