import { escapeExpressions, toPlainMap } from '@maestrosmith/flow';
import { pattern } from './wording.ts';
import { keepVariables } from './additions.ts';
import { attempt, refuse } from './commands.ts';
import type { Draft } from './draft.ts';
import { ADD, CHANGE, type Form, REMOVE } from './form.ts';
import { findCommands } from './references.ts';

const APP_ID = '(?:app(?:lication)?[ _-]?id|package(?: name| id)?|bundle ?(?:id|identifier))';
const FLOW = '(?:it|this|(?:the |this )?(?:flow|test))';

function valueOf({ wording }: Draft, phrase: string): string {
  return keepVariables(escapeExpressions(wording.content(phrase)));
}

function changeApp(draft: Draft, phrase: string): void {
  const value = valueOf(draft, phrase);
  const header = draft.flow.header;
  if (!/^\S+$/.test(value)) refuse(`"${value}" is not an app id or an address.`);
  const old = header?.text('appId');
  const key = /^https?:/.test(value) && old === undefined ? 'url' : 'appId';
  draft.setHeader({ url: undefined, [key]: value }, `${key} is "${value}"`);
  // A command that names the same app would go on driving the old one.
  const naming = draft.flow.allCommands.filter(({ args }) => old !== undefined && args.text('appId') === old);
  draft.each(naming, (command) => draft.setKeys(command, { appId: value }, `appId is "${value}"`));
}

function changeTags(draft: Draft, added: string, removed: string): void {
  const list = (phrase: string): string[] =>
    phrase
      .split(/,? and |, ?/)
      .filter(Boolean)
      .map((tag) => draft.wording.content(tag));
  const had = draft.flow.header?.texts('tags') ?? [];
  const dropped = /^(?:all|the|every)$/i.test(removed) && !had.includes(removed) ? had : list(removed);
  const absent = dropped.find((tag) => !had.includes(tag));
  if (absent !== undefined) refuse(`The flow has no tag "${absent}".`);
  const tags = [...new Set([...had.filter((tag) => !dropped.includes(tag)), ...list(added)])];
  draft.setHeader({ tags: tags.length > 0 ? tags : undefined }, `tags are [${tags.join(', ')}]`);
}

function rename(draft: Draft, phrase: string): void {
  draft.setHeader({ name: valueOf(draft, phrase) }, `name is "${draft.wording.content(phrase)}"`);
}

function setVariable(draft: Draft, name: string, phrase: string): void {
  const env = draft.flow.header?.fields('env');
  const value = valueOf(draft, phrase);
  draft.setHeader({ env: { ...(env && toPlainMap(env)), [name]: value } }, `${name} is "${value}"`);
}

export const HEADER_FORMS: Form[] = [
  [
    pattern`^(?:${CHANGE} (?:the )?${APP_ID}(?: in the header)?(?: from \S+| \S+)? (?:to|with|as|=)|use (?:the )?${APP_ID}|(?:the )?${APP_ID}(?: should be| must be| is now|:)) (.+?)(?: instead)?$`,
    ([value = ''], { draft }) => changeApp(draft, value),
  ],
  [
    pattern`^${CHANGE} the (?:name|title) to (.+)$`,
    // Where the flow types into a name field, "the name" is that value and not the flow's name.
    ([value = ''], { draft, text }) =>
      attempt(() => findCommands(draft, `all typing ${text.split(' ')[2]}`)) === undefined && rename(draft, value),
  ],
  [
    pattern`^${CHANGE} the (?:base |start )?url to (.+)$`,
    ([value = ''], { draft }) => draft.flow.header?.has('url') === true && changeApp(draft, value),
  ],
  [
    pattern`^(?:${CHANGE} (?:the )?(?:(?:flow|test)(?:'s)? (?:name|title)|name of ${FLOW}|name in the header)(?: from .+?)? (?:to|with)|rename ${FLOW} (?:to|as)|(?:name|call) ${FLOW}) (.+)$`,
    ([value = ''], { draft }) => rename(draft, value),
  ],
  [
    pattern`^(?:${ADD}|(${REMOVE})) (?:an? |the )?(?:tags?:? (?!(?:to|from) )(.+?)|(\S+(?:(?:,| and) \S+)*) tags?)(?: (?:to|from) (?:the header|${FLOW}))?$`,
    ([removes, after, before = ''], { draft }) =>
      removes ? changeTags(draft, '', after || before) : changeTags(draft, after || before, ''),
  ],
  [
    pattern`^${CHANGE} (?:the |all )?tags (?:to|with) (.+)$`,
    ([tags = ''], { draft }) => changeTags(draft, tags, 'all'),
  ],
  [pattern`^tag ${FLOW} (?:as|with) (.+)$`, ([tags = ''], { draft }) => changeTags(draft, tags, '')],
  [
    pattern`^${CHANGE} (?:the )?(?:tag (\S+)|(\S+) tag) (?:to|with) (.+)$`,
    ([after, before = '', tags = ''], { draft }) => changeTags(draft, tags, after || before),
  ],
  [
    pattern`^(?:${CHANGE}|${ADD}|define) (?:an? |the )?((?:env(?:ironment)? )?(?:var(?:iable)? )?)(\w+)( env(?:ironment)?(?: var(?:iable)?)?| variable)?(?: to | with (?:the )?value | as | ?= ?)(.+)$`,
    ([before, name = '', after, value = ''], { draft }) =>
      Boolean(before || after || draft.flow.header?.fields('env')?.has(name)) && setVariable(draft, name, value),
  ],
];
