// "Confirm" and "Dismiss the alert" name no button, but a dialog has one for each.
import type { Screen } from '@maestrosmith/contracts';
import { dialogAnswerOf } from '@maestrosmith/language';
import { type Element, popupElements, sharesRow } from '@maestrosmith/screen';

function backsOut({ names: [name = ''] }: Element): boolean {
  const answer = dialogAnswerOf(name);
  return (
    /^(?:cancel|no|back)$/i.test(name) || (answer !== undefined && answer !== 'acknowledge' && answer !== 'accept')
  );
}

/** The one button that agrees, beside one that does not. To dismiss, the one that backs out, or an only one that just says OK. */
export function buttonThat(answer: 'confirms' | 'dismisses', screen: Screen): Element | undefined {
  const buttons = popupElements(screen).filter(
    ({ role, lines }) => role === 'button' && /^\p{L}[\p{L} ,'’]*$/u.test(lines.join()),
  );
  const [out, others] = [buttons.filter(backsOut), buttons.filter((button) => !backsOut(button))];
  // A date picker has other buttons too, apart from the row of its answers.
  const inRow = others.filter(({ node }) => out.some((back) => sharesRow(back.node.box, node.box)));
  const isNotice =
    out.length === 0 && others.length === 1 && dialogAnswerOf(others[0]?.names[0] ?? '') === 'acknowledge';
  const fitting =
    isNotice || (answer === 'confirms' && out.length > 0)
      ? inRow.length > 0
        ? inRow
        : others
      : answer === 'dismisses'
        ? out
        : [];
  return fitting.length === 1 ? fitting[0] : undefined;
}
