import type { Finding } from '../findings.ts';
import type { Flow } from '../model.ts';
import { HEADER_SHAPE } from '../table/header.ts';
import type { Span, YamlNode } from '../yaml/nodes.ts';
import type { YamlDocument } from '../yaml/read.ts';
import { readDocuments } from './document.ts';
import { GrammarReader } from './reader.ts';

export interface ParsedFlow extends Flow {
  findings: Finding[];
}

const NO_HEADER = 'The flow has no header. Start it with "appId: ..." and a "---" line.';
const NO_COMMANDS = 'The flow has no commands. After the header write a "---" line, then a list such as "- launchApp".';
const NO_DASHES = 'What follows "---" is not a list. Start each command with "- ".';

function pointAt(offset: number): Span {
  return { start: offset, end: offset };
}

/** The list of commands, less those that hold a syntax error. */
function soundPart({ root }: YamlDocument, faults: Span[]): YamlNode {
  const isSound = (start: number, next = Infinity): boolean =>
    !faults.some((at) => at.start >= start && at.start < next);
  if (faults.length === 0 || root.kind !== 'list') return root;
  return { ...root, items: root.items.filter(({ start }, at) => isSound(start, root.items[at + 1]?.start)) };
}

export function emptyFlow(source: string): ParsedFlow {
  return { source, commands: [], allCommands: [], selectors: [], strings: [], comments: [], findings: [] };
}

/** Reads a flow as Maestro does. It never throws: what cannot be read is a finding. */
export function parseFlow(source: string): ParsedFlow {
  const { documents, comments, findings: ofYaml, readable } = readDocuments(source, 2);
  const reader = new GrammarReader(source);
  const { findings, allCommands, selectors, strings } = reader;
  const flow: ParsedFlow = { source, commands: [], allCommands, selectors, strings, comments, findings };
  for (const finding of ofYaml) findings.push(finding);
  const faults = ofYaml.filter(({ rule }) => rule === 'yaml-syntax').map(({ at }) => at);
  const [first, second] = documents;
  if (!readable || faults.some(({ start }) => start < (second?.start ?? Infinity))) return flow;

  if (first?.root.kind === 'map') {
    const at = first.root.entries[0]?.key ?? first.root;
    flow.header = reader.readShape(first.root, HEADER_SHAPE, { name: 'The header', at });
  } else reader.report('missing-header', pointAt(first?.root.start ?? 0), NO_HEADER);

  const body = second ? soundPart(second, faults) : first?.root;
  if (body?.kind === 'list') {
    if (faults.length === 0) flow.body = body;
    flow.commands = reader.readCommands(body);
  } else if (flow.header) {
    const message = second?.root.kind === 'map' ? NO_DASHES : NO_COMMANDS;
    reader.report('missing-commands', pointAt(second?.root.start ?? flow.header.node.end), message);
  }
  return flow;
}
