import type { FailureContext } from '@maestrosmith/contracts';
import { type Command, type Flow, isError, replaceCommand } from '@maestrosmith/flow';
import { byWidget, idsIn } from '@maestrosmith/generate';
import {
  compareNames,
  contentWords,
  type ExtraWord,
  isActionWord,
  isFillerWord,
  isSameName,
  nameWords,
  PLAIN_VERBS,
} from '@maestrosmith/language';
import type { Catalog, Widget } from '@maestrosmith/registry';
import { attempt, elementOf, isTap, lineOf, plain, refuse, selectorsOf, siblingsOf } from './commands.ts';
import type { Draft } from './draft.ts';
import { giveTimeout, longerThan } from './durations.ts';
import { preferIds } from './operations.ts';
import { findCommands } from './references.ts';

/** How Maestro's errors start. An instruction that quotes one needs no other context. */
export const MAESTRO_ERROR =
  /Element not found|Assertion is false|No visible element found|Invalid Command|Unknown Property/i;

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
    const longest = Math.max(...uses.map(({ length }) => length));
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

/** The one widget that a vanished id has plainly become: the same name, else that with its screen's, else a misspelling. */
function successorOf(id: string, catalog: Catalog): Widget | undefined {
  const widgets = catalog.registry.widgets.filter(({ pattern }) => !pattern);
  const isSame = ({ eventName }: Widget): boolean => isSameName(compareNames(id, eventName).relation);
  const isSameOnScreen = ({ eventName, screen, file }: Widget): boolean => {
    const mayOmit = ({ word, leading }: ExtraWord): boolean =>
      isFillerWord(word, true) || (leading && !PLAIN_VERBS.has(word) && nameWords(screen ?? file).includes(word));
    return isSameName(compareNames(id, eventName, { mayOmit }).relation);
  };
  for (const fits of [isSame, isSameOnScreen]) {
    const [found, ...others] = widgets.filter(fits);
    if (found) return others.every(({ eventName }) => eventName === found.eventName) ? found : undefined;
  }
  const [near] = catalog.withId(catalog.closestId(id) ?? '');
  return near && isMisspelt(id, near.eventName, catalog) ? near : undefined;
}

/** Only a word that the app does not know can be a slip, and never a verb. */
function isMisspelt(id: string, known: string, catalog: Catalog): boolean {
  const { relation, onlyInA } = compareNames(id, known);
  const isSlip = (word: string): boolean =>
    /^\p{L}/u.test(word) && !isActionWord(word) && !contentWords(word).some((each) => catalog.knowsWord(each));
  return (
    relation !== 'conflicting' &&
    Math.abs(known.length - id.length) <= 2 &&
    onlyInA.length > 0 &&
    onlyInA.every(isSlip) &&
    id.replace(/\D/g, '') === known.replace(/\D/g, '')
  );
}

/** Mends what the linter is sure about: a misspelt command or key, and a `scroll` with a direction. */
export function mendSyntax(draft: Draft): void {
  for (let skipped = 0; ;) {
    const { flow } = draft;
    const finding = flow.findings.filter(isError)[skipped];
    if (!finding) return;
    const { at, message, rule } = finding;
    const [, meant] = (rule.startsWith('unknown-') && /Did you mean "?([\w]+)/.exec(message)) || [];
    const scroll = flow.allCommands.find(
      ({ name, node }) => name === 'scroll' && node.start <= at.start && at.end <= node.end,
    );
    const written = flow.source.slice(at.start, at.end);
    attempt(() => {
      if (scroll) {
        // A finger moves against the direction of the scroll.
        const way = /\b(?:UP|LEFT|RIGHT)\b/i
          .exec(flow.source.slice(scroll.node.start, scroll.node.end))?.[0]
          .toUpperCase();
        const direction = way && { UP: 'DOWN', LEFT: 'RIGHT', RIGHT: 'LEFT' }[way];
        draft.change(
          scroll,
          replaceCommand(flow, scroll, [direction ? { swipe: { direction } } : 'scroll']),
          'scroll takes no direction',
        );
      } else if (meant !== undefined)
        draft.apply([{ start: at.start, end: at.end, text: meant }], `Changed "${written}" to "${meant}"`);
    });
    if (draft.flow.findings.filter(isError).length >= flow.findings.filter(isError).length) skipped++;
  }
}

function isStale(id: string, catalog: Catalog): boolean {
  return !id.includes('${') && catalog.selectedBy(id)?.length === 0;
}

function mendId(draft: Draft, id: string, catalog: Catalog): void {
  const successor =
    successorOf(plain(id), catalog) ??
    refuse(`The registry has no id "${plain(id)}" and none that is plainly its new name. Say which widget to use.`);
  for (const command of draft.flow.allCommands) {
    const current = draft.current(command);
    const use = current && selectorsOf(draft.flow, current).find(({ selector }) => selector.text('id') === id);
    if (use)
      draft.retarget(
        use,
        { ...byWidget(successor), text: use.selector.text('text') },
        `the registry has no "${plain(id)}", and has ${successor.eventName}`,
      );
  }
}

/** Follows renames in the registry. An id with no plain successor stays, and the linter goes on warning of it. */
export function mendStaleIds(draft: Draft): void {
  const catalog = draft.catalog ?? refuse('There is no registry to take ids from. Sync or pass one.');
  const stale = [...new Set(idsIn(draft.flow))].filter((id) => isStale(id, catalog));
  if (stale.length === 0) refuse("Every id is in the registry. Pass the run's error message, or say what to change.");
  const mendable = stale.filter((id) => successorOf(plain(id), catalog));
  for (const id of mendable.length > 0 ? mendable : stale) mendId(draft, id, catalog);
}

/** Where a complaint names its subject: "the keyboard covers X", "it fails at X", "X takes long". */
const BLAMES = [
  /\b(?:cover(?:s|ing)|hid(?:es|ing)|blocks|find|(?:fail(?:s|ed|ing)|tim(?:es|ed|ing) out) (?:at|on|when|while)) (.+?)(?:,| because\b|$)/i,
  /(?:^|because )(?!.*because )(.+?) (?:is|are|was|takes|sometimes|often|keeps|fails|times|loads|can(?:no|')t)\b/i,
  /^(?:fix|repair|stabili[sz]e) (?:the )?(?:flaky |failing |broken )?(?!(?:it|this|that)$)(.+)$/i,
];

/** The command that the instruction itself blames, where no error came with it. */
export function blamedCommands(draft: Draft, complaints: string[]): Command[] | undefined {
  return complaints
    .flatMap((complaint) => BLAMES.flatMap((form) => form.exec(complaint)?.[1] ?? []))
    .map((phrase) => attempt(() => findCommands(draft, phrase, isTap)))
    .find((commands) => commands?.length === 1);
}

/** The smallest change that answers a run's error. It never drops or loosens a check. */
export function mendFailure(draft: Draft, commands: Command[], instruction: string, error = ''): void {
  const [command = refuse('The error names no command.')] = commands;
  const { catalog, flow } = draft;
  const [use] = selectorsOf(flow, command);
  const id = use?.selector.text('id');
  const element = elementOf(flow, command);
  const clues = `${instruction.replace(MAESTRO_ERROR, '')} ${error.split(/Possible causes:/)[0]}`;
  if (!use) refuse(`Nothing in the error says how to mend line ${lineOf(flow, command)}. Say what to change.`);
  if (id !== undefined && catalog && isStale(id, catalog)) return mendId(draft, id, catalog);

  if (commands.length > 1)
    draft.warnings.push(
      `The error fits lines ${commands.map((one) => lineOf(flow, one)).join(', ')}. The first was taken.`,
    );
  const siblings = siblingsOf(flow, command);
  const previous = siblings[siblings.indexOf(command) - 1]?.name;
  if (/keyboard/i.test(clues) && previous !== 'hideKeyboard') return draft.insert(['hideKeyboard'], 'before', command);
  if (
    /scroll|off[- ]?screen|below the fold|further down/i.test(clues) &&
    command.spec.takesSelector &&
    element &&
    previous !== 'scrollUntilVisible'
  )
    return draft.insert([{ scrollUntilVisible: { element, direction: 'DOWN' } }], 'before', command);
  const mayRetarget = id === undefined && isTap(command) && !/time[d ]*out|slow|wait|load|takes/i.test(clues);
  if (mayRetarget && catalog && preferIds(draft, commands) > 0) return;
  draft.warnings.push(
    'A longer wait helps only if the app was slow. If the app changed, the flow still fails, as it should.',
  );
  giveTimeout(draft, command, longerThan);
}
