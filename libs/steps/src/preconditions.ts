import { contentWords, isNegation, toWords, wordSet } from '@maestrosmith/language';
import type { StepBook } from './book/step-book.ts';
import { APP, deviceSetting, permission } from './device.ts';
import { anyOf, keywords, rule, single } from './grammar.ts';
import { clausesOf } from './passage.ts';
import type { Datum } from './plan.ts';
import { count, looksLikeLabel, name, plainNoun } from './targets.ts';
import { splitTestData } from './test-data.ts';
import { sentencesOf, textOf, type Token } from './tokens.ts';

export interface Preconditions {
  /** For the first launch. */
  permissions: Record<string, 'allow' | 'deny'>;
  data: Datum[];
  /** Those that a clean start does not bring about. Each has to be set up or checked. */
  open: string[];
}

const IS = '[is|are|must be|should be|has been|have been]';
const READY = 'installed|launched|open|opened|running|started|available|up';
const SEEDED = 'default|sample|demo|initial|built-in|preloaded';
const USER = '[the|a] [user|i]';

const SIGNED_IN = /\b(?:(?:logged|signed)[- ]?(?:in|on)(?:to)?|authenticated)\b/i;
/** The other words say who signs in, and name the sub-flow that a team has filled in. */
const SAID_OF_ANY_SIGN_IN = wordSet(`user customer tester i am is are has have been be must should already currently
  successfully logged signed login log sign in into on onto authenticated app application system valid credential account
  registered existing given installed`);

const participle = single(({ word }) => word.endsWith('ed') || undefined);
const yes = (): true => true;

/** What an app comes with. */
const seeded = rule`[only|all] [the|its] ${anyOf<unknown>(
  keywords({ [SEEDED]: true }),
  rule`${count} (${SEEDED})`(yes),
)} ${plainNoun}`(yes);

/** What holds after any clean start. */
const ofCleanStart = anyOf<true>(
  rule`(none|n/a|na|nil|-|no precondition~)`(yes),
  rule`${APP} ${IS} [freshly|newly] (${READY}) [for the first time|on the device|on a device|on the phone]`(yes),
  rule`${name} (app|application|build|apk) ${IS} (${READY})`((app) => looksLikeLabel(app.name) || undefined),
  rule`(${READY})`(yes),
  rule`${USER} [has|have] (open~|launch~|start~|install~) ${APP}`(yes),
  rule`[a] (fresh|clean|new|first|first-time) [app] (install|installation|state|start|launch|run|user) [of the app]`(
    yes,
  ),
  rule`[a] (fresh|clean|new) [app] (install|installation|state|start) with ${seeded}`(yes),
  rule`${seeded} ${IS} (present|listed|shown|loaded|there|in place|unchanged|applied|exist~)`(yes),
  rule`[the] [app] (data|state|storage) ${IS} cleared`(yes),
  rule`${USER} [is|am] (logged out|signed out|not logged in|not signed in)`(yes),
  rule`no (user|one) is (logged|signed) in`(yes),
  rule`[the] [device has|user has] [a|an] [stable|active|working] (internet|network) [connection|connectivity|access] ${IS} [available|active|on|stable]`(
    yes,
  ),
  rule`no ${name} exist~ [yet]`((things) => looksLikeLabel(things.name) || undefined),
  rule`no ${name} (has been|have been) ${participle} [yet]`((things) => looksLikeLabel(things.name) || undefined),
  rule`nothing has been ${participle} [yet]`(yes),
  rule`[the] ${plainNoun} [list] is empty`((what) => what !== 'form' || undefined),
  rule`nothing has been added to ${name}`((where) => looksLikeLabel(where.name) || undefined),
);

const permissionGiven = rule`[the] ${permission} (permission~|access) ${IS} ${keywords({
  'granted|allowed': 'allow',
  'denied|revoked|not granted': 'deny',
})}`((named, verdict) => ({ named, verdict }));

const MAX_WORDS = 20;

/** What the book has a file for is open as it stands, whatever a clean start would make of it. */
export function readPreconditions(text: string, book?: StepBook): Preconditions {
  const { rest, data } = splitTestData(text);
  const result: Preconditions = { permissions: {}, data, open: [] };
  if (book?.findWhole(rest)) return { ...result, open: [rest.trim()] };
  for (const sentence of sentencesOf(rest)) {
    const isWhole = book?.find(sentence) !== undefined || deviceSetting(sentence.slice(0, MAX_WORDS)).length > 0;
    // The clauses that are left stay together, as they may be one list.
    const runs: Token[][] = [[]];
    for (const clause of isWhole ? [sentence] : clausesOf(sentence)) {
      if (book?.find(clause)) {
        runs.push(clause, []);
        continue;
      }
      const isShort = clause.length <= MAX_WORDS;
      const [given] = isShort ? permissionGiven(clause) : [];
      if (given) result.permissions[given.named] = given.verdict;
      if (given || (isShort && ofCleanStart(clause).length > 0)) runs.push([]);
      else if (signedInAs(textOf(clause)) === undefined) runs.at(-1)?.push(...clause);
      else runs.push(clause, []);
    }
    result.open.push(...runs.filter(({ length }) => length > 0).map(textOf));
  }
  return result;
}

/** "User is logged in as an admin" gives "admin", and plain "Logged in" an empty text. */
export function signedInAs(precondition: string): string | undefined {
  if (
    !SIGNED_IN.test(precondition) ||
    /\bun-?authenticated/i.test(precondition) ||
    toWords(precondition).some(isNegation)
  )
    return undefined;
  return contentWords(precondition)
    .filter((word) => !SAID_OF_ANY_SIGN_IN.has(word))
    .join(' ');
}
