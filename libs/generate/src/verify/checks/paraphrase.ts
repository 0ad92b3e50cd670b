import { wordSet } from '@maestrosmith/language';
import { captionBeside, type Element, elementsOf, idOf } from '../screen/elements.ts';
import type { Session } from '../session.ts';
import { GLUE, includesAll, isNumber, stemOf, tellingWords, wordsOf } from '../words.ts';
import { complains, contradicts, invites, tellsOfFailure, tellsOfSuccess } from './tone.ts';

/** Words with which a tester says that the screen says something. Every other word must be on the screen. */
const FRAME = wordSet(`message text line toast snackbar notice notification banner label title heading hint note prompt
  instruction alert popup dialog screen page user tester shown show showing displayed display appear appeared visible
  seen see present listed say saying read state stating tell telling told report mention mentioning explain explaining indicate
  indicating inform informing informed confirming ask asked asking prompted prompting offer offered offering invite
  inviting invited suggest request requesting let option way should must can able still again also then about how give given
  contain include equal become`);
const FRAMING_PHRASES =
  /\b(?:(?:comes?|came|scrolls?) into view|in view|pops? up|shows? up|comes? up|on (?:the )?screen|(?:^the list|in the list)\b|(?:is|are) needed|complains|^the (?:app|application|system)(?= (?:shows|displays|says|asks|offers|prompts|tells|complains|reports))|(?<=message |toast |it )confirms)\b/gi;
const ASKS =
  /\b(?:ask|prompt|offer|invit|suggest|request|instruct|explain|hint)\p{L}*|\b(?:tells?|telling|told|lets?|option|way|able to|can)\b/iu;
const DEMANDS = /\b(?:(?:ask|prompt)(?:s|ed|ing)?|needed)\b/i;
const NOTICE =
  /\b(?:message|toast|snack ?bar|notice|notification|banner|alert|error|warning|confirmation|complains)\b/i;
const KIND_OF_NOTICE = wordSet('error warning validation success confirmation');
const REFUSED = wordSet('rejected refused');
const OF_WORDING = /\b(?:says?|saying|states?|mentions?|reads|line|sentence)\b/i;
const MAX_SPARE_FOR_ONE_WORD = 1;
const MAX_SPARE = 4;

interface Passage {
  element: Element;
  text: string;
  /** The caption that a bare value was read with. */
  caption?: Element;
  /** The button that an offer was read with. */
  button?: Element;
}

/** Each sentence of each text, and each value together with the caption that it stands beside. */
function passagesOf({ screen }: Session): Passage[] {
  const elements = elementsOf(screen);
  const texts = elements.filter(({ control }) => !control);
  return elements.flatMap((element): Passage[] => {
    const own = element.names.flatMap((name) => {
      const sentences = name.split(/(?<=\p{L}{4}[.!?])\s+|\n/u);
      return sentences.length > 1 && name.length < 120 && element.node.role !== 'field'
        ? [...sentences, name]
        : sentences;
    });
    const [name = ''] = element.names;
    const isValue = !element.control && name !== '' && tellingWords(name).length <= 3;
    const beside =
      isValue &&
      captionBeside(
        element.node,
        texts.map(({ node }) => node),
        'left',
      );
    const caption = texts.find(({ node }) => node === beside);
    const verb = !element.control && invites(name) ? wordsOf(name)[0] : undefined;
    const buttons =
      verb === undefined ? [] : elements.filter(({ control, names }) => control && wordsOf(names[0] ?? '')[0] === verb);
    return [
      ...own.map((text) => ({ element, text })),
      ...buttons.map((button) => ({ element, button, text: `${name} ${button.names[0]}` })),
      ...(caption && /^\D{1,30}$/.test(caption.names[0] ?? '') && !invites(caption.names[0] ?? '')
        ? [{ element, caption, text: `${caption.names[0]} ${name}` }]
        : []),
      ...(isValue && /\d/.test(name) && idOf(element) ? [{ element, text: `${idOf(element)} ${name}` }] : []),
    ];
  });
}

function isSameWord(claimed: string, shown: string, asks: boolean): boolean {
  if (
    claimed === shown ||
    (claimed === 'number' && isNumber(shown)) ||
    (REFUSED.has(claimed) && (shown === 'invalid' || REFUSED.has(shown)))
  )
    return true;
  // "Asks for opening" is "Open". "Is opening" and "is opened" are not.
  return asks && claimed.endsWith('ing') && !shown.endsWith('ed') && stemOf(claimed) === stemOf(shown);
}

/** The shortest stretch of a text's words that has all the claimed ones. */
function stretchOf(claimed: string[], words: string[], asks: boolean): string[] | undefined {
  let best: string[] | undefined;
  for (const start of words.keys()) {
    const window = words.slice(start, start + 2 * claimed.length + 2);
    const places = claimed.map((word) => window.findIndex((shown) => isSameWord(word, shown, asks)));
    if (!places.includes(-1) && Math.max(...places) < (best?.length ?? Infinity))
      best = window.slice(0, Math.max(...places) + 1);
  }
  return best;
}

/** In "2 items, total 5" the total is not 2, and "-5" is not 5. */
function numbersAgree(claimed: string[], words: string[], stretch: string[]): boolean {
  const numbers = claimed.filter(isNumber);
  if (numbers.length === 0) return true;
  if (words.includes('-') !== claimed.includes('-')) return false;
  if (words.filter(isNumber).length === 1) return true;
  const inOrder = stretch.filter((word) => claimed.includes(word) || isNumber(word));
  const shape = (list: string[]): string =>
    list
      .map((word) => (isNumber(word) ? word : ''))
      .join(' ')
      .replace(/ +/g, ' ');
  return shape(inOrder) === shape(claimed);
}

function kindFits(claim: string, text: string): boolean {
  if (/\b(?:error|warning|validation)\b/i.test(claim) && !complains(text)) return false;
  if (/\bconfirm(?:s|ing)\b/i.test(claim) && (invites(text) || complains(text))) return false;
  return !/\b(?:success\w*|confirmation(?! (?:dialog|pop|prompt)))\b/i.test(claim) || tellsOfSuccess(text);
}

/** Whether a short text says the opposite of a claim, as "No extensions available" does of "Extensions are shown". */
export function isDenied({ screen }: Session, claim: string): boolean {
  const claimed = claimedWords(claim);
  const denies = (words: string[]): boolean =>
    words[0] === 'not' && words.length <= claimed.length + 2 && includesAll(words, claimed);
  return (
    claimed.length > 0 &&
    !claimed.includes('not') &&
    elementsOf(screen).some(({ names }) => denies(tellingWords(names[0] ?? '')))
  );
}

export function claimedWords(claim: string): string[] {
  const words = tellingWords(claim.replace(FRAMING_PHRASES, ' '), FRAME);
  return [...new Set(words.filter((word) => !KIND_OF_NOTICE.has(word)))];
}

/** How loosely a passage says what is claimed, or nothing if it does not say it. */
function loosenessOf(claim: string, claimed: string[], { element, text, caption }: Passage): number | undefined {
  const asks = ASKS.test(claim);
  const words = wordsOf(text).filter((word) => !GLUE.has(word));
  const stretch = stretchOf(claimed, words, asks);
  if (!stretch || !kindFits(claim, text) || contradicts(text, claim) || !numbersAgree(claimed, words, stretch))
    return undefined;
  if (caption && stretchOf(claimed, tellingWords(caption.names.join(' ')), asks)) return undefined;
  // A line of a short message may be undone by the next: "Payment" above "failed".
  if (element.names.some((name) => name.length < 120 && tellsOfFailure(name)) && !complains(claim) && !asks)
    return undefined;
  const demanded = invites(text) || element.node.role === 'field' || /\b(?:required|must|needs?)\b/i.test(text);
  if (DEMANDS.test(claim) && !demanded) return undefined;
  // "Open a data file" does not show a data file, and "Load data" does not say that data is loaded.
  const namesTheOrder =
    claimed.includes(words.find((word) => word !== 'please') ?? '') && !/\b(?:is|are) open\b|\bopens\b/i.test(claim);
  if (invites(text) && !asks && !namesTheOrder && (!NOTICE.test(claim) || claimed.some((word) => word.endsWith('ed'))))
    return undefined;
  const spare = words.length - claimed.length;
  if (claimed.length === 1 && spare > MAX_SPARE_FOR_ONE_WORD && !(NOTICE.test(claim) || DEMANDS.test(claim)))
    return undefined;
  // A text that mentions a thing in passing does not show it.
  const isOpening = words.slice(0, 2).includes(stretch[0] ?? '');
  if (spare > MAX_SPARE && !isOpening && !asks && !NOTICE.test(claim) && !OF_WORDING.test(claim)) return undefined;
  // Scattered through prose, a few words prove nothing.
  if (!invites(text) && stretch.length - claimed.length > Math.max(1, claimed.length - 1)) return undefined;
  return spare;
}

/** A notice that the claim gives only the kind of: "an error is shown". */
function findNotice(session: Session, claim: string): Element | undefined {
  const fresh = elementsOf(session.screen).filter((element) => session.isNew(element));
  const texts = fresh.filter(({ control, names }) => !control && names.length > 0);
  const hasKind = wordsOf(claim).some((word) => KIND_OF_NOTICE.has(word));
  if (hasKind) return texts.find(({ names: [text = ''] }) => text.length < 200 && kindFits(claim, text));
  const [only] = texts;
  return NOTICE.test(claim) && fresh.length === 1 ? only : undefined;
}

/** The element that says what a tester put in other words. What the step brought comes first. */
export function findParaphrase(session: Session, claim: string): Omit<Passage, 'text'> | undefined {
  const claimed = claimedWords(claim);
  if (claimed.join() === 'not') return undefined;
  if (claimed.length === 0) {
    const element = findNotice(session, claim);
    return element && { element };
  }
  const fits = passagesOf(session).flatMap((passage) => {
    const { element, text } = passage;
    const looseness = loosenessOf(claim, claimed, passage);
    if (looseness === undefined) return [];
    const isNew = session.isNew(element);
    if (element.control) {
      // A control is a way to something, and no sign that it has happened.
      const isItsName =
        looseness === 0 &&
        element.node.role !== 'tab' &&
        !/\b(?:screen|page|dialog|title|heading)\b/i.test(claim.replace(FRAMING_PHRASES, '')) &&
        /\b(?:shown|displayed|visible|listed|appears?|sees?|shows)\b/i.test(claim);
      const isOffer = ASKS.test(claim) && element.node.enabled !== false && (isNew || !DEMANDS.test(claim));
      const isRow = claimed.some(isNumber) || (/\blist/i.test(claim) && !invites(text));
      if (NOTICE.test(claim) || !(isItsName || isOffer || isRow)) return [];
    }
    return [{ ...passage, rank: (isNew ? 0 : 1000) + (element.control ? 100 : 0) + looseness }];
  });
  return fits.toSorted((a, b) => a.rank - b.rank)[0];
}
