// "Add a task 'Buy milk'": the form for it is opened and sent, as far as its controls say so.
import { effectOf, toWords } from '@maestrosmith/language';
import type { Action, Target } from '@maestrosmith/steps';
import type { CaseState } from './case-state.ts';
import { FIT } from './ground/names.ts';
import { type Found, type Gap, isGap, type Scene, Stuck } from './scene.ts';

type Opening = Action & { kind: 'openForm' };

function firstOf(names: string[], scene: Scene, under?: Target): Found | undefined {
  const place = under && { relation: 'within' as const, anchor: under };
  return names
    .map((name) => scene.find({ name, kind: 'button', place }, 'tap'))
    .find((found): found is Found => !isGap(found) && found.element?.role === 'button' && found.fit < FIT.partOfId);
}

const openerOf = ({ noun, under }: Opening, scene: Scene): Found | undefined =>
  firstOf([`Add ${noun}`, `Add a ${noun}`, `New ${noun}`, `Add new ${noun}`, 'Add', '+'], scene, under);

const senderOf = (noun: string, scene: Scene): Found | undefined =>
  firstOf([`Save ${noun}`, `Add ${noun}`, 'Save', 'Add', 'Submit', 'Update', 'Done', 'OK', '+'], scene);

/** Whether the screen's one field is for it. One that searches is not. */
function hasFieldFor(noun: string, scene: Scene): boolean {
  const found = scene.find({ kind: 'field' }, 'type');
  const words = isGap(found) ? [] : toWords(found.label);
  const isFor = words.includes(toWords(noun).at(-1) ?? '') || (noun === 'item' && saysItAdds(words));
  return isFor && !words.includes('search');
}

const saysItAdds = (words: string[]): boolean => words.some((word) => word === 'new' || effectOf(word) === 'adds');

/** A field that says that it adds is sent by the arrow or the tick at its end, or else by Enter, which may send any form. */
function sendingOf(noun: string, scene: Scene, { entries, form }: CaseState): Found | 'Enter' | undefined {
  const entry = entries.at(-1);
  // A hint is gone once its field has text.
  const isAdding = entry?.form === form && saysItAdds(toWords(entry.field.label));
  const hasForm = [scene.focusedField(), scene.find({ kind: 'field', ordinal: 1 }, 'look')].some(
    (found) => !isGap(found),
  );
  const place = { relation: 'beside', anchor: { kind: 'field' } } as const;
  const icons = isAdding
    ? ['forward arrow', 'tick'].map((name) => scene.find({ name, kind: 'icon', place }, 'tap'))
    : [];
  const sender = (hasForm ? senderOf(noun, scene) : undefined) ?? icons.find((found): found is Found => !isGap(found));
  return sender ?? (isAdding && !isGap(scene.focusedField()) ? 'Enter' : undefined);
}

const noSender = (noun: string): string => `No button is known to save the ${noun}. Say what to tap.`;

/** The button that opens the form. On a screen with a form of its own, the button that adds is the one that sends it. */
function wayInto(opening: Opening, scene: Scene): Found | 'open' | Gap {
  const { noun, under } = opening;
  if (!under && hasFieldFor(noun, scene)) return 'open';
  const opener = openerOf(opening, scene);
  if (!opener) {
    const reason = `No field or button is known to add the ${noun}. Say what to tap and type.`;
    return { reason, missing: under?.name, firm: true };
  }
  const hasFields = !under && !isGap(scene.find({ kind: 'field', ordinal: 2 }, 'type'));
  const isSender = hasFields && !!opener.element?.lines.length && opener.element === senderOf(noun, scene)?.element;
  return isSender ? 'open' : opener;
}

export function aimOpening(opening: Opening, scene: Scene): number | Gap {
  const way = wayInto(opening, scene);
  return isGap(way) ? way : FIT.part;
}

export function aimSending(noun: string, scene: Scene, state: CaseState): number | Gap {
  return sendingOf(noun, scene, state) ? FIT.part : { reason: noSender(noun), missing: `Add ${noun}`, firm: true };
}

export async function openForm(opening: Opening, scene: Scene): Promise<void> {
  const way = wayInto(opening, scene);
  if (isGap(way)) throw new Stuck(way.reason);
  if (way !== 'open') await scene.goTo(way);
}

export async function sendForm(
  { noun, lists }: Action & { kind: 'sendForm' },
  scene: Scene,
  state: CaseState,
): Promise<void> {
  const name = state.entries.find(({ form }) => form === state.form)?.text;
  const { form } = state;
  const sender = sendingOf(noun, scene, state);
  if (!sender) throw new Stuck(noSender(noun));
  await (sender === 'Enter' ? scene.run([{ pressKey: sender }]) : scene.tap(sender));
  state.form = form + 1;
  if (!lists || name === undefined) return;
  const target: Target = { name, quoted: true, place: { relation: 'area', area: 'list' } };
  // A form that wants more than it was given is no fault of the app.
  if (!('fit' in scene.judge({ kind: 'shows', target }))) await scene.lookFurther([name], 0);
  if (!('fit' in scene.judge({ kind: 'shows', target })) || !('fit' in (await scene.assert({ kind: 'shows', target }))))
    throw new Stuck(`"${name}" is not listed after its form was sent. Say what else to fill in.`);
  state.mentioned = { name, quoted: true };
  state.things.push({ sort: toWords(noun).at(-1) ?? noun, name });
}
