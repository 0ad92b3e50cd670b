import type { Point, Screen, ScreenNode } from '@maestrosmith/contracts';
import { listedAs } from '@maestrosmith/language';
import { StepFailure } from '../failure.ts';
import { contains } from '../geometry.ts';
import { ancestorsOf, controlOf, isControl, subtreeOf, wrappedBy } from '../screen-tree.ts';

export function neverTouchMessage(entry: string): string {
  return `"${entry}" is under "neverTouch" in the project's settings, so it is not pressed. Test it by hand, or take it off that list.`;
}

/** A card is not called after the buttons on it, nor a field after what it holds. */
function namesOf(screen: Screen, node: ScreenNode): string[] {
  const control = controlOf(screen, node);
  const inside = subtreeOf(screen, control).filter((each) => controlOf(screen, each) === control);
  const around = ancestorsOf(screen, control).filter((each) => wrappedBy(screen, each) === control);
  return [node, control, ...inside, ...around]
    .flatMap(({ id, label, hint, text, role }) => [id, label, hint, role === 'field' ? undefined : text])
    .filter((name) => name !== undefined);
}

/** The last guard before a touch, whichever selector or point has led to the control. */
export function refuseForbidden(
  screen: Screen,
  node: ScreenNode | undefined,
  point: Point,
  neverTouch: string[],
): void {
  if (neverTouch.length === 0) return;
  const under = screen.nodes.findLast(
    (each) => isControl(each) && each.coveredBy === undefined && contains(each.box, point),
  );
  const names = [node, under].flatMap((each) => (each ? namesOf(screen, each) : []));
  const listed = listedAs(names, { neverTouch });
  if (listed) throw new StepFailure('forbidden', neverTouchMessage(listed.entry));
}
