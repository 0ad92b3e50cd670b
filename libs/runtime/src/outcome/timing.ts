/** The policy's budgets, in milliseconds. */
export const TIMING = {
  /** The longest wait for a screen or a target to come to rest. */
  settle: 2000,
  /** How long an input has to show an effect before the flow goes on without one. */
  grace: 500,
  /** The same before a second tap. A busy Flutter build takes 400 ms to show a dialog. */
  retapGrace: 1000,
  /** The most that it grows to, while the app hangs or has put its work off. */
  longestGrace: 5000,
  /** A change that could be a ticker's is the tap's once it has not come again for this long. */
  tickPeriod: 1200,
  /** New elements may still be fading in for this long while the app draws frames. */
  transition: 400,
  /** An element has to stay away this long to count as not visible, as in Maestro. */
  absence: 500,
  /** How long an absence waits for an app that is working. Maestro gives its own verdict about this late. */
  answer: 1200,
  /** A capture this young is as good as a new one, which takes as long to arrive. */
  fresh: 15,
  /** Between captures, where the platform has no change signal. */
  poll: 150,
  /** Where it has one: canvas and network changes ring no bell. */
  recheck: 200,
} as const;

/** However slow captures are, no wait gives its verdict on fewer. */
export const MIN_CAPTURES = 2;
