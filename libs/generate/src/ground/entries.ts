import { toWords } from '@maestrosmith/language';
import type { CaseState, Entry } from '../case-state.ts';
import type { Gap } from '../scene.ts';

/** What "Number entered" speaks of: the last thing typed whose field or text has those words. */
export function entryCalled(name: string | undefined, { entries }: CaseState): Entry | Gap {
  const said = toWords(name ?? '');
  const entry = entries.findLast(({ called, field, text }) => {
    const known = toWords(`${called} ${field.label} ${text ?? ''}`);
    return said.every((word) => known.includes(word));
  });
  if (!entry) return { reason: `The case has typed nothing${name === undefined ? '' : ` that is called "${name}"`}.` };
  return entry.pattern === undefined ? { reason: 'Random input cannot be checked.', firm: true } : entry;
}
