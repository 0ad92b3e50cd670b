// A control is often named by a text beside it.
import type { Element } from './elements.ts';
import { gapBetween, inReadingOrder, sharesColumn, sharesRow, surrounds } from './geometry.ts';

/** Few words, no number and no sentence. Anything else above a field is a message, which comes and goes. */
const LIKE_A_CAPTION = /^[^\s\d.!]+(?: [^\s\d.!]+){0,4}$/u;

/** A checkbox has its caption in its row. A field has it to its left, or just above. */
function captionFor({ node: { box }, role }: Element, texts: Element[]): Element | undefined {
  const near = texts
    .filter(({ node, names, owner }) => !owner && !surrounds(node.box, box) && /\p{L}/u.test(names[0] ?? ''))
    .toSorted((a, b) => gapBetween(a.node.box, box) - gapBetween(b.node.box, box));
  const inRow = near.find(({ node }) => sharesRow(node.box, box) && (role === 'toggle' || node.box.x < box.x));
  // In a row that has a text of its own, the text above is another row's.
  const hasOwnRow = texts.some(
    ({ node, lines }) => lines.length > 0 && surrounds(node.box, box) && sharesRow(node.box, box),
  );
  if (inRow || role === 'toggle' || hasOwnRow) return inRow;
  return near.find(
    ({ node, role: sort }) =>
      sort !== 'title' &&
      node.box.y < box.y &&
      sharesColumn(node.box, box) &&
      gapBetween(node.box, box) < node.box.height,
  );
}

function lacksName({ role, node, lines, names }: Element): boolean {
  if (node.role === 'slider') return !names.some((name) => /\p{L}/u.test(name));
  // A dropdown's one line is often the choice made, and not its name.
  if (role === 'dropdown') return lines.length < 2 && (names[0] ?? '') === (lines[0]?.trim() ?? names[0] ?? '');
  return (role === 'field' || role === 'toggle') && names.length === 0;
}

/** A card merges the captions of its form into one text, perhaps under a heading. They come in the order of its controls. */
function addMergedCaptions(section: Element, controls: Element[]): void {
  const { lines, node } = section;
  const own = inReadingOrder(
    controls.filter(
      ({ role, lines: shown, node: { box } }) => surrounds(node.box, box) && (role === 'field' || shown.length > 0),
    ),
  );
  const captions = lines.slice(-own.length);
  const isForm = own.length > 1 && own.some(({ role }) => role === 'field' || role === 'dropdown');
  const isWhole = node.shown === undefined && own.every((control) => control.node.shown === undefined);
  if (
    !isForm ||
    !isWhole ||
    ![0, 1].includes(lines.length - own.length) ||
    !captions.every((line) => LIKE_A_CAPTION.test(line))
  )
    return;
  for (const [at, control] of own.entries()) control.names.unshift(captions[at] ?? '');
}

export function addCaptions(controls: Element[], texts: Element[]): void {
  for (const section of texts.filter(({ lines }) => lines.length > 1)) addMergedCaptions(section, controls);
  const taken = new Set(controls.flatMap(({ names }) => names));
  for (const control of controls) {
    if (lacksName(control)) {
      control.caption = captionFor(control, texts);
      control.names.unshift(...(control.caption?.names ?? []));
    } else if (control.role === 'field') {
      // Its own name may be only a hint, such as "you@example.com". A heading over a section looks the same.
      const [name = ''] = captionFor(control, texts)?.names ?? [];
      if (LIKE_A_CAPTION.test(name) && !taken.has(name)) control.names.push(name);
    }
  }
}
