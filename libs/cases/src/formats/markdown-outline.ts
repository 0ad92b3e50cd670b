import { type Draft, hasSteps, newDraft, textsOfDraft } from '../draft.ts';
import { fill, type Labelled, labelIn } from '../labels.ts';
import { quote, type Report } from '../report.ts';
import { joinLines } from '../text/cell.ts';
import { nameIn, type Role } from '../vocabulary.ts';
import { type Block, BOLD_DEPTH } from './markdown-blocks.ts';

type Label = Labelled & { step?: number };
type Line = Block & { kind: 'text' };

interface Section {
  draft: Draft;
  depth: number;
  parent?: Section;
  /** A label or a table said that it has steps. A bare list could be anything. */
  labelled?: boolean;
  hasChildren?: boolean;
  /** Its title is a heading with no id, which may name a whole group. */
  headed?: boolean;
  /** The number of its last "Step 2" label. */
  step?: number;
}

const PLAIN_HEADING = /^(?:(?:TC|CT)[\w.-]*|test ?case ?[\w#.-]+) ?[:–—-] /i;
/** "Step 2 is slow" is a sentence about a step. */
const STEP_LABEL = /^(?:[Ss]tep|STEP) ?(\d+)\b(?! \p{Ll})[:.)]? ?[-–—]? ?(.*)$/su;
const ACTS =
  /^(?:[-\d.]+ )?(?:(?:the )?user |I )?(?:open|launch|start|tap|click|press|enter|type|go|navigate|select|choose|scroll|swipe|log|sign|add|fill|search|wait|verify|check|expect|when|given)s?\b/im;

/** Follows a Markdown file's headings and labels, and gathers the cases under them. */
export class Outline {
  private readonly sections: Section[];
  private current: Section;
  /** What the lines in hand are. With none, a list is taken for steps. */
  private role: Role | undefined;
  private lines: string[] = [];
  private listNesting: number | undefined;
  private labelNesting = 0;
  /** The marker that the next of the numbered steps would have. */
  private nextMarker = '';
  /** The label that the lines in hand stand under, as it was written. */
  caption = '';

  constructor(whole: Draft) {
    this.current = { draft: whole, depth: 0 };
    this.sections = [this.current];
  }

  get draft(): Draft {
    this.flush();
    return this.current.draft;
  }

  get readsData(): boolean {
    return this.role === 'data';
  }

  /** Whether the section has come to no steps yet, so that its text may be for the cases below. */
  get leads(): boolean {
    return !hasSteps(this.current.draft) && (this.lines.length === 0 || (this.role ?? 'steps') !== 'steps');
  }

  private flush(): void {
    const { draft, step } = this.current;
    const known = draft.rows.length;
    fill(draft, this.role ?? 'steps', joinLines(...this.lines));
    for (const row of draft.rows.slice(known)) row.number = step;
    if (this.role === 'steps' && this.lines.length > 0) this.current.labelled = true;
    [this.lines, this.listNesting] = [[], undefined];
  }

  private open(line: number, depth: number, name: Partial<Draft>): void {
    this.flush();
    let parent = this.current;
    while (parent.parent && (parent.depth >= depth || hasSteps(parent.draft))) parent = parent.parent;
    parent.hasChildren = true;
    this.current = { draft: newDraft(`line ${line}`, name), depth, parent, headed: !name.id && Boolean(name.title) };
    this.sections.push(this.current);
    this.role = undefined;
    this.nextMarker = '';
  }

  /** A case that states its own title stands under the heading, which then names the group of it and those that follow. */
  private demoteHeading(): void {
    const section = this.current;
    const { draft, depth, parent, headed } = section;
    if (!headed || hasSteps(draft)) return;
    const group: Section = { draft: newDraft(draft.place, { title: draft.title }), depth, parent, hasChildren: true };
    Object.assign(section, { parent: group, depth: BOLD_DEPTH + 1, headed: false });
    draft.title = '';
  }

  /** Takes in a case that a table or a scenario gave whole. */
  adopt(draft: Draft): void {
    this.flush();
    this.current.hasChildren = true;
    this.sections.push({ draft, depth: BOLD_DEPTH, parent: this.current, labelled: true });
  }

  /** Takes in the steps and fields that a table gave for the case in hand. */
  absorb({ id, title, described, rows, preconditions, data, expected, tags }: Draft): void {
    const { draft } = this;
    if (title && !described && (id || rows.length > 0)) this.demoteHeading();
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
    if (role === 'title' && value && this.role === undefined) this.demoteHeading();
    const short = ['id', 'title', 'description', 'priority', 'section', 'tags', 'other', 'serial', 'number'].includes(
      role,
    );
    this.role = short && value ? undefined : role;
    if (short) fill(this.current.draft, role, value);
    else if (value) this.lines.push(value);
  }

  private labelOf(text: string, marked: boolean): Label | undefined {
    const [, number, value = ''] = STEP_LABEL.exec(text) ?? [];
    if (number === undefined) return marked || /[:：]/.test(text) ? labelIn(text) : undefined;
    // Among notes, only the next step's label goes on with the steps.
    const isNote =
      this.role === 'other' && hasSteps(this.current.draft) && Number(number) !== (this.current.step ?? NaN) + 1;
    return isNote ? undefined : { role: 'steps', value, step: Number(number) };
  }

  private take({ role, value, step }: Label, text: string, line: number): void {
    this.label(role, value, line);
    this.current.step = step ?? this.current.step;
    this.caption = step === undefined ? (text.split(/[:：]/)[0] ?? '') : '';
  }

  heading(text: string, depth: number, line: number): void {
    const label = this.labelOf(text, true);
    const { draft } = this;
    const groups = /^(?:test ?)?(?:cases|scenarios)$/i.test(text);
    if (label && !groups && !(label.value && ['id', 'title', 'section'].includes(label.role))) {
      // Preconditions that stand level with the cases are for those that follow.
      if (label.role === 'preconditions' && hasSteps(draft) && depth < this.current.depth) this.open(line, depth, {});
      this.labelNesting = 0;
      return this.take(label, text, line);
    }
    this.caption = '';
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
      return this.take(label, text, line);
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
    if (foreignLabel) return this.take({ role: 'other', value: text.replace(/^[^:]*:/, '').trim() }, text, line);
    if (!this.role) this.caption = '';
    if (!this.role && !marker && !inList && !/^(?:given|when|then|and|but|expect) /i.test(text)) return;
    // After a step's results, the list of steps may count on.
    if (this.role === 'expected' && marker === this.nextMarker && !this.lines.some((each) => /^\d+\. /.test(each)))
      this.label('steps', '', line);
    this.listNesting ??= marker ? nesting : undefined;
    // Every item of the outer list is a step, whatever its marker, and what is nested stays with it.
    const outer = marker && nesting <= (this.listNesting ?? 0);
    const isSteps = (this.role ?? 'steps') === 'steps';
    if (outer && isSteps) this.nextMarker = `${parseInt(marker, 10) + 1}.`;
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
      if (!isCase && hasSteps(draft)) {
        report.ledger.account(draft.place, textsOfDraft(draft));
        report.warn(
          draft.place,
          `the list under ${quote(draft.title)} does not read like steps, so it is skipped. If it is a case, put "Steps:" above it.`,
        );
      }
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
