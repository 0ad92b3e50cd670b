// Variables, as they stand in a flow's guards and in a person's words. The dashboard imports this without the schemas.

/** In either wording that stored flows have. */
const GUARD_LABEL = /(?:Assertion is false: )?(?:Give the variable (\w+) a value|Pass -e (\w+)=\.\.\.)/g;
/** NAME=value as a word of its own, so that an address's query is none. A comma after it belongs to the sentence. */
const ASSIGNMENT = /(?<=^|[\s,])(?:-e +)?([A-Za-z_]\w*)=(?:"([^"]*)"|“([^”]*)”|'([^']*)'|(\S+?))(?=,?(?:\s|$))/g;

export const HIDDEN_VALUE = '•••';

/** The label of the command that stops a flow which lacks a variable. */
export function guardLabel(name: string): string {
  return `Give the variable ${name} a value`;
}

/** The variables whose guards a flow, or a message about one, quotes. */
export function guardedVariables(text: string): string[] {
  return [...new Set([...text.matchAll(GUARD_LABEL)].flatMap(([, name, older]) => name ?? older ?? []))];
}

/** As a message calls a guard, whether that has passed or failed. */
export function withPlainGuards(text: string): string {
  return text.replace(GUARD_LABEL, 'Needs the variable $1$2');
}

/** The variables that a message gives, and the message with their values hidden. */
export function takeVariables(message: string): { text: string; env: Record<string, string> } {
  const entries: [string, string][] = [];
  const text = message.replace(ASSIGNMENT, (_all, name: string, ...spellings: (string | undefined)[]) => {
    const value = spellings.slice(0, 4).find((spelling) => spelling !== undefined) ?? '';
    if (value !== HIDDEN_VALUE) entries.push([name, value]);
    return `${name}=${HIDDEN_VALUE}`;
  });
  return { text, env: Object.fromEntries(entries) };
}
