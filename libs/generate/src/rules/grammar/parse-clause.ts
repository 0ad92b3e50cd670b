import { toImperative } from './clauses.ts';
import { parseDeviceStep } from './device.ts';
import { isStatement } from './expectation.ts';
import type { Intent } from './intent.ts';
import { isHandlingVerb, TAP_VERB, TYPE_VERB } from './vocabulary.ts';
import { groupsOf, MAX_CLAUSE_CHARS, pattern, type Wording } from './wording.ts';
import { APP_FORMS } from './forms/app.ts';
import { CHECKING_FORMS } from './forms/checking.ts';
import { ENTERING_FORMS } from './forms/entering.ts';
import { check, type Form, gestures, unclear } from './forms/form.ts';
import { MODIFIER_FORMS } from './forms/modifiers.ts';
import { MOVING_FORMS } from './forms/moving.ts';
import { TAPPING_FORMS } from './forms/tapping.ts';

/** Tried in order. */
const FORMS: Form[] = [
  ...MODIFIER_FORMS,
  ...APP_FORMS,
  ...CHECKING_FORMS,
  ...MOVING_FORMS,
  ...ENTERING_FORMS,
  ...TAPPING_FORMS,
];

const LONG_TYPING = pattern`^(${TYPE_VERB}) ([^\uE000]+)( in(?:to)? (?:the )?(?:\S{1,30} ){1,3}(?:field|box))$`;
const PLACE_FIRST = pattern`^((?:in|on|from|under|at|inside|within) [^,]+?)(?:, | (?=(?:${TAP_VERB}|enter|type|select) ))(.+)$`;

/** "On the cart screen, tap X" reads as "tap X on the cart screen". */
function placeLast(clause: string): string {
  const [, place, action] = PLACE_FIRST.exec(clause) ?? [];
  if (place === undefined || action === undefined) return clause;
  const order = toImperative(action);
  const placedAlready =
    /^(?:enter|type|fill|input)\b/i.test(order) && /\b(?:screen|page|form|dialog|section|tab)$/i.test(place);
  return placedAlready ? order : `${order} ${place.charAt(0).toLowerCase()}${place.slice(1)}`;
}

/** Reads one clause of a step. */
export function parseClause(written: string, wording: Wording): Intent[] {
  if (written.length > MAX_CLAUSE_CHARS) {
    const [, verb, value = '', field] = LONG_TYPING.exec(written) ?? [];
    return verb === undefined
      ? unclear('It is too long to read. Split it, and put values in quotes.')
      : parseClause(`${verb} ${wording.quote(value)}${field}`, wording);
  }
  const clause = placeLast(toImperative(written));
  const commands = parseDeviceStep(clause, wording);
  if (commands) return [{ kind: 'device', commands }];
  // "Search results are shown" opens with a verb and is a check all the same.
  const statesFirst =
    /^\S+ (?:\S+ ){0,3}(?:should|must|(?:is|are) (?:shown|displayed|visible))\b/i.test(clause) &&
    !/^(?:verify|check|ensure|assert|validate|confirm|make|wait|if|scroll|swipe|observe|see|expect|tap|click|enter|type)\b/i.test(
      clause,
    ) &&
    !/ if /i.test(clause);
  for (const [form, build] of statesFirst ? [] : FORMS) {
    const groups = groupsOf(form, clause);
    const intents = groups && build(groups, wording, clause, parseClause);
    if (intents) return intents;
  }
  if (statesFirst || (isStatement(clause) && !isHandlingVerb(clause.split(' ')[0] ?? '')))
    return check(written, wording);
  const [, means] =
    /^.+? (?:by (?=\p{L}+ing )|(?:with|using|via) (?=the .+ (?:button|icon|link)$|\uE000))(.+)$/iu.exec(clause) ?? [];
  if (means !== undefined)
    return /^\p{L}+ing /u.test(means) ? parseClause(means, wording) : gestures('tapOn', means, wording);
  return [{ kind: 'goal', said: wording.original(clause.replace(/ (?:from|of|to|into) the app(?:lication)?$/i, '')) }];
}
