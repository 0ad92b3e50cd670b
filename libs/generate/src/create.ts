// "Add a task 'Buy milk'": the form for it is opened, named and sent, as far as its controls say so.
import { effectOf, toWords } from '@maestrosmith/language';
import type { Action, Target } from '@maestrosmith/steps';
import { FIT } from './ground/names.ts';
import { type Found, type Gap, isGap, type Scene, Stuck } from './scene.ts';

type Creation = Action & { kind: 'create' };

function firstOf(names: string[], scene: Scene): Found | undefined {
  return names
    .map((name) => scene.find({ name, kind: 'button' }, 'tap'))
    .find((found): found is Found => !isGap(found) && found.fit < FIT.partOfId);
}

const openerOf = (noun: string, scene: Scene): Found | undefined =>
  firstOf([`Add ${noun}`, `Add a ${noun}`, 'Add', '+'], scene);

/** A field that the screen has for it already. One that searches is none. */
function fieldFor(noun: string, scene: Scene): Target | undefined {
  const found = scene.find({ kind: 'field' }, 'type');
  const words = isGap(found) ? [] : toWords(found.label);
  return words.includes(toWords(noun)[0] ?? '') && !words.includes('search') ? { kind: 'field' } : undefined;
}

export function aimCreation({ noun }: Creation, scene: Scene): number | Gap {
  return (fieldFor(noun, scene) ?? openerOf(noun, scene)?.element)
    ? FIT.part
    : { reason: `No field or button is known to add a ${noun}. Say what to tap and type.`, firm: true };
}

export async function create(
  { noun, name, details = [] }: Creation,
  scene: Scene,
  perform: (action: Action) => Promise<void>,
): Promise<void> {
  const opener = fieldFor(noun, scene) ? undefined : openerOf(noun, scene);
  if (opener) await scene.goTo(opener);
  await perform({ kind: 'type', field: { kind: 'field', ordinal: 1 }, value: { literal: name } });
  for (const { name: field, value } of details)
    await perform({ kind: 'type', field: { name: field }, value: { literal: value } });
  const sender = firstOf([`Save ${noun}`, `Add ${noun}`, 'Save', 'Add', 'Submit', 'Done', 'OK', '+'], scene);
  // Enter may send any form, so it is pressed only in a field that says that it adds.
  const field = scene.focusedField();
  if (!sender && (isGap(field) || !toWords(field.label).some((word) => word === 'new' || effectOf(word) === 'adds')))
    throw new Stuck(`No button is known to save the ${noun}. Say what to tap.`);
  await (sender ? scene.tap(sender) : perform({ kind: 'pressKey', key: 'Enter' }));
  const target: Target = { name, quoted: true, place: { relation: 'area', area: 'list' } };
  // A form that wants more than a name is no fault of the app.
  if (!('fit' in scene.judge({ kind: 'shows', target }))) await scene.lookFurther([name], 0);
  if (!('fit' in scene.judge({ kind: 'shows', target })) || !('fit' in (await scene.assert({ kind: 'shows', target }))))
    throw new Stuck(`"${name}" is not listed after its form was sent. Say what else to fill in.`);
}
