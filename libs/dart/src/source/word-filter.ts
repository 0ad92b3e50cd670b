function isWordChar(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || code === 95 || (code >= 48 && code <= 57);
}

function eachWordHash(text: string, visit: (hash: number) => void): void {
  let hash = 0;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 0;
    if (isWordChar(code)) hash = Math.imul(hash ^ code, 0x9e3779b1) ^ (hash >>> 15);
    else if (hash !== 0) {
      visit(hash >>> 8);
      hash = 0;
    }
  }
}

/** A Bloom filter of a file's words, so that a search for a name opens only the files that may hold it. */
export class WordFilter {
  private readonly bits: Uint8Array;

  constructor(text: string) {
    const bits = new Uint8Array(2 ** Math.ceil(Math.log2(64 + text.length / 8)));
    eachWordHash(text, (hash) => {
      const at = (hash >>> 3) & (bits.length - 1);
      bits[at] = (bits[at] ?? 0) | (1 << (hash & 7));
    });
    this.bits = bits;
  }

  static hashOf(word: string): number {
    let last = 0;
    eachWordHash(word, (hash) => (last = hash));
    return last;
  }

  mayHold(hash: number): boolean {
    return ((this.bits[(hash >>> 3) & (this.bits.length - 1)] ?? 0) & (1 << (hash & 7))) !== 0;
  }
}
