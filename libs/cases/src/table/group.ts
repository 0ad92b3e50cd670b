import { type Draft, hasSteps, newDraft, type StepRow, textsOfDraft } from '../draft.ts';
import { quote, type Report } from '../report.ts';
import { joinLines, meant, splitTags } from '../text/cell.ts';
import { isWholeList, openingNumber } from '../text/list.ts';
import type { Layout } from './layout.ts';
import { cellOf, passageOf, placeOf, type Row, type Sheet } from './sheet.ts';

const NOT_A_CASE =
  /^(?:shared ?(?:steps?|parameters?)|pre-?condition|test ?(?:set|plan|suite|execution)|bug|(?:user )?story|task|epic)$/i;

const FIRST_STEP = /^(?:step ?)?1[.)]?$/i;

/** With `inherit`, a merged cell from above counts as the row's own. */
function textsOf(row: Row, columns: (number | undefined)[], inherit = false): string[] {
  return columns.map((at) => meant(cellOf(row, at) || (inherit && row.merged?.get(at ?? -1)) || '')).filter(Boolean);
}

function stepOf(row: Row, layout: Layout, inherit: boolean): StepRow {
  const [action = ''] = textsOf(row, layout.steps, inherit);
  const [expected = ''] = textsOf(row, layout.expected, inherit);
  const number = Number(/^(?:step ?)?(\d{1,4})[.)]?$/i.exec(cellOf(row, layout.number))?.[1]) || undefined;
  return { action, expected, data: joinLines(...textsOf(row, layout.data, inherit)), number };
}

/** A few words alone in the column of ids head a group of cases. */
function isBanner(row: Row, { id, titles }: Layout): boolean {
  const text = cellOf(row, id);
  return titles.length > 0 && text !== '' && !/\d/.test(text) && row.cells.filter(Boolean).length === 1;
}

/** Row "2" names the case whose steps are "2.1" and "2.2". */
function headsOutline(row: Row, next: Row | undefined, layout: Layout): boolean {
  const number = cellOf(row, layout.number);
  return next !== undefined && cellOf(next, layout.number) === `${number}.1` && !stepOf(row, layout, false).expected;
}

/** A list of steps alone in its row, in a cell that is merged into the next case's row, is that case's. */
function opensNextCase(row: Row, next: Row | undefined, { id, steps }: Layout): boolean {
  const [text = '', other] = row.cells.filter(Boolean);
  const isMerged = steps.some((at) => cellOf(row, at) === text && next?.merged?.get(at) === text);
  return isMerged && !other && isWholeList(text) && cellOf(next as Row, id) !== '';
}

/** A row with no id whose step is the next of the case above is that case's, and its title is the rest of that one's. */
function wrapsTitle(row: Row, layout: Layout, open: Draft): boolean {
  const [title] = textsOf(row, [layout.titles[0]]);
  if (!title || title === open.title || !open.id || textsOf(row, [layout.id]).length > 0) return false;
  const numberOf = (step?: StepRow): number => step?.number ?? openingNumber(step?.action ?? '') ?? NaN;
  const [first] = open.rows;
  return numberOf(first) === 1 && numberOf(stepOf(row, layout, false)) === numberOf(open.rows.at(-1)) + 1;
}

function startsCase(row: Row, layout: Layout, open: Draft | undefined): boolean {
  if (!open) return true;
  if (wrapsTitle(row, layout, open)) return false;
  const [id] = textsOf(row, [layout.id]);
  const [title] = textsOf(row, [layout.titles[0]]);
  const { action } = stepOf(row, layout, false);
  if (title && title !== open.title) return true;
  if (id && id !== open.id && !(layout.serial && !isWholeList(action) && !isWholeList(open.rows[0]?.action ?? '')))
    return true;
  if (!hasSteps(open)) return false;
  // The case's columns repeat or are blank, so only steps that count from 1 again show a new case.
  const restarts = FIRST_STEP.test(cellOf(row, layout.number)) && action !== open.rows.at(-1)?.action;
  const unnamed = layout.id === undefined && layout.titles.length === 0;
  return (
    restarts ||
    (isWholeList(action) &&
      open.rows.length === 1 &&
      isWholeList(open.rows[0]?.action ?? '') &&
      Boolean(id ?? title ?? (unnamed || !layout.paired)))
  );
}

/** Where every case has its one result on its first row, that is the case's result and not the first step's. */
function moveLoneResults(drafts: Draft[]): void {
  const long = drafts.filter(({ rows }) => rows.filter(({ action }) => action).length > 1);
  const lone = long.filter(({ rows }) => rows[0]?.expected && rows.slice(1).every(({ expected }) => !expected));
  if (lone.length * 2 <= long.length) return;
  for (const {
    rows: [first],
    expected,
  } of lone) {
    expected.push(first?.expected ?? '');
    if (first) first.expected = '';
  }
}

function addStep(draft: Draft, row: Row, layout: Layout, first: boolean): void {
  const step = stepOf(row, layout, first);
  const above = draft.rows.at(-1);
  // A case's own row may repeat its first step.
  const isFirst = draft.rows.length === 1 && FIRST_STEP.test(cellOf(row, layout.number));
  if (isFirst && step.action === above?.action && step.expected === above.expected) return;
  // A result that is merged over several steps belongs to the last of them.
  if (above && step.action && !step.expected && layout.expected.some((at) => row.merged?.has(at)))
    [step.expected, above.expected] = [above.expected, ''];
  if (step.action || step.expected || step.data) draft.rows.push(step);
}

/** Gathers a table's rows into cases, whether a case is one row or a row for each step. */
export function groupRows(sheet: Sheet, body: Row[], layout: Layout, report: Report): Draft[] {
  const drafts: Draft[] = [];
  const others = new Map<Draft, string>();
  const withoutId = new Map<Draft, Row>();
  let banner = '';
  for (const [at, row] of body.entries()) {
    const own = [
      layout.id,
      ...layout.titles,
      ...layout.steps,
      ...layout.expected,
      ...layout.data,
      ...layout.preconditions,
    ];
    if (textsOf(row, own).length === 0 || opensNextCase(row, body[at + 1], layout)) continue;
    if (layout.titles.length === 0 && headsOutline(row, body[at + 1], layout)) {
      drafts.push(newDraft(placeOf(sheet, row), { title: stepOf(row, layout, false).action }));
      continue;
    }
    if (isBanner(row, layout)) {
      banner = cellOf(row, layout.id);
      continue;
    }
    const kind = cellOf(row, layout.kind);
    const [title = ''] = textsOf(row, layout.titles, true);
    let draft = drafts.at(-1);
    if (draft && /^shared/i.test(kind) && cellOf(row, layout.number) && !others.has(draft)) {
      const step = stepOf(row, layout, false);
      draft.rows.push({ ...step, action: step.action || title });
      if (!step.action)
        report.warn(placeOf(sheet, row), `the shared steps ${quote(title)} are read as one step, by their title.`);
      continue;
    }
    const first = startsCase(row, layout, draft) || (NOT_A_CASE.test(kind) && !others.has(draft as Draft));
    if (first || !draft) {
      const [id = ''] = textsOf(row, [layout.id], true);
      const tags = [...textsOf(row, layout.tags, true).flatMap(splitTags), ...textsOf(row, layout.sections, true)];
      if (/^\p{L}/u.test(banner)) tags.push(banner);
      // A case's title may stand where its steps have their numbers.
      const caption = /^(?!step)\p{L}{3}/iu.test(cellOf(row, layout.number)) ? cellOf(row, layout.number) : '';
      draft = newDraft(placeOf(sheet, row), { id, title: title || caption, tags, paired: layout.paired });
      drafts.push(draft);
      if (NOT_A_CASE.test(kind)) others.set(draft, kind);
      else if (!id && !kind && drafts.at(-2)?.id) withoutId.set(draft, row);
    } else if (wrapsTitle(row, layout, draft)) draft.title += ` ${title}`;
    draft.preconditions.push(...textsOf(row, layout.preconditions, first));
    addStep(draft, row, layout, first);
  }
  // Xray names a case's preconditions by the ids of their own rows.
  const named = new Map([...others].filter(([, kind]) => /^pre/i.test(kind)).map(([{ id, title }]) => [id, title]));
  for (const [other, kind] of others) {
    report.warn(other.place, `${quote(other.title)} is of the type ${quote(kind)}, so it is not read as a case.`);
    report.ledger.account(other.place, textsOfDraft(other));
  }
  report.warnOfEach(
    [...withoutId].flatMap(([draft, row]) => (hasSteps(draft) ? passageOf(sheet, row) : [])),
    'this row has no id, but is read as a new case. If it goes on with the case above, move its title there.',
  );
  const cases = drafts.filter((draft) => !others.has(draft));
  for (const draft of cases)
    draft.preconditions = draft.preconditions.flatMap((text) => {
      const ids = text.split(/[;,] ?/);
      if (!ids.every((id) => named.has(id))) return text;
      report.ledger.account(draft.place, ids);
      return ids.map((id) => named.get(id) ?? id);
    });
  if (!layout.paired) moveLoneResults(cases);
  return cases;
}
