/** What a finder looks for, from Flutter's description of it. */
export interface Finder {
  by: 'key' | 'intKey' | 'text' | 'type' | 'tooltip' | 'label' | 'identifier';
  value: string;
  /** The description goes on: an ancestor, an index. */
  narrowed: boolean;
}

export interface Step {
  action: string;
  /** What `enterText` typed, where Patrol prints it. */
  typed?: string;
  finder?: Finder;
}

const END = String.raw`(?=\.?$|: \[| \((?:considering|ignoring) | descending from | that (?:is|are) )`;
const FORMS: [Finder['by'], RegExp][] = (
  [
    ['key', String.raw`key \[<'(.*?)'>\]`],
    ['intKey', String.raw`key \[<(\d+)>\]`],
    ['text', 'text "(.*?)"'],
    ['type', 'type "(.*?)"'],
    ['tooltip', 'tooltip "(.*?)"'],
    ['label', 'a semantics label named "(.*?)"'],
    ['identifier', 'a semantics identifier named "(.*?)"'],
  ] as const
).map(([by, form]) => [by, new RegExp(`^${form}${END}(.*)`)]);

/** Reads the first finder in a text, such as `widgets with key [<'login'>]`. */
export function readFinder(text: string): Finder | undefined {
  const described = /\bwidgets? with (.*)/.exec(text)?.[1] ?? '';
  for (const [by, form] of FORMS) {
    const [, value, rest = ''] = form.exec(described) ?? [];
    if (value !== undefined)
      return { by, value, narrowed: /descending from|that (?:is|are)|all but (?:index|last)/.test(rest) };
  }
  return undefined;
}

export function readStep(text: string): Step {
  const [, action = '', typed, rest = ''] = /^(\w*)(?: "(.*?)"(?= +widgets? with |$))?(.*)$/s.exec(text) ?? [];
  return { action, typed, finder: readFinder(rest) };
}
