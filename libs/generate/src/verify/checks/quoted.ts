import { wordSet } from '@maestrosmith/language';
import { type Element, elementsOf, gapBetween, idOf, sharesRow, valueOf } from '../screen/elements.ts';
import { nameWords } from '../screen/find.ts';
import type { Session } from '../session.ts';
import { holdsPhrase, includesAll, keyOf, tellingWords } from '../words.ts';
import { claimedWords } from './paraphrase.ts';
import { type Proof, proofOfText, proofOfValue } from './proof.ts';
import { contradicts } from './tone.ts';

const PLACING = wordSet(`top bottom left right corner footer header bar status list under below above beside next near
  inside within into view value word entered typed added containing starting start change changed updated back both opens open`);

/** Whether the words around a quotation, as "Total" in `Total shows "5"`, are those of the element or of its neighbours. */
function isPlacedAsSaid({ screen }: Session, element: Element, around: string): boolean {
  const wanted = nameWords(claimedWords(around).join(' ')).filter(
    (word) => !PLACING.has(word) && !/^(?:field|box|button|input|tab|link)$/.test(word),
  );
  const { box } = element.node;
  const isNear = ({ node }: Element): boolean =>
    sharesRow(node.box, box) ||
    node.role === 'heading' ||
    (node.role === 'tab' && node.selected === true) ||
    (!/\d/.test(element.names[0] ?? '') && gapBetween(node.box, box) < 3 * box.height) ||
    (node.box.y < box.y &&
      gapBetween(node.box, box) < node.box.height &&
      !elementsOf(screen).some((other) => other !== element && sharesRow(other.node.box, box)));
  const near = element.node.role === 'field' ? [element] : elementsOf(screen).filter(isNear);
  return includesAll(tellingWords(near.flatMap((each) => [...each.names, idOf(each) ?? '']).join(' ')), wanted);
}

/** That a text shows, whole or as a part of a longer one that does not undo it. `around` is the rest of the claim. */
export function proofOfQuotation(session: Session, text: string, around: string): Proof | undefined {
  const ranked = elementsOf(session.screen).flatMap((element) => {
    const value = valueOf(element);
    const inValue = holdsPhrase(value, text);
    const lines = inValue ? [value] : element.names.flatMap((name) => [name, ...name.split('\n')]);
    const isWhole = lines.some((line) => keyOf(line) === keyOf(text));
    const partly = !inValue || /\b(?:contain|includ|start)/i.test(around);
    const isPart = partly && lines.some((line) => holdsPhrase(line, text) && !contradicts(line, `${text} ${around}`));
    const isNotice = /\b(?:message|toast|error|warning|title|heading)\b/i.test(around);
    if (!(isWhole || isPart) || (isNotice && element.control) || !isPlacedAsSaid(session, element, around)) return [];
    const rank =
      (inValue || session.isNew(element) ? 0 : 4) + (isWhole ? 0 : 2) + (element.control && !inValue ? 1 : 0);
    return [{ element, inValue, rank }];
  });
  const [best] = ranked.toSorted((a, b) => a.rank - b.rank);
  if (!best) return undefined;
  return best.inValue ? proofOfValue(session, best.element) : proofOfText(session, best.element, text);
}
