const MB = 1024 * 1024;

export const MAX_CASE_FILE_BYTES = 50 * MB;
/** Of a workbook's XML. Pictures are never unpacked. */
export const MAX_UNPACKED_BYTES = 200 * MB;
/** Markdown and Gherkin become a tree that is many times their size. */
export const MAX_PROSE_BYTES = 10 * MB;
export const MAX_ROWS = 500_000;
/** Of a CSV file, where a cell may hold several. */
export const MAX_LINES = 1_000_000;
export const MAX_COLUMNS = 500;
/** A shared or merged cell is stored once and read many times, so the file's size does not bound the work. */
export const MAX_CELL_CHARS = 200 * MB;
export const MAX_CELLS = 10_000_000;
/** Far more than any case within the limits needs, and little enough to split at once. */
export const LONGEST_TEXT = 100_000;
export const MAX_CASES = 100_000;

export function inMegabytes(bytes: number): string {
  return `${bytes / MB} MB`;
}
