import type { Draft } from '../draft.ts';
import type { Edit } from '../read/plan.ts';
import { add, replace } from './additions.ts';
import { extract, setClearState, setHeader, setPermission, setTags, setVariable } from './header.ts';
import { syncIds, useIds } from './ids.ts';
import { comment, commentOut, duplicate, move, remove, removeRepeats, swap } from './lines.ts';
import { ifShown, onlyOn, repeat, retry, setKey } from './options.ts';
import { changeTimeouts } from './timeouts.ts';
import { change, matchInPart, recast, respell } from './values.ts';

type Appliers = { [Kind in Edit['kind']]: (draft: Draft, edit: Edit & { kind: Kind }) => void | Promise<void> };

const APPLIERS: Appliers = {
  add,
  replace,
  recast,
  respell,
  change,
  move,
  swap,
  comment,
  retry,
  repeat,
  onlyOn,
  extract,
  remove: (draft, { what }) => remove(draft, what),
  removeRepeats: (draft, { what }) => removeRepeats(draft, what),
  commentOut: (draft, { what }) => commentOut(draft, what),
  duplicate: (draft, { what }) => duplicate(draft, what),
  matchInPart: (draft, { what }) => matchInPart(draft, what),
  ifShown: (draft, { what }) => ifShown(draft, what),
  useIds: (draft, { what }) => useIds(draft, what),
  syncIds: (draft) => syncIds(draft),
  key: setKey,
  timeout: changeTimeouts,
  clearState: setClearState,
  permission: setPermission,
  header: setHeader,
  tags: setTags,
  variable: setVariable,
};

export function applyEdit<Kind extends Edit['kind']>(draft: Draft, edit: Edit & { kind: Kind }): void | Promise<void> {
  const apply: Appliers[Kind] = APPLIERS[edit.kind];
  return apply(draft, edit);
}
