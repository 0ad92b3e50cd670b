import path from 'node:path';
import type { ChatTest } from '@maestrosmith/contracts';
import { closest, isNegation, isReordered, toWords, wordSet } from '@maestrosmith/language';

export type Choice<Test> =
  | { tests: Test[] }
  /** The words refer to earlier tests ("it", "the failed ones"), or name none. */
  | { refers: 'last' | 'failed' | 'nothing' }
  | { ambiguous: Test[]; words: string }
  | { unknown: string; near?: string };

const FILLER = wordSet(`the a an my our your of for with in that which are is me u we i you do can have has there exist
  test flow script case scenario suite file one spec e2e dart yaml yml called named just only also available current
  currently all every each everything whole entire full any tag tagged labelled labeled marked as here to up patrol maestro stored`);
const BACK = wordSet('it they them that this those these again same last previous latest run time');
const FAILED = wordSet('failed failing failure fail broken red error problem issue');
/** Words that people say about a test, and that are seldom part of its name. */
const TRIMMINGS = wordSet('screen page feature broken failing failed flaky red');
const MANY = /\b(?:all|every|each|everything|tests|flows|scripts|cases|ones|suite)\b/i;
const BY_TAG = /\b(?:tag(?:s|ged)?|label+ed|marked)\b|(?:^| )[@#]\w/i;
const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth'];

function significantWords(text: string): string[] {
  return toWords(text).filter((word) => !FILLER.has(word));
}

function namesOf({ id, name }: ChatTest): string[] {
  const file = id.replace(/^script:/, '');
  return [name, file, path.posix.basename(file)];
}

function matchingByFile<Test extends ChatTest>(text: string, tests: Test[]): Test[] {
  const bare = text.replace(/^["']|["']$/g, '').toLowerCase();
  const exact = tests.filter(({ id }) => id.toLowerCase() === bare);
  if (exact.length > 0 || !/[_./]/.test(bare)) return exact;
  // A file's name, or its path from further up.
  const wanted = `/${bare.replace(/\.dart$/, '')}`;
  return tests.filter(({ id }) => {
    const own = `/${id.replace(/^script:/, '').toLowerCase()}`;
    return own.endsWith(wanted) || (bare.endsWith('.dart') && wanted.endsWith(own));
  });
}

/** "auth" is no part of "no auth", nor "usd to inr" of "inr to usd". */
function hasAll(name: string[], words: string[]): boolean {
  if (isReordered(name.filter((word) => words.includes(word)).join('_'), words.join('_'))) return false;
  const isDenied = (at: number): boolean => isNegation(name[at - 1] ?? '') && !words.includes(name[at - 1] ?? '');
  return words.every((word) => name.some((own, at) => own === word && !isDenied(at)));
}

function matchingByKind<Test extends ChatTest>(text: string, tests: Test[]): Test[] {
  if (/\bpatrol\b/i.test(text)) return tests.filter(({ kind }) => kind === 'patrol');
  if (/\b(?:stored|scripts?)\b/i.test(text)) return tests.filter(({ id }) => id.startsWith('script:'));
  return /\b(?:maestro|flows|ya?ml)\b/i.test(text) ? tests.filter(({ kind }) => kind === 'maestro') : tests;
}

function chooseOne<Test extends ChatTest>(text: string, all: Test[], many: boolean): Choice<Test> {
  const settle = (found: Test[]): Choice<Test> =>
    found.length === 1 ? { tests: found } : { ambiguous: found, words: text };
  const literal = matchingByFile(text.replace(/^the |(?: (?:test|flow|again))+$/gi, ''), all);
  if (literal.length > 0) return settle(literal);

  const tests = matchingByKind(text, all);
  const said = significantWords(text);
  const words = said.filter((word) => word !== 'again');
  const key = words.join('');
  const tagged = tests.filter(({ tags }) =>
    tags.some((tag) =>
      key ? significantWords(tag).join('') === key : text.toLowerCase().split(/[ @#]/).includes(tag.toLowerCase()),
    ),
  );
  const named = key
    ? tests.filter((test) => namesOf(test).some((name) => significantWords(name).join('') === key))
    : [];
  // "smoke" means every test with that tag, and "the smoke test" only one of them.
  const isBareTag = named.length === 0 && !/\b(?:test|flow|one)\b/i.test(text);
  if (tagged.length > 0 && (many || isBareTag || BY_TAG.test(text))) return { tests: tagged };
  // Symbols give no words, so "run 🙂 tests" would otherwise mean every test.
  if (named.length === 0 && said.length === 0 && /[^\w\s,.'"!?-]/.test(text)) return { unknown: text };
  if (named.length === 0 && tagged.length === 0 && said.every((word) => BACK.has(word) || FAILED.has(word))) {
    if (said.some((word) => FAILED.has(word))) return { refers: 'failed' };
    if (many && !said.some((word) => word !== 'again' && word !== 'run') && !/\b(?:that|this)\b/i.test(text))
      return tests.length > 0 ? { tests } : { unknown: text };
    if (said.length > 0 || /\b(?:that|this)\b/i.test(text)) return { refers: 'last' };
    return tests === all || tests.length === 0 ? { refers: 'nothing' } : settle(tests);
  }
  const partly = BY_TAG.test(text)
    ? []
    : tests.filter((test) => namesOf(test).some((name) => hasAll(toWords(name), words)));
  const found =
    many && partly.length > 0
      ? [...new Set([...named, ...partly])]
      : [named, tagged, partly].find(({ length }) => length);
  if (found) return many ? { tests: found } : settle(found);
  const core = words.filter((word) => !TRIMMINGS.has(word));
  if (!many && core.length > 0 && core.length < words.length) return chooseOne(`${core.join(' ')} test`, tests, false);
  const known = tests.flatMap(({ name, tags }) => [name, ...tags]);
  const near = closest(
    key,
    known.map((name) => significantWords(name).join('')),
  );
  return { unknown: text, near: known.find((name) => significantWords(name).join('') === near) };
}

function chooseSeveral<Test extends ChatTest>(text: string, tests: Test[]): Choice<Test> {
  if (/^(?:them all|all of them)$/i.test(text)) return { tests };
  const many = MANY.test(text);
  // A name may have "and" in it.
  const whole = chooseOne(text, tests, many);
  const parts = text.split(/, (?:and )?| (?:and|&|plus) /i);
  if (!('unknown' in whole) || parts.length === 1) return whole;
  const chosen = new Set<Test>();
  for (const part of parts) {
    // "The login and settings tests" are two, and "all smoke and login tests" may be more.
    const choice = chooseOne(part.replace(/ (?:tests|flows)$/i, ''), tests, /^(?:all|every)\b/i.test(text));
    if (!('tests' in choice)) return 'refers' in choice ? whole : choice;
    for (const test of choice.tests) chosen.add(test);
  }
  return { tests: [...chosen] };
}

/** The listed tests that some words name: by file, name, tag or kind. What is nearly right is only suggested. */
export function chooseTests<Test extends ChatTest>(text: string, tests: Test[]): Choice<Test> {
  const [, wanted, unwanted] =
    /^(.*?),? (?:except(?: for)?|but not|but|excluding|apart from|other than|and skip) (.*)$/i.exec(text) ?? [];
  const whole = chooseSeveral(text, tests);
  if (wanted === undefined || unwanted === undefined || !('unknown' in whole)) return whole;
  const some = chooseSeveral(wanted, tests);
  const less = chooseSeveral(`all ${unwanted}`, tests);
  if (!('tests' in some) || !('tests' in less)) return whole;
  const rest = some.tests.filter((test) => !less.tests.includes(test));
  return rest.length > 0 ? { tests: rest } : whole;
}

/** The same, in answer to a numbered list. */
export function chooseAmong<Test extends ChatTest>(text: string, offered: Test[]): Choice<Test> {
  const word = text.toLowerCase().replace(/^(?:the |number |#)| one$/g, '');
  const byName = word === 'last' ? offered.length - 1 : ORDINALS.indexOf(word);
  const picked = offered[/^\d+(?:st|nd|rd|th)?$/.test(word) ? Number.parseInt(word) - 1 : byName];
  if (picked) return { tests: [picked] };
  return /^(?:(?:both|all)(?: of them)?|them all)$/.test(word) ? { tests: offered } : chooseTests(text, offered);
}

/** What `list_tests` lists. */
export function filterTests<Test extends ChatTest>(
  tests: Test[],
  { tag, matching }: { tag?: string; matching?: string },
): Test[] {
  const tagged = tests.filter(({ tags }) => tag === undefined || tags.includes(tag));
  if (!matching) return tagged;
  const choice = chooseTests(`all ${matching}`, tagged);
  return 'tests' in choice ? choice.tests : [];
}
