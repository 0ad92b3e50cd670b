import {
  compareNames,
  effectOf,
  type ExtraWord,
  isFillerWord,
  isReordered,
  isSameName,
  isTurningWord,
  meaningWords,
  type NameComparison,
  PLAIN_VERBS,
  verbsOf,
} from '@maestrosmith/language';

export interface Setting {
  /** What the screen is about, by its headings. A name may say these words or leave them out. */
  topic?: ReadonlySet<string>;
  /** First words that several ids of the screen share. */
  namespaces?: ReadonlySet<string>;
}

function withoutVersion(name: string): string {
  return name.replace(/[_.-][vV]\d+$|(?<=[a-z])V\d+$/, '');
}

/** The words of an id or a label that carry its meaning. */
export function meaningOf(name: string): string[] {
  return [...new Set(meaningWords(withoutVersion(name)))];
}

/** Compares two names without their filler, and without what the screen says anyway. */
function compareIn({ topic, namespaces }: Setting, oldName: string, newName: string): NameComparison {
  const oldVerbs = verbsOf(oldName);
  const newVerbs = verbsOf(newName);
  const sharedVerbs = oldVerbs.filter((verb) => meaningOf(newName).includes(verb) || newVerbs.includes(verb));
  // What is removed matters too much to be left to the context.
  const removes = sharedVerbs.some((verb) => effectOf(verb) === 'removes');
  const mayOmit = ({ word, leading, inIdentifier }: ExtraWord): boolean => {
    if (isFillerWord(word, inIdentifier) || (leading && namespaces?.has(word))) return true;
    // "Apply changes" applies, where "Change plan" changes.
    if (word === 'change' && !leading) return true;
    if (removes || !topic?.has(word)) return false;
    // In `checkout_pay`, the first verb is the screen's name.
    const isVerb = oldVerbs.includes(word) || newVerbs.includes(word);
    return !isVerb || (leading && inIdentifier && (sharedVerbs.length > 0 || !PLAIN_VERBS.has(word)));
  };
  return compareNames(withoutVersion(oldName), withoutVersion(newName), { mayOmit });
}

/** Whether two ids or labels name the same control. It errs towards no: a merely narrower name is another one. */
export function sameMeaning(oldName: string, newName: string, setting: Setting = {}): boolean {
  if (isSameName(compareNames(oldName, newName).relation)) return true;
  const now = meaningOf(newName);
  if (!meaningOf(oldName).some((word) => now.includes(word))) return false;
  const { relation, onlyInA, onlyInB } = compareIn(setting, oldName, newName);
  // A count or an amount may be added. One that the flow states is an expectation.
  const onlyCounts = !/[\p{L}\p{N}]/u.test(onlyInA.join('')) && !/\p{L}/u.test(onlyInB.join(''));
  return isSameName(relation) || (relation === 'narrower' && onlyCounts);
}

/** A template that was not filled in, an object that was printed, a designer's dummy text, or a wait that never ends. */
const UNFINISHED =
  /\{\s*\w+\s*\}|%\d?\$?[sd]\b|\$[a-z]\w+|\[object \w+\]|Instance of '|[Ll]orem ipsum|^(?:TODO|TBD|FIXME)\b|^\p{L}+ing(?:\.{3}|…)$/u;

/** Whether a label has turned into something from the code, as one with no translation does. */
export function showsRawKey(oldLabel: string, newLabel: string): boolean {
  const isKey = (label: string): boolean =>
    /^\w+(?:\.\w+)*_[\w.]+$|^[a-z]{2,}(?:\.?[A-Z][a-z]+|\.[a-z]+)+$/.test(label);
  return (isKey(newLabel) && !isKey(oldLabel)) || (UNFINISHED.test(newLabel) && !UNFINISHED.test(oldLabel));
}

function looksLikeId(name: string): boolean {
  return !/\s/.test(name) && /[_.-][\p{L}\p{N}]|\p{Ll}\p{Lu}/u.test(name);
}

/** An id and a label often differ in number or by a screen's name, so across the two only the order of words counts. */
function conflicts(oldName: string, newName: string, setting: Setting): boolean {
  if (looksLikeId(oldName) !== looksLikeId(newName)) return isReordered(oldName, newName);
  // `order_total` may be named for its screen, which a heading need not say.
  const prefixes = [oldName, newName].filter(looksLikeId).flatMap((id) => meaningOf(id).slice(0, 1));
  const namespaces = new Set([...(setting.namespaces ?? []), ...prefixes.filter((word) => !PLAIN_VERBS.has(word))]);
  return compareIn({ ...setting, namespaces }, oldName, newName).relation === 'conflicting';
}

/** Whether another name of a control shows that it does something else: `save_draft` behind "Save". */
export function contradicts(oldNames: string[], otherName: string, setting: Setting = {}): boolean {
  if (oldNames.includes(otherName)) return false;
  if (oldNames.some((oldName) => conflicts(oldName, otherName, setting))) return true;

  const was = oldNames.flatMap(meaningOf);
  const added = meaningOf(otherName).filter(
    (word, at) => !was.includes(word) && !(at === 0 && setting.namespaces?.has(word)),
  );
  const oldVerbs = oldNames.flatMap(verbsOf);
  const newVerbs = verbsOf(otherName);
  // Any form's button may be called "submit".
  const hadOwnVerb = oldVerbs.length > 0 && !oldVerbs.includes('submit');
  const isOtherVerb = (word: string): boolean =>
    newVerbs.includes(word) &&
    word !== 'submit' &&
    !setting.topic?.has(word) &&
    (hadOwnVerb || effectOf(word) === 'removes');
  return added.some((word) => isTurningWord(word) || isOtherVerb(word));
}
