import type { Screen, ScreenNode } from '@maestrosmith/contracts';
import type { Look } from '../driver.ts';
import { controlOf } from '../screen-tree.ts';
import { partsOf, type Selector } from '../selectors/selector.ts';

export function lookFor(selector: Selector, aiming = false): Look {
  const css = partsOf(selector).flatMap((part) => part.css ?? []);
  return { ...(css.length > 0 && { css }), ...(aiming && { aiming }) };
}

/** Why a touch on a node would be lost. A selector that asks for a disabled control gets one. */
export function obstacleTo(screen: Screen, node: ScreenNode, selector: Selector): string | undefined {
  if (node.coveredBy !== undefined) return `is covered by ${node.coveredBy}`;
  const disabled = node.enabled === false || controlOf(screen, node).enabled === false;
  return disabled && selector.enabled !== false ? 'is disabled' : undefined;
}
