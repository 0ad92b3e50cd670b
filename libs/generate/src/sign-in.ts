// "Sign in as ada with password x": the form is known by its password field.
import type { Action, Target } from '@maestrosmith/steps';
import type { CaseState } from './case-state.ts';
import { FIT } from './ground/names.ts';
import { type Gap, isGap, type Scene, Stuck } from './scene.ts';

const PASSWORD: Target = { name: 'password', kind: 'field' };
const SENDER: Target = { name: 'Log in', kind: 'button' };

const hasForm = (scene: Scene): boolean => !isGap(scene.find(PASSWORD, 'type'));

export function aimSignIn(scene: Scene): number | Gap {
  return hasForm(scene) || !isGap(scene.find(SENDER, 'goal'))
    ? FIT.part
    : { reason: 'The screen has no password field, and no button that signs in.', missing: PASSWORD.name };
}

export async function signIn(
  { user, password }: Action & { kind: 'signIn' },
  scene: Scene,
  state: CaseState,
  perform: (action: Action) => Promise<void>,
): Promise<void> {
  const send: Action = { kind: 'tap', target: SENDER, goal: true };
  if (!hasForm(scene)) await perform(send);
  await perform({
    kind: 'type',
    field: { kind: 'field', place: { relation: 'above', anchor: PASSWORD } },
    value: { literal: user },
  });
  await perform({ kind: 'type', field: PASSWORD, value: { literal: password } });
  await perform(send);
  // A step may expect the app to refuse, where a precondition says that it has not.
  if (!state.isSettingUp) return;
  for (let attempt = 0; hasForm(scene); attempt++)
    if (!(await scene.lookFurther([], attempt))) throw new Stuck('The app still asks for the password.');
}
