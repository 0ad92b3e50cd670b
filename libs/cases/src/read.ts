import { decodeText, parseJson, type TestCase } from '@maestrosmith/contracts';
import type { Draft } from './draft.ts';
import { finish } from './finish.ts';
import { readDelimited } from './formats/delimited.ts';
import { formatOf, isOldOffice, isZip, refuseKnownBinary } from './formats/detect.ts';
import { readGherkin } from './formats/gherkin.ts';
import { readExportedJson } from './formats/json-export.ts';
import { enterJson } from './formats/json-passages.ts';
import { readOwnJson } from './formats/json.ts';
import { readMarkdown } from './formats/markdown.ts';
import { readOldWorkbook } from './formats/xls.ts';
import { readWorkbook } from './formats/xlsx.ts';
import { inMegabytes, MAX_CASE_FILE_BYTES, MAX_CASES, MAX_PROSE_BYTES } from './limits.ts';
import { warnOfLosses } from './losses.ts';
import type { ReadOptions } from './options.ts';
import { type Advice, refuse, Report } from './report.ts';
import { cleanText } from './text/cell.ts';
import { readSheets } from './workbook.ts';

export interface CaseFile {
  cases: TestCase[];
  warnings: string[];
}

const CAUSES_SHOWN = 5;
const COLOUR_CODE = /\x1b\[[\d;]*[mK]/g;

function checkSize({ length }: Uint8Array, limit: number, source: string): void {
  if (length > limit)
    refuse(`${source} is over ${inMegabytes(limit)}. Split it into several files.`, 'PAYLOAD_TOO_LARGE');
}

function casesIn(bytes: Uint8Array, options: ReadOptions, report: Report): TestCase[] {
  const { source } = report;
  const mapping = options.columns ?? {};
  const finished = (drafts: Draft[]): TestCase[] =>
    drafts.length > MAX_CASES
      ? refuse(`${source} has over ${MAX_CASES} cases. Split it.`, 'PAYLOAD_TOO_LARGE')
      : finish(drafts, report);
  if (isZip(bytes)) return finished(readSheets(readWorkbook(bytes, source), options, report));
  if (isOldOffice(bytes)) return finished(readSheets(readOldWorkbook(bytes, source), options, report));
  refuseKnownBinary(bytes, source);
  const text = decodeText(bytes)
    .replace(/^\uFEFF+/, '')
    .replace(COLOUR_CODE, '');
  if (text.trim() === '') refuse(`${source} is empty. Add a case with a title and steps.`);
  const format = formatOf(text, source, mapping);
  if (format === 'delimited')
    return finished(readSheets([readDelimited(text, mapping, report)], { columns: mapping }, report));
  if (format === 'json') {
    const json = parseJson(text, source);
    const exported = readExportedJson(json, mapping);
    if (!exported) return readOwnJson(json, report);
    enterJson(report.ledger, json, cleanText);
    return finished(exported);
  }
  checkSize(bytes, MAX_PROSE_BYTES, source);
  // Text that was copied from a web page has no-break spaces where the syntax needs plain ones.
  const prose = text.replace(/[\u00a0\u202f]/g, ' ');
  return finished(
    format === 'gherkin' ? readGherkin(prose, report) : readMarkdown(prose, { columns: mapping }, report),
  );
}

/** Reads a workbook, CSV, TSV, Markdown, Gherkin or JSON. `source` is the file's name, for its format and for messages. */
export function readCases(bytes: Uint8Array, source: string, options: ReadOptions = {}, advice?: Advice): CaseFile {
  checkSize(bytes, MAX_CASE_FILE_BYTES, source);
  const report = new Report(source, advice);
  let cases: TestCase[];
  try {
    cases = casesIn(bytes, options, report);
    if (cases.length > 0) warnOfLosses(report);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    refuse(
      `${source} is nested too deeply, or has a list that is too long. Simplify or split it.`,
      'PAYLOAD_TOO_LARGE',
    );
  }
  const { warnings } = report;
  if (cases.length > 0) return { cases, warnings };
  const causes = warnings
    .slice(0, CAUSES_SHOWN)
    .map((warning) => warning.slice(source.length + 2).replace(/^./, (first) => first.toUpperCase()));
  if (warnings.length > CAUSES_SHOWN) causes.push(`And ${warnings.length - CAUSES_SHOWN} more.`);
  return refuse(`${source} holds no test cases. ${causes.join(' ') || 'Add one with a title and steps.'}`);
}
