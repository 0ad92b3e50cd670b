import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { auditApp } from '../src/index.ts';

export const IMPORT = "import 'package:flutter/material.dart';\n";

/** Applies the audit's patch, and audits again. */
export async function patchApp(root: string, [program, ...args] = ['git', 'apply', '--whitespace=nowarn']) {
  const before = await auditApp(root);
  if (before.patch) execFileSync(program!, args, { cwd: root, input: before.patch });
  return {
    before,
    after: await auditApp(root),
    read: (name = 'lib/a.dart') => readFileSync(path.join(root, name), 'utf8'),
  };
}

/** Code on one line, with no trailing commas. */
export function flat(code: string) {
  return code
    .replace(/\s+/g, ' ')
    .replace(/,? ?([)\]])/g, '$1')
    .replace(/([([]) /g, '$1')
    .replaceAll(',}', '}');
}
