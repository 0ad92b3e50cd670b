import { toPlainMap } from '@maestrosmith/flow';
import { pattern } from './wording.ts';
import { refuse } from './commands.ts';
import { type Form, type Order, REMOVE } from './form.ts';

const PERMISSION =
  '(all|bluetooth|calendar|camera|contacts|location|microphone|notification|phone|photo|sms|storage)s?';

function setClearState(_groups: string[], { draft, text }: Order): void | false {
  if (/\b(?:after|end|relaunch|restart|reopen)\b/i.test(text)) return false;
  const negated = pattern`\b(?:not|don't|never|no longer|${REMOVE}|without|false|stop|disable|off)\b`.test(text);
  const clearState = negated === /\b(?:keep|preserve)\b/i.test(text);
  const wipes = clearState ? [] : draft.flow.allCommands.filter(({ name }) => name === 'clearState');
  const launches = draft.flow.allCommands.filter(({ name }) => name === 'launchApp');
  if (launches.length + wipes.length === 0) refuse('The flow has no launchApp.');
  const chosen = clearState
    ? launches.slice(0, /\b(?:all|every|each)\b/i.test(text) ? undefined : 1)
    : launches.filter(({ args }) => args.get('clearState')?.value);
  draft.each(chosen, (command) => draft.setKeys(command, { clearState }, `clearState is ${clearState}`));
  draft.each(wipes, (command) => draft.remove(command));
}

function setPermission([verb = '', word = '']: string[], { draft }: Order): void | false {
  const launch = draft.flow.allCommands.find(({ name }) => name === 'launchApp');
  if (!launch) return false;
  const name = word.toLowerCase().replace(/^(?:notification|photo)$/, '$&s');
  const value = /^(?:deny|revoke)$/i.test(verb) ? 'deny' : 'allow';
  const given = launch.args.fields('permissions');
  // A given map replaces Maestro's default, which allows everything.
  const others = name === 'all' ? {} : given ? toPlainMap(given) : { all: 'allow' };
  draft.setKeys(launch, { permissions: { ...others, [name]: value } }, `permission ${name} is ${value}`);
}

export const LAUNCH_FORMS: Form[] = [
  [
    /\bclear(?:ing|s)? ?state\b|\b(?:clear(?:ing)?|keep|preserve|wipe|reset) (?:the )?(?:app(?:'s)? )?(?:state|data)\b|\b(?:fresh|clean) (?:state|install)\b/i,
    setClearState,
  ],
  [
    pattern`^(grant|allow|deny|revoke) (?:the )?${PERMISSION} permissions?(?: (?:on|at|when|in|during) (?:the |app )*(?:launch|start)\w*(?: the app)?)?$`,
    setPermission,
  ],
];
