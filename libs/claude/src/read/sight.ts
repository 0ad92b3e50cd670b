// The live app as the model is shown it. It answers with a number or a text, so it cannot make up a selector.
import type Anthropic from '@anthropic-ai/sdk';
import type { Screen } from '@maestrosmith/contracts';
import type { Sight } from '@maestrosmith/generate';
import {
  canScroll,
  cardOf,
  type Element,
  elementsOf,
  identityOf,
  idOf,
  isText,
  popupElements,
  rowOf,
  valueOf,
} from '@maestrosmith/screen';
import { tagged } from '../prompt.ts';

const TEXT_CHARS = 600;
const MAX_LOST_TEXTS = 30;

const cut = (text?: string): string | undefined => text?.slice(0, TEXT_CHARS).toWellFormed() || undefined;
const textOf = ({ lines, names }: Element): string | undefined => cut(lines.join('\n') || names[0]);

function describeAll({ screen, elements, before }: Sight): object[] {
  const old = before && new Set(elementsOf(before).map(identityOf));
  const popup = popupElements(screen);
  const numberOf = (element?: Element): number | undefined => (element && elements.indexOf(element) + 1) || undefined;
  return elements.map((element) => {
    const { role, node, caption } = element;
    return {
      number: numberOf(element),
      role,
      id: idOf(element),
      text: caption ? cut(element.lines.join('\n')) : textOf(element),
      caption: cut(caption?.names[0]),
      icon: element.icon,
      value: cut(valueOf(element)),
      checked: role === 'toggle' ? node.checked : undefined,
      disabled: node.enabled === false || undefined,
      selected: node.selected || undefined,
      in: numberOf(element.owner ?? cardOf(screen, element)),
      row: isText(element) ? undefined : numberOf(rowOf(screen, element)),
      dialog: popup.includes(element) || undefined,
      new: old?.has(identityOf(element)) === false || undefined,
      at: [node.box.x, node.box.y],
    };
  });
}

/** The texts of some screens that others lack. */
function lostTexts(screens: Screen[], others: Screen[]): string[] {
  const kept = new Set(others.flatMap(elementsOf).map(textOf));
  const lost = screens.flatMap(elementsOf).flatMap((element) => textOf(element) ?? []);
  return [...new Set(lost)].filter((text) => !kept.has(text)).slice(0, MAX_LOST_TEXTS);
}

export async function sightBlocks(sight: Sight): Promise<Anthropic.ContentBlockParam[]> {
  const { screen, before, passing, trail, outcomes, mayAct } = sight;
  const earlier = before ? [before] : [];
  const facts = {
    actionsDone: !mayAct,
    scrolls: (['up', 'down'] as const).filter((way) => canScroll(screen, way)),
    gone: lostTexts(earlier, [screen]),
    briefly: lostTexts(passing, [screen, ...earlier]),
  };
  const parts = [
    tagged('done', trail),
    tagged('outcomes', outcomes),
    tagged('facts', [facts]),
    tagged('screen', describeAll(sight)),
  ];
  const png = await sight.picture();
  const data = png && Buffer.from(png).toString('base64');
  return [
    ...(data ? [{ type: 'image', source: { type: 'base64', media_type: 'image/png', data } } as const] : []),
    { type: 'text', text: parts.join('\n\n') },
  ];
}
