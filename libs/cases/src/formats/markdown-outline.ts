import { type Draft, hasSteps, newDraft } from '../draft.ts';
import { fill, labelIn } from '../labels.ts';
import { quote, type Report } from '../report.ts';
import { joinLines } from '../text/cell.ts';
import { ID, looksLikeId, type Role } from '../vocabulary.ts';
import type { Block } from './markdown-blocks.ts';

type Line = Block & { kind: 'text' };

interface Section {
  draft: Draft;
  depth: number;
  parent?: Section;
  /** A label or a table said that it has steps. A bare list could be anything. */
  labelled?: boolean;
  hasChildren?: boolean;
}

const BOLD_DEPTH = 7;
const ID_FIRST = new RegExp(String.raw`^\[?(${ID})\]?(?:\s*[:.–—|-]\s*|\s+|$)(.*)$`, 's');
const COUNTED = /^(?:test ?case|test|case|scenario)(?: ?(?:id ?:?|#|no\.?))? ?(\d[\d.]*)(?:\s*[:.–—-]\s*|\s+|$)(.*)$/is;
const PLAIN_HEADING = /^(?:(?:TC|CT)[\w.-]*|test ?case ?[\w#.-]+) ?[:–—-] /i;
const STEP_LABEL = /^step ?\d+\b[:.)]? ?[-–—]? ?(.*)$/is;
const ACTS =
  /^(?:[-\d.]+ )?(?:(?:the )?user |I )?(?:open|launch|start|tap|click|press|enter|type|go|navigate|select|choose|scroll|swipe|log|sign|add|fill|search|wait|verify|check|expect|when|given)s?\b/im;

function nameIn(heading: string): { id: string; title: string } {
  const text = heading
    .replace(/^[^\p{L}\d["]+/u, '')
    .replace(/^(?:test ?case(?: id)?|scenario|title)(?: ?[:–—-] ?| (?=[A-Z]+[-_]?\d))/i, '');
  const [, id = '', title = ''] = COUNTED.exec(text) ?? ID_FIRST.exec(text) ?? [];
  const bare = id.replace(/[.-]$/, '');
  return /^\d/.test(bare) || (looksLikeId(bare) && /^[A-Z]{2}|^[A-Z]\d|[_-]/.test(bare))
    ? { id: bare, title }
    : { id: '', title: text };
}

/** Follows a Markdown file's headings and labels, and gathers the cases under them. */
export class Outline {
  private readonly sections: Section[];
  private current: Section;
  /** What the lines in hand are. With none, a list is taken for steps. */
  private role: Role | undefined;
  private lines: string[] = [];
  private listNesting: number | undefined;
  private labelNesting = 0;

  constructor(whole: Draft) {
    this.current = { draft: whole, depth: 0 };
    this.sections = [this.current];
  }

  get draft(): Draft {
    this.flush();
    return this.current.draft;
  }

  private flush(): void {
    fill(this.current.draft, this.role ?? 'steps', joinLines(...this.lines));
    if (this.role === 'steps' && this.lines.length > 0) this.current.labelled = true;
    [this.lines, this.listNesting] = [[], undefined];
  }

  private open(line: number, depth: number, name: Partial<Draft>): void {
    this.flush();
    let parent = this.current;
    while (parent.parent && (parent.depth >= depth || hasSteps(parent.draft))) parent = parent.parent;
    parent.hasChildren = true;
    this.current = { draft: newDraft(`line ${line}`, name), depth, parent };
    this.sections.push(this.current);
    this.role = undefined;
  }

  /** Takes in a case that a table or a scenario gave whole. */
  adopt(draft: Draft): void {
    this.flush();
    this.current.hasChildren = true;
    this.sections.push({ draft, depth: BOLD_DEPTH, parent: this.current, labelled: true });
  }

  /** Takes in the steps and fields that a table gave for the case in hand. */
  absorb({ id, title, rows, preconditions, data, expected, tags }: Draft): void {
    const { draft } = this;
    Object.assign(draft, { id: draft.id || id, title: draft.title || title });
    draft.rows.push(...rows);
    draft.preconditions.push(...preconditions);
    draft.data.push(...data);
    draft.expected.push(...expected);
    draft.tags.push(...tags);
    this.current.labelled ||= rows.length > 0;
  }

  label(role: Role, value: string, line: number): void {
    const { draft } = this;
    const repeats = (role === 'id' && draft.id && draft.id !== value) || (role === 'title' && draft.title);
    if (repeats && hasSteps(draft)) this.open(line, this.current.depth || BOLD_DEPTH, {});
    const short = ['id', 'title', 'description', 'priority', 'section', 'tags', 'other', 'serial', 'number'].includes(
      role,
    );
    this.role = short && value ? undefined : role;
    if (short) fill(this.current.draft, role, value);
    else if (value) this.lines.push(value);
  }

  private labelOf(text: string, marked: boolean): { role: Role; value: string } | undefined {
    const step = STEP_LABEL.exec(text);
    if (step) return { role: 'steps', value: step[1] ?? '' };
    return marked || /[:：]/.test(text) ? labelIn(text) : undefined;
  }

  heading(text: string, depth: number, line: number): void {
    const label = this.labelOf(text, true);
    const { draft } = this;
    const groups = /^(?:test ?)?(?:cases|scenarios)$/i.test(text);
    if (label && !groups && !(label.value && ['id', 'title', 'section'].includes(label.role))) {
      // Preconditions that stand level with the cases are for those that follow.
      if (label.role === 'preconditions' && hasSteps(draft) && depth < this.current.depth) this.open(line, depth, {});
      this.labelNesting = 0;
      return this.label(label.role, label.value, line);
    }
    const name = label?.role === 'id' ? { id: label.value, title: '' } : nameIn(label?.value || text);
    if (draft.id && !draft.title && !name.id && !hasSteps(draft)) {
      draft.title = name.title;
      this.role = undefined;
    } else if (this.current.depth > 0 || !draft.title) this.open(line, depth, name);
    else if (hasSteps(draft) || (name.id && draft.id && name.id !== draft.id)) this.open(line, depth, name);
    else this.open(line, depth, { id: draft.id || name.id, title: name.title });
  }

  text({ text, marker, nesting, bold, boldStart, opensParagraph, line }: Line): void {
    const label = this.labelOf(text, bold || opensParagraph || (!marker && text.length < 25 && !this.role));
    const inList = this.listNesting !== undefined && nesting >= this.listNesting && nesting > 0;
    // "Name: Ann" under "Test data" is data, and "Expected: ..." under a step is that step's.
    const isContent =
      label &&
      ((inList && (this.role ?? 'steps') === 'steps' && (nesting > (this.listNesting ?? 0) || !marker) && !boldStart) ||
        (inList && label.role === 'expected' && (nesting > (this.listNesting ?? 0) || !marker)) ||
        (!boldStart && this.role === 'data' && !['steps', 'expected', 'preconditions'].includes(label.role)));
    if (label && !isContent) {
      this.labelNesting = marker ? nesting : 0;
      return this.label(label.role, label.value, line);
    }
    const { draft } = this.current;
    if (
      bold &&
      !marker &&
      nesting === 0 &&
      (nameIn(text).id || (!this.role && !text.endsWith(':'))) &&
      !(draft.id && draft.title && !nameIn(text).id)
    )
      return this.heading(text, BOLD_DEPTH, line);
    // Plain text has no headings, and names a case by its id.
    if (opensParagraph && PLAIN_HEADING.test(text) && nameIn(text).id) return this.heading(text, BOLD_DEPTH, line);
    const foreignLabel =
      boldStart &&
      /^[^:]{1,40}:/.test(text) &&
      !inList &&
      (marker ? nesting <= this.labelNesting || !this.role : nesting === 0) &&
      this.role !== 'data';
    if (foreignLabel) return this.label('other', text.replace(/^[^:]*:/, '').trim(), line);
    if (!this.role && !marker && !inList && !/^(?:given|when|then|and|but|expect) /i.test(text)) return;
    this.listNesting ??= marker ? nesting : undefined;
    // Every item of the outer list is a step, whatever its marker, and what is nested stays with it.
    const outer = marker && nesting <= (this.listNesting ?? 0);
    const isSteps = (this.role ?? 'steps') === 'steps';
    this.lines.push(outer && (isSteps || (this.role === 'expected' && marker !== '-')) ? `${marker} ${text}` : text);
  }

  code(text: string): void {
    if (this.role) this.lines.push(text);
  }

  cases(report: Report): Draft[] {
    this.flush();
    return this.sections.flatMap(({ draft, parent, labelled, hasChildren }) => {
      const isCase =
        labelled || (hasSteps(draft) && (draft.id !== '' || draft.rows.some(({ action }) => ACTS.test(action))));
      if (!isCase && hasSteps(draft))
        report.warn(
          draft.place,
          `the list under ${quote(draft.title)} does not read like steps, so it is skipped. If it is a case, put "Steps:" above it.`,
        );
      if (!isCase) return !hasSteps(draft) && !hasChildren && (draft.id || draft.expected.length > 0) ? [draft] : [];
      for (let above = parent; above; above = above.parent) {
        if (hasSteps(above.draft)) continue;
        draft.preconditions.unshift(...above.draft.preconditions);
        draft.data.unshift(...above.draft.data);
        draft.tags.push(
          ...above.draft.tags,
          ...(above.depth > 1 && !above.draft.id && !labelIn(above.draft.title) ? [above.draft.title] : []),
        );
      }
      return [draft];
    });
  }
}
