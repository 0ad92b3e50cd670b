// Maestro's web driver sees no state. Its `css` selector can ask for one.
import type { Screen, ScreenNode } from '@maestrosmith/contracts';
import { isControl, type State } from '@maestrosmith/runtime';

/** A piece of a CSS query, with the test that says which nodes of a capture the browser would give for it. */
export interface Query {
  css: string;
  fits(node: ScreenNode): boolean;
}

/** The wrapper around a disabled control, and the text in it, are not disabled themselves. */
const CONTROLS = 'input, textarea, select, button, a, [flt-tappable], [aria-checked], [role=button], [role=tab]';
const ON_FLUTTER: Record<State, string> = {
  checked: '[aria-checked=true]',
  selected: ':is([aria-selected=true], [aria-current=true])',
  focused: ':focus',
  enabled: `:is(${CONTROLS}):not([aria-disabled=true], :disabled)`,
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
  if (wanted) return { css: on, fits: (node) => fits(node) && (state !== 'enabled' || isControl(node)) };
  if (state === 'checked' && isFlutter)
    return { css: '[aria-checked=false]', fits: (node) => node.role === 'toggle' && fits(node) };
  return { css: state === 'enabled' ? DISABLED : `:not(${on})`, fits };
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
