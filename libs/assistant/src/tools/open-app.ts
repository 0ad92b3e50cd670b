import type { ListedElement } from '@maestrosmith/contracts';
import type { Place } from './machine.ts';
import type { Arguments } from './table.ts';

export type AppPlace = Place & { appId?: string };

export interface Acted {
  changed?: boolean;
  failure?: string;
}

/** A password does not show, and an agent that heard of no change would type it again. */
export function afterTyping(result: Acted): Acted {
  return result.changed || result.failure !== undefined ? result : { ...result, changed: undefined };
}

/** What an agent can do with an app, whether it looks around or works on a case. Each gives the tool's result. */
export interface Hands {
  look(): Promise<object>;
  press(args: Arguments<'press'>): Promise<object>;
  type(args: Arguments<'type_text'>): Promise<Acted>;
  gesture(args: Arguments<'gesture'>): Promise<object>;
}

export interface OpenApp extends Hands {
  readonly place: AppPlace;
  /** As the last result numbered them. */
  readonly elements: ListedElement[];
  picture(): Promise<Uint8Array | undefined>;
  close(): Promise<void>;
}
