import { decodeText, MAX_FLOW_CHARS, rootCause } from '@maestrosmith/contracts';
import type { Finding } from '../findings.ts';
import { FILE_START, TOO_LARGE } from '../grammar/document.ts';
import type { FileTree } from './file-tree.ts';

export interface FileText {
  /** With its byte-order mark, so that it can be written back as it was. Absent if there is no text to be had. */
  source?: string;
  finding?: Finding;
}

const UTF8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
/** Changes no text: writing the file back is what makes it UTF-8. */
const SAVE_AGAIN = { ...FILE_START, text: '' };

/** The text as Maestro reads it, if it can. */
function asUtf8(bytes: Uint8Array): string | undefined {
  try {
    return bytes.includes(0) ? undefined : UTF8.decode(bytes);
  } catch {
    return undefined;
  }
}

export function decodeFlow(bytes: Uint8Array): FileText {
  if (bytes.length > MAX_FLOW_CHARS) return { finding: TOO_LARGE };
  const text = asUtf8(bytes);
  if (text !== undefined) return { source: text };
  const source = decodeText(bytes);
  if (/[\0-\x08]/.test(source)) {
    const message = 'This is binary data, not a flow. Check the path.';
    return { finding: { rule: 'not-text', at: FILE_START, message } };
  }
  if (bytes.includes(0)) {
    const message = 'The file is UTF-16, and Maestro reads only UTF-8. Save it as UTF-8.';
    return { source, finding: { rule: 'utf-16', at: FILE_START, message, fix: SAVE_AGAIN } };
  }
  // The encoding is a guess, so saving the file again is left to its author.
  const start = source.search(/[^\0-\x7f]/);
  const message = 'The file is not UTF-8, so Maestro garbles this character. Save it as UTF-8.';
  return { source, finding: { rule: 'not-utf-8', at: { start, end: start + 1 }, message } };
}

export function readText(tree: FileTree, file: string): FileText {
  try {
    return decodeFlow(tree.read(file, MAX_FLOW_CHARS + 1));
  } catch (error) {
    return { finding: { rule: 'not-text', at: FILE_START, message: `The file cannot be read: ${rootCause(error)}.` } };
  }
}
