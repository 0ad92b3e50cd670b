// A control is often named by a text beside it.
import type { Box } from '@maestrosmith/contracts';
import type { Element } from './elements.ts';
import { gapBetween, inReadingOrder, sharesColumn, sharesRow, surrounds } from './geometry.ts';

/** Few words, no number and no sentence. Anything else above a field is a message, which comes and goes. */
const LIKE_A_CAPTION = /^[^\s\d.!]+(?: [^\s\d.!]+){0,4}$/u;

const BAND_PX = 16;
/** A list can be far longer than the screen, and so can a text that holds one. */
const MAX_BANDS = 500;

/** Finds the texts that reach a box's height or end just above it, so that a long form costs no search of them all. */
function byHeight(texts: Element[]): (box: Box) => Element[] {
  const bandsOf = (top: number, bottom: number): number[] => {
    const first = Math.floor(top / BAND_PX);
    return Array.from({ length: Math.min(MAX_BANDS, Math.floor(bottom / BAND_PX) - first + 1) }, (_, at) => first + at);
  };
  const bands = new Map<number, number[]>();
  for (const [at, { node }] of texts.entries())
    for (const band of bandsOf(node.box.y, node.box.y + 2 * node.box.height))
      if (!bands.get(band)?.push(at)) bands.set(band, [at]);
  return ({ y, height }) =>
    [...new Set(bandsOf(y - 1, y + height + 1).flatMap((band) => bands.get(band) ?? []))]
      .toSorted((a, b) => a - b)
      .flatMap((at) => texts[at] ?? []);
}

/** A checkbox has its caption in its row. A field has it to its left, or just above. */
function captionFor({ node: { box }, role }: Element, textsNear: (box: Box) => Element[]): Element | undefined {
  const texts = textsNear(box);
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
  // The button of a menu is an icon, and shows no choice.
  if (role === 'dropdown' && node.box.width === node.box.height) return false;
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
  const textsNear = byHeight(texts);
  const taken = new Set(controls.flatMap(({ names }) => names));
  for (const control of controls) {
    if (lacksName(control)) {
      control.caption = captionFor(control, textsNear);
      control.names.unshift(...(control.caption?.names ?? []));
    } else if (control.role === 'field') {
      // Its own name may be only a hint, such as "you@example.com". A heading over a section looks the same.
      const [name = ''] = captionFor(control, textsNear)?.names ?? [];
      if (LIKE_A_CAPTION.test(name) && !taken.has(name)) control.names.push(name);
    }
  }
}

/** The signs of a stepper are often too small to be read. Two like buttons close around a number are its minus and its plus. */
export function addStepperSigns(controls: Element[], texts: Element[]): void {
  const blank = controls.filter(({ role, names, icon }) => role === 'button' && names.length === 0 && !icon);
  for (const { node } of blank.length > 1 ? texts.filter(({ lines }) => /^\d{1,3}$/.test(lines.join())) : []) {
    const [minus, plus, other] = inReadingOrder(
      blank.filter(({ node: { box } }) => sharesRow(box, node.box) && gapBetween(box, node.box) < box.width),
    );
    if (!minus || !plus || other || minus.node.box.width !== plus.node.box.width) continue;
    if (minus.node.box.x < node.box.x && node.box.x < plus.node.box.x) [minus.icon, plus.icon] = ['remove', 'add'];
  }
}
