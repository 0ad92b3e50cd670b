import { type Command, toPlainMap } from '@maestrosmith/flow';
import { pattern } from './wording.ts';
import { attempt, refuse } from './commands.ts';
import type { Draft } from './draft.ts';
import { CHANGE, type Form, REMOVE } from './form.ts';
import { findCommands } from './references.ts';

const ENV = '(?:env(?:ironment)?(?: var(?:iable)?)?|variable|parameter)';
/** One group: the name, if it is given. */
const VARIABLE = `(?:an? |the )?${ENV}(?: (?:called |named )?(\\S+))?`;

function typingOf(draft: Draft, phrase: string): Command {
  const [command, other] = attempt(() => findCommands(draft, `typing ${phrase}`)) ?? findCommands(draft, phrase);
  return command?.name === 'inputText' && !other
    ? command
    : refuse('Only one typed value at a time becomes a variable.');
}

/** Moves a typed value to the header. There it is a default, because a plain value would beat `-e`. */
function extractVariable(draft: Draft, phrase: string, given: string): void {
  const command = typingOf(draft, phrase);
  const value = command.args.text('text') ?? '';
  const words = draft.wording
    .original(phrase)
    .replace(/\b(?:the|hard-?coded|value|field)\b/gi, '')
    .trim();
  const name = draft.wording.content(given).replace(/^\$\{(.*)\}$/, '$1') || words.toUpperCase().replace(/\s+/g, '_');
  if (!/^[A-Za-z_]\w*$/.test(name)) refuse('Name the variable, as in "into a variable called PHONE".');
  if (value.includes('${')) refuse(`It already types ${value}.`);
  const env = draft.flow.header?.fields('env');
  if (!env?.has(name)) {
    // Maestro does not evaluate an expression that holds a "$".
    const literal = `'${value.replace(/['\\]/g, '\\$&').replaceAll('$', '\\x24').replaceAll('\n', '\\n')}'`;
    draft.setHeader(
      { env: { ...(env && toPlainMap(env)), [name]: `\${${name} || ${literal}}` } },
      `${name} defaults to "${value}"`,
    );
  }
  draft.each([command], (current) => draft.setKeys(current, { text: `\${${name}}` }, `types \${${name}}`));
}

function removeVariable(draft: Draft, name: string): void {
  const env = draft.flow.header?.fields('env');
  if (!env?.has(name)) refuse(`The header has no variable ${name}.`);
  const { [name]: _removed, ...others } = toPlainMap(env);
  draft.setHeader({ env: Object.keys(others).length > 0 ? others : undefined }, `no variable ${name}`);
  if (draft.flow.source.includes(`\${${name}}`))
    draft.warnings.push(`The flow still reads ${name}. Run it with -e ${name}=...`);
}

export const VARIABLE_FORMS: Form[] = [
  [
    pattern`^paramete?ri[sz]e (.+?)(?: as (\S+))?$`,
    ([phrase = '', name = ''], { draft }) => extractVariable(draft, phrase, name),
  ],
  [
    pattern`^(?:extract|move|put|${CHANGE}|read|take) (.+?) (?:to|into|in|with|as|from)(?: use)? ${VARIABLE}$`,
    ([phrase = '', name = ''], { draft }) => extractVariable(draft, phrase, name),
  ],
  [
    pattern`^make (.+?) (?:configurable|${VARIABLE})$`,
    ([phrase = '', name = ''], { draft }) => extractVariable(draft, phrase, name),
  ],
  [
    pattern`^use ${VARIABLE} (?:for|instead of) (.+)$`,
    ([name = '', phrase = ''], { draft }) => extractVariable(draft, phrase, name),
  ],
  [
    pattern`^${REMOVE} (?:the )?(?:${ENV} (\w+)|(\w+) ${ENV})$`,
    (names, { draft }) => removeVariable(draft, names.join('')),
  ],
];
