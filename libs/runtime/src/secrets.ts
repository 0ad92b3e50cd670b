import { toWords, wordSet } from '@maestrosmith/language';
import { escapeRegex } from '@maestrosmith/registry';

export const MASK = '•••';

const LONGEST_PIECE = 4000;
const SECRET_WORDS = wordSet('pass pin mpin otp totp cvv cvc ssn auth jwt bearer cookie key dsn');
const SECRET_PARTS = /pass(?:word|wd|code|phrase)|pwd|secret|token|credential|apikey|private/i;
/** Fields that hold our own words, never a user's. */
const OWN_WORDS = wordSet('type contentType status kind answer command reason role source level outcome at startedAt');

export function looksSecret(name: string): boolean {
  return SECRET_PARTS.test(name) || toWords(name).some((word) => SECRET_WORDS.has(word));
}

/** Those that look secret, and those that `named` says are. */
export function secretsAmong(variables: Record<string, string>, named: string[] = []): Record<string, string> {
  return Object.fromEntries(Object.entries(variables).filter(([name]) => looksSecret(name) || named.includes(name)));
}

function spellingsOf(value: string): string[] {
  const inUrl = encodeURIComponent(value.toWellFormed());
  return [
    value,
    value.trim(),
    // As Maestro's web driver reads it.
    value.replace('\n', ''),
    JSON.stringify(value).slice(1, -1),
    escapeRegex(value),
    inUrl,
    inUrl.replaceAll('%20', '+'),
  ];
}

/** V8 refuses a long literal, with an error that quotes it. The pieces are even, so none is short enough to be common. */
function inPieces(text: string): string[] {
  const count = Math.ceil(text.length / LONGEST_PIECE);
  return Array.from({ length: count }, (_, at) =>
    text.slice((at * text.length) / count, ((at + 1) * text.length) / count),
  );
}

/** The values that must not leave a run. */
export class Secrets {
  private readonly names: ReadonlySet<string>;
  private readonly spellings = new Set<string>();
  private pattern?: RegExp;

  /** `names` are secret, whatever they look like. */
  constructor(names: string[] = []) {
    this.names = new Set(names);
  }

  /** What is added to it stays out of this one. */
  copy(): Secrets {
    const copy = new Secrets([...this.names]);
    for (const spelling of this.spellings) copy.spellings.add(spelling);
    copy.pattern = this.pattern;
    return copy;
  }

  isSecretName(name: string): boolean {
    return this.names.has(name) || looksSecret(name);
  }

  /** Takes note of the secret ones among some variables. */
  learn(variables: Record<string, string>): void {
    for (const [name, value] of Object.entries(variables)) if (this.isSecretName(name)) this.add(value);
  }

  add(value: string): void {
    // What an unset variable expands to is no secret, and hiding it would hide the mistake.
    if (value.trim() === '' || value === 'undefined' || this.spellings.has(value)) return;
    for (const spelling of spellingsOf(value)) this.spellings.add(spelling);
    const longestFirst = [...this.spellings].flatMap(inPieces).sort((a, b) => b.length - a.length);
    // A very short secret inside a word or a number would tell more by its mask than by itself.
    const sources = longestFirst.map((text) =>
      text.length < 3 ? `(?<!\\w)${escapeRegex(text)}(?!\\w)` : escapeRegex(text),
    );
    this.pattern = new RegExp(sources.join('|'), 'gi');
  }

  get isEmpty(): boolean {
    return this.pattern === undefined;
  }

  isIn(text: string): boolean {
    return this.mask(text) !== text;
  }

  mask(text: string): string {
    return this.pattern ? text.replace(this.pattern, MASK) : text;
  }

  /** A copy of plain data, with every string masked. */
  maskAll<Value>(value: Value): Value {
    if (!this.pattern) return value;
    if (typeof value === 'string') return this.mask(value) as Value;
    if (Array.isArray(value)) return value.map((item: unknown) => this.maskAll(item)) as Value;
    if (typeof value !== 'object' || value === null) return value;
    const entries = Object.entries(value).map(([key, item]) => [
      this.mask(key) === key || /^[A-Za-z]+$/.test(key) ? key : this.mask(key),
      OWN_WORDS.has(key) && typeof item === 'string' && /^[\w:.-]{1,30}$/.test(item) && !this.spellings.has(item)
        ? item
        : this.maskAll(item),
    ]);
    return Object.fromEntries(entries) as Value;
  }
}
