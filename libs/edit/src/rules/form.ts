import type { FailureContext } from '@maestrosmith/contracts';
import type { Draft } from './draft.ts';

export interface Order {
  draft: Draft;
  text: string;
  failure?: FailureContext;
}

/** A way to word an order, and what to do with its groups. `false` passes the order on to the next form. */
export type Form = [RegExp, (groups: string[], order: Order) => void | false];

export const CHANGE = '(?:change|replace|update|set|rename|switch|swap|correct|modify|edit|convert|turn|fix)';
export const ADD = '(?:add|insert|append|include|put)';
export const REMOVE = '(?:remove|delete|drop|take out|get rid of|strip)';
