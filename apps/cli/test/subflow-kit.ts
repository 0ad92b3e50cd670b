import { readFileSync } from 'node:fs';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { cli } from './cli.ts';

/** Only somebody who has signed in sees the cards. */
export const SIGN_IN_PAGE = `<div id=door><input id=who aria-label=Email>
  <button onclick="if (who.value === 'a@b.co') { door.remove(); home.hidden = false }">Sign in</button></div>
  <div id=home hidden><h1>Welcome</h1><button onclick="out.textContent = 'Two cards'">Cards</button><p id=out></p></div>`;

export const LOGIN = {
  title: 'Valid login',
  steps: ['Enter a@b.co in Email', { action: 'Tap Sign in', expected: '"Welcome" is shown' }],
};

export const seeCards = (title: string, preconditions = 'User is logged in') => ({
  title,
  preconditions,
  steps: [{ action: 'Tap Cards', expected: '"Two cards" is shown' }],
});

export const TEAMS_SIGN_IN = 'appId: bank\n---\n# Ours.\n- tapOn: Email\n- inputText: a@b.co\n- tapOn: Sign in\n';

/** A suite whose workspace is in out/, beside these files. */
export function suiteOf(cases: object[], env: Record<string, string>, files: Record<string, string> = {}) {
  const folder = scratchFolder({ 'cases.json': JSON.stringify(cases), ...files });
  return {
    folder,
    text: (name: string) => readFileSync(`${folder}/out/${name}`, 'utf8'),
    generate: (...flags: string[]) =>
      cli(folder, ['generate', '@/cases.json', '--app-id', 'bank', '--out', '@/out', '--json', ...flags], env),
  };
}

export const SIGN_IN_STEP =
  'appId: bank\nname: Sign in as ${USER}\n---\n- tapOn: Email\n- inputText: ${USER}\n- tapOn: Sign in\n';
