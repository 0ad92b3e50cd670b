import type { Screen } from '@maestrosmith/contracts';
import type { Look, LostIds } from '@maestrosmith/runtime';
import { skipAnimations } from './animations.ts';
import { markCovers } from './covers.ts';
import { nameDartErrors } from './dart-errors.ts';
import { describer } from './describe.ts';
import { type Editing, flutterEditing } from './editing.ts';
import { flutterAid } from './flutter.ts';
import { focusAid } from './focus.ts';
import { type KeyAid, keyAid } from './keys.ts';
import { lostIdsFinder } from './lost-ids.ts';
import { oldEngineAid } from './old-engines.ts';
import { unseenReactions } from './reactions.ts';
import { selectAid } from './selects.ts';
import { skipFlutterWorker } from './service-worker.ts';
import { pageSignals } from './signals.ts';
import { startWork } from './start-work.ts';
import { storageWrites } from './storage.ts';
import { deferredWork } from './timers.ts';
import { treeReader } from './tree.ts';

const PARTS = {
  describer,
  treeReader,
  markCovers,
  pageSignals,
  flutterAid,
  oldEngineAid,
  flutterEditing,
  focusAid,
  keyAid,
  selectAid,
  unseenReactions,
  storageWrites,
  startWork,
  skipFlutterWorker,
  nameDartErrors,
  lostIdsFinder,
  deferredWork,
  skipAnimations,
};

export interface PageScreen extends Screen {
  /** The indexes of the nodes that are frames. */
  frames: number[];
  /** It has put off work for its last input. */
  deferred?: boolean;
  /** The places in storage that it has written to since the last capture. */
  writes?: string[];
}

export interface StartState {
  /** False while a Flutter app has no tree yet. */
  isReady: boolean;
  /** The page is drawing, or waits for a timer, a database or the compiler. */
  isWorking: boolean;
  hasLoader: boolean;
  base: string;
}

/** What the driver can ask of a page. */
export interface PageAgent extends KeyAid {
  /** JSON, which crosses the protocol several times faster than an object. */
  capture(look: Look): Promise<string>;
  laidOutTexts: Editing['laidOutTexts'];
  /** An element's index in the last capture. */
  indexOf(element: Node): number;
  /** Answers as soon as the page is ready, or else when the time is up. */
  lookAtStart(withinMs: number): Promise<StartState>;
  lostIds(): Promise<LostIds | undefined>;
}

/** Runs in the page, so it uses nothing from outside itself. */
function createAgent(parts: typeof PARTS): PageAgent {
  parts.skipFlutterWorker();
  parts.nameDartErrors();
  const describe = parts.describer();
  const readTree = parts.treeReader(describe, parts.selectAid());
  const flutter = parts.flutterAid(parts.oldEngineAid());
  const editing = parts.flutterEditing(describe);
  const focus = parts.focusAid(describe, editing);
  const keys = parts.keyAid(focus, editing, () => deferredDelays());
  const signals = parts.pageSignals(flutter.turnSemanticsOn);
  parts.skipAnimations(flutter.hasTree);
  const activity = parts.unseenReactions();
  const takeWrites = parts.storageWrites();
  // Last, as the others keep the page's own timers.
  const hasStartWork = parts.startWork(flutter.hasTree);
  const deferredDelays = parts.deferredWork();
  let elements: Element[] = [];
  const isReady = (): boolean => document.readyState !== 'loading' && (flutter.hasTree() || !flutter.isFlutter());

  return {
    async capture({ css = [], aiming, typing, fieldTexts, change, nextFrame }) {
      if (change?.after === signals.revision()) await signals.change(change.withinMs);
      else if (nextFrame) await signals.frame();
      // A control may show before the script that makes it work has come.
      if (aiming && document.readyState === 'interactive' && !flutter.hasTree()) await signals.loaded();
      await (typing ? focus.restore() : focus.afterTap());
      const learnt = fieldTexts ? await focus.read(editing.correct(readTree([]))) : undefined;
      const tree = readTree(css);
      editing.correct(tree, learnt);
      if (aiming) parts.markCovers(tree);
      elements = tree.elements;
      const screen: PageScreen = {
        width: innerWidth,
        height: innerHeight,
        nodes: tree.nodes,
        source: flutter.hasTree() ? 'flutter-web' : 'web',
        partial: document.readyState === 'loading' || undefined,
        revision: signals.revision(),
        activity,
        deferred: deferredDelays().length > 0 || undefined,
        writes: takeWrites(),
        busy: signals.isDrawing(),
        redrawn: signals.noteCapture(),
        url: location.href,
        title: document.title || undefined,
        frames: elements.flatMap(({ tagName }, at) => (tagName === 'IFRAME' ? at : [])),
      };
      return JSON.stringify(screen);
    },
    indexOf: (element) => elements.indexOf(element as Element),
    async lookAtStart(withinMs) {
      const until = performance.now() + withinMs;
      while (!isReady() && performance.now() < until) await signals.change(until - performance.now());
      const isWorking = hasStartWork() || signals.isDrawing();
      return { isReady: isReady(), isWorking, hasLoader: flutter.hasLoader(), base: document.baseURI };
    },
    lostIds: parts.lostIdsFinder(),
    laidOutTexts: editing.laidOutTexts,
    ...keys,
  };
}

/** The agent, as an expression in the page. */
export const AGENT = `window[Symbol.for('maestrosmith')]`;

const partSources = Object.entries(PARTS).map(([name, part]) => `${name}: ${part}`);

/** `__name` is what some compilers wrap functions in. */
export const AGENT_SCRIPT = `{ const __name = (value) => value; ${AGENT} ??= (${createAgent})({ ${partSources.join(', ')} }); }`;
