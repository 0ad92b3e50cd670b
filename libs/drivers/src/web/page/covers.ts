import type { Point, ScreenNode } from '@maestrosmith/contracts';
import type { PageTree } from './tree.ts';

/** Runs in the page, so it uses nothing from outside itself. Notes on each node what else would get its touch. */
export function markCovers({ nodes, elements }: PageTree): void {
  const PLACES = [
    [0.5, 0.5],
    [0.5, 0.15],
    [0.5, 0.85],
    [0.15, 0.5],
    [0.85, 0.5],
  ] as const;
  const MAX_TESTED = 500;
  const nodeOf = new Map(elements.map((element, at) => [element, nodes[at]]));

  function describe(cover: Element): string {
    const layer = cover.closest('dialog, [role=dialog], [role=alertdialog]') ?? cover;
    const text = (layer.getAttribute('aria-label') ?? (layer as HTMLElement).innerText ?? '')
      .replace(/\s+/g, ' ')
      .trim();
    const kind =
      layer === cover ? `<${cover.tagName.toLowerCase()}${cover.id ? ` id="${cover.id}"` : ''}>` : 'a dialog';
    return text && text.length <= 120 ? `${kind} "${text}"` : kind;
  }

  /** Flutter does its own hit test, and only a control, a dialog or a message of its tree surely takes a touch. */
  function takesTouch(hit: Element, element: Element): boolean {
    if (!element.closest('flt-semantics-host')) return true;
    if (!hit.closest('flt-semantics-host')) return !hit.closest('flutter-view') && hit !== document.body;
    const layer = hit.closest('[role=dialog], [role=alertdialog], [role=menu], [aria-live]');
    if (layer && !layer.contains(element)) return true;
    const [own, other] = [nodeOf.get(element), nodeOf.get(hit)];
    // A tooltip or an id often sits on a twin with the control's own box.
    const isTwin = own && other && Math.abs(own.box.width * own.box.height - other.box.width * other.box.height) < 100;
    return own?.tappable === true && hit.hasAttribute('flt-tappable') && !isTwin;
  }

  function coverAt(element: Element, { x, y }: Point): Element | undefined {
    const hit = (element.getRootNode() as Document).elementFromPoint(x, y);
    if (!hit || element.contains(hit) || hit.contains(element)) return undefined;
    const control = element.closest('button, a, label, [role=button]');
    const isItsLabel = hit.closest('label')?.control === element;
    return control?.contains(hit) || isItsLabel || !takesTouch(hit, element) ? undefined : hit;
  }

  function test(node: ScreenNode, element: Element): void {
    const { x, y, width, height } = node.box;
    let first: Element | undefined;
    for (const [across, down] of PLACES) {
      const point = { x: Math.floor(x + width * across), y: Math.floor(y + height * down) };
      const cover = coverAt(element, point);
      if (!cover && first) node.touchAt = point;
      if (!cover) return;
      first ??= cover;
    }
    if (first) node.coveredBy = describe(first);
  }

  let tested = 0;
  for (const [at, node] of nodes.entries()) {
    const element = elements[at];
    const isTarget = node.tappable || node.text || node.label || node.id || node.scrollable || node.css?.length;
    if (element && isTarget && node.box.width > 0 && node.box.height > 0 && tested++ < MAX_TESTED) test(node, element);
  }
}
