import { MAX_FLOW_CHARS } from '@maestrosmith/contracts';
import { excerpt, type Finding } from '../findings.ts';
import type { Span } from '../yaml/nodes.ts';
import { readYaml, type YamlFile } from '../yaml/read.ts';
import { MAX_YAML_DEPTH } from '../yaml/tokens.ts';
import { LineIndex } from '../yaml/lines.ts';

export const FILE_START: Span = { start: 0, end: 0 };

export const TOO_LARGE: Finding = {
  rule: 'too-large',
  at: FILE_START,
  message: `The file is over ${MAX_FLOW_CHARS / 1e6} MB, and was not read. Split it into sub-flows.`,
};

export interface Documents extends Pick<YamlFile, 'documents' | 'comments'> {
  findings: Finding[];
  /** False when the structure cannot be trusted, so that further findings would mislead. */
  readable: boolean;
}

function unreadable(finding: Finding): Documents {
  return { documents: [], comments: [], findings: [finding], readable: false };
}

/** One mistake upsets a YAML parser many times over. Keeps one for each line, and none after the structure is lost. */
function syntaxFindings(source: string, { problems }: YamlFile): Finding[] {
  if (problems.length === 0) return [];
  const lines = new LineIndex(source);
  const lost = problems.findIndex(({ contained }) => !contained);
  const lineOf = (at: number): number => lines.positionOf(problems[at]?.start ?? 0).line;
  return problems
    .filter((_problem, at) => (lost < 0 || at <= lost) && (at === 0 || lineOf(at) !== lineOf(at - 1)))
    .map(({ start, end, message }) => ({ rule: 'yaml-syntax', at: { start, end }, message }));
}

/** Reads the first `count` YAML documents of a file, which are all that Maestro looks at. */
export function readDocuments(source: string, count: number): Documents {
  if (source.length > MAX_FLOW_CHARS) return unreadable(TOO_LARGE);
  if (source.includes('\0')) {
    const message = 'This is binary data or UTF-16, not UTF-8 text. Check the path, or save the file as UTF-8.';
    return unreadable({ rule: 'not-text', at: FILE_START, message });
  }
  const file = readYaml(source, count);
  const { documents, comments, problems, tooDeepAt } = file;
  if (tooDeepAt !== undefined) {
    const message = `The YAML is nested more than ${MAX_YAML_DEPTH} levels deep. Move the inner commands to a sub-flow.`;
    return unreadable({ rule: 'too-large', at: { start: tooDeepAt, end: tooDeepAt }, message });
  }

  const findings = syntaxFindings(source, file);
  for (const alias of documents.slice(0, count).flatMap(({ aliases }) => aliases)) {
    const message = `Maestro does not resolve aliases: it reads the text ${excerpt(alias.text)}. Use a variable or a sub-flow.`;
    findings.push({ rule: 'yaml-alias', at: alias, message });
  }
  const unread = documents.slice(count).find(({ root }) => root.end > root.start);
  if (unread) {
    const message = 'Maestro never reads what follows this "---". Remove the line, or move the rest to its own file.';
    findings.push({ rule: 'extra-document', at: { start: unread.start, end: unread.start + 3 }, message });
  }
  return { documents, comments, findings, readable: problems.every(({ contained }) => contained) };
}
