import { MAX_STEP_CHARS, MAX_STEPS, MAX_TAGS, type TestCase } from '@maestrosmith/contracts';
import { checkBoundaries } from './boundaries.ts';
import { type Draft, hasSteps, type StepRow, textsOfCase, textsOfDraft } from './draft.ts';
import { scenariosIn } from './formats/gherkin.ts';
import { LONGEST_TEXT } from './limits.ts';
import { quote, type Report } from './report.ts';
import { stepsOf } from './steps.ts';
import { placeData } from './test-data.ts';
import { joinLines, meant, oneLine } from './text/cell.ts';
import { withMarkedNumbers, withoutMarker } from './text/list.ts';

const LONGEST_KEY = 255;

/** What test managers write where nothing was chosen. */
const NO_TAG = /^(?:undefined|not set|master|test cases)$/i;

function asKey(text: string): string {
  return oneLine(text.replace(/\p{Cc}/gu, ' '))
    .slice(0, LONGEST_KEY)
    .toWellFormed();
}

/** A cell may say what its case is about before it lists the steps. */
function withoutPreamble(draft: Draft): Draft {
  const [first, ...rest] = draft.rows;
  if (!first || draft.exact) return draft;
  const labelled = /(?:^|\n)(?:test )?steps ?:\s/i.exec(first.action);
  const listed = draft.title || /^\W?\d/.test(first.action) ? null : /\n(?=1[.)-])/.exec(first.action);
  const cut = labelled ?? listed;
  if (!cut || /^\d/m.test(first.action.slice(0, cut.index))) return draft;
  const action = first.action.slice(cut.index + cut[0].length);
  return { ...draft, title: draft.title || first.action.slice(0, cut.index), rows: [{ ...first, action }, ...rest] };
}

/** Marks bare numbers, and joins to a numbered step the row that only goes on with its sentence. */
function withPlainLists(draft: Draft): Draft {
  if (draft.exact) return draft;
  const actions = withMarkedNumbers(draft.rows.map(({ action }) => action));
  const rows: StepRow[] = [];
  draft.rows.forEach((row, at) => {
    const action = actions[at] ?? '';
    const above = rows.at(-1);
    const goesOn = row.number === undefined && /^\p{Ll}/u.test(action) && withoutMarker(action) === action;
    if (above && goesOn && /^\d/.test(above.action) && withoutMarker(above.action) !== above.action) {
      above.action += ` ${action}`;
      above.expected = joinLines(above.expected, row.expected);
      above.data = joinLines(above.data, row.data);
    } else rows.push({ ...row, action });
  });
  return { ...draft, rows };
}

function build(draft: Draft): TestCase | string {
  if (draft.exact ? draft.rows.length === 0 : !hasSteps(draft)) return 'has no steps';
  if (draft.rows.length > 10 * MAX_STEPS) return `has ${draft.rows.length} rows, and the limit is ${MAX_STEPS} steps`;
  const data = joinLines(...draft.data, ...draft.rows.map((row) => row.data));
  if (data.length > 2 * MAX_STEP_CHARS) return `has over ${2 * MAX_STEP_CHARS} characters of test data`;
  if (draft.rows.some(({ action, expected }) => action.length + expected.length > LONGEST_TEXT))
    return `has over ${LONGEST_TEXT} characters in one row`;
  const split = stepsOf(draft);
  if (split.steps.length === 0) return 'has no steps';
  if (split.steps.length > MAX_STEPS) return `has ${split.steps.length} steps, and the limit is ${MAX_STEPS}`;
  const { actions, shared } = placeData(split.steps, split.data);
  const steps = split.steps.map(({ expected }, at) => ({ order: at + 1, action: actions[at] ?? '', expected }));
  const id = asKey(draft.id);
  const title = oneLine(draft.title) || (steps.length > 1 && id) || oneLine(split.steps[0]?.action ?? '') || 'Untitled';
  const preconditions = joinLines(...new Set(draft.preconditions), shared);
  const texts = [title, preconditions, ...steps.flatMap(({ action, expected }) => [action, expected])];
  if (texts.some((text) => text.length > MAX_STEP_CHARS)) return `has a text of over ${MAX_STEP_CHARS} characters`;
  const tags = [...new Set(draft.tags.map(asKey).filter((tag) => meant(tag) && !NO_TAG.test(tag)))].slice(0, MAX_TAGS);
  return { ...(id && { id }), title, ...(preconditions && { preconditions }), steps, ...(tags.length > 0 && { tags }) };
}

/** Turns drafts into cases. One that cannot be a case is skipped alone, with a warning. */
export function finish(drafts: Draft[], report: Report): TestCase[] {
  const firstPlace = new Map<string, string>();
  const kept: Draft[] = [];
  const cases = drafts
    .map(withPlainLists)
    .map(withoutPreamble)
    .flatMap((draft) => scenariosIn(draft, report) ?? draft)
    .flatMap((draft) => {
      const built = build(draft);
      const name = [draft.id, draft.title].filter(Boolean).join(' ');
      if (typeof built === 'string') {
        report.ledger.account(draft.place, textsOfDraft(draft));
        report.warn(draft.place, `${name ? quote(name) : 'this row'} ${built}, so it is skipped.`);
        return [];
      }
      kept.push(draft);
      report.ledger.account(draft.place, [...textsOfCase(built), ...draft.tags.filter((tag) => NO_TAG.test(tag))]);
      if (name === '') report.warn(draft.place, 'this case has no title, so it is named after its first step.');
      const earlier = built.id && firstPlace.get(built.id);
      if (earlier)
        report.warn(draft.place, `the id "${built.id}" is also that of the case at ${earlier}. Both are kept.`);
      else if (built.id) firstPlace.set(built.id, draft.place);
      return [built];
    });
  checkBoundaries(kept, report);
  return cases;
}
