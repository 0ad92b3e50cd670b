import type { Screen } from '@maestrosmith/contracts';
import { type Element, elementsOf, idOf } from '../screen/elements.ts';
import { nameWords } from '../screen/find.ts';
import type { Session } from '../session.ts';
import { includesAll } from '../words.ts';
import { type Proof, proofOfElement, proofOfText } from './proof.ts';
import { contradicts, invites } from './tone.ts';

function headOf({ names: [name = ''] }: Element): string {
  return name.split('\n')[0] ?? '';
}

function isCalled(name: string, words: string[], spare: number): boolean {
  const own = nameWords(name);
  return words.length > 0 && includesAll(own, words) && own.length - words.length <= spare;
}

export function tabCalled(screen: Screen, name: string): Element | undefined {
  return elementsOf(screen).find(
    (element) => element.node.role === 'tab' && isCalled(headOf(element), nameWords(name), 0),
  );
}

/** What shows that a screen is up: its tab, its title, its own id, or a field of its name. Never the button that leads there. */
export function witnessOf(screen: Screen, name: string): Element | undefined {
  const tab = tabCalled(screen, name);
  if (tab?.node.selected !== undefined) return tab.node.selected ? tab : undefined;
  const words = nameWords(name);
  const elements = elementsOf(screen).filter((element) => !contradicts(headOf(element), name));
  const texts = elements.filter((element) => !element.control && !invites(headOf(element)));
  const fields = elements.filter(({ node }) => node.role === 'field');
  const headings = texts.filter(({ node }) => node.role === 'heading');
  // Where nothing is marked as a heading, the first text is the title.
  const titles = headings.length > 0 ? headings : texts.filter((element) => headOf(element) !== 'Alert').slice(0, 1);
  return (
    titles.find((element) => isCalled(headOf(element), words, 1)) ??
    texts.find(
      (element) => isCalled(idOf(element) ?? '', words, 0) || isCalled(idOf(element) ?? '', [...words, 'title'], 0),
    ) ??
    (headings.length > 0 ? undefined : fields.slice(0, 1).find((element) => isCalled(headOf(element), words, 0))) ??
    (fields.length > 1 && fields.every((element) => nameWords(idOf(element) ?? '')[0] === words[0])
      ? fields.find((element) => isCalled(idOf(element) ?? '', words, 1))
      : undefined)
  );
}

export function proofOfPlace(session: Session, name: string): Proof | undefined {
  const witness = witnessOf(session.screen, name);
  if (witness?.node.role === 'tab') return proofOfElement(session, witness, { selected: true });
  if (witness)
    return witness.idNode || witness.control ? proofOfElement(session, witness) : proofOfText(session, witness, name);
  // A screen with no title: the control of that name was tapped and has gone, and what came speaks of the same thing.
  const { tapped } = session;
  const words = nameWords(name);
  if (!tapped || !isCalled(headOf(tapped), words, 1) || session.current(tapped)) return undefined;
  const fresh = elementsOf(session.screen).filter((element) => session.isNew(element));
  if (fresh.some((element) => !element.control && contradicts(headOf(element), name) && headOf(element).length < 120))
    return undefined;
  const speaking = fresh.find((element) =>
    [headOf(element), idOf(element) ?? ''].some((text) => isCalled(text, words, 3)),
  );
  return speaking && proofOfElement(session, speaking);
}
