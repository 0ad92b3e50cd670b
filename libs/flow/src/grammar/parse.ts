import type { Finding } from '../findings.ts';
import type { Flow } from '../model.ts';
import { HEADER_SHAPE } from '../table/header.ts';
import { readYaml } from '../yaml/read.ts';
import { GrammarReader } from './reader.ts';

export interface ParsedFlow extends Flow {
  findings: Finding[];
}

/** Reads a flow as Maestro does. It never throws: what cannot be read is a finding. */
export function parseFlow(source: string): ParsedFlow {
  const reader = new GrammarReader();
  const { findings, allCommands, selectors, strings } = reader;
  const flow: ParsedFlow = { source, commands: [], allCommands, selectors, strings, findings };
  const [first, second] = readYaml(source);

  for (const problem of [...(first?.problems ?? []), ...(second?.problems ?? [])]) {
    reader.report('yaml-syntax', problem, `${problem.message}.`);
  }
  if (findings.length > 0) return flow;

  if (first?.root.kind === 'map') {
    const at = first.root.entries[0]?.key ?? first.root;
    flow.header = reader.readShape(first.root, HEADER_SHAPE, { name: 'The header', at });
  } else {
    const start = first?.root.start ?? 0;
    reader.report(
      'missing-header',
      { start, end: start },
      'The flow has no header. Start it with "appId: ..." and a "---" line.',
    );
  }

  const body = second?.root ?? first?.root;
  if (body?.kind === 'list') {
    flow.body = body;
    flow.commands = reader.readCommands(body);
  } else if (flow.header) {
    const at = second?.root ?? { start: flow.header.node.end, end: flow.header.node.end };
    reader.report(
      'missing-commands',
      at,
      'The flow has no commands. After the header write a "---" line, then a list such as "- launchApp".',
    );
  }
  return flow;
}
