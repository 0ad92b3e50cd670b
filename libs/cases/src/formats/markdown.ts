import { parse } from 'yaml';
import { type Draft, hasSteps, newDraft } from '../draft.ts';
import { fill, labelIn } from '../labels.ts';
import type { ReadOptions } from '../options.ts';
import type { Report } from '../report.ts';
import { readForms } from '../table/form.ts';
import { headerScore, isHeader } from '../table/header.ts';
import { readSheet } from '../table/read-sheet.ts';
import type { Row, Sheet } from '../table/sheet.ts';
import { cleanText } from '../text/cell.ts';
import { meaningOf } from '../vocabulary.ts';
import { isGherkin, readGherkin } from './gherkin.ts';
import { blocksOf } from './markdown-blocks.ts';
import { Outline } from './markdown-outline.ts';

const FRONT_MATTER = /^---[ \t]*\n([^]*?)\n---[ \t]*(?:\n|$)/;

function frontMatterOf(yaml: string): Draft | undefined {
  let fields: unknown;
  try {
    fields = parse(yaml, { schema: 'failsafe', logLevel: 'error' });
  } catch {
    return undefined;
  }
  if (typeof fields !== 'object' || fields === null || Array.isArray(fields)) return undefined;
  const draft = newDraft('line 1');
  // Where there are both, "id" is the database's and "key" the one that people use.
  for (const [name, value] of Object.entries(fields).sort(([a], [b]) => Number(b === 'key') - Number(a === 'key')))
    fill(
      draft,
      meaningOf(name)?.role ?? 'other',
      cleanText(
        [value]
          .flat()
          .filter((each) => typeof each === 'string')
          .join('\n'),
      ),
    );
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
  } else if (header.cells.length === 2 && rows.some(({ cells }) => labelIn(cells[0] ?? ''))) {
    for (const draft of readForms(sheet, rows)) {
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

export function readMarkdown(whole: string, options: ReadOptions, report: Report): Draft[] {
  const text = whole.replace(/\r\n?/g, '\n');
  const [opening = '', yaml = ''] = FRONT_MATTER.exec(text) ?? [];
  const front = frontMatterOf(yaml);
  const skipped = front ? opening : '';
  const outline = new Outline(front ?? newDraft('line 1'));
  for (const block of blocksOf(text.slice(skipped.length), skipped.split('\n').length)) {
    if (block.kind === 'heading') outline.heading(block.text, block.depth, block.line);
    else if (block.kind === 'text') outline.text(block);
    else if (block.kind === 'table') readTable(block.rows, outline, options, report);
    else if (isGherkin(block.text) && !outline.draft.id)
      for (const draft of readGherkin(block.text, report, block.line)) outline.adopt(draft);
    else if (/^[ \t]*(?:Given|When) /m.test(block.text)) outline.label('steps', cleanText(block.text), block.line);
    else outline.code(cleanText(block.text));
  }
  return outline.cases(report);
}
