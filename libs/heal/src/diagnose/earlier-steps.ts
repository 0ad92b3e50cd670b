// Steps that passed, and did something else than in the last green run.
import { surrounds } from '@maestrosmith/screen';
import { arePeers, describe, isSameBox, isSameElement, nameOf, surroundingsOf } from '../compare/elements.ts';
import { pairOf } from '../compare/pairing.ts';
import { isInput, type Moment, type Runs, sceneOf } from '../compare/runs.ts';
import { changesIn, describeChange, isSameScreen } from '../compare/screens.ts';
import { describeCandidate, type FailedRun, type Finding, isAction, quoted } from './finding.ts';
import { comparisonAt, judgeTarget, liveElementOf, renamesSeenIn, sightOf, subjectOf } from './regrounding.ts';

function strayAt(run: FailedRun, runs: Runs, moment: Moment): Finding | undefined {
  const { place, was, now, red } = moment;
  const hit = now?.target;
  if (!was?.target || !hit || red.failed || !isAction(place.command) || !runs.isOnSameScreen(moment)) return undefined;
  const screen = run.failure.tapScreens?.find(({ step }) => step === place.step)?.screen;
  const sight = screen && sightOf(runs, was.screen, screen);
  const renames = sight ? sight.renames : runs.renamesAt(moment);
  const pair = renames && pairOf(renames.pairing, was.target);
  if (!renames || !pair || pair.by === 'default' || isSameBox(pair.red, hit)) return undefined;
  // A text in a control is that control.
  if (hit.role === 'text' && surrounds(pair.red.box, hit.box)) return undefined;
  if (judgeTarget(renames, pair, true).verdict !== 'same') return undefined;

  const { pairing } = renames;
  const row = surroundingsOf(pairing.green, pair.green).find(Boolean);
  const meant = `${describe(pair.green)}${row ? ` by ${quoted(row)}` : ''}`;
  const elements = run.events.flatMap(
    (event) => (event.type === 'warning' && event.step === place.step && event.candidates) || [],
  );
  const known = {
    subject: subjectOf(pair.green),
    evidence: [`It went to ${describe(hit)} at ${hit.box.x},${hit.box.y}.`, ...elements.map(describeCandidate)],
    elements,
    comparison: comparisonAt(moment, renames),
  };
  const said = `Step ${place.step}, ${place.description}, no longer goes to ${meant}, as it did in the last passing run.`;
  const taken = pairing.pairs.find((each) => isSameBox(each.red, hit));
  const isInList = taken?.by === 'name' && arePeers(taken.green, pair.green) && taken.green.box.x === pair.green.box.x;
  // A flow that has added to a list, or sorted it, may be about its first row, whichever that is.
  const hasWorkedHere = runs.moments.some(
    (each) =>
      each.place.step < place.step &&
      each.was?.target &&
      isInput(each.green) &&
      each.was.screen.title === was.screen.title,
  );
  if (isInList && (hasWorkedHere || runs.memory.isTypedInto(row ?? nameOf(pair.green))))
    return {
      cause: 'unclear',
      summary: `${said} Their order has changed. If that is intended, change the flow.`,
      ...known,
    };
  const element = sight && liveElementOf(sight, pair.red);
  return {
    cause: elements.length > 0 ? 'ambiguous_selector' : 'selector_drift',
    summary: said,
    ...known,
    opening: sight &&
      element && {
        at: place,
        explanation: `The flow now names ${meant}, which it tapped in its last passing run.`,
        renames: renamesSeenIn(runs),
        anew: { screen: sight.screen, element },
      },
  };
}

/** A tap that went to another element, though its own is still there. */
export function strayTap(run: FailedRun, runs: Runs): Finding | undefined {
  for (const moment of runs.moments) {
    const finding = strayAt(run, runs, moment);
    if (finding) return finding;
  }
  return undefined;
}

/** A conditional or optional tap that was left out because its control has been renamed. */
export function skippedStep(runs: Runs): Finding | undefined {
  const { commands, screens } = runs.record;
  let next = 0;
  for (const moment of runs.moments) {
    const index = commands.indexOf(moment.green);
    const isForgiven = moment.red.failed && moment !== runs.failing;
    const skipped = commands.slice(next, isForgiven ? index + 1 : index).find(isInput);
    next = index + 1;
    const scene = skipped && sceneOf(screens, skipped);
    if (!scene?.target || !moment.now) continue;
    const renames = runs.compare(scene.screen, moment.now.screen);
    const pair = pairOf(renames.pairing, scene.target);
    if (!pair || isSameElement(pair.green, pair.red) || changesIn(pair).length === 0) continue;
    if (!isSameScreen(renames.pairing) || judgeTarget(renames, pair, true).verdict !== 'same') continue;
    return {
      cause: 'selector_drift',
      subject: subjectOf(pair.green),
      summary: `${describeChange(pair)} So the flow left out ${skipped?.description}.`,
      evidence: ['It ran in the last passing run.'],
      comparison: comparisonAt({ ...moment, was: scene }, renames),
      opening: {
        at: moment.place,
        explanation: `The flow follows the app. ${describeChange(pair)}`,
        renames: [renames, ...renamesSeenIn(runs)],
      },
    };
  }
  return undefined;
}
