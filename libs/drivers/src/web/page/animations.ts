/**
 * Runs in the page, so it uses nothing from outside itself. Flutter's animations follow the time that each frame is given,
 * so a transition is over in a frame or two when that time leaps, as it does after a frame that hung. Timers and the date
 * are left alone.
 */
export function skipAnimations(isFlutter: () => boolean): void {
  /** Enough for a page's transition and a button's ripple. */
  const LEAP_MS = 700;
  /** For the start, and for each input. Maestro spends more than they add up to on every step. */
  const LEAPS = 2;
  const requestFrame = window.requestAnimationFrame.bind(window);
  let [aheadMs, leapsLeft, lastFrame] = [0, LEAPS, 0];
  let [isInFrame, isAnimating] = [false, false];

  window.requestAnimationFrame = (callback) => {
    // A running animation asks for its next frame from within this one.
    isAnimating ||= isInFrame;
    return requestFrame((time) => {
      if (time !== lastFrame) {
        if (isAnimating && leapsLeft > 0 && isFlutter()) [aheadMs, leapsLeft] = [aheadMs + LEAP_MS, leapsLeft - 1];
        [lastFrame, isAnimating] = [time, false];
      }
      isInFrame = true;
      try {
        callback(time + aheadMs);
      } finally {
        isInFrame = false;
      }
    });
  };

  function allowLeaps(): void {
    // What outlasts them may be a countdown, which must not lose time at every tap.
    if (leapsLeft > 0 || !isAnimating) leapsLeft = LEAPS;
  }
  for (const type of ['pointerdown', 'wheel', 'popstate'])
    addEventListener(type, allowLeaps, { capture: true, passive: true });
  addEventListener('keydown', ({ key }) => (key === 'Enter' || key === 'Escape') && allowLeaps(), true);
}
