/** Reads one NAME=value a line. A name with no value is left out, so that the flow says what it lacks. */
export function readVariables(text: string): Record<string, string> {
  const entries = text.split(/\r?\n/).flatMap((line, at) => {
    if (line.trim() === '') return [];
    const [, name, value] = /^\s*([^=\s]+)\s*=(.*)$/s.exec(line) ?? [];
    // The line is not quoted: it may be a password.
    if (name === undefined) throw new Error(`Line ${at + 1} of the variables is not NAME=value.`);
    return value ? [[name, value] as const] : [];
  });
  return Object.fromEntries(entries);
}
