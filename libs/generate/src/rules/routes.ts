import { screenWords } from '@maestrosmith/language';
import { contentWords, wordSet } from '@maestrosmith/language';
import { isOnScreen, type Match, rankWidgets } from '@maestrosmith/registry';
import type { Target } from './grammar/target.ts';
import { inferWidget } from './inference.ts';
import { plausible } from './plausibility.ts';
import { bestOf, foundBy, nearMissOf, rankTarget, type Resolution } from './targets.ts';
import { type Whereabouts, wordsInMind } from './whereabouts.ts';

/** Objects that add nothing to their verb: "Save the changes" is "Save". */
const EMPTY_OBJECTS = wordSet('change form it detail');

/** Verbs that add nothing to their object: "Make a video call" is "Video call". */
const LIGHT_VERB =
  /^(?:start|begin|make|do|perform|initiate|create(?= (?:an? )?new )|(?:proceed|continue) to) (?:an? |the )?(.+)$/i;

function asTarget(label: string): Target {
  return { label, quoted: false, alternatives: [], tapped: true };
}

function doers(phrase: string, where: Whereabouts): { ranked: Match[]; best: Match[] } {
  const { catalog, screen } = where;
  const context = wordsInMind(where);
  const ranked = catalog ? rankWidgets(catalog, { phrase, role: 'button', tapped: true, screen, context }) : [];
  const verb = contentWords(phrase)[0] ?? '';
  const best = bestOf(plausible(ranked, asTarget(phrase), where)).filter(({ widget, profile, unexplained }) => {
    const own = [...profile.allNameWords, ...profile.captions.flatMap(({ words }) => words)];
    return (
      unexplained.length === 0 &&
      !widget.pattern &&
      profile.role !== 'display' &&
      profile.role !== 'field' &&
      own.includes(verb)
    );
  });
  return { ranked, best };
}

/** "Apply for personal loan" is one tap only if a widget says all of that and no more. */
export function widgetForGoal(said: string, where: Whereabouts): Resolution {
  const [verb = '', ...object] = contentWords(said);
  const { ranked, best } = doers(said, where);
  const inferred = inferWidget(
    asTarget(said),
    where,
    best.map(({ profile }) => profile),
  );
  if (inferred) return inferred;
  // "Save the note", in a test about notes, is this screen's Save.
  const implied =
    best.length === 0 &&
    object.length === 1 &&
    object.every((word) => EMPTY_OBJECTS.has(word) || wordsInMind(where).includes(word));
  const fitting =
    implied && !/^(?:verify|check|see|open|go|view)$/.test(verb)
      ? doers(verb, where).best.filter(({ profile }) => isOnScreen(profile, where.screen))
      : best;
  const gist = LIGHT_VERB.exec(said)?.[1];
  const [only, tied] = fitting.length === 0 && gist !== undefined ? doers(gist, where).best : fitting;
  if (!only)
    return {
      reason: `It names no action on a widget that the registry knows.${nearMissOf(ranked)} Say what to tap or type.`,
    };
  if (tied)
    return { reason: `It fits ${only.widget.eventName} and ${tied.widget.eventName} equally. Name the one meant.` };
  if (/^(?:login|signup)$/.test(verb) && object.length === 0 && !where.last)
    return { reason: 'It is a goal of several steps. Say what to type and tap.' };
  return foundBy(only, said);
}

/** The one widget that leads to a screen. */
export function widgetLeadingTo(target: Target, where: Whereabouts): Resolution {
  const destination = screenWords(target.label);
  // A widget on the destination cannot be the way there.
  const ways = rankTarget({ ...target, tapped: true }, where).filter(
    ({ widget, profile, unexplained }) =>
      unexplained.length === 0 &&
      !widget.pattern &&
      profile.role !== 'field' &&
      profile.role !== 'display' &&
      (profile.role === 'tab' || !isOnScreen(profile, destination)),
  );
  const [best, tied] = bestOf(ways);
  return best && !tied
    ? foundBy(best, target.label)
    : { reason: `It names a destination, and no widget is known to lead to "${target.label}". Say what to tap.` };
}

/** Whether a name is that of the app under test, as far as its id tells. */
export function namesTheApp(name: string, { catalog }: Whereabouts): boolean {
  const squash = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  return (
    catalog?.registry.appId
      .split('.')
      .slice(1)
      .some((part) => squash(part) === squash(name)) ?? false
  );
}
