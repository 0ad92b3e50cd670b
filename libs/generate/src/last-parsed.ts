import { type Flow, parseFlow } from '@maestrosmith/flow';

let last: { yaml: string; flow: Flow } | undefined;

/** A flow that was just made is read once more, for its provenance, and parsing is much of the cost of making it. */
export function keepParsed(yaml: string, flow: Flow): void {
  last = { yaml, flow };
}

export function parsedFlow(yaml: string): Flow {
  return last?.yaml === yaml ? last.flow : parseFlow(yaml);
}
