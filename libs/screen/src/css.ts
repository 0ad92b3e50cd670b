// Maestro's web driver sees no label, state or role. Its `css` selector can ask for them all.
import type { Screen, ScreenNode } from '@maestrosmith/contracts';
import type { State } from '@maestrosmith/runtime';

/** A piece of a CSS query, with the test that says which nodes of a capture the browser would give for it. */
export interface Query {
  css: string;
  fits(node: ScreenNode): boolean;
}

const ON_FLUTTER: Record<State, string> = {
  checked: '[aria-checked=true]',
  selected: ':is([aria-selected=true], [aria-current=true])',
  focused: ':focus',
  enabled: ':not([aria-disabled=true], :disabled)',
};
const ON_PAGE: Record<State, string> = {
  ...ON_FLUTTER,
  checked: ':is(:checked, [aria-checked=true], [aria-pressed=true])',
  selected: ':is(option:checked, [aria-selected=true], [aria-current]:not([aria-current=false]))',
};
const DISABLED = ':is([aria-disabled=true], :disabled)';

export function byState({ source }: Screen, state: State, wanted: boolean): Query {
  const isFlutter = source === 'flutter-web';
  const on = (isFlutter ? ON_FLUTTER : ON_PAGE)[state];
  const fits = (node: ScreenNode): boolean => node[state] === wanted;
  if (wanted) return { css: on, fits };
  if (state === 'checked' && isFlutter)
    return { css: '[aria-checked=false]', fits: (node) => node.role === 'toggle' && fits(node) };
  return { css: state === 'enabled' ? DISABLED : `:not(${on})`, fits };
}

/** For a control with no name, which would otherwise be told from others by a size that differs with the window. */
export function byRole({ source }: Screen, { role, roleGuessed }: ScreenNode): Query | undefined {
  if (role === 'field') return { css: ':is(input, textarea)', fits: (node) => node.role === 'field' };
  if (source !== 'flutter-web') return undefined;
  if (role === 'toggle') return { css: '[aria-checked]', fits: (node) => node.role === 'toggle' };
  if (role === 'slider') return { css: ':has(> [type=range])', fits: (node) => node.role === 'slider' };
  if (role !== 'button') return undefined;
  return {
    css: roleGuessed ? '[flt-tappable]:not([role])' : '[role=button]',
    fits: (node) => node.role === 'button' && node.roleGuessed === roleGuessed,
  };
}

function quoted(text: string): string {
  // Maestro would take "${" for a script.
  const escaped = text.replace(/["\\]/g, '\\$&').replace(/(?<=\$)\{|\p{Cc}/gu, (sign) => {
    return `\\${sign.charCodeAt(0).toString(16)} `;
  });
  return `"${escaped}"`;
}

/** The stretches of a text that a pattern insists on. A word that can be changed with no effect is between them. */
function fixedParts(text: string, matches: (text: string) => boolean): { text: string; at: number }[] {
  const parts: { text: string; at: number }[] = [];
  for (const { 0: token, index: at } of text.matchAll(/[\p{L}\p{M}]+|\d+|./gsu)) {
    const other = /\d/.test(token) ? `7${token}` : '~';
    if (token !== other && matches(text.slice(0, at) + other + text.slice(at + token.length))) continue;
    const last = parts.at(-1);
    if (last && last.at + last.text.length === at) last.text += token;
    else parts.push({ text: token, at });
  }
  return parts.filter((part) => part.text.trim() !== '');
}

/** What a text pattern asks of a node's label or hint. `matches` is that pattern. */
export function byAttribute(
  node: ScreenNode,
  name: 'label' | 'hint',
  matches: (text: string) => boolean,
): Query | undefined {
  const whole = node[name] ?? '';
  const attributes = name === 'label' ? ['aria-label'] : ['aria-description', 'placeholder'];
  const anyOf = (tests: string[]): string => {
    const options = attributes.flatMap((attribute) => tests.map((test) => `[${attribute}${test}]`));
    return options.length > 1 ? `:is(${options.join(', ')})` : options.join('');
  };
  const pieces = fixedParts(whole, matches).map(({ text, at }): { css: string; fits(value: string): boolean } => {
    const [isStart, isEnd] = [at === 0, at + text.length === whole.length];
    const line = text.slice(0, -1);
    if (isStart && isEnd) return { css: anyOf([`=${quoted(text)}`]), fits: (value) => value === text };
    // A field's label has its hint as a second line only while that shows.
    if (isStart && text.endsWith('\n') && matches(line))
      return {
        css: anyOf([`=${quoted(line)}`, `^=${quoted(text)}`]),
        fits: (value) => value === line || value.startsWith(text),
      };
    if (isStart) return { css: anyOf([`^=${quoted(text)}`]), fits: (value) => value.startsWith(text) };
    if (isEnd) return { css: anyOf([`$=${quoted(text)}`]), fits: (value) => value.endsWith(text) };
    return { css: anyOf([`*=${quoted(text)}`]), fits: (value) => value.includes(text) };
  });
  if (pieces.length === 0) return undefined;
  return {
    css: pieces.map(({ css }) => css).join(''),
    fits: (other) => pieces.every(({ fits }) => fits(other[name] ?? '')),
  };
}

export function allOf(queries: Query[]): Query {
  return {
    css: queries.map(({ css }) => css).join(''),
    fits: (node) => queries.every((query) => query.fits(node)),
  };
}

/** A capture as it would be, had it been asked these queries. */
export function withAnswers(screen: Screen, queries: Query[]): Screen {
  const answer = (node: ScreenNode): string[] => queries.filter((query) => query.fits(node)).map(({ css }) => css);
  return { ...screen, nodes: screen.nodes.map((node) => ({ ...node, css: answer(node) })) };
}
