// What a case has done to the app, and whether that may be done again.
import type { Screen } from '@maestrosmith/contracts';
import { commandName, type PlainCommand, type PlainMap } from '@maestrosmith/flow';
import { controlOf } from '@maestrosmith/runtime';
import { type Element, elementsOf, looksSame, matchesOf } from '@maestrosmith/screen';
import type { Deed } from '../live/session.ts';
import { type DoorContext, doorsOf } from './doors.ts';

const ONLY_LOOKS = /^(?:assert|extendedWaitUntil|waitFor)/;
const COMMITS_NOTHING = /^(?:launchApp|scroll|back|hideKeyboard|input|eraseText)/;
/** The names under which a browser counts what a page sends to be stored. */
const WRITES = /^(?:POST|PUT|PATCH|DELETE|message to) /;

export function actionsOf({ commands }: Deed): PlainCommand[] {
  return commands.filter((command) => !ONLY_LOOKS.test(commandName(command)));
}

/** The control that was tapped, where a tap is all that was done. */
export function tappedIn(deed: Deed): Element | undefined {
  const [action, other] = actionsOf(deed);
  const selector = typeof action === 'object' && !other ? action.tapOn : undefined;
  if (typeof selector !== 'object') return undefined;
  const [node] = matchesOf(deed.from, selector as PlainMap);
  const control = node && controlOf(deed.from, node);
  return elementsOf(deed.from).find((element) => element.node === control);
}

/** A page's origin, or the Android packages that own its views. */
function ownersOf({ url, nodes }: Screen): string[] {
  if (url !== undefined) return [URL.canParse(url) ? new URL(url).origin : url];
  return nodes.flatMap(({ id = '', system }) => (system ? [] : (/^(\w+\.[\w.]+):id\//.exec(id)?.[1] ?? [])));
}

/** A link may open another site or app, where nothing is to be pressed. `own` is a screen of the app. */
export function isForeign(screen: Screen, own: Screen): boolean {
  const owners = ownersOf(own);
  return screen.asking === true || ownersOf(screen).some((owner) => !owners.includes(owner));
}

/** Undefined on a phone, where requests cannot be seen. */
export function hasWritten({ from, to }: Deed): boolean | undefined {
  if (to.url === undefined) return undefined;
  const countOf = ({ activity = {} }: Screen): number =>
    Object.entries(activity).reduce((sum, [name, count]) => sum + (WRITES.test(name) ? count : 0), 0);
  return countOf(to) > countOf(from);
}

/** A clean start undoes what the app keeps to itself. What it has sent to a server would be sent twice. */
export function isRepeatable(journal: Deed[], context: DoorContext): boolean {
  const commitsNothing = (deed: Deed): boolean => {
    const tapped = tappedIn(deed);
    if (!tapped) return actionsOf(deed).every((command) => COMMITS_NOTHING.test(commandName(command)));
    return tapped.role === 'field' || doorsOf(deed.from, context).some(({ element }) => element === tapped);
  };
  const first = journal.findIndex((deed) => !commitsNothing(deed));
  // A script's requests are not the page's, so they are not counted.
  if (journal.some(({ files = {} }) => Object.values(files).some((text) => /\bhttp\./.test(text)))) return false;
  // A request may leave after the tap that caused it has ended.
  return first < 0 || journal.slice(first).every((deed) => hasWritten(deed) === false);
}

/** What brings a clean start to where the journal ends, less the waits that nothing came of. */
export function toRepeat(journal: Deed[]): Deed[] {
  return journal.filter((deed) => actionsOf(deed).length > 0 || !looksSame(deed.from, deed.to));
}
