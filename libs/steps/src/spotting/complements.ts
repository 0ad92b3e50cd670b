// The verb of an order, and what follows it.
import { isActionWord } from '@maestrosmith/language';
import { keywords } from '../grammar.ts';
import type { Cursor } from './cursor.ts';
import { readPositions, readThing } from './noun-phrases.ts';
import { takeAdverbs } from './predicates.ts';
import { hasName, type Position, type Thing, thingAt } from './things.ts';

export const orderVerb = keywords({
  'tap~|click~|press~|hit~|touch~|push~|use~|toggle~|expand~|collapse~': 'tap',
  'select~|choose~|chose|chosen|pick~': 'choose',
  [`open~|go~|goes|gone|went|navigate~|visit~|switch~|access~|proceed~|continue~|head~|move~|return~|bring~ up
    |pull~ up|launch~|fire~ up|boot~ up|boot~|start~ up|load~|run~|reopen~|relaunch~|restart~|view~`]: 'go',
  'find~|locate~|look~ for': 'find',
  'pay attention to|have a look at|take a look at|look~|look~ at|observe~|inspect~|review~|read~|read~ through|examine~|note~|notice~|see':
    'look',
  'verify~|check~|ensure~|assert~|validate~|expect~|make sure': 'check',
  'enter~|type~|type~ in|input~|key~ in|write~|provide~|give~|insert~|put~|put~ in|fill~|fill~ in|fill~ out': 'type',
  'set~|change~|update~|overwrite~|replace~|rename~|edit~|modify~': 'set',
  'add~|create~|make~': 'create',
  'start~|begin~': 'start',
  'tick~|check~ off|enable~|turn~ on|switch~ on|toggle~ on|mark~': 'on',
  'untick~|uncheck~|disable~|turn~ off|switch~ off|toggle~ off|deselect~|unmark~': 'off',
  'scroll~': 'scroll',
  'swipe~|drag~|slide~': 'swipe',
  'leave~|keep~': 'leave',
  'close~|quit~|kill~|exit~|force close|dismiss~': 'close',
});
export type OrderVerb = ReturnType<typeof orderVerb>[number];

const means = keywords({
  'with|using|via|through|by tapping|by tapping on|by pressing|by clicking|by clicking on': true,
});
const towards = keywords({ 'on|to|into|back|over|at|up|where it says': true });

export interface Complements {
  main?: Thing;
  /** "With the gear icon". */
  tool?: Thing;
  /** "As the gender". */
  role?: Thing;
  positions: Position[];
}

/** No target can say how many there are, what state one is in, or what comes with it. */
export function isOnlyNamed({ count, only, article, state, contents, positions, asides, label, kind }: Thing): boolean {
  const isByContent = contents.length === 1 && !label && kind === 'row';
  const inner = [...asides, ...positions.flatMap((at) => thingAt(at) ?? [])];
  const isOne = !count && !only && !state && article !== 'no' && article !== 'all';
  return isOne && (contents.length === 0 || isByContent) && inner.every(isOnlyNamed);
}

/** "To open the form" says why, and "without choosing a date" what is left out. Neither asks for a command. */
export function skipAfterthought(cursor: Cursor): void {
  const [first, verb] = [cursor.peek(), cursor.peek(1)];
  const [sort] = verb ? orderVerb([verb]) : [];
  const isPurpose = first?.word === 'to' && verb && (isActionWord(verb.word) || cursor.sees(orderVerb, 1));
  const isLeftOut =
    first?.word === 'without' && (sort === 'choose' || sort === 'set' || sort === 'on' || verb?.base === 'save');
  const hasCondition = cursor.marks
    .slice(cursor.at)
    .some(({ word }) => /^(?:if|unless|not|twice|times|until|and|then|,)$/.test(word));
  // In 'to type "Bob"' the purpose is an order too.
  const givesValue =
    isPurpose && sort !== 'go' && sort !== 'look' && cursor.marks.slice(cursor.at).some(({ literal }) => literal);
  if ((isPurpose || isLeftOut) && !hasCondition && !givesValue) cursor.at = cursor.marks.length;
}

const isControl = ({ kind, label }: Thing): boolean =>
  kind === 'icon' || kind === 'button' || kind === 'toggle' || label?.isKnown === true || label?.quoted === true;

/** `fronted` stood before the verb. Nothing where a word is left over. */
export function readComplements(cursor: Cursor, fronted: Position[]): Complements | undefined {
  while (cursor.take(towards));
  const main = readThing(cursor);
  const positions = [...fronted];
  let tool: Thing | undefined;
  let role: Thing | undefined;
  for (let at = -1; at < cursor.at;) {
    at = cursor.at;
    takeAdverbs(cursor);
    tool ??= cursor.attempt(() => cursor.take(means) && readThing(cursor));
    role ??= cursor.attempt(() => (cursor.takeWord('as') ? readThing(cursor) : undefined));
    positions.push(...readPositions(cursor));
    skipAfterthought(cursor);
  }
  // "Using the bottom bar" says where, and in "Settings with the gear" the gear is no part of the settings.
  if (tool?.area && !tool.label) {
    positions.push({ relation: 'within', thing: tool });
    tool = undefined;
  } else if (main && (hasName(main) || main.area || main.stands) && main.contents.slice(0, 1).some(isControl))
    tool ??= main.contents.shift();
  const things = [main, tool, role, ...positions.map(thingAt)];
  return cursor.isDone && things.every((thing) => !thing || isOnlyNamed(thing))
    ? { main, tool, role, positions }
    : undefined;
}
