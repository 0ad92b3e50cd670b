// What speaks against taking an element's new wording for its old one. That it is the same element is for its place to show.
import { compareNames, isSameName } from './compare-names.ts';
import { controlSafety } from './control-safety.ts';
import { type Deed, deedOf, harmOf, isSameNews } from './deeds.ts';
import { isHedged, tellsOfFailure, tellsOfTrouble } from './failure-wording.ts';
import { areContrasted, areKindred, hasContrast, isCommonWord, isValueWord } from './kindred.ts';
import { kindOfMessage, type MessageKind, verbOfParticiple } from './message-kinds.ts';
import { readName, type Term } from './name.ts';
import { hasPrefixedForm, isNegation, isWord, turnsAlone } from './turning.ts';
import { effectOf } from './verbs.ts';
import { baseForm } from './word-forms.ts';
import { type Matching, matchWords, type Side, verbAt } from './word-matching.ts';
import { wordSet } from './word-set.ts';
import { endsInWords, STOP_WORDS } from './words.ts';

/**
 * - `same`: it has the old one's words, or some of them, and nothing speaks against it.
 * - `unopposed`: it is all in other words, of which none speaks against it.
 * - `unknown`: it may well be about something else.
 * - `other`: it surely is.
 */
export type Rewording = 'same' | 'unopposed' | 'unknown' | 'other';

export interface RewordingContext {
  /** A `label` names a button, a `field` what is typed or shown beside it, a `heading` a screen. The others state something. */
  sort: 'label' | 'field' | 'heading' | 'message' | 'value';
  /** What the screen, or the control's effect, is about anyway, as `nameWords` gives it. */
  topic?: ReadonlySet<string>;
  /** The control only opens a screen, which will show whether it is the same. */
  isWay?: boolean;
  /** Whether the app has both of these words side by side, for two things. */
  areRivals?(was: string, now: string): boolean;
}

/** The words that say something, and that only one of two wordings has. */
export interface Novelty {
  lost: string[];
  gained: string[];
  /** Both have a known verb for the same deed. */
  keepsVerb: boolean;
}

type Veto = 'other' | 'unknown' | false;

/** These change the tone, and not what is said. */
const TONE_WORDS = wordSet(
  `please now here yet just so far there it its you youre we us me i let lets are was were be been has have do did does
  what how much many which where when who tell welcome hello hi hey great good nice`,
);
/** These say that there is a thing, and not which. */
const VAGUE_WORDS = wordSet(
  `item entry record data detail information form change result value thing answer output summary page screen list
  overview field option question choice`,
);
/** In a message, these only make it one of its kind. */
const KIND_WORDS: Partial<Record<MessageKind, ReadonlySet<string>>> = {
  missing:
    wordSet(`required mandatory missing need needed must fill out provide enter complete cannot cant not left blank
    empty all every before first`),
  rule: wordSet('need must should use enter required'),
  empty: wordSet('empty nothing none no not any anything dont havent found available all done clear caught up'),
  success: wordSet('success thank done complete all set can'),
};
/** A way to a screen may say these, and do no more than it did. */
const LEADING_ON = wordSet('continue next proceed start begin check manage');
/** These give the things around them a direction. */
const DIRECTIONS = wordSet('to from into per than before after over vs');
/** A picture that states something. Any other, and an arrow or a plus at the edge, is decoration. */
const STATE_MARKS = /[❌✖❎⚠⛔🚫🔴🟢🟡🔒🔓👍👎⬆⬇📈📉⭐➕➖]/u;
const MAX_TERMS = 60;

/** Without decoration, and with one wording for what has several that would look like opposites. */
function plainly(text: string): string {
  if (!/\p{L}{2}/u.test(text)) return text;
  return text
    .replace(/\p{Extended_Pictographic}|\u200d|\ufe0f/gu, (mark) => (STATE_MARKS.test(mark) ? mark : ' '))
    .replace(/^\s*[+←‹<](?=\s*\p{L}{2})|[→›>»✓]\s*$/gu, '')
    .replace(/\b(?:at least|no (?:less|fewer) than|or (?:more|longer)|min\.?(?= \d))/gi, 'minimum')
    .replace(/\b(?:at most|no more than|or (?:less|fewer|shorter)|up to(?= \d)|max\b)/gi, 'maximum')
    .replace(/(?:\bnot|n['’]t) (?:a )?valid\b/gi, ' invalid')
    .replace(/^(?:go )?(?:back|return) (?=to |home)/i, 'Go ')
    .replace(/(\d+)\+(?= \p{L})/gu, 'minimum $1')
    .replace(/(?<=\d) ?\/ ?(?=\d)/g, ' of ')
    .replace(/\bstart (?:over|again)\b/i, 'restart')
    .replace(/\bwelcome back\b/i, 'welcome')
    .trim();
}

/** The "diary" of "Saved to your diary" says where to, and the "meal" of "Meal saved" says what. */
function isPlace({ name: { terms } }: Side, term: Term): boolean {
  return terms.slice(0, terms.indexOf(term)).some(({ word }) => word === 'to' || word === 'in');
}

class Change {
  private readonly matching: Matching;
  private readonly context: RewordingContext;
  private readonly kinds: [MessageKind, MessageKind];
  /** The things that only the old wording has, and those that only the new one has. */
  private readonly lost: Term[];
  private readonly gained: Term[];

  constructor(was: string, now: string, context: RewordingContext) {
    this.context = context;
    this.matching = matchWords(was, now, context.sort === 'label');
    this.kinds = context.sort === 'message' ? [kindOfMessage(was), kindOfMessage(now)] : ['plain', 'plain'];
    this.lost = this.thingsOf(this.matching.was);
    this.gained = this.thingsOf(this.matching.now);
  }

  verdict(): Rewording {
    const vetoes = [
      this.ofKind(),
      this.ofNumbers(),
      this.ofOpposites(),
      this.ofOrder(),
      this.ofPlural(),
      this.ofTurning(),
      this.ofDeeds(),
      this.ofHarm(),
      this.ofDeedTold(),
      this.ofValues(),
      this.ofThings(),
    ];
    const veto = (['other', 'unknown'] as const).find((each) => vetoes.includes(each));
    const { was, now, pairs } = this.matching;
    const isKindred = pairs.length > 0 && this.lost.length + this.gained.length === 0;
    const isSharing = pairs.some(([a, b]) => this.isThing(was, a) && this.isThing(now, b));
    const keepsAWord = pairs.some(([a, b]) => (a.word === b.word || !isWord(a)) && !this.isLight(a));
    return veto ?? (isSharing || keepsAWord || (isKindred && this.kinds[0] !== 'plain') ? 'same' : 'unopposed');
  }

  novelty(): Novelty {
    const { was, now, pairs } = this.matching;
    const tellingIn = (side: Side, things: Term[]): string[] =>
      side.own
        .filter((term) => things.includes(term) || (deedOf(verbAt(side.name, term) ?? '') ?? 'shows') !== 'shows')
        .map(({ word }) => word);
    const keepsVerb = pairs.some(([a, b]) => verbAt(was.name, a) !== undefined && verbAt(now.name, b) !== undefined);
    return { lost: tellingIn(was, this.lost), gained: tellingIn(now, this.gained), keepsVerb };
  }

  /** It says that something is lacking or wrong, so its verbs promise nothing. */
  private get isAboutALack(): boolean {
    return ['missing', 'rule', 'empty'].includes(this.kinds[0]);
  }

  private makesKind({ word, written }: Term): boolean {
    return [word, written].some((each) => KIND_WORDS[this.kinds[0]]?.has(each));
  }

  private isLight(term: Term): boolean {
    return STOP_WORDS.has(term.word) || TONE_WORDS.has(term.written) || this.makesKind(term);
  }

  private isThing({ name }: Side, term: Term): boolean {
    const isVerb = verbAt(name, term) !== undefined && this.context.sort !== 'value';
    return isWord(term) && !this.isLight(term) && !isVerb && !turnsAlone(name, term);
  }

  private thingsOf(side: Side): Term[] {
    const other = side === this.matching.was ? this.matching.now : this.matching.was;
    const initials = (other.name.text.match(/\b\p{Lu}/gu) ?? []).join('').toLowerCase();
    const isAcronym = ({ written }: Term): boolean => written.length > 2 && initials.includes(written);
    return side.own.filter((term) => this.isThing(side, term) && !VAGUE_WORDS.has(term.word) && !isAcronym(term));
  }

  private isTopic({ word }: Term): boolean {
    return [...(this.context.topic ?? [])].some((each) => areKindred(each, word));
  }

  private deedsOf({ name }: Side, terms: Term[]): Deed[] {
    // "Order history" orders nothing.
    const isPlace = this.context.sort !== 'message' && controlSafety({ kinds: [], names: [name.text] }) === 'safe';
    const deeds = terms
      .filter((term) => !this.makesKind(term))
      .flatMap((term) => deedOf(verbAt(name, term) ?? '') ?? []);
    return deeds.filter((deed) => !isPlace || deed === 'shows' || deed === 'own');
  }

  private does({ name }: Side, test: (verb: string) => boolean): boolean {
    return name.terms.some((term) => test(verbAt(name, term) ?? ''));
  }

  private ofKind(): Veto {
    const { was, now } = this.matching;
    const [kind, newKind] = this.kinds;
    const isProblem = (each: MessageKind): boolean => ['failure', 'missing', 'rule'].includes(each);
    const isBadNews = ({ name: { text } }: Side): boolean => tellsOfFailure(text) || tellsOfTrouble(text);
    const offersRetry = this.context.sort === 'label' && areKindred(now.name.text.toLowerCase(), 'retry');
    if (isBadNews(now) && !isBadNews(was) && !isProblem(kind) && !offersRetry) return 'other';
    if (kind !== newKind)
      return isProblem(kind) !== isProblem(newKind) && this.kinds.includes('success') ? 'other' : 'unknown';
    // Only the sentence with the news counts, and not a tip after it.
    const hedges = ({ name }: Side): boolean => isHedged(name.text.split(/[.!] /)[0] ?? '');
    return (
      this.context.sort === 'message' && ['success', 'plain'].includes(kind) && hedges(now) && !hedges(was) && 'other'
    );
  }

  private ofNumbers(): Veto {
    const [lost, gained] = [this.matching.was, this.matching.now].map(({ own }) => own.some((term) => !isWord(term)));
    return lost || (gained && ['message', 'value'].includes(this.context.sort))
      ? 'other'
      : gained === true && 'unknown';
  }

  private ofOpposites(): Veto {
    const { was, now } = this.matching;
    const anyPair = (test: (a: Term, b: Term) => boolean): boolean =>
      was.own.some((a) => now.own.some((b) => test(a, b)));
    const isRival = (a: Term, b: Term): boolean =>
      this.lost.includes(a) && this.gained.includes(b) && this.context.areRivals?.(a.word, b.word) === true;
    const isOpposed =
      hasPrefixedForm(was.own, now.own) ||
      hasPrefixedForm(now.own, was.own) ||
      anyPair((a, b) => areContrasted(a.written, b.written) || isRival(a, b)) ||
      // "Saving" is not "Saved", nor "Follow" "Following".
      (!this.isAboutALack && anyPair((a, b) => baseForm(a.written) === baseForm(b.written)));
    // An app that has both "Recipes" and "Meals" means two things by them.
    const areKeptApart = ([a, b]: [Term, Term]): boolean =>
      a.word !== b.word && this.isThing(was, a) && this.context.areRivals?.(a.word, b.word) === true;
    return isOpposed ? 'other' : this.matching.pairs.some(areKeptApart) && 'unknown';
  }

  /** "USD to INR" is not "INR to USD", nor "3 of 5" "5 of 3", where "Name of recipe" is "Recipe name". */
  private ofOrder(): Veto {
    const { was, now, pairs } = this.matching;
    const places = pairs.map(([a, b]) => ({ term: a, from: was.name.terms.indexOf(a), to: now.name.terms.indexOf(b) }));
    type Place = (typeof places)[number];
    const things = places.filter(({ term }) => !isWord(term) || this.isThing(was, term));
    const isBetween = (middle: Place, a: Place, b: Place): boolean =>
      a.from < middle.from && middle.from < b.from && b.to < middle.to && middle.to < a.to;
    // "Calories burned" are "Burned calories".
    const isExchange = (a: Place, b: Place): boolean =>
      a.to === b.from &&
      b.to === a.from &&
      places.every((each) => each === a || each === b || each.from === each.to) &&
      (b.from - a.from > 1 || areContrasted(a.term.written, b.term.written) || was.name.isIdentifier);
    const isSwap = (a: Place, b: Place): boolean =>
      a.from < b.from &&
      a.to > b.to &&
      ((!isWord(a.term) && !isWord(b.term)) ||
        isExchange(a, b) ||
        places.some((middle) => DIRECTIONS.has(middle.term.word) && isBetween(middle, a, b)));
    return things.some((a) => things.some((b) => isSwap(a, b))) && 'other';
  }

  /** "Delete photo" and "Delete photos". A screen may be called by either, and "Transaction history" has no number. */
  private ofPlural(): Veto {
    const { was, now, pairs } = this.matching;
    const removes = this.does(was, (verb) => deedOf(verb) === 'removes');
    const differs = pairs.some(([a, b]) => {
      const isHead = a === was.name.terms.at(-1) && b === now.name.terms.at(-1);
      return a.plural !== b.plural && (removes || (a.key === b.key && isHead));
    });
    const acts = this.deedsOf(was, was.name.terms).some((deed) => deed !== 'shows');
    if (!differs || ['empty', 'missing'].includes(this.kinds[0])) return false;
    return acts ? 'other' : !this.context.isWay && this.context.sort !== 'heading' && 'unknown';
  }

  /** A negation, or a word such as "all", "new" or "draft", which picks another thing. */
  private ofTurning(): Veto {
    const { was, now, pairs } = this.matching;
    const { sort, isWay } = this.context;
    const commits = this.deedsOf(now, now.name.terms).some((deed) => deed !== 'shows');
    const adds = this.does(was, (verb) => effectOf(verb) === 'adds');
    const turningOf = ({ name, own }: Side): Term[] =>
      own.filter((term) => {
        const { word, written } = term;
        // "All orders" are the orders, and what is added is new anyway.
        const saysNothing = word === 'success' || (word === 'all' && !commits) || (written === 'new' && adds);
        const isNegated = isNegation(word) && !['missing', 'empty'].includes(this.kinds[0]);
        const isVerb = written !== 'new' && verbAt(name, term) !== undefined;
        const isLink =
          sort === 'message' && (this.makesKind(term) || word === 'with' || (this.isAboutALack && this.isLight(term)));
        return isNegated || (turnsAlone(name, term) && !saysNothing && !isVerb && !isLink);
      });
    const [lost, gained] = [turningOf(was), turningOf(now)];
    if (lost.length + gained.length === 0) return false;
    const isOnlyChange = this.lost.length + this.gained.length === 0 && pairs.some(([a, b]) => a.word === b.word);
    const mayBeTone =
      isWay ||
      sort === 'heading' ||
      ((sort === 'field' || sort === 'value') && lost.length === 0 && !gained.some(({ word }) => isNegation(word)));
    if (isOnlyChange && !mayBeTone) return 'other';
    const isMereName = (isWay || sort === 'heading') && !pairs.some(([a]) => this.isThing(was, a));
    return (!isMereName || [...lost, ...gained].some(({ word }) => isNegation(word))) && 'unknown';
  }

  private ofDeeds(): Veto {
    const { was, now } = this.matching;
    const { sort, isWay } = this.context;
    const [lost, gained] = [this.deedsOf(was, was.own), this.deedsOf(now, now.own)];
    const names = (deeds: Deed[], ...wanted: Deed[]): boolean => deeds.some((deed) => wanted.includes(deed));
    if (sort === 'value' || this.isAboutALack) return false;
    const hadPurpose = names(lost, 'purpose', 'own', 'sends', 'removes');
    const didSend = names(this.deedsOf(was, was.name.terms), 'sends') && lost.length === 0;
    if (didSend && gained.join() === 'sends' && this.gained.length === 0 && now.own[0] === now.name.terms[0])
      return false;
    if (names(gained, 'removes') || (sort === 'label' && names(gained, 'sends'))) return 'other';
    if (hadPurpose && names(gained, 'purpose', 'own', 'sends')) return 'other';
    // "Started" is not "completed".
    const tellsOtherDeed = sort === 'message' && lost.length > 0 && gained.some((deed) => deed !== 'shows');
    if (names(lost, 'removes') || tellsOtherDeed) return 'unknown';
    // "Confirm password" is the field after "Password".
    if (sort === 'heading' || sort === 'field')
      return sort === 'field' && was.own.length === 0 && names(gained, 'goesOn') && 'unknown';
    const stillSends = (term: Term): boolean =>
      deedOf(term.word.replace(/ment$/, '')) === 'sends' || this.isTopic(term);
    if (sort === 'label' && names(lost, 'sends') && this.gained.length > 0 && !this.gained.some(stillSends))
      return 'unknown';
    if (names(gained, 'own', 'sends') || names(lost, 'own')) return 'unknown';
    const onlyShowed = this.deedsOf(was, was.name.terms).join() === 'shows';
    const hasStoppedAdding = names(gained, 'shows') && was.own.some(({ word }) => effectOf(word) === 'adds');
    const hasStartedTo =
      onlyShowed && names(gained, 'purpose', 'goesOn') && !(isWay && this.does(now, (verb) => LEADING_ON.has(verb)));
    return (hasStoppedAdding || hasStartedTo) && 'unknown';
  }

  /** A button may not start to pay, send or delete, in any of its words. */
  private ofHarm(): Veto {
    const { was, now } = this.matching;
    if (this.context.sort !== 'label' || controlSafety({ kinds: [], names: [now.name.text] }) === 'safe') return false;
    const old = was.name.terms.map(({ written }) => harmOf(written));
    return now.own.map(({ written }) => harmOf(written)).some((harm) => harm && !old.includes(harm)) && 'unknown';
  }

  /** "Meal saved" is not "Meal updated". That it is complete, any success may say. */
  private ofDeedTold(): Veto {
    const [was = [], now = []] = [this.matching.was, this.matching.now].map(({ name }) =>
      name.terms.flatMap(({ written }) => verbOfParticiple(written) ?? []),
    );
    const told = was.length > 0 ? was : ['complete'];
    const isOther = (verb: string): boolean => !told.some((old) => isSameNews(old, verb));
    const isAboutIt = this.matching.pairs.some(([a]) => !this.isLight(a));
    const tellsNothing = this.kinds[0] === 'success' && was.length > 0 && now.length === 0 && !isAboutIt;
    return this.context.sort !== 'label' && !this.isAboutALack && (now.some(isOther) || tellsNothing) && 'unknown';
  }

  /** A unit, a day or a state that is dropped, or one that narrows what was said: "Address", "Billing address". */
  private ofValues(): Veto {
    const { was, now } = this.matching;
    const asidesOf = ({ name }: Side, own: Term[]): Term[] => {
      const asides = (name.text.match(/\([^()]*\)/g) ?? []).flatMap((aside) => readName(aside).terms);
      return own.filter(({ written }) => asides.some((term) => term.written === written));
    };
    const [unit, newUnit] = [asidesOf(was, was.own), asidesOf(now, now.own)];
    if (
      newUnit.some((a) =>
        was.name.terms.some((b) => areContrasted(a.written, b.written) && !areKindred(a.written, b.written)),
      )
    )
      return 'unknown';
    if (unit.length > 0) return newUnit.length > 0 ? 'other' : 'unknown';
    const states = (term: Term): boolean => isValueWord(term.written) && !this.isTopic(term);
    const narrows = (term: Term): boolean =>
      this.context.sort !== 'label' && this.context.sort !== 'field'
        ? states(term)
        : this.lost.length === 0 &&
          hasContrast(term.written) &&
          (term !== now.name.terms.at(-1) || isPlace(now, term) || states(term)) &&
          !this.isTopic(term) &&
          !newUnit.includes(term);
    const bounds = was.own.some(({ word }) => word === 'minimum' || word === 'maximum');
    // What follows a caption is a value, and so is the name in "Welcome, Ann".
    const told = readName(/(?::|,(?= \p{Lu})) (\S+)/u.exec(was.name.text)?.[1] ?? '').terms;
    const losesValue = was.own.some((term) => !this.isLight(term) && told.some(({ key }) => key === term.key));
    return (bounds || losesValue || this.lost.some(states) || this.gained.some(narrows)) && 'unknown';
  }

  /** One thing in the very place of another, among words that stay: "Save photo", "Save video". */
  private isExchange(gained: Term[]): boolean {
    const { was, now, pairs } = this.matching;
    const frame = pairs.filter(([a, b]) => a.word === b.word && !STOP_WORDS.has(a.word));
    const slotOf = (own: Side, side: 0 | 1, term: Term): string => {
      const { terms } = own.name;
      const before = terms.slice(0, terms.indexOf(term));
      return `${frame.filter((pair) => before.includes(pair[side])).length} ${isPlace(own, term)}`;
    };
    return frame.length > 0 && this.lost.some((a) => gained.some((b) => slotOf(was, 0, a) === slotOf(now, 1, b)));
  }

  private ofThings(): Veto {
    const { was, now, pairs } = this.matching;
    const { sort, isWay } = this.context;
    const gained = this.gained.filter((term) => !this.isTopic(term));
    const isName = (term: Term): boolean => !isCommonWord(term.written) && !this.isTopic(term);
    if (sort === 'value' || (sort === 'message' && ['plain', 'failure'].includes(this.kinds[0]))) {
      const isKept = pairs.some(([a]) => !this.isLight(a)) || this.kinds[0] === 'failure';
      const isExchange = this.lost.length > 0 && this.gained.length > 0;
      const addsUp = [...this.lost, ...gained].every(
        (term) => !isName(term) && (sort === 'value' || this.isTopic(term)),
      );
      return (!isKept || isExchange || !addsUp) && 'unknown';
    }
    if (sort === 'message') return this.ofNews(gained);
    // What is sent or removed matters too much to be left to the effect.
    const removes = this.does(now, (verb) => deedOf(verb) === 'removes');
    const sends = pairs.some(([a, b]) => a.word === b.word && deedOf(verbAt(now.name, b) ?? '') === 'sends');
    if (sort === 'label' && (removes || sends) && gained.length > 0) return 'unknown';
    // "Savings history" is no mere "History".
    const isSharing = pairs.some(([a]) => this.isThing(was, a));
    if (sort === 'heading' && isSharing && this.lost.some(({ written }) => hasContrast(written))) return 'unknown';
    // No effect shows what a field or a caption is for. A question may ask for the old thing in any words.
    if (sort === 'field' && this.lost.length > 0 && gained.length > 0 && !now.name.text.endsWith('?')) return 'unknown';
    const actsOnIt = this.does(was, (verb) => effectOf(verb) === 'adds' || verb === 'save' || deedOf(verb) === 'own');
    const onlyGoesOn = sort === 'label' && !actsOnIt && (isWay || this.deedsOf(was, was.name.terms).length > 0);
    return !onlyGoesOn && this.isExchange(sort === 'field' ? gained : this.gained) && 'unknown';
  }

  /** A message of a known kind may be put in any words, while it is about the same thing and the same people. */
  private ofNews(gained: Term[]): Veto {
    const { was, now, pairs } = this.matching;
    const isName = ({ name }: Side, term: Term): boolean =>
      !isCommonWord(term.written) &&
      !this.isTopic(term) &&
      (name.text.match(/\p{Lu}\p{L}+/gu) ?? []).some((word) => word.toLowerCase() === term.written);
    const isSharing = pairs.some(([a]) => this.isThing(was, a));
    const isAboutOther = this.lost.length > 0 && !isSharing && this.gained.some((term) => !isPlace(now, term));
    const tellsMore = (term: Term): boolean => /(?:ed|ly)$|^(?:twice|already|again)$|^(?:in)?valid$/.test(term.written);
    const hasOtherNews = this.kinds[0] !== 'empty' && [...this.lost, ...gained].some(tellsMore);
    const hasOtherName =
      this.lost.some((term) => isName(was, term)) ||
      gained.some((term) => term !== now.name.terms[0] && isName(now, term));
    const isPlaceIn = (side: Side) => (term: Term) => this.isThing(side, term) && isPlace(side, term);
    const goesElsewhere = this.kinds[0] === 'success' && was.own.some(isPlaceIn(was)) && now.own.some(isPlaceIn(now));
    // A form that asked for everything, and now for one thing, checks something else.
    const asksForOne = this.kinds[0] === 'missing' && was.own.some(({ word }) => word === 'all') && gained.length > 0;
    if (asksForOne && !now.name.terms.some(({ word }) => word === 'all' || word === 'every')) return 'unknown';
    return (isAboutOther || goesElsewhere || hasOtherNews || hasOtherName || this.isExchange(this.gained)) && 'unknown';
  }
}

/** The words between those that both texts start and end with, and the word before them. */
function changedStretch(was: string, now: string): { lead: string; was: string; now: string } {
  const [old, next] = [was.split(/\s+/), now.split(/\s+/)];
  let lead = '';
  while (old.length > 0 && old[0] === next[0]) [lead = ''] = [old.shift(), next.shift()];
  while (old.length > 0 && old.at(-1) === next.at(-1)) [old, next].forEach((words) => words.pop());
  return { lead, was: old.join(' '), now: next.join(' ') };
}

/** What a new wording says that its tables cannot vouch for, so that other evidence has to. */
export function noveltyOf(oldText: string, newText: string, sort: RewordingContext['sort']): Novelty {
  return new Change(plainly(oldText), plainly(newText), { sort }).novelty();
}

/** For one element that is known by its place. Of two elements, ask `compareNames`. */
export function judgeRewording(oldText: string, newText: string, context: RewordingContext): Rewording {
  const was = plainly(oldText);
  const now = plainly(newText);
  const { relation, onlyInA, onlyInB } = compareNames(was, now);
  if (isSameName(relation)) return 'same';
  const gainsCount = relation === 'narrower' && onlyInA.length === 0 && !/\p{L}/u.test(onlyInB.join(''));
  if (gainsCount && context.sort !== 'message' && context.sort !== 'value') return 'same';
  // "Previous balance: $5" may be another figure than "Balance: $5", and only the words could tell.
  const [caption, newCaption] = [was, now].map((text) => /^([^:\d]+): .*\d/.exec(text)?.[1]);
  if (caption && newCaption && endsInWords(newCaption, caption) && !endsInWords(caption, newCaption)) return 'unknown';
  const changed = changedStretch(was, now);
  const isCaption = (words: string): boolean => /^[^:\d]+:$/.test(words);
  const followsCaption = changed.lead.endsWith(':');
  // A card has captions and values in one text.
  if (!followsCaption && isCaption(changed.was) && isCaption(changed.now) && changed.was !== was) {
    // "BMR" is no rewording of "BMI".
    if ([changed.was, changed.now].every((caption) => /^\p{Lu}{2,4}:$/u.test(caption))) return 'unknown';
    const verdict = judgeRewording(changed.was, changed.now, { ...context, sort: 'field' });
    return verdict === 'unopposed' ? 'same' : verdict;
  }
  if (Math.max(readName(was).terms.length, readName(now).terms.length) > MAX_TERMS) return 'unknown';
  const verdict = new Change(was, now, context).verdict();
  const isValue = followsCaption && changed.was !== '' && verdict !== 'other';
  return isValue ? new Change(changed.was, changed.now, { ...context, sort: 'value' }).verdict() : verdict;
}
