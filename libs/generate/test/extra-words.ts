/** Words that a tester would not add unless they meant something by them. */
export const MEANINGFUL = [
  ...'above below only not never red bold twice second last all no without except first left large wrong'.split(' '),
  ...'in the dialog|at the top|next to "Eggs"|for 5 seconds|nicht|ya no|только|7'.split('|'),
];

/** The step with a word put between two of its own, or at an end. */
export function withWord(step: string, extra: string, seed: number): string {
  const words = step.split(' ');
  return words.toSpliced(seed % (words.length + 1), 0, extra).join(' ');
}
