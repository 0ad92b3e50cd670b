import type { FlowRecord, Screen, ScreenNode } from '@maestrosmith/contracts';
import { memoryPath, memoryTree } from '@maestrosmith/flow';
import {
  type Driver,
  type FlowOptions,
  type Host,
  interpreterOn,
  planRun,
  runSuite,
  StepFailure,
} from '@maestrosmith/runtime';
import { describer } from '@maestrosmith/screen';

export type Widget = Partial<Omit<ScreenNode, 'box'>> & {
  x?: number;
  y?: number;
  width?: number;
  height?: number;
  onTap?: () => void;
  children?: Widget[];
};

export const button = (text: string, rest: Widget = {}): Widget => ({ text, role: 'button', tappable: true, ...rest });
export const label = (text: string, rest: Widget = {}): Widget => ({ text, ...rest });

/** An app that is a function of time, on a device whose clock moves only when somebody waits. */
export class FakeDevice {
  time = 1_000_000;
  slept = 0;
  captures = 0;
  captureMs = 20;
  /** What each touch landed on. */
  touches: string[] = [];
  /** Everything else that the app received. */
  received: string[] = [];
  activity: Record<string, number> = {};
  draw: () => (Widget | false)[] = () => [];
  /** Changes a capture on its way out. */
  distort = (screen: Screen) => screen;
  /** The record that its runs are given. */
  lastGreen?: FlowRecord;
  controller = new AbortController();
  driver: Driver;

  constructor(signalsChanges = false) {
    const note =
      (name: string) =>
      async (...given: unknown[]) =>
        void this.received.push(
          [name, ...given.map((each) => (typeof each === 'object' ? JSON.stringify(each) : each))].join(' '),
        );
    let [shown, revision] = ['', 0];
    const currentRevision = () => {
      const json = JSON.stringify(this.layOut());
      if (json !== shown) [shown, revision] = [json, revision + 1];
      return revision;
    };
    this.driver = {
      platform: 'android',
      device: 'fake',
      signalsChanges,
      keys: new Set(['Enter']),
      capture: async ({ change, nextFrame }) => {
        const until = this.time + (change?.withinMs ?? 0);
        while (this.time < until && currentRevision() === change?.after) this.time += 10;
        this.time += this.captureMs + (nextFrame ? 16 : 0);
        this.captures++;
        const screen = {
          width: 400,
          height: 800,
          source: 'fake',
          nodes: this.layOut(),
          revision: currentRevision(),
          activity: { ...this.activity },
        };
        return this.distort(screen);
      },
      screenshot: async () => new Uint8Array([1]),
      logs: async () => [],
      tap: async ({ x, y }, touch) => {
        const hit = this.layOut().findLast(
          ({ box }) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height,
        );
        this.touches.push(`${hit?.text ?? hit?.id ?? 'nothing'}${touch?.holdMs ? ` held ${touch.holdMs}` : ''}`);
        hit?.onTap?.();
      },
      swipe: note('swipe'),
      type: note('type'),
      erase: note('erase'),
      pressKey: note('key'),
      back: note('back'),
      hideKeyboard: note('hideKeyboard'),
      launch: note('launch'),
      clearState: note('clearState'),
      setLocation: note('location'),
      close: async () => {},
    };
  }

  /** Something that happens a while after it is set off. */
  delayed(ms: number) {
    let at = Infinity;
    const { clock } = this.host;
    return {
      start: () => void (at = Math.min(at, this.time + ms)),
      get done() {
        return clock.now() >= at;
      },
    };
  }

  host: Host = {
    clock: {
      now: () => this.time,
      sleep: async (ms, signal) => {
        signal.throwIfAborted();
        this.time += ms;
        this.slept += ms;
      },
    },
    pictures: {
      crop: (png) => png,
      blankOut: () => new Uint8Array([0]),
      numberBoxes: (png) => png,
      compare: (a) => ({ percentage: 100, diff: a }),
    },
    describer,
    openIconReader: async () => undefined,
    openSandbox: () => ({
      evaluate: (source) => Promise.reject(new StepFailure('script', `No sandbox for ${source}`)),
      close: async () => {},
    }),
    randomText: async (kind, length) => `${kind}${length}`,
    timeLimited: (work) => work(),
  };

  async run(body: string, options: Partial<FlowOptions> = {}, files: Record<string, string> = {}) {
    const source = body.includes('\n---\n') ? body : `appId: app\n---\n${body}`;
    const nameOf = (file: string) => file.slice(1);
    const artifacts = new Map<string, Uint8Array>();
    const { signal } = this.controller;
    const report = await runSuite({
      plan: planRun(
        memoryTree({ 'flow.yaml': source, ...files }),
        [memoryPath(files['config.yaml'] ? '' : 'flow.yaml')],
        {},
        nameOf,
      ),
      options: { env: {}, lostTaps: 'repeat', ...options },
      secrets: [],
      device: 'fake',
      parallel: 1,
      nameOf,
      lastGreen: () => this.lastGreen,
      openExecutor: async () => interpreterOn(this.driver, this.host, signal),
      clock: this.host.clock,
      output: { emit: () => {}, saveArtifact: async (name, bytes) => void artifacts.set(name, bytes) },
      signal,
    });
    const events = (type: string) =>
      report.events.filter((event) => event.type === `interaction_${type}` || event.type === type);
    return { ...report.flows[0]!, report, events, files: artifacts };
  }

  /** Widgets with no place of their own lie in rows of 50. */
  private layOut() {
    const nodes: (ScreenNode & Widget)[] = [];
    const add = (
      { x = 0, y, width = 400, height = 40, children = [], ...rest }: Widget,
      row: number,
      parent: number,
    ) => {
      const index = nodes.push({ ...rest, parent, box: { x, y: y ?? row * 50, width, height } }) - 1;
      for (const child of children) add(child, row, index);
    };
    this.draw().forEach((widget, row) => widget && add(widget, row, -1));
    return nodes;
  }
}
