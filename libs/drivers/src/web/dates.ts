const ORDERS = [
  /^(?<year>\d{4})[/-](?<month>\d\d?)[/-](?<day>\d\d?)$/,
  /^(?<month>\d\d?)[/-](?<day>\d\d?)[/-](?<year>\d{4})$/,
  /^(?<day>\d\d?)[/-](?<month>\d\d?)[/-](?<year>\d{4})$/,
  /^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)$/,
  /^(?<month>\d\d)(?<day>\d\d)(?<year>\d{4})$/,
  /^(?<day>\d\d)(?<month>\d\d)(?<year>\d{4})$/,
];

/** The value that Maestro gives a date field for some text: the first order in which it is a real day. */
export function isoDateOf(text: string): string | undefined {
  for (const order of ORDERS) {
    const { year, month = '', day = '' } = order.exec(text.trim())?.groups ?? {};
    const iso = `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
    if (year !== undefined && new Date(iso).toJSON()?.startsWith(iso)) return iso;
  }
  return undefined;
}
