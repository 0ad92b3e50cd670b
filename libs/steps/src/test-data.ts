import { contentWords, wordSet } from '@maestrosmith/language';
import type { Datum } from './plan.ts';
import { findQuotations } from './quotations.ts';

const HEADING = '(?:test[ _-]?data|data|input data)';
const BRACKETED = new RegExp(String.raw` ?[(\[]${HEADING} ?[:=] ?([^()\[\]]{1,1000})[)\]]`, 'diu');
/** "Data:" alone could be a field's name, so it must open a sentence. */
const TRAILING = new RegExp(String.raw`(?:^|\n|[.;,] | [-–|] | (?=test))${HEADING} ?[:=]\s?([^]+)$`, 'diu');
const NAME = String.raw`\p{L}[\p{L} _/-]{0,40}?(?: \d(?=: ))?`;
const NAMED = new RegExp(String.raw`^(?:[-*•] )?(${NAME}) ?(?::(?!//)|=(?!=|$)| - ) ?([^]+)$`, 'u');
/** A comma ends an item only before another name: "12, Baker Street" is one value. */
const NEXT_ITEM = new RegExp(String.raw`\n|; |(?:[,;|]| /) ?(?=${NAME} ?[:=])`, 'gu');
const NO_DATA = /^(?:n\/?a|none|-+|)$/i;

/** These ask for another value than the field's usual one. */
const VARIANTS = wordSet('invalid wrong incorrect unregistered new old different another expired');
/** In the name of a datum, these do not say which one it is. */
const UNTELLING = wordSet('valid correct registered number code id address');

/** The text with each quotation blanked, so that no pattern looks inside one. Every place stays as it is. */
function outsideQuotes(text: string): string {
  let blanked = '';
  for (const { start, end } of findQuotations(text))
    blanked += text.slice(blanked.length, start).padEnd(end - blanked.length, '\0');
  return blanked + text.slice(blanked.length);
}

function toDatum(item: string): Datum {
  const [, name, given = item] = NAMED.exec(item) ?? [];
  const [quotation] = findQuotations(given);
  return { name, value: quotation?.start === 0 && quotation.end === given.length ? quotation.inner : given };
}

/** Takes "Test data: Email: a@b.co, PIN: 0071" out of a text. */
export function splitTestData(text: string): { rest: string; data: Datum[]; passage?: string } {
  const blanked = outsideQuotes(text);
  const found = BRACKETED.exec(blanked) ?? TRAILING.exec(blanked);
  if (!found) return { rest: text, data: [] };
  const [start, end] = found.indices?.[1] ?? [];
  const passage = text.slice(start, end);
  const items: string[] = [];
  let from = 0;
  for (const { 0: separator, index } of blanked.slice(start, end).matchAll(NEXT_ITEM)) {
    items.push(passage.slice(from, index).trim());
    from = index + separator.length;
  }
  const data = [...items, passage.slice(from).trim()].filter((item) => !NO_DATA.test(item)).map(toDatum);
  return { rest: text.slice(0, found.index) + text.slice(found.index + found[0].length), data, passage };
}

/** The one item that is named for a described value or its field. */
function namedFor(description: string, data: Datum[]): Datum | undefined {
  const said = contentWords(description);
  const fits = data.flatMap((datum) => {
    // "Pass" is short for "password".
    const inFull = (word: string): string => said.find((each) => word.length > 3 && each.startsWith(word)) ?? word;
    const words = contentWords(datum.name ?? '').map((word) => (said.includes(word) ? word : inFull(word)));
    const telling = words.filter((word) => !UNTELLING.has(word));
    // "Address" is not the email address.
    const isOwnName = telling.length > 0 || said.every((word) => UNTELLING.has(word));
    const isNamed =
      words.length > 0 && isOwnName && (telling.length > 0 ? telling : words).every((word) => said.includes(word));
    return isNamed ? { datum, shared: words.filter((word) => said.includes(word)).length } : [];
  });
  const [best, next] = fits.sort((a, b) => b.shared - a.shared);
  return best?.shared === next?.shared ? undefined : best?.datum;
}

/** A value with no name may be the app's address, or a description of several values. */
function mayGoInto(value: string, description: string): boolean {
  if (/^https?:\/\//i.test(value)) return /url|link|site|web|server/i.test(description);
  return !/^<.* and .*>$/.test(value);
}

/** Whatever its name, the one address is the email, and the one item is what a search is for. */
function onlyFit(description: string, data: Datum[]): Datum | undefined {
  const said = contentWords(description);
  const isUsual = ({ name = '' }: Datum): boolean => !contentWords(name).some((word) => VARIANTS.has(word));
  const fits = data.filter(
    ({ value }) => said.includes('search') || (said.includes('email') && /^\S+@\S+$/.test(value)),
  );
  return fits.length === 1 ? fits.find((datum) => datum.name !== undefined && isUsual(datum)) : undefined;
}

/** The test data of a case, as its steps use it up. */
export class TestData {
  private ofCase: Datum[];
  private ofStep: Datum[] = [];
  /** Then a value with a comma may be several. */
  private mayTypeSeveral = false;
  private readonly used = new Set<Datum>();

  constructor(ofCase: Datum[]) {
    this.ofCase = ofCase;
  }

  /** A case's whole data column is often written beside one step, so what that step left stays for the later ones. */
  beginStep(orders: string, data: Datum[]): void {
    this.mayTypeSeveral = /,| and /.test(orders);
    this.ofCase = [...this.ofCase, ...this.ofStep.filter((datum) => datum.name !== undefined && !this.used.has(datum))];
    this.ofStep = data;
  }

  /** The datum for a described value, from the step's own data first. */
  find(description: string): Datum | undefined {
    const variants = contentWords(description).filter((word) => VARIANTS.has(word));
    const isOfKind = ({ name = '' }: Datum): boolean => variants.every((word) => contentWords(name).includes(word));
    const isLone = (datum: Datum): boolean =>
      datum.name === undefined &&
      !this.used.has(datum) &&
      !(this.mayTypeSeveral && datum.value.includes(', ')) &&
      mayGoInto(datum.value, description);
    const unused = this.ofCase.filter((datum) => !this.used.has(datum));
    return (
      namedFor(description, this.ofStep) ??
      this.ofStep.find(isLone) ??
      // "A wrong PIN" is not the case's "PIN".
      namedFor(description, this.ofCase.filter(isOfKind)) ??
      (variants.length > 0 ? undefined : (unused.find(isLone) ?? onlyFit(description, this.unused)))
    );
  }

  /** The unused item that bears this name. */
  named(name: string): Datum | undefined {
    return namedFor(name, this.unused);
  }

  /** The named items for a whole form: the step's own, or else those of the case that no step has typed. */
  forForm(): Datum[] {
    const own = this.ofStep.filter(({ name }) => name !== undefined);
    return own.length > 0 ? own : this.ofCase.filter((datum) => datum.name !== undefined && !this.used.has(datum));
  }

  use(datum: Datum): void {
    this.used.add(datum);
  }

  /** What the case gives and no step has typed. */
  get unused(): Datum[] {
    return [...this.ofCase, ...this.ofStep].filter((datum) => !this.used.has(datum));
  }
}
