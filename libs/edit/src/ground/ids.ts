// The widgets that an id or a text of a flow stands for.
import { idsIn } from '@maestrosmith/generate';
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
import { type Catalog, escapeRegex, type Widget } from '@maestrosmith/registry';
import type { Draft } from '../draft.ts';
import { plain } from '../flow-index.ts';

/** An id that the flow or the registry has, as a selector. */
export function knownId({ flow, catalog }: Draft, id: string): string | undefined {
  const [widget] = catalog?.withId(id) ?? [];
  if (widget) return escapeRegex(widget.pattern ? id : widget.eventName);
  return idsIn(flow).find((used) => plain(used) === id || used === id);
}

export function looksLikeId(text: string): boolean {
  return /^[\w.-]*(?:\w_\w|\p{Ll}{2}\p{Lu})[\w.-]*$/u.test(text);
}

export function isStale(id: string, catalog: Catalog): boolean {
  return !id.includes('${') && catalog.selectedBy(id)?.length === 0;
}

/** The one widget that a vanished id has plainly become: the same name, else that with its screen's, else a misspelling. */
export function successorOf(id: string, catalog: Catalog): Widget | undefined {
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
