// What an order means. Its phrases are grounded later: in the flow, or by the pipeline's reader.
import type { PlainValue } from '@maestrosmith/flow';
import type { Token } from '@maestrosmith/steps';

export type Phrase = Token[];
export type Side = 'before' | 'after';
export type Place = { side: Side; anchor: Phrase } | { edge: 'start' | 'end' };

/** A text, an id or a number, as an order gives it. */
export interface Value {
  text: string;
  phrase: Phrase;
  /** What the order says that it is. */
  as?: 'id' | 'text';
  /** Its words describe a value, or run on into the order. */
  isVague: boolean;
}

export type TimeoutChange =
  /** `from` and `raises` spare the other timeouts, where the order names no command. */
  { to: number; from?: number; raises?: boolean } | { by: number } | { times: number } | { longer: true };

export type Edit =
  /** `isBare`: no word says to add it, so a step that the flow has already may be meant. */
  | { kind: 'add'; step: Phrase; places: Place[]; isBare?: boolean }
  /** `mayBeText`: the same words could be a label, or what a check expects. */
  | { kind: 'replace'; what: Phrase; step: Phrase; mayBeText?: boolean }
  /** Another command for the same element. */
  | { kind: 'recast'; what: Phrase; name: string }
  /** A value that is spelled out, wherever it stands. `inPart`: within longer texts too. */
  | { kind: 'respell'; old: Value; to: Value; within: Phrase; inPart: boolean }
  /** The value of a command. `isTyped`: only what is typed into a field will do. */
  | { kind: 'change'; what: Phrase; to: Value; isTyped?: boolean }
  | { kind: 'remove' | 'removeRepeats' | 'commentOut' | 'duplicate' | 'matchInPart' | 'ifShown'; what: Phrase }
  | { kind: 'move'; what: Phrase; place: Place }
  | { kind: 'swap'; what: Phrase; other: Phrase }
  | { kind: 'comment'; what: Phrase; text: string }
  /** With no value, the key goes. */
  | { kind: 'key'; what: Phrase; key: string; value?: PlainValue }
  | { kind: 'retry' | 'repeat'; what: Phrase; times: number }
  | { kind: 'onlyOn'; what: Phrase; platform: string }
  /** With no words in `what`, these two are about the whole flow. */
  | { kind: 'timeout'; what: Phrase; change: TimeoutChange }
  | { kind: 'useIds'; what: Phrase }
  | { kind: 'syncIds' }
  | { kind: 'clearState'; on: boolean; every: boolean }
  | { kind: 'permission'; name: string; allow: boolean }
  /** `ifThere`: only a flow that has this key or variable can be meant. */
  | { kind: 'header'; key: 'app' | 'name'; value: string; ifThere?: 'url' }
  | { kind: 'tags'; added: string[]; removed: string[] | 'all' }
  | { kind: 'variable'; name: string; value: string | undefined; ifThere?: boolean }
  | { kind: 'extract'; what: Phrase; name?: string };

export type EditOf<Kind extends Edit['kind']> = Edit & { kind: Kind };
