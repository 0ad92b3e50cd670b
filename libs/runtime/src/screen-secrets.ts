// Secrets on a screen that no single text holds.
import type { Box, Screen, ScreenNode } from '@maestrosmith/contracts';
import { around } from './geometry.ts';
import { captionOf, isControl } from './screen-tree.ts';
import { MASK, type Secrets } from './secrets.ts';

/** A group of a card's number. */
const MAX_BOX_CHARS = 4;

/** The boxes over which a secret is spread, as a code is over six fields. The keys of a keypad are none. */
function boxesOfSecrets({ nodes }: Screen, secrets: Secrets): ScreenNode[] {
  const runs: ScreenNode[][] = [[]];
  for (const node of nodes.filter(({ text }) => text)) {
    const isBox = (node.role === 'field' || !isControl(node)) && (node.text?.length ?? 0) <= MAX_BOX_CHARS;
    if (isBox) runs.at(-1)?.push(node);
    else runs.push([]);
  }
  return runs.filter((run) => run.length > 1 && secrets.isIn(run.map(({ text }) => text).join(''))).flat();
}

export function withMaskedBoxes(screen: Screen, secrets: Secrets): Screen {
  const boxes = new Set(boxesOfSecrets(screen, secrets));
  const nodes = screen.nodes.map((node) => (boxes.has(node) ? { ...node, text: MASK } : node));
  return boxes.size > 0 ? { ...screen, nodes } : screen;
}

/** The nodes that a picture must not show. A field whose text cannot be read may hold any secret. */
export function nodesWithSecrets(screen: Screen, secrets: Secrets): ScreenNode[] {
  const showing = screen.nodes.filter(
    ({ text, label, hint, textUnknown, secure }) =>
      [text, label, hint].some((each) => each && secrets.isIn(each)) || (textUnknown && !secure && !secrets.isEmpty),
  );
  return [...showing, ...boxesOfSecrets(screen, secrets)];
}

/** Where the secrets of the page `below` show beside a dialog. Its own texts cover them, and its barrier spans the screen. */
export function secretsUnder(dialog: Screen, below: Screen[], secrets: Secrets): Box[] {
  const parents = new Set(dialog.nodes.map(({ parent }) => parent));
  const covers = dialog.nodes.filter(
    (node, at) =>
      !parents.has(at) && captionOf(node) && node.box.width < dialog.width && node.box.height < dialog.height / 4,
  );
  const boxes = below.flatMap((screen) => nodesWithSecrets(screen, secrets)).map(({ box }) => box);
  return covers.reduce((left, cover) => left.flatMap((box) => around(box, cover.box)), boxes);
}
