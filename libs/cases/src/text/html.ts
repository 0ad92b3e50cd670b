import { Parser } from 'htmlparser2';
import { LONGEST_TEXT } from '../limits.ts';

const BLOCKS = 'p|div|br|hr|li|ol|ul|tr|table|tbody|thead|h[1-6]|pre|blockquote|details|summary';
const KNOWN = `${BLOCKS}|td|th|a|b|i|u|s|em|strong|span|font|code|kbd|img|sub|sup`;
const IS_BLOCK = new RegExp(`^(?:${BLOCKS})$`);
const FOREIGN_TAG = new RegExp(`<(?!/?(?:${KNOWN})(?:\\s[^<>]*)?/?>)`, 'gi');
/** Only structure gives HTML away: a step may well tell the tester to type "<b>bold</b>". */
const MARKUP = /<br ?\/?>|<\/(?:p|div|li|span|strong|em)>|^<(?:p|div|ol|ul)[\s>]|&nbsp;/i;

/** HTML as lines of text, with its lists numbered. Other text, and tags such as `<email>`, stay as they are. */
export function htmlToText(html: string): string {
  if (html.length > LONGEST_TEXT || !MARKUP.test(html)) return html;
  let text = '';
  let marker = '';
  const lists: { next?: number }[] = [];
  const parser = new Parser({
    onopentag(name, { start }) {
      if (IS_BLOCK.test(name)) text += '\n';
      if (name === 'ol' || name === 'ul') lists.push(name === 'ol' ? { next: Number(start) || 1 } : {});
      const list = lists.at(-1);
      if (name === 'li') marker = lists.length > 1 || list?.next === undefined ? '- ' : `${list.next++}. `;
    },
    ontext(part) {
      // The marker waits for the text, which may be in a paragraph of its own.
      if (part.trim() === '') text += part;
      else [text, marker] = [text + marker + part, ''];
    },
    onclosetag(name) {
      if (name === 'ol' || name === 'ul') lists.pop();
      text += IS_BLOCK.test(name) ? '\n' : name === 'td' || name === 'th' ? ' ' : '';
    },
  });
  parser.end(html.replace(FOREIGN_TAG, '&lt;'));
  return text;
}
