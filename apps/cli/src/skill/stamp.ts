import { createHash } from 'node:crypto';

const STAMP = /^metadata:\n {2}digest: "(\w+)"\n/m;

function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

/** Git may have changed the line ends. */
export function withPlainLineEnds(text: string): string {
  return text.replaceAll('\r\n', '\n');
}

/** A skill with the digest of its own text in its front matter. */
export function stamped(skill: string): string {
  return skill.replace('\n---\n', `\nmetadata:\n  digest: "${digestOf(skill)}"\n---\n`);
}

/** Whether a file is still as some version of the command wrote it. */
export function isUntouched(file: string): boolean {
  const text = withPlainLineEnds(file);
  return STAMP.exec(text)?.[1] === digestOf(text.replace(STAMP, ''));
}
