import type { FileChange } from '@maestrosmith/contracts';
import { applyEdits, quote, type TextEdit } from '@maestrosmith/flow';
import type { Scalar } from './variables.ts';

/** Reads as the same string in every style of YAML, and inside a JavaScript string. */
const HARMLESS = /^(?!(?:true|false|null|yes|no|on|off|y|n)$)[A-Za-z_][\w./-]*$/i;

function editOf(source: string, { start, end, text: old, isDefault }: Scalar, text: string): TextEdit | undefined {
  const written = source.slice(start, end);
  if (written.startsWith('*')) return undefined;
  const at = written.lastIndexOf(old);
  if (at >= 0 && HARMLESS.test(text)) return { start: start + at, end: start + at + old.length, text };
  if (isDefault || /^[|>]/.test(written)) return undefined;
  const single = written.startsWith("'") && !/\p{C}/u.test(text);
  return { start, end, text: single ? `'${text.replaceAll("'", "''")}'` : quote(text) };
}

function keyOf({ file, start }: Scalar): string {
  return `${start} ${file}`;
}

/** Collects what each use wants of a value. It is rewritten only if all want the same. */
export class Rewrites {
  private readonly wishes = new Map<string, { scalar: Scalar; text: string }>();
  private readonly kept = new Set<string>();
  private readonly made = new Set<string>();

  wish(scalar: Scalar, text: string): void {
    const earlier = this.wishes.get(keyOf(scalar));
    if (earlier && earlier.text !== text) this.keep(scalar);
    else this.wishes.set(keyOf(scalar), { scalar, text });
  }

  keep(scalar: Scalar): void {
    this.kept.add(keyOf(scalar));
  }

  /** `sourceOf` gives nothing for a file that may not be changed. */
  changes(sourceOf: (file: string) => string | undefined): FileChange[] {
    const files = new Map<string, TextEdit[]>();
    for (const [key, { scalar, text }] of this.wishes) {
      const source = this.kept.has(key) ? undefined : sourceOf(scalar.file);
      const edit = source === undefined ? undefined : editOf(source, scalar, text);
      if (!edit) continue;
      this.made.add(key);
      if (!files.get(scalar.file)?.push(edit)) files.set(scalar.file, [edit]);
    }
    return [...files].map(([file, edits]) => {
      const before = sourceOf(file) ?? '';
      return { file, before, after: applyEdits(before, edits) };
    });
  }

  /** Whether `changes` rewrote it. */
  has(scalar: Scalar | undefined): boolean {
    return scalar !== undefined && this.made.has(keyOf(scalar));
  }
}
