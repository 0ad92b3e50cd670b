const TOKEN =
  /(?<space>[ \t]+)|(?<end>[;&\n])|'(?<quoted>[^']*)'|\\(?<escaped>[^\n])|(?<pid>\$\$)|(?<plain>[^\s;&'\\$`"|<>()*?[\]{}~#!]+)/y;

/**
 * Splits a line into commands and their words, as a POSIX shell does. Whatever a shell would expand or redirect throws,
 * so that text which was not quoted cannot pass for text.
 */
export function parseShellLine(line: string, pid: number): string[][] {
  const commands: string[][] = [[]];
  let inWord = false;
  for (let at = 0; at < line.length; at = TOKEN.lastIndex) {
    TOKEN.lastIndex = at;
    const token = TOKEN.exec(line)?.groups;
    if (!token) throw new Error(`the shell would act on ${JSON.stringify(line[at])} in: ${line}`);
    const words = commands.at(-1) ?? [];
    const text = token.quoted ?? token.escaped ?? token.plain ?? (token.pid && String(pid));
    if (text !== undefined) words.push((inWord ? words.pop() : '') + text);
    if (token.end) commands.push([]);
    inWord = text !== undefined;
  }
  return commands.filter((words) => words.length > 0);
}
