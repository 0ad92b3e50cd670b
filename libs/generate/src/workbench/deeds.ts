// Does one thing that a person picked. Selectors, assertions and their proof are the pipeline's.
import type { Deed, Done, Pointed, Screen } from '@maestrosmith/contracts';
import { escapeExpressions, type PlainCommand, type PlainMap, printCommands, validateFlow } from '@maestrosmith/flow';
import { escapeRegex } from '@maestrosmith/registry';
import { ancestorsOf } from '@maestrosmith/runtime';
import { type Element, listedElements } from '@maestrosmith/screen';
import type { Claim, Target } from '@maestrosmith/steps';
import { perform } from '../actions.ts';
import type { CaseState } from '../case-state.ts';
import { type Finding, follow } from '../follow.ts';
import type { Session } from '../live/session.ts';
import { type Found, isGap, type Scene, Stuck } from '../scene.ts';
import { idsIn } from '../selectors.ts';
import { describeDeed, describePointed } from './describe.ts';
import { selectorOfPick } from './screen-view.ts';
import { isSurelyQuick, matchesOfStored } from './stored-selectors.ts';

/** Where a step is being played. With no session there is no app. */
export interface Table {
  state: CaseState;
  scene: Scene;
  session?: Session;
}
export type LiveTable = Required<Table>;

export type Check = Extract<Deed, { kind: 'shows' | 'absent' | 'holds' | 'state' }>;
type Gesture = Exclude<Deed, Check>;

const GESTURES = { double: 'doubleTapOn', long: 'longPressOn' };
const VARIABLE = /(\$\{[A-Za-z_]\w*\})/;

export function isCheck<Each extends Pick<Deed, 'kind'>>(deed: Each): deed is Each & Pick<Check, 'kind'> {
  return ['shows', 'absent', 'holds', 'state'].includes(deed.kind);
}

/** Amendments come from a file or a request. Gives the ids that the commands name. */
function checkStored(commands: PlainCommand[]): string[] {
  const { errors, flow } = validateFlow(`appId: any.app\n---\n${printCommands(['back', ...commands]).join('\n')}\n`);
  if (errors[0]) throw new Stuck(`What was recorded for it is damaged: ${errors[0]} Record it again in the workbench.`);
  return idsIn(flow);
}

function elementAt(screen: Screen, { selector }: Pointed): Element | undefined {
  checkStored([{ tapOn: selector as PlainMap }]);
  const [node, other] = matchesOfStored(screen, selector as PlainMap);
  if (!node || other) return undefined;
  const elements = listedElements(screen);
  return (
    elements.find((element) => [element.node, element.namedBy, element.idNode].includes(node)) ??
    elements.find((element) => ancestorsOf(screen, element.node).includes(node))
  );
}

function toTarget(element: Element, { state }: Table): Target {
  return { element: state.numbered.push(element) - 1 };
}

async function locate(pointed: Pointed, table: LiveTable): Promise<Target> {
  for (let attempt = 0; ; attempt++) {
    const element = elementAt(table.session.screen, pointed);
    if (element) return toTarget(element, table);
    if (!(await table.scene.lookFurther([pointed.row ?? pointed.name ?? ''], attempt)))
      throw new Stuck(`What was picked in the workbench is not on the screen: ${describePointed(pointed)}.`);
  }
}

async function find(pointed: Pointed, use: 'tap' | 'type', table: LiveTable): Promise<Found> {
  const found = table.scene.find(await locate(pointed, table), use);
  if (isGap(found)) throw new Stuck(found.reason);
  // A pick's selector has the row that the element stands in.
  const stored = pointed.selector as PlainMap;
  if (isSurelyQuick(stored)) return { ...found, selector: stored };
  const { screen } = table.session;
  const anew = found.element && selectorOfPick(screen, found.element, pointed.row !== undefined);
  return { ...found, selector: anew ?? found.selector };
}

async function type({ element, text }: Gesture & { kind: 'type' }, table: LiveTable): Promise<void> {
  const { state, scene } = table;
  const field = await find(element, 'type', table);
  const pieces = text.split(VARIABLE);
  const inputText = pieces.map((piece, at) => (at % 2 === 0 ? escapeExpressions(piece) : piece)).join('');
  await scene.fill(field, text === '' ? undefined : { inputText }, 'always');
  if (text === '') return;
  const pattern = pieces.map((piece, at) => (at % 2 === 0 ? escapeRegex(piece) : `\\Q${piece}\\E`)).join('');
  state.entries.push({ field, called: field.label, text, pattern, task: state.task, form: state.form });
  const datum = state.data.unused.find(({ value }) => value === text);
  if (datum) state.data.use(datum);
}

export async function makeGesture(deed: Gesture, table: LiveTable): Promise<void> {
  const { state, scene } = table;
  if (deed.kind === 'tap')
    await scene.tap(await find(deed.element, 'tap', table), deed.gesture && GESTURES[deed.gesture]);
  else if (deed.kind === 'type') await type(deed, table);
  else if (deed.kind === 'swipe')
    await perform({ ...deed, target: deed.element && (await locate(deed.element, table)) }, scene, state);
  else await perform(deed, scene, state);
  state.lastMoves = [];
  state.trail.push(describeDeed(deed));
}

export async function claimOf(deed: Check, table: LiveTable): Promise<Claim> {
  const { stays } = deed;
  switch (deed.kind) {
    case 'absent':
      return { kind: 'absent', target: { name: deed.text, quoted: true }, gone: false, stays };
    case 'state':
      return { kind: 'state', target: await locate(deed.element, table), state: deed.state, stays };
    case 'holds':
      return { kind: 'value', target: await locate(deed.element, table), value: deed.text, quoted: true, stays };
    case 'shows': {
      const anchor = deed.row && { ...(await locate(deed.row, table)), name: deed.row.name };
      // The element only chooses among texts that are alike. With none of them, the app contradicts the check.
      const element = deed.element && elementAt(table.session.screen, deed.element);
      const place = anchor && { relation: 'within' as const, anchor };
      return {
        kind: 'shows',
        target: { ...(element && toTarget(element, table)), name: deed.text, quoted: true, place },
        stays,
      };
    }
  }
}

/** `text` is the words of the case that the claim stands for. */
export function prove(claim: Claim, text: string, { state, scene }: Table): Promise<Finding[]> {
  state.subject = undefined;
  return follow({ text, readings: [{ text, moves: [{ kind: 'check', claim }] }] }, false, scene, state, []);
}

async function repeatCheck(deed: Check, text: string, table: LiveTable): Promise<Finding[]> {
  try {
    return await prove(await claimOf(deed, table), text, table);
  } catch (error) {
    if (!(error instanceof Stuck)) throw error;
    await table.scene.endClause();
    return [{ text, verdict: 'unproven', reason: error.message }];
  }
}

/** The wait for a web app to start is the flow's, and no part of a deed that a lesson may teach. */
export function awaitStart({ state, session }: LiveTable): void {
  state.commands.push(...session.portable(session.awaitStart(), state));
}

/** Does again what was stored. With no app, the commands that it became then are written. */
export async function repeat(done: Done[], text: string, { state, scene, session }: Table): Promise<Finding[]> {
  const findings: Finding[] = [];
  if (session && done.length > 0) awaitStart({ state, scene, session });
  for (const { deed, commands } of done) {
    if (!session) {
      for (const id of checkStored(commands as PlainCommand[])) state.recordedIds.add(id);
      if (!isCheck(deed)) await scene.run([]);
      state.commands.push(...(commands as PlainCommand[]));
    } else if (isCheck(deed)) findings.push(...(await repeatCheck(deed, text, { state, scene, session })));
    else await makeGesture(deed, { state, scene, session });
  }
  return findings;
}
