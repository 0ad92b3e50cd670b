import { meant } from './text/cell.ts';
import { splitList } from './text/list.ts';
import type { StepRow } from './draft.ts';

interface Datum {
  name?: string;
  value: string;
}

const NAME = String.raw`\p{L}[\p{L}\d _/-]{0,40}?`;
const NAMED = new RegExp(String.raw`^(${NAME}) ?(?::(?!//)-?|=(?!=|$)| [-–] )\s?(.*)$`, 'u');
/** A comma ends an item only before another name: "12, Baker Street" is one value. */
const NEXT_ITEM = new RegExp(String.raw`\n|[,;|] ?(?=${NAME} ?(?::(?!//)|=))`, 'u');
const DESCRIBED =
  /^(?:(?:an?|any|the|some) )?(?:(?:in)?valid|(?:in)?correct|wrong|(?:un)?registered|(?:non-?)?existing|(?:in)?active|matching|random|expired|any)(?: [a-z]+)+$|^(?:in)?valid$|^<[\w ]+>$|^[([]?(?:left |leave )?(?:blank|empty)[)\]]?$|^(?:td|data)[-_ ]?\d+$/i;
const TYPES =
  /\b(?:(?:re-?)?(?:enter|typ)|input|fill|provid|insert|writ|search|set|past|select|choos|chang|updat|confirm)(?:e|es|s|ed|ing)?\b|\b(?:log|sign)s? ?in (?:with|using|as)\b/i;
const WHOLE_FORM = /\b(?:credentials|form|details|fields|data|information)\b/i;
const FILLER = new Set(['valid', 'invalid', 'the', 'a', 'test', 'address', 'number', 'no', 'id']);

function parse(text: string): Datum[] {
  const lines = splitList(text.replace(/:\n(?!.*[:=])/g, ': '), false).map((item) => item.text);
  return lines
    .flatMap((line) => line.split(NEXT_ITEM))
    .map((item): Datum => {
      const [, name, value = item] = NAMED.exec(item.trim()) ?? [];
      return { name: name?.trim(), value: value.trim() };
    })
    .filter(({ value }) => meant(value) !== '');
}

function print(data: Datum[]): string {
  const separator = data.every(({ name }) => name && !/\d/.test(name)) ? ', ' : '\n';
  return data.map(({ name, value }) => (name ? `${name}: ${value}` : value)).join(separator);
}

function wordsOf(text: string): string[] {
  const joined = text.toLowerCase().replace(/\b(e|user|first|last|zip)[ _-](?=mail|name|code)/g, '$1');
  return joined.match(/[\p{L}\d]+/gu) ?? [];
}

function keyOf({ name = '' }: Datum): string[] {
  const words = wordsOf(name);
  const telling = words.filter((word) => !FILLER.has(word));
  return telling.length > 0 ? telling : words;
}

/** Hands a case's test data to its steps, in the form that the engines read. */
export class DataPlacer {
  private readonly steps: StepRow[];
  private readonly placed = new Map<StepRow, Datum[]>();
  private readonly shared: Datum[] = [];
  private readonly described: Datum[] = [];

  /** Each step's own data stays with it. */
  constructor(steps: StepRow[]) {
    this.steps = steps;
    for (const step of steps) this.placed.set(step, this.given(step.data));
  }

  /** "A valid password" must not be typed as it stands. Without it, the engine asks for a variable. */
  private given(text: string): Datum[] {
    const data = parse(text);
    this.described.push(...data.filter(({ value }) => DESCRIBED.test(value)));
    return data.filter(({ value }) => !DESCRIBED.test(value));
  }

  /** An item goes to the one step that asks for it. Any other is left to the whole case. */
  spread(text: string): void {
    const data = this.given(text);
    if (data.length === 0) return;
    const typing = this.steps.filter(({ action }) => TYPES.test(action));
    const words = new Map(typing.map((step) => [step, new Set(wordsOf(step.action))]));
    const keys = data.map(keyOf);
    const names = (step: StepRow, key: string[]): boolean =>
      key.length > 0 && key.every((word) => words.get(step)?.has(word));
    const homes = keys.map((key) => {
      // "Enter the confirm password" is for "Confirm password", where there is such an item, and not for "Password".
      const longer = keys.filter((other) => other.length > key.length && key.every((word) => other.includes(word)));
      const naming = typing.filter((step) => names(step, key));
      return naming.length > 1 ? naming.filter((step) => !longer.some((other) => names(step, other))) : naming;
    });
    const free = typing.filter((step) => !homes.flat().includes(step) && this.placed.get(step)?.length === 0);
    const forms = free.filter(({ action }) => WHOLE_FORM.test(action));
    const homeless = homes.filter((steps) => steps.length === 0).length;
    data.forEach((datum, at) => {
      const fallback =
        datum.name && forms.length > 0
          ? forms
          : homeless === 1 && !/url|link|browser|device/i.test(datum.name ?? '')
            ? free
            : [];
      const [home, second] = homes[at]?.length ? homes[at] : fallback;
      (home && !second ? this.placed.get(home) : this.shared)?.push(datum);
    });
  }

  actionOf(step: StepRow): string {
    const data = this.placed.get(step) ?? [];
    return data.length > 0 ? `${step.action}\nTest data: ${print(data)}`.trimStart() : step.action;
  }

  /** The lines that close the preconditions. */
  remainder(): string[] {
    return [
      ...this.described.map((datum) => `Needs ${print([datum])}`),
      ...(this.shared.length > 0 ? [`Test data: ${print(this.shared)}`] : []),
    ];
  }
}

export function isNamedData(text: string): boolean {
  return NAMED.test(text.split('\n')[0] ?? '');
}

export function typesSomething(action: string): boolean {
  return TYPES.test(action);
}
