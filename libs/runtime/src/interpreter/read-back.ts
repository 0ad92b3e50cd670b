import type { Screen, ScreenNode } from '@maestrosmith/contracts';
import type { TypedKeys } from '../driver.ts';
import { changesBetween } from '../outcome/changes.ts';

/**
 * `cut`: the field took the start of it, as one with a limit does. `wrong`: it holds something else. `unheard`: keys
 * came while no field listened.
 */
export type Typed = 'arrived' | 'cut' | 'wrong' | 'lost' | 'unheard';

/** A date or time field holds what its parts add up to, and not the keys. */
const MOMENT = /^(?:\d{4}-W?\d\d(?:-\d\d)?T?)?(?:\d\d:\d\d(?::\d\d)?)?$/;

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

/** How many elements other than fields show a text. */
function echoesOf({ nodes }: Screen, typed: string): number {
  return nodes.filter(({ role, text, label }) => role !== 'field' && bare(text ?? label ?? '').includes(typed)).length;
}

/** What became of typed text. All fields count together, as a code is spread over several. */
export function judgeTyping(before: Screen, after: Screen, text: string, keys?: TypedKeys): Typed {
  const [was, now] = [valuesOf(before), valuesOf(after)];
  const field = focusedField(before);
  const changes = changesBetween(before, after).filter(({ kind }) => kind !== 'clock' && kind !== 'moved');
  const isEchoed = echoesOf(after, bare(text)) > echoesOf(before, bare(text));
  if (keys?.unheard && (field || keys.heard > 0)) return 'unheard';
  if (!field && changes.length === 0) return 'lost';
  // A calculator or a game reads the keyboard itself. Beside a field, a change may as well be the last step's.
  if (!field)
    return keys?.unheard && !isEchoed && before.nodes.some(({ role }) => role === 'field') ? 'unheard' : 'arrived';
  if (field.secure) return now !== was || !focusedField(after) ? 'arrived' : 'lost';
  if (bare(now).includes(bare(text)) && (now !== was || bare(text) === '' || field.text === text)) return 'arrived';
  const current = focusedField(after);
  // The last digit of a code submits it, and a line break sends a message.
  if (changes.length > 0 && (!current || current.id !== field.id || text.includes('\n'))) return 'arrived';
  // A field of tags empties itself into a chip.
  if (current?.text === '' && isEchoed) return 'arrived';
  if (now === was) return 'lost';
  if (current?.text && MOMENT.test(current.text)) return 'arrived';
  // Fields for numbers and phones drop leading zeros.
  if (/^0+[1-9]/.test(bare(text)) && bare(now).includes(bare(text).replace(/^0+/, ''))) return 'arrived';
  const added = bare(current?.text ?? '').replace(bare(field.text ?? ''), '');
  return added !== '' && bare(text).startsWith(added) ? 'cut' : 'wrong';
}
