import { parse } from 'yaml';
import { type Draft, hasSteps, newDraft } from '../draft.ts';
import { fill, labelIn } from '../labels.ts';
import type { ReadOptions } from '../options.ts';
import type { Report } from '../report.ts';
import { readForms } from '../table/form.ts';
import { headerScore, isHeader } from '../table/header.ts';
import { enterLoose, readSheet } from '../table/read-sheet.ts';
import type { Row, Sheet } from '../table/sheet.ts';
import { cleanText } from '../text/cell.ts';
import { meaningOf, nameIn } from '../vocabulary.ts';
import { isGherkin, readGherkin } from './gherkin.ts';
import { type Block, blocksOf } from './markdown-blocks.ts';
import { Outline } from './markdown-outline.ts';

const FRONT_MATTER = /^---[ \t]*\n([^]*?)\n---[ \t]*(?:\n|$)/;

const CAPTIONS = /^(?:field|key|name|label|item|parameter|attribute|property|value|details?|information|#|no\.?)?$/i;

function frontMatterOf(yaml: string, report: Report): Draft | undefined {
  let fields: unknown;
  try {
    fields = parse(yaml, { schema: 'failsafe', logLevel: 'error' });
  } catch {
    return undefined;
  }
  if (typeof fields !== 'object' || fields === null || Array.isArray(fields)) return undefined;
  const draft = newDraft('line 1');
  // Where there are both, "id" is the database's and "key" the one that people use.
  const entries = Object.entries(fields).sort(([a], [b]) => Number(b === 'key') - Number(a === 'key'));
  const names = entries.map(([name]) => name);
  const texts = entries.map(([, value]) =>
    cleanText(
      [value]
        .flat()
        .filter((each) => typeof each === 'string')
        .join('\n'),
    ),
  );
  names.forEach((name, at) => fill(draft, meaningOf(name)?.role ?? 'other', texts[at] ?? ''));
  report.ledger.enter({ at: 'line 1', texts, captions: names, fields: true, leads: true });
  return draft;
}

function readTable(rows: Row[], outline: Outline, options: ReadOptions, report: Report): void {
  const sheet: Sheet = { unit: 'line', rows };
  const [header = { number: 0, cells: [] }] = rows;
  const mapping = options.columns ?? {};
  const caption = meaningOf(header.cells[0] ?? '');
  if (isHeader(header, mapping) || mapping.steps || headerScore(header.cells, mapping) > 2) {
    const drafts = readSheet(sheet, options, report);
    for (const draft of drafts) {
      if (draft.id || draft.title || drafts.length > 1) outline.adopt(draft);
      else outline.absorb(draft);
    }
    return;
  }
  const captioned = header.cells.every((cell) => CAPTIONS.test(cell));
  const [, only, second] = rows;
  // A header that is no caption names the values of a single row.
  const across = outline.readsData && !captioned && only && !second;
  enterLoose(sheet, rows.slice(captioned ? 1 : 0), report);
  const opensCase = rows.some(({ cells }) => meaningOf(cells[0] ?? '')?.role === 'steps');
  if (across) outline.code(header.cells.map((name, at) => `${name}: ${only.cells[at] ?? ''}`).join('\n'));
  else if (
    header.cells.length === 2 &&
    (opensCase || !outline.readsData) &&
    rows.some(({ cells }) => labelIn(cells[0] ?? ''))
  ) {
    for (const draft of readForms(sheet, rows.slice(captioned ? 1 : 0))) {
      if (hasSteps(draft) && hasSteps(outline.draft)) outline.adopt(draft);
      else outline.absorb(draft);
    }
  } else if (header.cells.length === 1 && caption)
    outline.label(
      caption.role,
      rows
        .slice(1)
        .map(({ cells }) => cells[0])
        .join('\n'),
      header.number,
    );
  else
    outline.code(
      rows
        .slice(1)
        .map(({ cells }) => cells.join(cells.length === 2 && !/^\d+$/.test(cells[0] ?? '') ? ': ' : '. '))
        .join('\n'),
    );
}

function enter(block: Block & { text: string }, outline: Outline, report: Report): void {
  const isHeading = block.kind === 'heading';
  const { id, title } = nameIn(block.text);
  // A top heading is the title of the page, where it is no case's.
  const texts = isHeading && block.depth === 1 && !id ? [] : id || isHeading ? [id, title] : [block.text];
  const captions = texts.map(() => outline.caption);
  report.ledger.enter({ at: `line ${block.line}`, texts, captions, leads: isHeading || outline.leads });
}

export function readMarkdown(whole: string, options: ReadOptions, report: Report): Draft[] {
  const text = whole.replace(/\r\n?/g, '\n');
  const [opening = '', yaml = ''] = FRONT_MATTER.exec(text) ?? [];
  report.ledger.enter({ at: 'line 1', texts: [] });
  const front = frontMatterOf(yaml, report);
  const skipped = front ? opening : '';
  const outline = new Outline(front ?? newDraft('line 1'));
  for (const block of blocksOf(text.slice(skipped.length), skipped.split('\n').length)) {
    if (block.kind === 'table') readTable(block.rows, outline, options, report);
    else if (block.kind === 'code' && isGherkin(block.text) && !outline.draft.id)
      for (const draft of readGherkin(block.text, report, block.line)) outline.adopt(draft);
    else {
      if (block.kind === 'heading') outline.heading(block.text, block.depth, block.line);
      else if (block.kind === 'text') outline.text(block);
      else if (/^[ \t]*(?:Given|When) /m.test(block.text)) outline.label('steps', cleanText(block.text), block.line);
      else outline.code(cleanText(block.text));
      enter(block, outline, report);
    }
  }
  return outline.cases(report);
}
