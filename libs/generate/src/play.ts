import { elementsOf } from '@maestrosmith/screen';
import type { Move, Passage } from '@maestrosmith/steps';
import type { CaseState } from './case-state.ts';
import type { CaseReader, Task } from './engine.ts';
import { type Finding, follow } from './follow.ts';
import type { Session } from './live/session.ts';
import { type Scene, Stuck } from './scene.ts';

const givesUp = (passages: Passage[]): boolean => passages.some(({ readings }) => readings.length === 0);

/** Has the engine read a task, and follows its plan. On a live app a model may try again, told what went wrong. */
export async function play(
  task: Task,
  reader: CaseReader,
  scene: Scene,
  state: CaseState,
  session?: Session,
): Promise<Finding[]> {
  const outcomes: string[] = [];
  const made: Move[] = [];
  const hasActed = (): boolean => made.some(({ kind }) => kind !== 'check');
  const followAll = async (passages: Passage[], isAction: boolean): Promise<Finding[]> => {
    const found: Finding[] = [];
    for (const passage of passages) found.push(...(await follow(passage, isAction, scene, state, made)));
    return found;
  };
  const ofActions: Finding[] = [];
  // Once the claims have been judged, more actions could make a false one come true.
  let mayAct = true;
  for (let turn = 1; ; turn++) {
    const isLast = !session || turn >= reader.turns;
    if (session) state.numbered = [...elementsOf(session.screen)];
    const plan = await reader.read(
      task,
      session && { screen: session.screen, before: session.before.at(-1), outcomes, hasActed: hasActed() },
    );
    try {
      if (mayAct) ofActions.push(...(await followAll(plan.action, true)));
    } catch (error) {
      if (!(error instanceof Stuck) || isLast || givesUp(plan.action)) throw error;
      outcomes.push(`Refused: ${error.message}`);
      continue;
    }
    if (plan.unfinished) {
      if (isLast) throw new Stuck(`The engine did not finish it in ${reader.turns} turns.`);
      outcomes.push('Its actions were done.');
      continue;
    }

    const written = state.commands.length;
    const findings = await followAll(plan.expected, false);
    const open = findings.flatMap((finding) => (finding.verdict === 'unproven' ? finding.reason : []));
    if (isLast || open.length === 0 || state.contradicted || givesUp(plan.expected)) {
      if (state.subject && ofActions.length + findings.length === 0)
        throw new Stuck('It does not say what to check there. Add an expected result.');
      if (hasActed()) state.lastMoves = made;
      return [...ofActions, ...findings];
    }
    state.commands.length = written;
    mayAct = false;
    outcomes.push(...open.map((reason) => `The actions are done. A claim is not proved: ${reason}`));
  }
}
