export interface PageSignals {
  /** Differs after every change, and between page loads. */
  revision(): number;
  /** Whether the page is drawing frames of its own. */
  isDrawing(): boolean;
  /** Resolves at the next change, or when the time is up. */
  change(withinMs: number): Promise<void>;
  /** Resolves once the page's scripts and pictures have come, or have had their time. */
  loaded(): Promise<void>;
  /** Says that the page is being read, and gives whether it drew a frame since the last time. */
  noteCapture(): boolean;
  /** Resolves once whatever is moving has had its turn to move since then. */
  frame(): Promise<void>;
}

/** Runs in the page, so it uses nothing from outside itself. Hears the page change, so that nothing has to poll it. */
export function pageSignals(onChange: () => void): PageSignals {
  /** Movement by a timer comes at least this often. */
  const QUIET_MS = 50;
  /** A page that is not on show gets no frames. */
  const MAX_FRAME_MS = 500;
  const MAX_LOAD_MS = 3000;
  const EVENTS = [
    'scroll',
    'input',
    'change',
    'focusin',
    'focusout',
    'transitionend',
    'animationend',
    'resize',
    'load',
  ];
  // Kept before the page can replace them.
  const [requestFrame, cancelFrame] = [requestAnimationFrame.bind(window), cancelAnimationFrame.bind(window)];
  const [startTimer, stopTimer, now] = [
    setTimeout.bind(window),
    clearTimeout.bind(window),
    performance.now.bind(performance),
  ];
  const [frames, waiting] = [new Set<number>(), new Set<() => void>()];
  let [revision, changedAt] = [Math.floor(performance.timeOrigin) * 1000, 0];
  let hasDrawn = false;

  function ring(): void {
    [revision, changedAt] = [revision + 1, now()];
    onChange();
    for (const wake of waiting) wake();
  }
  new MutationObserver(ring).observe(document, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });
  for (const name of EVENTS) addEventListener(name, () => startTimer(ring), { capture: true, passive: true });

  // Flutter asks for a frame only when it has something to draw.
  window.requestAnimationFrame = (callback) => {
    const id = requestFrame((time) => {
      frames.delete(id);
      hasDrawn = true;
      callback(time);
    });
    frames.add(id);
    return id;
  };
  window.cancelAnimationFrame = (id) => {
    frames.delete(id);
    cancelFrame(id);
  };

  const running = (): Animation[] => document.getAnimations().filter(({ playState }) => playState === 'running');

  function change(withinMs: number): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        waiting.delete(wake);
        stopTimer(timer);
        resolve();
      };
      const timer = startTimer(wake, withinMs);
      waiting.add(wake);
    });
  }

  function nextFrame(): Promise<void> {
    return new Promise((resolve) => {
      const timer = startTimer(resolve, MAX_FRAME_MS);
      requestFrame(() => resolve(stopTimer(timer)));
    });
  }

  return {
    revision: () => revision,
    isDrawing: () =>
      frames.size > 0 || running().some(({ effect }) => effect?.getComputedTiming().endTime !== Infinity),
    change,
    async loaded() {
      const [timing] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
      const until = (timing?.domInteractive ?? 0) + MAX_LOAD_MS;
      while (document.readyState === 'interactive' && now() < until) await change(Math.min(QUIET_MS, until - now()));
    },
    noteCapture() {
      const redrawn = hasDrawn && running().length === 0;
      hasDrawn = false;
      return redrawn;
    },
    async frame() {
      const animations = running();
      // A busy app draws a frame while each question is on its way.
      if (hasDrawn && animations.length === 0) return;
      if (animations.length > 0) {
        // A CSS animation starts a frame or two late, and eases in.
        await (animations.some(({ pending }) => pending) ? nextFrame().then(nextFrame) : undefined);
        await new Promise((resolve) => startTimer(resolve, QUIET_MS));
      }
      if (frames.size > 0 || animations.length > 0) await nextFrame();
      else if (now() - changedAt < QUIET_MS) await change(QUIET_MS - (now() - changedAt));
    },
  };
}
