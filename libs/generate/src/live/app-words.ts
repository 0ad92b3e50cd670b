// The words that the app has shown to a case, by which a sentence is read a second time.
import type { Screen } from '@maestrosmith/contracts';
import {
  asksForInput,
  compareNames,
  contentWords,
  endsInWords,
  isHedged,
  isNegation,
  tellsOfFailure,
  toWords,
} from '@maestrosmith/language';
import { allNamesOf, elementsOf, isText, piecesOf, takesInput } from '@maestrosmith/screen';
import type { AppWords } from '@maestrosmith/steps';
import type { CaseState } from '../case-state.ts';
import { saysItIsEmpty } from '../prove/lists.ts';
import { formOf, plainText } from '../prove/wording.ts';

/** A line, and the parts that a tester may name apart: a caption, its value, a label without its unit. */
function partsOf(line: string): string[] {
  return [line, ...piecesOf(line).flatMap(({ text }) => [text, ...text.split(/: | \*$/)])];
}

export function appWordsOf(screens: Screen[], state: CaseState): AppWords {
  const elements = screens.flatMap(elementsOf);
  const lines = new Set(elements.flatMap(({ lines: own, names }) => [...own, ...names]));
  const texts = new Set([...lines].flatMap(partsOf).map(plainText));
  const forms = new Set([...texts].map(formOf));
  const words = new Set([...lines, ...elements.flatMap(allNamesOf)].flatMap(toWords));
  const controls = elements.map(({ names }) => toWords(names[0] ?? ''));
  // "Add to cart" says nothing of carts.
  const objects = controls.flatMap(([verb = '', ...rest]) =>
    asksForInput(verb) || verb === 'save' ? rest.filter((word) => !/^(?:an?|new)$/.test(word)).slice(0, 1) : [],
  );
  const sorts = new Set([...objects, ...state.things.map(({ sort }) => sort)]);
  const messages = [...new Set(elements.filter(isText).flatMap(({ lines: own }) => own))];
  return {
    hasSort: (word) => sorts.has(toWords(word).join()),
    itemEndingIn(said) {
      const end = said.join(' ');
      const screen = screens.at(-1);
      const own = (screen ? elementsOf(screen) : []).flatMap((element) => (takesInput(element) ? [] : element.lines));
      const [line, other] = [...new Set(own)].filter((text) => endsInWords(text, end));
      // "Add hair oil" is a button, and "No hair oil" another thing.
      const { relation } = compareNames(end, line ?? '');
      return other === undefined && relation === 'narrower' ? line : undefined;
    },
    messageWith(said) {
      const wanted = contentWords(said.join(' '));
      const isSaid = (line: string): boolean =>
        wanted.every((word) => toWords(line).includes(word)) &&
        toWords(line).some(isNegation) === wanted.some(isNegation) &&
        !isHedged(line) &&
        tellsOfFailure(line) === tellsOfFailure(said.join(' '));
      const [line, other] = messages.filter(said.length === 0 ? saysItIsEmpty : isSaid);
      return other === undefined && wanted.length !== 1 ? line : undefined;
    },
    // "Question 2 of 5" is the app's text, though the app may be at another question.
    shows: (text) =>
      texts.has(plainText(text)) ||
      (toWords(text).length > 2 && /\p{L}{2}/u.test(text) && forms.has(formOf(plainText(text)))),
    wasTyped: (text) => state.entryOf(text) !== undefined,
    uses: (word) => toWords(word).some((each) => words.has(each)),
  };
}
