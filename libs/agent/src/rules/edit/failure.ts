import type { FailureContext } from '@maestrosmith/contracts';
import type { Command, Flow } from '@maestrosmith/flow';
import { ACTION_WORDS, type Catalog, contentWords, GOOD_FIT, rankWidgets, type Widget } from '@maestrosmith/registry';
import { byWidget } from '../../selectors.ts';
import type { Draft } from './draft.ts';
import { type Attempt, elementOf, preferIds, giveTimeout } from './operations.ts';
import { lineOf, plain, type Refusal, selectorsOf } from './references.ts';

const LONGER_WAIT_MS = 30_000;

function mentions(text: string, value: string): boolean {
  const at = text.indexOf(value);
  return value !== '' && at >= 0 && !/\w/.test(text.charAt(at - 1) + text.charAt(at + value.length));
}

/** The command that a run's error speaks of. */
export function failedCommand(
  flow: Flow,
  { errorMessage = '', failedCommand: named = '' }: FailureContext,
): Command | Refusal {
  for (const report of [named, errorMessage]) {
    const mentioned = flow.selectors.flatMap(({ selector, command }) => {
      const value = selector.text('id') ?? selector.text('text') ?? '';
      return mentions(report, value) || mentions(report, plain(value)) ? [{ command, length: value.length }] : [];
    });
    const longest = Math.max(...mentioned.map(({ length }) => length));
    const all = [...new Set(mentioned.filter(({ length }) => length === longest).map(({ command }) => command))];
    const asserting = /assert/i.test(`${named} ${errorMessage}`);
    const ofKind = all.filter(({ name }) => named.includes(name) || name.startsWith('assert') === asserting);
    const [first] = ofKind.length > 0 ? ofKind : all;
    if (first) return first;
  }
  const [only, other] = flow.allCommands.filter(({ name }) => mentions(named, name));
  return only && !other
    ? only
    : { reason: 'The error does not name a command of this flow. Pass the failed command too.' };
}

/** The one widget that a vanished id has plainly become: respelt, or with the same words. Never one with another verb. */
function successorOf(id: string, catalog: Catalog): Widget | undefined {
  const verbs = (text: string): string =>
    contentWords(text)
      .filter((word) => ACTION_WORDS.has(word))
      .join();
  const [best, next] = rankWidgets(catalog, { phrase: id }).filter(
    ({ score, widget }) => score >= GOOD_FIT && !widget.pattern,
  );
  if (best && best.score !== next?.score) return best.widget;
  const [respelt] = catalog.withId(catalog.closestId(id) ?? '');
  const slight =
    respelt &&
    Math.abs(respelt.eventName.length - id.length) <= 2 &&
    id.replace(/\D/g, '') === respelt.eventName.replace(/\D/g, '');
  return slight &&
    (verbs(id) === '' || verbs(respelt.eventName) === verbs(id)) &&
    contentWords(id).some((word) => !catalog.knowsWord(word))
    ? respelt
    : undefined;
}

/** The smallest change that answers a run's error. It never drops or loosens a check. */
export function mendFailure(draft: Draft, failure: FailureContext, instruction: string): Attempt {
  const command = failedCommand(draft.flow, failure);
  if ('reason' in command) return command;
  const { catalog } = draft;
  const [use] = selectorsOf(draft.flow, command);
  const id = use?.selector.text('id');
  const clues = `${instruction} ${failure.errorMessage ?? ''}`;

  if (use && id !== undefined && catalog?.selectedBy(id)?.length === 0) {
    const successor = successorOf(plain(id), catalog);
    if (!successor)
      return {
        reason: `The registry has no id "${plain(id)}" and none that is plainly its new name. Say which widget to use.`,
      };
    return void draft.retarget(
      use,
      byWidget(successor),
      `the registry has no "${plain(id)}", and has ${successor.eventName}`,
    );
  }
  if (/keyboard/i.test(clues)) return void draft.insert(['hideKeyboard'], 'before', command);
  if (/scroll|off[- ]?screen|below the fold/i.test(clues) && command.spec.takesSelector) {
    return void draft.insert(
      [{ scrollUntilVisible: { element: elementOf(command), direction: 'DOWN' } }],
      'before',
      command,
    );
  }
  if (id === undefined && !/time[d ]*out|slow|wait/i.test(clues) && preferIds(draft, [command]) === undefined)
    return undefined;
  if (!use)
    return { reason: `Nothing in the error says how to mend line ${lineOf(draft.flow, command)}. Say what to change.` };
  draft.warnings.push(
    'A longer wait helps only if the app was slow. If the element is gone, the flow still fails, as it should.',
  );
  return void giveTimeout(draft, command, Math.max(LONGER_WAIT_MS, 2 * (Number(command.args.text('timeout')) || 0)));
}
