import type { Draft } from './draft.ts';
import { joinLines, meant, splitTags } from './text/cell.ts';
import { isVagueResult, meaningOf, nameIn, type Role } from './vocabulary.ts';

export interface Labelled {
  role: Role;
  value: string;
}

/** Reads "Expected result" alone, or "Expected result: It opens". */
export function labelIn(text: string): Labelled | undefined {
  const [, label = text, value = ''] = /^([^:：\n]{1,60})[:：](?!\/\/)(.*)$/s.exec(text) ?? [];
  const role = meaningOf(label)?.role;
  if (!role) return undefined;
  return { role: isVagueResult(label) && /^\W*(?:pass|fail|$)/i.test(value) ? 'other' : role, value: value.trim() };
}

/** Puts a labelled value into its place in a case. */
export function fill(draft: Draft, role: Role, text: string): void {
  const value = meant(text);
  if (value === '') return;
  const last = draft.rows.at(-1);
  if (role === 'id') draft.id ||= value;
  else if (role === 'title' && (!draft.title || draft.described)) {
    // In "CT-01 - Order a tea" the dash sets an id apart. "OAuth2 sign-in" has none.
    const name = draft.id === '' && /^\S+ ?[:–—-] /.test(value) ? nameIn(value) : undefined;
    Object.assign(draft, name?.id ? name : { title: value }, { described: false });
  } else if (role === 'description' && !draft.title) Object.assign(draft, { title: value, described: true });
  else if (role === 'preconditions') draft.preconditions.push(value);
  else if (role === 'steps' || role === 'script') draft.rows.push({ action: value, expected: '', data: '' });
  else if (role === 'expected' && last) last.expected = joinLines(last.expected, value);
  else if (role === 'expected') draft.expected.push(value);
  else if (role === 'data') draft.data.push(value);
  else if (role === 'tags') draft.tags.push(...splitTags(value));
  else if (role === 'section' || role === 'priority') draft.tags.push(value);
}
