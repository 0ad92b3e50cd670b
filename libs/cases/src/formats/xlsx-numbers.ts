import { format, isDateFormat } from 'numfmt';
import { walkXml } from './xml.ts';

/** Excel shows its short date in the reader's own locale, which the file does not name. */
const BUILT_IN: Record<string, string> = {
  1: '0',
  2: '0.00',
  3: '#,##0',
  4: '#,##0.00',
  9: '0%',
  10: '0.00%',
  14: 'yyyy-mm-dd',
  15: 'd-mmm-yy',
  16: 'd-mmm',
  17: 'mmm-yy',
  18: 'h:mm AM/PM',
  19: 'h:mm:ss AM/PM',
  20: 'h:mm',
  21: 'h:mm:ss',
  22: 'yyyy-mm-dd h:mm',
};
const DAYS_1900_TO_1904 = 1462;

export type ShowNumber = (stored: string, style: number) => string;

/** Shows a number as its cell does: a PIN keeps its zeros, and a date is not a count of days. */
export function numberFormats(styles: Uint8Array | undefined, from1904: boolean): ShowNumber {
  const codes = new Map(Object.entries(BUILT_IN));
  const byStyle: (string | undefined)[] = [];
  let inCellStyles = false;
  walkXml(styles, {
    open(name, { numFmtId = '', formatCode = '' }) {
      if (name === 'numFmt') codes.set(numFmtId, formatCode);
      if (name === 'cellXfs') inCellStyles = true;
      if (name === 'xf' && inCellStyles) byStyle.push(codes.get(numFmtId));
    },
    close: (name) => void (inCellStyles &&= name !== 'cellXfs'),
  });
  return (stored, style) => {
    const value = Number(stored);
    if (stored === '' || !Number.isFinite(value)) return stored;
    const plain = /^\d+$/.test(stored) ? stored : String(Number(value.toPrecision(15)));
    const code = byStyle[style];
    if (!code || code.length > 255 || /^(?:general|@)$/i.test(code)) return plain;
    try {
      return format(code, from1904 && isDateFormat(code) ? value + DAYS_1900_TO_1904 : value);
    } catch {
      return plain;
    }
  };
}
