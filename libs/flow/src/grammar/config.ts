import type { Finding } from '../findings.ts';
import type { Fields } from '../model.ts';
import { CONFIG_SHAPE } from '../table/config.ts';
import type { Span } from '../yaml/nodes.ts';
import { FILE_START, readDocuments } from './document.ts';
import { GrammarReader } from './reader.ts';

export interface ParsedConfig {
  source: string;
  /** Absent if the file is blank or cannot be read. */
  fields?: Fields;
  comments: Span[];
  findings: Finding[];
}

export function parseConfig(source: string): ParsedConfig {
  const { documents, comments, findings, readable } = readDocuments(source, 1);
  const root = documents[0]?.root;
  if (!readable || source.trim() === '') return { source, comments, findings };
  if (root?.kind !== 'map') {
    const message = 'Maestro refuses a config without keys, unless it is wholly blank. Add one, such as flows: ["*"].';
    return { source, comments, findings: [...findings, { rule: 'wrong-type', at: root ?? FILE_START, message }] };
  }
  const reader = new GrammarReader(source);
  const fields = reader.readShape(root, CONFIG_SHAPE, { name: 'A workspace config', at: root });
  return { source, fields, comments, findings: [...findings, ...reader.findings] };
}

/** Maestro's test for a config that goes by another name: one mapping, with none but a config's keys. */
export function looksLikeConfig(source: string): boolean {
  if (source.includes('\n---')) return false;
  const root = readDocuments(source, 1).documents[0]?.root;
  return root?.kind === 'map' && root.entries.every(({ key }) => Object.hasOwn(CONFIG_SHAPE.keys, key.text));
}
