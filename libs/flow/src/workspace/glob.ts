import { escapeRegex } from '@maestrosmith/registry';
import { RE2JS } from 're2js';

const LONGEST_GLOB = 4096;
const PIECE = /\\.|\*\*|\[[^\]/]+\]|./gs;
const WILDCARDS: Record<string, string> = { '**': '.*', '*': '[^/]*', '?': '[^/]' };

/** Compiles a glob as Java does: `**` is any text, so a slash after it needs a folder. Nothing if Java refuses it. */
export function compileGlob(glob: string): ((name: string) => boolean) | undefined {
  if (glob.length > LONGEST_GLOB) return undefined;
  let [pattern, inGroup] = ['', false];
  for (const piece of glob.replaceAll('\\', '\\\\').match(PIECE) ?? []) {
    if (piece === '[' || (piece === '{' && inGroup)) return undefined;
    if (piece === '{' || (inGroup && piece === '}')) {
      pattern += inGroup ? ')' : '(?:';
      inGroup = !inGroup;
    } else if (inGroup && piece === ',') pattern += '|';
    else if (piece.startsWith('[')) pattern += piece.replace(/^\[\^/, '[\\^').replace(/^\[!/, '[^/');
    else pattern += WILDCARDS[piece] ?? escapeRegex(piece.slice(-1));
  }
  try {
    const compiled = RE2JS.compile(pattern);
    return (name) => compiled.testExact(name);
  } catch {
    return undefined;
  }
}
