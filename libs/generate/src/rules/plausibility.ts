import { contentWords, PLAIN_VERBS, wordSet } from '@maestrosmith/language';
import { GOOD_FIT, type Match, type Profile } from '@maestrosmith/registry';
import type { Target } from './grammar/target.ts';
import { type Whereabouts, wordsInMind } from './whereabouts.ts';

/** Labels that any dialog may show, with or without an id. */
export const ANSWERS = wordSet('confirm cancel ok yes no close dismiss');
/** Things that have forms of their own: after an OTP, "Verify" is not `VerifyEmail`. */
const OTHER_INPUTS = wordSet('email phone password pin otp address account card');
const SHARED_FOLDER = /(?:^|\/)(?:widgets?|components?|common|shared|core)\//i;

function folderOf({ widget }: Profile): string {
  return widget.file.slice(0, widget.file.lastIndexOf('/') + 1);
}

/** Whether a widget belongs to another part of the app than its neighbour, and not to a file that screens share. */
export function isFarFrom(profile: Profile, neighbour: Profile): boolean {
  if (profile.screenKey === neighbour.screenKey) return false;
  if (profile.widget.screen !== undefined && neighbour.widget.screen !== undefined) return true;
  const folder = folderOf(profile);
  return (
    !SHARED_FOLDER.test(folder) &&
    (folder !== folderOf(neighbour) || !/[^/]\//.test(folder) || /screens|pages/.test(folder))
  );
}

function isInDialog({ widget }: Match): boolean {
  return /dialog|confirm|alert|popup|modal/i.test(`${widget.eventName} ${widget.screen ?? widget.file}`);
}

/** The words of a widget's name that neither the step nor the test before it has said. */
function unheard({ profile }: Match, said: string[], where: Whereabouts): string[] {
  if (profile.captions.length > 0) return [];
  const heard = [...said, ...wordsInMind(where)];
  return profile.nameWords.filter((word) => !heard.includes(word));
}

/** A bare verb fits `VerifyEmail` or `Transfer_Confirm` only where the test can be on that widget's screen. */
function isStrayVerb(match: Match, said: string[], target: Target, where: Whereabouts): boolean {
  const [verb = '', object] = said;
  const { last } = where;
  if (object !== undefined || target.screen !== undefined || !last) return false;
  const isFar = !last.profile || isFarFrom(match.profile, last.profile);
  if (last.typed && last.profile && (PLAIN_VERBS.has(verb) || ANSWERS.has(verb))) {
    // Typing does not leave a screen, so the title's words say nothing about this tap.
    const others = unheard(match, said, { ...where, context: [] });
    return isFar ? others.length > 0 : match.unexplained.some((word) => OTHER_INPUTS.has(word));
  }
  const inDialog = /dialog|alert|popup|modal/i.test(`${match.widget.eventName} ${match.widget.file}`);
  return isFar && ANSWERS.has(verb) && !inDialog && unheard(match, said, where).length > 0;
}

/** Whether a match rests on the name of a screen that the test is not known to have reached. */
export function isOffTheWay(match: Match, target: Target, where: Whereabouts): boolean {
  const neighbour = where.last?.profile;
  if (!neighbour || target.screen !== undefined || !isFarFrom(match.profile, neighbour)) return false;
  return unheard(match, contentWords(`${target.label} ${target.noun ?? ''}`), where).length > 0;
}

/** Drops the widgets that the steps so far rule out. */
export function plausible(ranked: Match[], target: Target, where: Whereabouts): Match[] {
  const { called, last } = where;
  const said = contentWords(target.label);
  const name = said.join();
  const matches = ranked.filter((match) => {
    const { widget, unexplained } = match;
    // A pattern stands for many elements, so it needs a position.
    if (widget.pattern && target.index === undefined) return false;
    // The button that opened a dialog is not in it.
    if (target.inDialog && widget === last?.profile?.widget) return false;
    if (isStrayVerb(match, said, target, where)) return false;
    return unexplained.length === 0 || (called?.get(widget.eventName) ?? name) === name;
  });
  const inDialog = target.inDialog ? matches.filter((match) => match.score >= GOOD_FIT && isInDialog(match)) : [];
  return inDialog.length > 0 ? inDialog : matches;
}

/** Widgets of one screen that the step's words cannot tell apart: "Delete" beside `DeleteChat` and `DeleteMessage`. */
export function siblingsOf(match: Match, ranked: Match[], target: Target, where: Whereabouts): Match[] {
  const said = contentWords(target.label);
  const { profile } = match;
  const saysMore = ({ nameWords }: Profile): boolean =>
    nameWords.length > said.length && said.every((word) => nameWords.includes(word));
  const isSettled =
    match.score >= GOOD_FIT && unheard(match, said, where).every((word) => profile.screenWords.includes(word));
  if (isSettled || !saysMore(profile)) return [match];
  return ranked.filter(
    ({ profile: other }) =>
      saysMore(other) &&
      other.screenKey === profile.screenKey &&
      other.role === profile.role &&
      other.nameWords.length === profile.nameWords.length,
  );
}
