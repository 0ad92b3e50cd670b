// The checks that a step's action words itself: "Tap Totals and verify that Calories is 400". A recording replaces only the rest.
import type { Done } from '@maestrosmith/contracts';
import {
  FUNCTION_WORDS,
  type Move,
  type Reading,
  readPassages,
  sentencesOf,
  splitTestData,
  textOf,
  type Token,
} from '@maestrosmith/steps';
import { type Finding, follow } from '../follow.ts';
import { HELD_BEFORE } from '../scene.ts';
import { isCheck, type Table } from './deeds.ts';

const JOINT = /^(?:,|and|then|but)$/;
const SEARCH = /^(?:wait|find|locate)$/;
const CONDITION = /^(?:if|when|once|unless|until|while|after)$/;

interface Clause {
  tokens: Token[];
  /** `perhaps`: it can be read as an action too, as "Verify the OTP" can. */
  checks: 'surely' | 'perhaps' | 'no';
}

function clauseOf(tokens: Token[]): Clause {
  const readings = readPassages(textOf(tokens), 'action').flatMap((passage) => passage.readings);
  const onlyChecks = ({ moves }: Reading): boolean => moves.every(({ kind }) => kind === 'check');
  const namesNothing = tokens.slice(1).every(({ word, quoted }) => !quoted && FUNCTION_WORDS.has(word));
  if (namesNothing || CONDITION.test(tokens[0]?.word ?? '') || !readings.some(onlyChecks))
    return { tokens, checks: 'no' };
  const moves = readings.flatMap((reading) => reading.moves);
  // Any words might be a control's label. That counts only where they do no more than name something.
  const states = moves.some((move) => move.kind === 'check' && move.claim.kind !== 'shows');
  const acts = (move: Move): boolean =>
    move.kind !== 'check' && move.kind !== 'lookAt' && !(states && move.kind === 'tap' && move.goal);
  return { tokens, checks: moves.some(acts) ? 'perhaps' : 'surely' };
}

function clausesOf(action: string): Clause[] {
  const runs = sentencesOf(splitTestData(action).rest).flatMap((sentence) => {
    const own: Token[][] = [[]];
    for (const token of sentence)
      if (JOINT.test(token.word)) own.push([]);
      else own.at(-1)?.push(token);
    return own.filter(({ length }) => length > 0);
  });
  // What is waited or searched for has been found once the action after it is done.
  return runs.filter(([first], at) => !SEARCH.test(first?.word ?? '') || at === runs.length - 1).map(clauseOf);
}

export function checksWordedIn(action: string): string[] {
  return clausesOf(action).flatMap(({ tokens, checks }) => (checks === 'no' ? [] : textOf(tokens)));
}

/** Those at the action's end are proved on the screen that the recording led to. Any other needs a check by a person. */
export async function proveWordedChecks(action: string, means: Done[], { state, scene }: Table): Promise<Finding[]> {
  const clauses = clausesOf(action);
  const end = clauses.findLastIndex(({ checks }) => checks !== 'surely') + 1;
  const reason = 'What was recorded for the step does not check this.';
  const findings = clauses
    .slice(0, end)
    .flatMap(({ tokens, checks }): Finding[] =>
      checks === 'no' ? [] : [{ text: textOf(tokens), verdict: 'unproven', reason }],
    );
  state.subject = undefined;
  for (const passage of readPassages(textOf(clauses.slice(end).flatMap(({ tokens }) => tokens)), 'expected'))
    for (const found of await follow(passage, false, scene, state, [])) {
      const isIdle = found.verdict === 'proved' && found.novelty === 'old';
      findings.push(isIdle ? { text: found.text, verdict: 'unproven', reason: HELD_BEFORE } : found);
    }
  return means.some(({ deed }) => isCheck(deed)) ? findings.filter(({ verdict }) => verdict !== 'unproven') : findings;
}
