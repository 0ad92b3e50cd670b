// The commands that a run's error speaks of.
import type { FailureContext } from '@maestrosmith/contracts';
import type { Command, Flow } from '@maestrosmith/flow';
import { plain } from '../flow-index.ts';
import { refuse } from '../refusal.ts';

/** Words of Maestro's own that a short label, such as "Text" or "Visible", would be taken for. */
const BOILERPLATE =
  /(?:Element not found|Assertion is false|No visible element found|(?:Text|Id) matching regex):|\bis (?:not )?visible\b/g;

function mentions(report: string, value: string): boolean {
  const parts = value === '' ? [] : report.split(value);
  return parts.slice(1).some((after, at) => !/\w$/.test(parts[at] ?? '') && !/^\w/.test(after));
}

function narrow<Item>(items: Item[], test: (item: Item) => boolean): Item[] {
  return items.some(test) ? items.filter(test) : items;
}

/** The commands that a run's error may speak of: several where they are alike. */
export function failedCommands(
  flow: Flow,
  { errorMessage = '', failedCommand: named = '' }: FailureContext,
): Command[] {
  // Maestro's advice, after the first paragraph, names no element.
  const error = errorMessage.split(/\n\s*\n|Possible causes:/)[0] ?? '';
  const both = `${named} ${error}`;
  for (const report of [named, error].map((text) => text.replace(BOILERPLATE, ' '))) {
    let uses = flow.selectors.flatMap((use) =>
      ['id', 'text'].flatMap((key) => {
        const value = use.selector.text(key) ?? '';
        return mentions(report, value) || mentions(report, plain(value)) ? { ...use, key, length: value.length } : [];
      }),
    );
    const longest = uses.reduce((most, { length }) => Math.max(most, length), 0);
    uses = uses.filter(({ length }) => length === longest);
    uses = narrow(uses, ({ key }) => (key === 'id') === /\bid(?::|=| matching)/i.test(both));
    uses = narrow(uses, ({ command }) => mentions(named, command.name));
    const kind = /assert/i.test(both)
      ? /^assert|^extendedWait/
      : /No visible element/i.test(both)
        ? /^scroll/
        : /On$|^swipe|^copy/;
    uses = narrow(uses, ({ command }) => kind.test(command.name));
    uses = narrow(
      uses,
      ({ command, under }) =>
        (command.name === 'assertNotVisible' || under === 'notVisible') === /is not visible/.test(both),
    );
    if (uses.length > 0) return [...new Set(uses.map(({ command }) => command))];
  }
  const [only, other] = flow.allCommands.filter(({ name }) => mentions(named, name));
  return only && !other
    ? [only]
    : refuse('The error does not name a command of this flow. Pass the failed command too.');
}
