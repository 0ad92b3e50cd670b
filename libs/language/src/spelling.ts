import { distance } from 'fastest-levenshtein';

/**
 * A doubled letter or two swapped ones, in a long word. Any other single letter can make another word (contact,
 * contract), and so can these in a script whose letters are syllables.
 */
export function isRespelling(a: string, b: string): boolean {
  if (!/^[a-z]{6,}$/.test(a) || !/^[a-z]{6,}$/.test(b)) return false;
  if (a.replace(/(.)\1/g, '$1') === b.replace(/(.)\1/g, '$1')) return true;
  const at = a.split('').findIndex((letter, index) => letter !== b[index]);
  return at > 0 && b === a.slice(0, at) + a.charAt(at + 1) + a.charAt(at) + a.slice(at + 2);
}

/** Whether two long words differ by one slip of the hand. The first letter must agree: "select" is not "reselect". */
export function isTypo(a: string, b: string): boolean {
  if (Math.min(a.length, b.length) < 6 || a[0] !== b[0] || Math.abs(a.length - b.length) > 1) return false;
  // Neighbouring numbers, and "unlock" beside "unblock", are different things.
  if (/^\d/.test(a) || a.startsWith('un')) return false;
  // Nor is another form of a word a slip: Archive and Archived are two controls.
  if (['d', 'r'].some((ending) => a === b + ending || b === a + ending)) return false;
  const apart = distance(a, b);
  return apart === 1 || (apart === 2 && a.split('').sort().join('') === b.split('').sort().join(''));
}

/** The candidate that `wrong` is most likely a misspelling of. */
export function closest(wrong: string, candidates: Iterable<string>): string | undefined {
  const wanted = wrong.toLowerCase();
  let best: string | undefined;
  let limit = Math.min(4, Math.max(1, Math.floor(wanted.length / 3))) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - wanted.length) >= limit) continue;
    const apart = distance(wanted, candidate.toLowerCase());
    if (apart >= limit) continue;
    best = candidate;
    limit = apart;
  }
  return best;
}
