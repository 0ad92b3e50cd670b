// Finds again the element that the failing command worked on in the last green run.
import type { Comparison, RecordedElement, RecordedScreen, Screen } from '@maestrosmith/contracts';
import type { PlainMap } from '@maestrosmith/flow';
import { judgeRewording, kindOfMessage } from '@maestrosmith/language';
import { partsOf, type Selector, SIDES, toNearMatch } from '@maestrosmith/runtime';
import {
  type Element,
  elementFor,
  isText,
  listedElements,
  recordScreen,
  sharesColumn,
  sharesRow,
} from '@maestrosmith/screen';
import { diffWords } from 'diff';
import { worksControlAt } from '../commands.ts';
import {
  arePeers,
  describe,
  headOf,
  isSameElement,
  nameOf,
  shapeOf,
  sortOf,
  surroundingsOf,
} from '../compare/elements.ts';
import { type Fate, follow, isMap, withOtherSide } from '../compare/following.ts';
import { type Pair, pairOf } from '../compare/pairing.ts';
import { find, hasName } from '../compare/patterns.ts';
import { type Renames, worstOf } from '../compare/renames.ts';
import type { Moment, Runs } from '../compare/runs.ts';
import { changesIn, describeChange, differencesIn, sentence } from '../compare/screens.ts';
import { type FailedRun, type Finding, isAction, quoted, type Towards } from './finding.ts';
import { isPartOfAForm, withNewNeighbours } from './neighbours.ts';

/** A result of so few words is a value, and no sentence that could be put another way. */
const MAX_WORDS_OF_A_VALUE = 3;

/** A capture of the failed run, beside the green run's screen. */
export interface Sight {
  screen: Screen;
  renames: Renames;
  /** It shows only after scrolling this way. */
  towards?: Towards;
}

export function sightOf(runs: Runs, green: RecordedScreen, screen: Screen, towards?: Towards): Sight {
  const sight = { screen, towards, renames: runs.compare(green, recordScreen(screen)) };
  for (const pair of sight.renames.pairing.pairs) pair.lines = liveElementOf(sight, pair.red)?.lines;
  return sight;
}

export function liveElementOf({ screen, renames }: Sight, element: RecordedElement): Element | undefined {
  return listedElements(screen)[renames.pairing.red.elements.indexOf(element)];
}

export function comparisonAt({ place, was }: Moment, { pairing }: Renames, isOneScreen = true): Comparison {
  return {
    step: place,
    green: pairing.green,
    red: pairing.red,
    differences: differencesIn(pairing, isOneScreen, was?.target),
  };
}

/** The same in all flows that an element's change breaks, whatever numbers they have put into it. */
export function subjectOf(element: RecordedElement): string {
  return (
    shapeOf(headOf(element)) || (element.id ?? element.icon ?? `${element.role} ${element.box.x},${element.box.y}`)
  );
}

/** The "Delete" of another row is another control. */
function isInOtherRow(renames: Renames, pair: Pair): boolean {
  const { green, red } = renames.pairing;
  const [card, first] = surroundingsOf(green, pair.green);
  const row = green.elements.find((element) => element !== pair.green && headOf(element) === (card ?? first));
  if (!row || sortOf(pair.green) === 'input') return false;
  const rowPair = pairOf(renames.pairing, row);
  const hasLeftItsRow = rowPair !== undefined && !surroundingsOf(red, pair.red).includes(headOf(rowPair.red));
  // A bare number means nothing but by its caption.
  if (sortOf(pair.green) === 'text')
    return hasLeftItsRow && pair.green.id !== pair.red.id && !/\p{L}{2}/u.test(nameOf(pair.green));
  const isRepeated = green.elements.some((other) => other !== pair.green && isSameElement(other, pair.green));
  if (!isRepeated && sortOf(row) !== 'text' && card === undefined) return false;
  const isRowKept =
    rowPair !== undefined && (isRepeated ? renames.ofRow(rowPair) : renames.ofLooks(rowPair)) === 'same';
  return !isRowKept || (isRepeated && hasLeftItsRow);
}

/** Whether it is the same control, whatever a selector says of it. */
export function judgeTarget(renames: Renames, pair: Pair, byLooks: boolean): Fate {
  const verdicts = [renames.ofState(pair), byLooks ? renames.ofLooks(pair) : 'same'] as const;
  return { green: pair.green, pair, verdict: worstOf([...verdicts, isInOtherRow(renames, pair) ? 'unknown' : 'same']) };
}

class Regrounding {
  private readonly run: FailedRun;
  private readonly runs: Runs;
  private readonly moment: Moment;
  private readonly sight: Sight;
  private readonly pair: Pair;
  private readonly isActing: boolean;

  constructor(run: FailedRun, runs: Runs, moment: Moment, sight: Sight, pair: Pair) {
    this.run = run;
    this.runs = runs;
    this.moment = moment;
    this.sight = sight;
    this.pair = pair;
    this.isActing = isAction(moment.place.command) || worksControlAt(run.flows, moment.place);
  }

  finding(): Finding {
    const { sight, pair } = this;
    const written = (this.run.failure.sought?.selector ?? {}) as PlainMap;
    const { selector, fates } = follow(written, sight.renames, pair.green, !this.isActing);
    const isJudged = written.text !== undefined && fates.some(({ green }) => green === pair.green);
    const own = judgeTarget(sight.renames, pair, !isJudged);
    const all = [...fates, own];
    const verdict = worstOf(all.map((fate) => fate.verdict));
    const blamed = all.find((fate) => fate.verdict === verdict) ?? own;
    if (verdict !== 'same') return this.refusal(blamed);
    const element = liveElementOf(sight, pair.red);
    const [found] = find(sight.screen, selector);
    // What a `css` picks lies inside what the rest of its selector finds.
    const isFound = found !== undefined && (written.css !== undefined || elementFor(sight.screen, found) === element);
    if (isFound && fates.length > 0) return this.drift(fates);
    // A new selector would drop a neighbour that is missing, and with it what the flow says of that neighbour.
    const hasNeighbours = partsOf(selector as Selector)
      .slice(1)
      .every(
        ({ text, id }) =>
          (text ?? id) === undefined || find(sight.screen, text === undefined ? { id } : { text }).length > 0,
      );
    if (this.isActing && element && hasNeighbours) return this.drift(fates, element);
    return this.movedPast(selector, fates) ?? this.movedInItsForm(selector, fates) ?? this.rearranged(written);
  }

  private shown(): Pick<Finding, 'comparison' | 'elements'> {
    const element = liveElementOf(this.sight, this.pair.red);
    return {
      comparison: comparisonAt(this.moment, this.sight.renames),
      elements: element && [toNearMatch(element.node, 'stands for the element of the last passing run')],
    };
  }

  private drift(fates: Fate[], element?: Element): Finding {
    const { sight, moment, runs } = this;
    const pairs = [...new Set(fates.flatMap((fate) => fate.pair ?? []))];
    const [first = this.pair] = pairs;
    const changes = (pairs.length > 0 ? pairs : [first]).map(describeChange);
    return {
      cause: 'selector_drift',
      subject: subjectOf(first.green),
      summary: changes.join(' '),
      evidence: [
        `${sight.towards ? `After scrolling ${sight.towards}, it` : 'It'} is on the same screen as in the last passing run, and nothing says that it means something else.`,
      ],
      ...this.shown(),
      opening: {
        at: moment.place,
        explanation: `The flow follows the app. ${changes.join(' ')}`,
        renames: [sight.renames, ...renamesSeenIn(runs)],
        anew: element && { screen: sight.screen, element },
        scroll: sight.towards,
      },
    };
  }

  /** Whether a text that cannot be judged by its words is another value, or another element's name. */
  private isValue({ green, pair }: Fate): boolean {
    const now = nameOf(pair?.red ?? green);
    // Two screens may well have a button of one name.
    const isPressed = this.isActing && sortOf(green) === 'control';
    const wasHere = this.sight.renames.pairing.green.elements.some(({ names }) => names.includes(now));
    if (now !== nameOf(green) && (isPressed ? wasHere : this.runs.memory.hasName(now))) return true;
    const isName = pair && !['message', 'value'].includes(this.sight.renames.wordingOf(pair));
    if (isName || judgeRewording(nameOf(green), now, { sort: 'message' }) === 'same') return false;
    const before = this.runs.inputBefore(this.moment)?.was?.screen;
    const isResult = before !== undefined && !before.elements.some((element) => isSameElement(element, green));
    const changes = diffWords(nameOf(green), now);
    const lead = changes[0]?.added || changes[0]?.removed ? '' : (changes[0]?.value ?? '');
    const changed = changes.filter(({ removed }) => removed).flatMap(({ value }) => value.trim().split(/\s+/));
    const isShort =
      [nameOf(green), now].every((name) => name.split(' ').length <= MAX_WORDS_OF_A_VALUE) &&
      kindOfMessage(nameOf(green)) === 'plain';
    // A capital in the midst of a sentence starts the name of a person or a thing, unless a colon makes it a caption.
    const isCaption = nameOf(green).includes(`${changed.join()}:`);
    const isProperName =
      green.role === 'text' && !isCaption && lead !== '' && changed.length === 1 && /^\p{Lu}/u.test(changed.join());
    const followsCaption = /:\s*$/.test(lead) && changed.length <= MAX_WORDS_OF_A_VALUE;
    return (
      !this.isActing && (followsCaption || (isProperName && isResult) || (green.role === 'text' && isResult && isShort))
    );
  }

  private refusal(fate: Fate): Finding {
    const { green, pair, verdict } = fate;
    const known = { subject: subjectOf(green), evidence: [this.run.failure.message], ...this.shown() };
    if (!pair) {
      const summary = sentence(`${describe(green)}, by which the flow finds ${describe(this.pair.green)}, is gone`);
      return { cause: this.isActing ? 'unclear' : 'app_bug', summary, ...known };
    }
    const change =
      changesIn(pair).length > 0 ? describeChange(pair) : sentence(`${describe(green)} has other neighbours now`);
    if (verdict === 'other' || this.isValue(fate))
      return { cause: 'app_bug', summary: `${change} That is another meaning or value, and no rewording.`, ...known };
    const advice = 'Nothing shows whether it is still the same thing. If it is, change the flow.';
    return { cause: 'unclear', summary: `${change} ${advice}`, ...known };
  }

  /** A field or a button only tells a text from its twins, where a text beside it may be its caption or its rival. */
  private movedPast(selector: PlainMap, fates: Fate[]): Finding | undefined {
    const { screen, renames } = this.sight;
    const { green, red } = this.pair;
    const element = liveElementOf(this.sight, red);
    const side = SIDES.find((each) => {
      const neighbour = selector[each];
      const anchors = isMap(neighbour) ? find(screen, neighbour).map((node) => elementFor(screen, node)) : [];
      const [found, twin] = find(screen, withOtherSide(selector, each));
      const isControl =
        anchors.length === 1 && anchors.every((anchor) => !isText(anchor) && anchor.role !== green.role);
      return isControl && found && !twin && elementFor(screen, found) === element;
    });
    const isOnly = renames.pairing.green.elements.filter((other) => isSameElement(other, green)).length === 1;
    const [card, first] = surroundingsOf(renames.pairing.green, green);
    const [cardNow, firstNow] = surroundingsOf(renames.pairing.red, red);
    // A bare number means nothing but by its place.
    const isTold = /\p{L}{2}/u.test(nameOf(green)) && card === cardNow && first === firstNow;
    if (!side || !isOnly || !isTold || selector.index !== undefined || !this.isAsItWas()) return undefined;
    const finding = this.drift(fates);
    return { ...finding, opening: finding.opening && { ...finding.opening, moved: withOtherSide(selector, side) } };
  }

  private movedInItsForm(selector: PlainMap, fates: Fate[]): Finding | undefined {
    const { runs, moment, sight, pair } = this;
    const { pairing } = sight.renames;
    const isByNeighbours = (selector.above ?? selector.below) !== undefined && selector.index === undefined;
    if (!isByNeighbours || pairing.gone.length > 0 || !isPartOfAForm(runs, moment, pairing, pair)) return undefined;
    const moved = withNewNeighbours(selector, pairing, pair);
    const found = find(sight.screen, moved).map((node) => elementFor(sight.screen, node));
    if (found.length === 0 || found.some((each) => each !== liveElementOf(sight, pair.red))) return undefined;
    const finding = this.drift(fates);
    return { ...finding, opening: finding.opening && { ...finding.opening, moved } };
  }

  /** Whether the screen has all that it had, and its texts in their order. */
  private isAsItWas(): boolean {
    const { pairs, gone } = this.sight.renames.pairing;
    const texts = pairs.filter(({ green }) => green.role === this.pair.green.role);
    const isBefore = (a: RecordedElement, b: RecordedElement): boolean => a.box.y < b.box.y;
    const keepOrder = texts.every(
      (other) => isBefore(other.green, this.pair.green) === isBefore(other.red, this.pair.red),
    );
    return gone.length === 0 && keepOrder;
  }

  /** A bare number is known by its place. Where no words have moved, its like in another place is another's value. */
  private otherValue(): Pair | undefined {
    const { green: then, red: now } = this.sight.renames.pairing;
    const { green } = this.pair;
    const hasWords = (element: RecordedElement): boolean => /\p{L}{2}/u.test(nameOf(element));
    // Not by their pairs, as texts of one name are paired by the numbers in their rows.
    const hasStayed = (element: RecordedElement): boolean =>
      now.elements.some((other) => isSameElement(element, other) && element.box.y === other.box.y);
    if (green.role !== 'text' || hasWords(green) || !then.elements.filter(hasWords).every(hasStayed)) return undefined;
    const red = now.elements.find(
      (other) => other.role === 'text' && sharesRow(other.box, green.box) && sharesColumn(other.box, green.box),
    );
    return red && !hasWords(red) && nameOf(red) !== nameOf(green) ? { green, red, by: 'place' } : undefined;
  }

  /** An expectation's element is as it was, and the rest of its selector no longer holds. */
  private rearranged(selector: PlainMap): Finding {
    const { green, red } = this.pair;
    const replaced = this.otherValue();
    if (replaced) return this.refusal({ green, pair: replaced, verdict: 'other' });
    const { elements } = this.sight.renames.pairing.green;
    const [, ...neighbours] = partsOf(selector as Selector);
    const isAboutOrder =
      selector.index !== undefined ||
      neighbours.some(({ text }) => elements.some((other) => text && hasName(other, text) && arePeers(other, green)));
    const known = { subject: subjectOf(green), evidence: [this.run.failure.message], ...this.shown() };
    const said = `${describe(green)} is there, but not where or as the flow expects it`;
    const isInAForm = isPartOfAForm(this.runs, this.moment, this.sight.renames.pairing, this.pair);
    // With no neighbours and its old name, only a state is left that can be wrong.
    const isAboutState = neighbours.length === 0 && (nameOf(green) === nameOf(red) || selector.focused !== undefined);
    if ((isAboutOrder && !isInAForm) || isAboutState || selector.childOf !== undefined)
      return { cause: 'app_bug', summary: sentence(said), ...known };
    return { cause: 'unclear', summary: `${sentence(said)} If the new layout is intended, change the flow.`, ...known };
  }
}

/** The comparisons of the screens that a run has shown, as far as they were the right ones. */
export function renamesSeenIn(runs: Runs): Renames[] {
  return runs.moments.flatMap((moment) => (runs.isOnSameScreen(moment) && runs.renamesAt(moment)) || []).toReversed();
}

export function reground(run: FailedRun, runs: Runs, moment: Moment, sight: Sight, pair: Pair): Finding {
  return new Regrounding(run, runs, moment, sight, pair).finding();
}

/** A check that a field is empty allows its label, which has been reworded. */
export function rewordedException(
  { failure }: FailedRun,
  runs: Runs,
  moment: Moment,
  sight: Sight,
): Finding | undefined {
  const written = (failure.sought?.selector ?? {}) as PlainMap;
  if (!failure.sought?.text?.startsWith('(?!')) return undefined;
  const { selector, fates } = follow(written, sight.renames);
  const pair = fates[0]?.pair;
  if (!pair || fates.some(({ verdict }) => verdict !== 'same') || find(sight.screen, selector).length > 0)
    return undefined;
  const explanation = `The flow follows the app. ${describeChange(pair)}`;
  return {
    cause: 'selector_drift',
    subject: subjectOf(pair.green),
    summary: describeChange(pair),
    evidence: [`The flow takes ${quoted(nameOf(pair.red))} for a text that should not be there.`],
    opening: { at: moment.place, explanation, renames: [sight.renames, ...renamesSeenIn(runs)] },
  };
}
