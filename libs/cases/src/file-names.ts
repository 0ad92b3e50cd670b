const CASE_FILE = /\.(?:csv|tsv|tab|txt|xlsx|xlsm|xls|ods|md|markdown|feature|json)$/i;

/** Whether a file in a folder is worth reading. Hidden files and Excel's "~$" lock files are not. */
export function isCaseFileName(name: string): boolean {
  const base = name.split(/[\\/]/).at(-1) ?? '';
  return CASE_FILE.test(base) && !/^(?:\.|~\$)/.test(base);
}
