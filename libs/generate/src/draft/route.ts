// A route with no app in view: the map has to know where the draft is, and one screen of that name.
import type { MapScreen } from '@maestrosmith/contracts';
import type { PlainCommand, PlainMap } from '@maestrosmith/flow';
import { listedAs } from '@maestrosmith/language';
import { literalPattern } from '@maestrosmith/screen';
import type { Target } from '@maestrosmith/steps';
import type { CaseState } from '../case-state.ts';
import { bestOf, FIT, fitOf } from '../ground/names.ts';
import type { AppMap, MapMove } from '../map/app-map.ts';
import type { Errand } from '../routes/via-route.ts';
import type { Found, Use } from '../scene.ts';
import { BACK, goingBack, means, trailAfter } from './position.ts';

/** A title may have the text of the control that leads to it. That another control of that screen has gone then tells. */
function proofOf(goal: MapScreen, last: MapMove | undefined): PlainCommand[] | undefined {
  const sign = (goal.sign ?? (goal.title && { text: literalPattern(goal.title) })) as PlainMap | undefined;
  if (!sign) return undefined;
  const before = last?.from.controls ?? [];
  if (!before.some(({ name }) => means(sign, name))) return [{ assertVisible: sign }];
  const other = before.find(
    ({ name, tap }) => tap && !means(sign, name) && goal.controls.every((control) => control.name !== name),
  );
  return other && [{ assertVisible: sign }, { assertNotVisible: other.tap as PlainMap }];
}

/** Goes back only as far as it has to. */
function wayFrom(trail: MapScreen[] | undefined, goal: MapScreen, map: AppMap): MapMove[] | undefined {
  const from = trail?.at(-1);
  if (!trail || !from) return undefined;
  const onward = map.route(from, [goal]);
  const behind = onward ? undefined : goingBack(trail);
  const to = behind?.at(-1);
  const rest = wayFrom(behind, goal, map);
  const control = { name: BACK, role: 'button', tap: { text: BACK } };
  return onward ?? (to && rest && [{ from, control, to }, ...rest]);
}

function routeOn(
  map: AppMap,
  { name, isSetUp }: Errand,
  done: PlainCommand[],
  state: CaseState,
): PlainCommand[] | undefined {
  const [goal, other] = map.called(name);
  const way = goal && !other ? wayFrom(trailAfter(done, map), goal, map) : undefined;
  if (!goal || !way) return undefined;
  // What an open menu lacks is not to be looked for elsewhere.
  if (!isSetUp && state.touched?.isMenu && way.length > 1) return undefined;
  const isBarred = ({ control }: MapMove): boolean =>
    !control.tap || listedAs([control.name, String(control.tap.id ?? '')], state.controls)?.list === 'neverTouch';
  const proof = way.some(isBarred) ? undefined : proofOf(goal, way.at(-1));
  return proof && [...way.map(({ control }) => ({ tapOn: control.tap as PlainMap })), ...proof];
}

/** A control of the screen that a draft has come to, with the selector that was seen to work. */
export function knownControl(target: Target, use: Use, done: PlainCommand[], { maps }: CaseState): Found | undefined {
  if ((use !== 'tap' && use !== 'go') || (target.place ?? target.ordinal ?? target.id) !== undefined) return undefined;
  const controls = maps.map((map) => trailAfter(done, map).at(-1)).find(Boolean)?.controls ?? [];
  const { fit, best } = bestOf(controls, ({ name }) => fitOf(target, { names: [name], role: 'button' }, use));
  const [control, other] = best;
  return control?.tap && !other && fit < FIT.part
    ? { fit, selector: control.tap as PlainMap, label: control.name, role: 'button' }
    : undefined;
}

/** `done` is all that the flow does after its clean start. */
export function draftRoute(errand: Errand, done: PlainCommand[], state: CaseState): PlainCommand[] | undefined {
  return state.maps.map((map) => routeOn(map, errand, done, state)).find(Boolean);
}
