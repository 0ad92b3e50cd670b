import type { PlainCommand } from '@maestrosmith/flow';
import type { Destination } from '@maestrosmith/screen';
import type { Entry } from '../case-state.ts';
import { repeated } from '../erasing.ts';
import type { Drafted } from './targets.ts';

/** About how many characters lie left of the middle of a field on a phone. */
const CHARACTERS_PER_ROUND = 15;
/** What a text that nobody has seen is allowed for. */
const UNSEEN_LENGTH = 75;

/** The longest text that a field may hold. `typed` is what the case has put into it. */
export function lengthToErase({ profile }: Drafted, typed: Entry[], isReplacing: boolean): number {
  const lengths = typed.map(({ text }) => (text === undefined || text.includes('${') ? UNSEEN_LENGTH : text.length));
  const isFilled = profile?.widget.prefilled === true || (isReplacing && typed.length === 0);
  // Nothing speaks for or against a field that the registry does not list, so it gets the one round that is cheap.
  const unseen = isFilled ? UNSEEN_LENGTH : profile ? 0 : CHARACTERS_PER_ROUND;
  return Math.max(
    unseen,
    isReplacing ? 1 : 0,
    lengths.reduce((sum, length) => sum + length, 0),
  );
}

/** Empties the field that has focus. */
export function draftErasing({ selector }: Drafted, length: number, to: Destination): PlainCommand[] {
  if (length === 0) return [];
  const rounds = Math.ceil(length / CHARACTERS_PER_ROUND) - 1;
  // On a phone a label may not match while its field holds text. Maestro's web driver knows no "focused".
  const tapOn = to === 'web' || selector.id !== undefined ? selector : { focused: true };
  return rounds === 0 ? ['eraseText'] : ['eraseText', repeated(rounds, [{ tapOn }, 'eraseText'])];
}
