/** Replaces each `\Q...\E` by escaped text. Java does this first too, so a quote may stand anywhere. */
function unquoted(pattern: string): string {
  return pattern.replace(/\\Q(.*?)(?:\\E|$)|\\./gs, (whole, quoted?: string) =>
    quoted === undefined ? whole : quoted.replace(/[^\dA-Za-z\x80-\uffff]/g, '\\$&').replace(/^\d/, '\\x3$&'),
  );
}

export function refuse(why: string): never {
  throw new SyntaxError(why);
}

/** Reads a pattern by code points, and holds the flags that apply where it stands. The end reads as ''. */
export class Scanner {
  /** In the letters of `(?flags)`. Kotlin's IGNORE_CASE sets both `i` and `u`. */
  flags = 'iusm';
  private readonly text: string;
  private at = 0;

  constructor(pattern: string) {
    this.text = unquoted(pattern);
  }

  has(flag: string): boolean {
    return this.flags.includes(flag);
  }

  /** The next character that counts: under `(?x)`, spaces and comments do not. */
  peek(): string {
    if (this.has('x'))
      this.match(this.has('d') ? /(?:[ \t-\r]|#[^\n]*)*/y : /(?:[ \t-\r]|#[^\n\r\x85\u2028\u2029]*)*/y);
    return this.peekRaw();
  }

  peekRaw(): string {
    const code = this.text.codePointAt(this.at);
    return code === undefined ? '' : String.fromCodePoint(code);
  }

  next(): string {
    this.peek();
    return this.nextRaw();
  }

  nextRaw(): string {
    const found = this.peekRaw();
    this.at += found.length;
    return found;
  }

  take(expected: string): boolean {
    this.peek();
    if (!this.text.startsWith(expected, this.at)) return false;
    this.at += expected.length;
    return true;
  }

  /** Whether a sticky regex matches here. */
  sees(sticky: RegExp): boolean {
    sticky.lastIndex = this.at;
    return sticky.test(this.text);
  }

  /** Consumes what a sticky regex matches here. */
  match(sticky: RegExp): RegExpExecArray | undefined {
    sticky.lastIndex = this.at;
    const found = sticky.exec(this.text) ?? undefined;
    this.at += found?.[0].length ?? 0;
    return found;
  }
}
