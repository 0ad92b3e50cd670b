// Orders about what only a flow has: its header, its variables and its launch.
import { anyOf, keywords, type Parser, readPassages, rule } from '@maestrosmith/steps';
import type { Edit, Phrase } from './plan.ts';
import { saysEach } from './references.ts';
import { ADD, CHANGE, content, contentOf, FLOW, itemsOf, mentions, phrase, REMOVE, said, word } from './words.ts';

const APP_ID =
  '[the] (app id|appid|app_id|app-id|application id|package|package name|package id|bundle id|bundle identifier)';
const NAME =
  "[the] (flow name|flow's name|flow title|test name|test title|name of the flow|name of the test|name in the header)";
const VARIABLE = '[a|an|the] (variable|env variable|env var|environment variable|env|parameter)';
const IN_HEADER = '[to the header|to the flow|to this flow|from the header|from the flow]';

const tags: Parser<string[]> = (tokens) =>
  itemsOf(tokens).every(({ length }) => length === 1) ? [itemsOf(tokens).map(contentOf)] : [];
const someTags = anyOf<string[]>(
  rule`[a|the] tag~ [:] ${tags}`((list) => list),
  rule`[a|the] ${tags} tag~`((list) => list),
);
const app = (value: string): Edit => ({ kind: 'header', key: 'app', value });
const name = (value: string): Edit => ({ kind: 'header', key: 'name', value });
const namedVariable = anyOf<string>(
  rule`${VARIABLE} [called|named] ${word}`((text) => text.replace(/^\$\{(.*)\}$/, '$1')),
  rule`[a|an|the] ${word} ${VARIABLE}`((text) => (/^[A-Z_]/.test(text) ? text : undefined)),
);
const someVariable = anyOf<{ name?: string }>(
  rule`${namedVariable}`((given) => ({ name: given })),
  rule`${VARIABLE}`(() => ({})),
);
const extract = (what: Phrase, given: { name?: string } = {}): Edit => ({ kind: 'extract', what, ...given });
const DEFINE = `(${CHANGE}|${ADD}|define)`;

const saysState = mentions(
  'clearstate|clear~ state|clear~ the state|clear~ app state|clear~ the app state|clear~ app data|clear~ the app data|keep the state|keep state|keep the app state|keep the app data|keep app data|preserve the state|preserve state|reset the state|fresh state|clean state|fresh install|clean install',
);
const saysLater = mentions('after|end|relaunch|restart|reopen');
const saysNo = mentions(`not|don't|never|no longer|without|false|stop|disable|off|${REMOVE}`);
const saysKeep = mentions('keep|preserve');
const clearState: Parser<Edit> = (tokens) =>
  saysState(tokens) && !saysLater(tokens)
    ? [{ kind: 'clearState', on: saysNo(tokens) === saysKeep(tokens), every: saysEach(tokens) }]
    : [];

const permission = anyOf<Edit>(
  rule`${keywords({ 'grant|allow': true, 'deny|revoke': false })} all permissions [on launch|at launch]`((allow) => ({
    kind: 'permission',
    name: 'all',
    allow,
  })),
  rule`${phrase} [on launch|at launch|at start|at startup|on startup|on app launch|when launching|when launching the app]`(
    (words) => {
      const [move] = /permissions?$/i.test(said(words))
        ? (readPassages(said(words), 'action')[0]?.readings[0]?.moves ?? [])
        : [];
      return move?.kind === 'permission' ? move : undefined;
    },
  ),
);

export const headerEdits = anyOf<Edit>(
  rule`(${CHANGE}) ${APP_ID} [in the header] (to|with|as|=) ${content}`(app),
  rule`(${CHANGE}) ${APP_ID} [from] ${word} (to|with) ${content}`((_old, value) => app(value)),
  rule`use ${APP_ID} ${word} [instead]`(app),
  rule`${APP_ID} (should be|must be|is now|:) ${content}`(app),
  rule`(${CHANGE}) ${NAME} (to|with) ${content}`(name),
  rule`(${CHANGE}) ${NAME} from ${phrase} to ${content}`((_old, value) => name(value)),
  rule`rename (${FLOW}) (to|as) ${content}`(name),
  rule`(name|call) (${FLOW}) ${content}`(name),
  rule`(${REMOVE}) (all|the|all the) tags ${IN_HEADER}`(() => ({ kind: 'tags', added: [], removed: 'all' })),
  rule`(${ADD}) ${someTags} ${IN_HEADER}`((added) => ({ kind: 'tags', added, removed: [] })),
  rule`tag (${FLOW}) (as|with) ${tags}`((added) => ({ kind: 'tags', added, removed: [] })),
  rule`(${REMOVE}) ${someTags} ${IN_HEADER}`((removed) => ({ kind: 'tags', added: [], removed })),
  rule`(${CHANGE}) [the|all] tags (to|with) ${tags}`((added) => ({ kind: 'tags', added, removed: 'all' })),
  rule`(${CHANGE}) ${someTags} (to|with) ${tags}`((removed, added) => ({ kind: 'tags', added, removed })),
  rule`${DEFINE} ${namedVariable} (to|with the value|with value|as|=) ${content}`((given, value) => ({
    kind: 'variable',
    name: given,
    value,
  })),
  rule`${DEFINE} ${namedVariable}`((pair) => {
    const [, given, value] = /^(\w+)=(.+)$/.exec(pair) ?? [];
    return given === undefined ? undefined : { kind: 'variable', name: given, value };
  }),
  rule`(${REMOVE}) ${namedVariable}`((given) => ({ kind: 'variable', name: given, value: undefined })),
  rule`(parameterize|parameterise|parametrize) ${phrase} as ${word}`((what, given) => extract(what, { name: given })),
  rule`(parameterize|parameterise|parametrize) ${phrase}`((what) => extract(what)),
  rule`(extract|move|put|read|take|${CHANGE}) ${phrase} (to|into|in|with|as|from) [use] ${someVariable}`(extract),
  rule`make ${phrase} ${someVariable}`(extract),
  rule`make ${phrase} configurable`((what) => extract(what)),
  rule`use ${someVariable} (for|instead of) ${phrase}`((given, what) => extract(what, given)),
  clearState,
  permission,
);

/** These are about the header only in some flows. "The name" may be what a flow types into a field of that name. */
export const maybeHeaderEdits = anyOf<Edit[]>(
  rule`(${CHANGE}) the [base|start] url to ${content}`((value) => [
    { kind: 'header', key: 'app', value, ifThere: 'url' },
  ]),
  rule`(${CHANGE}) [the] ${word} (to|=) ${content}`((given, value) => [
    { kind: 'variable', name: given, value, ifThere: true },
  ]),
);
export const flowName = rule`(${CHANGE}) the (name|title) to ${content}`(name);
