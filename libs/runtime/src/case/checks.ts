import { type Command, type Fields, markedText, toPlainMap } from '@maestrosmith/flow';
import { isOptional } from '../interpreter/step.ts';

const VARIABLE_GUARD = /^\$\{typeof \w+ !== 'undefined'\}$/;

function isFor(awaited: Fields, { name, args }: Command): boolean {
  const acted = toPlainMap(args);
  const hasKey = ([key, value]: [string, unknown]): boolean => JSON.stringify(acted[key]) === JSON.stringify(value);
  return (name.endsWith('On') || name === 'assertVisible') && Object.entries(toPlainMap(awaited)).every(hasKey);
}

/** Whether a command says something of the app. A pause, and a wait for what is tapped or asserted next, only get a step ready. */
export function isCheck(command: Command, next: Command | undefined): boolean {
  const { name, args } = command;
  if (name === 'assertTrue')
    return markedText(command) === undefined && !VARIABLE_GUARD.test(args.text('condition') ?? '');
  if (name !== 'extendedWaitUntil') return name.startsWith('assert');
  const awaited = args.fields('visible');
  return !isOptional(command) && !(awaited && next && isFor(awaited, next));
}
