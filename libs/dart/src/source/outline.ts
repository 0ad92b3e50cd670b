/** One declaration, found by matching brackets. That is some fifty times quicker than parsing it. */
export interface Outlined {
  start: number;
  end: number;
  /** Its text without comments, strings or what is inside brackets: `Widget build() {}`. */
  skeleton: string;
  /** Just inside its last `{`. */
  bodyStart: number;
}

export interface Outline {
  declarations: Outlined[];
  /** Where a bracket, quote or comment is left open, or closes nothing. */
  faultAt?: number;
}

const SIGNIFICANT = /[{}()[\];'"]|\/[/*]/g;
const IN_STRING = /\\[^]|\$\{|['"\n]/g;
const IN_RAW_STRING = /['"\n]/g;
const COMMENT_MARK = /\/\*|\*\//g;
const STARTS_DECLARATION = /\s+\(|\s*(?:$|[@}/]|(?!as\b|is\b)[\w$])/y;
const CLOSERS: Record<string, string | undefined> = { '{': '}', '(': ')', '[': ']' };
const DEEPEST_INTERPOLATION = 50;

function find(pattern: RegExp, source: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(source);
}

class Scanner {
  faultAt: number | undefined;
  private readonly source: string;

  constructor(source: string) {
    this.source = source;
  }

  /** The end of the comment or string that `mark` opens, if it opens one. */
  skipText(mark: string, at: number, nesting = 0): number | undefined {
    if (mark === '//') return this.source.indexOf('\n', at) + 1 || this.source.length;
    if (mark === '/*') return this.skipComment(at);
    return mark === "'" || mark === '"' ? this.skipString(mark, at, nesting) : undefined;
  }

  private giveUp(at: number, resumeAt = this.source.length): number {
    this.faultAt ??= at;
    return resumeAt;
  }

  private skipComment(start: number): number {
    for (let [at, depth] = [start, 0]; ;) {
      const mark = find(COMMENT_MARK, this.source, at);
      if (!mark) return this.giveUp(start);
      at = mark.index + 2;
      if ((depth += mark[0] === '/*' ? 1 : -1) === 0) return at;
    }
  }

  private skipString(char: string, start: number, nesting: number): number {
    const { source } = this;
    const quote = source.startsWith(char.repeat(3), start) ? char.repeat(3) : char;
    const marks = source[start - 1] === 'r' && !/[\w$]/.test(source.charAt(start - 2)) ? IN_RAW_STRING : IN_STRING;
    for (let at = start + quote.length; ;) {
      const mark = find(marks, source, at);
      if (!mark || (mark[0] === '\n' && quote === char)) return this.giveUp(start, mark?.index);
      if (source.startsWith(quote, mark.index)) return mark.index + quote.length;
      at = mark.index + mark[0].length;
      if (mark[0] === '${') at = this.skipInterpolation(at, nesting + 1);
    }
  }

  private skipInterpolation(start: number, nesting: number): number {
    for (let [at, depth] = [start, 1]; depth > 0;) {
      const mark = find(SIGNIFICANT, this.source, at);
      if (!mark || nesting > DEEPEST_INTERPOLATION) break;
      at = this.skipText(mark[0], mark.index, nesting) ?? mark.index + 1;
      if (mark[0] === '{') depth++;
      if (mark[0] === '}' && --depth === 0) return at;
    }
    return this.giveUp(start);
  }
}

/** Splits a file, or the body of a class, into its declarations. */
export function outline(source: string, from = 0, to = source.length): Outline {
  const scanner = new Scanner(source);
  const declarations: Outlined[] = [];
  const open: { closer: string; at: number }[] = [];
  let [start, at, skeleton, bodyStart] = [from, from, '', from];
  const finish = (): void => {
    if (/\w/.test(skeleton)) declarations.push({ start, end: at, skeleton: skeleton.trim(), bodyStart });
    [start, skeleton] = [at, ''];
  };
  for (let mark = find(SIGNIFICANT, source, at); mark && mark.index < to; mark = find(SIGNIFICANT, source, at)) {
    const { 0: char, index } = mark;
    if (open.length === 0) skeleton += source.slice(at, index);
    const skipped = scanner.skipText(char, index);
    const closer = CLOSERS[char];
    at = skipped ?? index + 1;
    if (skipped !== undefined) {
      if (open.length === 0 && skeleton.trim() === '') start = at;
    } else if (closer) {
      if (open.length === 0) [skeleton, bodyStart] = [skeleton + char + closer, char === '{' ? at : bodyStart];
      open.push({ closer, at: index });
    } else if (char === ';') {
      if (open.length > 0) continue;
      skeleton += ';';
      finish();
    } else {
      if (open.at(-1)?.closer !== char) scanner.faultAt ??= index;
      // A brace also closes what was left open inside it, so that one slip does not swallow the rest of the file.
      const opener =
        char === '}'
          ? open.findLastIndex((entry) => entry.closer === char)
          : open.at(-1)?.closer === char
            ? open.length - 1
            : -1;
      if (opener >= 0) open.length = opener;
      if (char === '}' && open.length === 0 && find(STARTS_DECLARATION, source, at)) finish();
    }
  }
  if (open.length === 0) skeleton += source.slice(at, to);
  at = to;
  finish();
  return { declarations, faultAt: scanner.faultAt ?? open.at(-1)?.at };
}
