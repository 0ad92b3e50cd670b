const WORD_CHARS = Uint8Array.from({ length: 256 }, (_none, code) => Number(/\w/.test(String.fromCharCode(code))));

function mix(hash: number, code: number): number {
  return (Math.imul(hash, 31) + code) | 0;
}

function bitOf(hash: number, bits: Uint8Array): number {
  return (Math.imul(hash, 0x9e3779b1) >>> 8) & (bits.length * 8 - 1);
}

/** A Bloom filter of a file's words, so that a search for a name opens only the files that may hold it. */
export class WordFilter {
  private readonly bits: Uint8Array;

  constructor(text: string) {
    const bits = new Uint8Array(2 ** Math.ceil(Math.log2(64 + text.length / 3)));
    // Bytes are several times quicker to walk than the characters of a string.
    const bytes = Buffer.from(`${text} `, 'latin1');
    for (let at = 0, hash = 0; at < bytes.length; at++) {
      const code = bytes[at] ?? 0;
      if (WORD_CHARS[code]) hash = mix(hash, code);
      else if (hash !== 0) {
        const bit = bitOf(hash, bits);
        bits[bit >> 3] = (bits[bit >> 3] ?? 0) | (1 << (bit & 7));
        hash = 0;
      }
    }
    this.bits = bits;
  }

  /** Of a name's last part, as `$` ends a word. */
  static hashOf(name: string): number {
    return [...Buffer.from(name.match(/\w+/g)?.at(-1) ?? '')].reduce(mix, 0);
  }

  mayHold(hash: number): boolean {
    const bit = bitOf(hash, this.bits);
    return ((this.bits[bit >> 3] ?? 0) & (1 << (bit & 7))) !== 0;
  }
}
