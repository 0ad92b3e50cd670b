import type { Screen, ScreenNode } from '@maestrosmith/contracts';
import { changesBetween } from '../outcome/changes.ts';

/** `cut`: the field took the start of it, as one with a limit does. `wrong`: it holds something else. */
export type Typed = 'arrived' | 'cut' | 'wrong' | 'lost';

export function focusedField({ nodes }: Screen): ScreenNode | undefined {
  return nodes.find(({ role, focused }) => role === 'field' && focused);
}

/** Apps add spaces and dashes to what is typed, and change its case. */
function bare(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

function valuesOf({ nodes }: Screen): string {
  return nodes.map(({ role, text }) => (role === 'field' ? (text ?? '') : '')).join('');
}

/** What became of typed text. All fields count together, as a code is spread over several. */
export function judgeTyping(before: Screen, after: Screen, text: string): Typed {
  const [was, now] = [valuesOf(before), valuesOf(after)];
  const field = focusedField(before);
  const changes = changesBetween(before, after).filter(({ kind }) => kind !== 'clock' && kind !== 'moved');
  if (!field) return changes.length > 0 ? 'arrived' : 'lost';
  if (field.secure) return now !== was || !focusedField(after) ? 'arrived' : 'lost';
  if (bare(now).includes(bare(text)) && (now !== was || bare(text) === '' || field.text === text)) return 'arrived';
  const current = focusedField(after);
  // The last digit of a code submits it, and a line break sends a message.
  if (changes.length > 0 && (!current || current.id !== field.id || text.includes('\n'))) return 'arrived';
  if (now === was) return 'lost';
  const added = bare(current?.text ?? '').replace(bare(field.text ?? ''), '');
  return added !== '' && bare(text).startsWith(added) ? 'cut' : 'wrong';
}
