/** The lines before this one belong to `${...}` expressions. */
const FIRST_FILE_LINE = 1000;

/**
 * QuickJS gives all evaluated code one name. So each file is run at line numbers of its own, and an error in a function
 * that another script left on `output` is traced to the file that defined it.
 */
export class ScriptLines {
  private readonly files: { name: string; source: string; offset: number }[] = [];
  private nextOffset = FIRST_FILE_LINE;

  placed(source: string, name: string): string {
    let file = this.files.find((known) => known.name === name && known.source === source);
    if (!file) {
      this.files.push((file = { name, source, offset: this.nextOffset }));
      this.nextOffset += source.split('\n').length;
    }
    return '\n'.repeat(file.offset) + source.replace(/^#!/, '//');
  }

  /** `file:line` of the innermost frame that lies in a file. */
  locate(stack: string): string | undefined {
    // An error in JSON starts with its place in the JSON.
    const frames = stack.replace(/^.*\n(?=\s*at parse \(native\))/, '');
    for (const [, digits] of frames.matchAll(/<input>:(\d+)/g)) {
      const file = this.files.findLast(({ offset }) => offset < Number(digits));
      if (file) return `${file.name}:${Number(digits) - file.offset}`;
    }
    return undefined;
  }
}
