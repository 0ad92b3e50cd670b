import { lastLineEnd, lineEnd, lineStart, wordBoundary } from './anchors.ts';
import { readClass } from './classes.ts';
import { codeOf, readEscape } from './escapes.ts';
import { variantsOf } from './letter-case.ts';
import { refuse, Scanner } from './scanner.ts';
import { anchor, ANY, char, childrenOf, contains, LINE_ENDS, type Parsed, type Part } from './tree.ts';

const MAX_COUNT = 2 ** 31 - 1;
const EMPTY: Part = { kind: 'sequence', parts: [] };
const CRLF: Part = { kind: 'sequence', parts: [char('\\r'), char('\\n')] };
const LINE_BREAK: Part = { kind: 'choice', parts: [CRLF, char(`[\\v\\f${LINE_ENDS}]`)] };
/** Close to Unicode's rules: an emoji or any character, with the marks that follow it. */
const GRAPHEME: Part = {
  kind: 'atomic',
  body: char(`(?:\\r\\n|\\p{Cc}|(?:\\p{RGI_Emoji}|${ANY})[\\p{M}\\u200d]*)`),
};

function varies(part: Part): boolean {
  return (part.kind === 'choice' && part !== LINE_BREAK) || (part.kind === 'repeat' && part.min !== part.max);
}

/** Java wants to know how far back to look. It manages `a*`, but not a reference or a loop over more than that. */
function hasNoObviousLength(part: Part): boolean {
  if (part.kind === 'reference' || part.kind === 'look') return part.kind === 'reference';
  if (part.kind === 'repeat' && part.max > 1 && part.body.kind === 'group' && contains(part.body, varies)) return true;
  return childrenOf(part).some(hasNoObviousLength);
}

class Parser {
  private readonly scanner: Scanner;
  private readonly groups = new Map<number, Part>();
  private readonly names = new Map<string, number>();
  private opened = 0;
  private mindsCase = false;

  constructor(pattern: string) {
    this.scanner = new Scanner(pattern);
  }

  parse(): Parsed {
    const root = this.choice();
    if (this.scanner.peek() !== '') refuse('a ) closes nothing');
    return { root, groups: this.groups, mindsCase: this.mindsCase };
  }

  private choice(): Part {
    const first = this.sequence();
    const parts = [first];
    while (this.scanner.take('|')) parts.push(this.sequence());
    return parts.length > 1 ? { kind: 'choice', parts } : first;
  }

  private sequence(): Part {
    const parts: Part[] = [];
    while (!['', '|', ')'].includes(this.scanner.peek())) {
      // Java lets a count stand on nothing, as the second one in `a{2}{3}` does.
      const atom = this.scanner.peek() === '{' ? EMPTY : this.atom();
      if (atom) parts.push(this.repeated(atom));
    }
    return { kind: 'sequence', parts };
  }

  private atom(): Part | undefined {
    const { scanner } = this;
    const next = scanner.next();
    if (next === '(') return this.group();
    if (next === '[') return char(readClass(scanner));
    if (next === '\\') return this.escape();
    if (next === '^') return anchor(lineStart(scanner));
    if (next === '$') return anchor(lineEnd(scanner));
    if (next === '.') return char(scanner.has('s') ? ANY : `[^${scanner.has('d') ? '\\n' : LINE_ENDS}]`);
    return '?*+'.includes(next) ? refuse(`${next} repeats nothing`) : this.literal(codeOf(next));
  }

  private literal(code: number): Part {
    return char(`[${variantsOf(code, this.scanner)}]`);
  }

  private repeated(body: Part): Part {
    const counts = this.counts();
    if (!counts) return body;
    const repeat: Part = { kind: 'repeat', body, ...counts, lazy: this.scanner.take('?') };
    if (repeat.lazy || !this.scanner.take('+')) return repeat;
    // Java gives back nothing from any one round either.
    return { kind: 'atomic', body: body.kind === 'char' ? repeat : { ...repeat, body: { kind: 'atomic', body } } };
  }

  private counts(): { min: number; max: number } | undefined {
    const { scanner } = this;
    if (scanner.take('?')) return { min: 0, max: 1 };
    if (scanner.take('*')) return { min: 0, max: Infinity };
    if (scanner.take('+')) return { min: 1, max: Infinity };
    if (!scanner.take('{')) return undefined;
    const min = Number(scanner.match(/\d+/y)?.[0] ?? refuse('a { starts no count'));
    let max = min;
    if (scanner.take(',')) max = scanner.peek() === '}' ? MAX_COUNT : Number(scanner.match(/\d+/y)?.[0]);
    if (!scanner.take('}') || !(min <= max && max <= MAX_COUNT)) refuse('a count is malformed');
    return { min, max: max === MAX_COUNT ? Infinity : max };
  }

  private escape(): Part {
    const { scanner } = this;
    const letter = scanner.match(/[1-9ABGRXZbkz]/y)?.[0];
    if (letter === undefined) {
      const escape = readEscape(scanner);
      return typeof escape === 'string' ? char(escape) : this.literal(escape);
    }
    if (letter === 'A' || letter === 'G') return anchor('^');
    if (letter === 'z') return anchor('$');
    if (letter === 'Z') return anchor(lastLineEnd(scanner));
    if (letter === 'b' || letter === 'B') return anchor(wordBoundary(scanner, letter === 'B'));
    if (letter === 'R') return LINE_BREAK;
    if (letter === 'X') return GRAPHEME;
    return { kind: 'reference', number: this.referredGroup(letter), ignoreCase: scanner.has('i') };
  }

  private referredGroup(first: string): number {
    const { scanner } = this;
    if (first === 'k')
      return (scanner.take('<') && this.names.get(this.groupName())) || refuse('\\k names no earlier group');
    let digits = first;
    while (/\d/.test(scanner.peek()) && Number(digits + scanner.peek()) <= this.opened) digits += scanner.next();
    return Number(digits);
  }

  private groupName(): string {
    return this.scanner.match(/([A-Za-z][A-Za-z\d]*)>/y)?.[1] ?? refuse('a group name is malformed');
  }

  /** Gives nothing for `(?flags)`, which lasts to the end of the group around it. */
  private group(): Part | undefined {
    const { scanner } = this;
    const outer = scanner.flags;
    const body = (): Part => {
      const inside = this.choice();
      if (!scanner.take(')')) refuse('a ( is not closed');
      scanner.flags = outer;
      return inside;
    };
    if (!scanner.take('?')) return this.capture(body);
    if (scanner.match(/>/y)) return { kind: 'atomic', body: body() };
    const look = scanner.match(/<?[=!]/y)?.[0];
    if (look) {
      const part: Part = { kind: 'look', body: body(), behind: look.startsWith('<'), negated: look.endsWith('!') };
      return part.behind && hasNoObviousLength(part.body) ? refuse('a look-behind has no limit') : part;
    }
    if (scanner.match(/</y)) return this.capture(body, this.groupName());
    this.readFlags();
    if (scanner.take(')')) return undefined;
    return scanner.take(':') ? { kind: 'group', body: body() } : refuse('unknown kind of group');
  }

  private capture(readBody: () => Part, name?: string): Part {
    const number = ++this.opened;
    if (name !== undefined && this.names.has(name)) refuse(`two groups are named ${name}`);
    if (name !== undefined) this.names.set(name, number);
    const body = readBody();
    this.groups.set(number, body);
    return { kind: 'group', body, number };
  }

  private readFlags(): void {
    const { scanner } = this;
    const [on = '', off = ''] = (scanner.match(/[imsducxU]*(?:-[imsducxU]*)?/y)?.[0] ?? '')
      .replaceAll('U', 'Uu')
      .split('-');
    scanner.flags = [...new Set(scanner.flags + on)].filter((flag) => !off.includes(flag)).join('');
    this.mindsCase ||= !scanner.has('i');
  }
}

/** Throws a `SyntaxError` where Java would. */
export function parse(pattern: string): Parsed {
  return new Parser(pattern).parse();
}
