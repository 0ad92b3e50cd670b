import { Parser } from 'htmlparser2';

const DEEPEST = 1000;

export interface XmlElement {
  name: string;
  attributes: Record<string, string | undefined>;
  children: XmlElement[];
  text: string;
}

/** Old Android versions write an emoji as the entities of its two surrogates, which XML forbids. */
const SURROGATE_PAIR = /&#(5[56]\d{3});&#(5[67]\d{3});/g;

/** The root element, or nothing if an element is left open. Every value stays the string that it was. */
export function parseXml(text: string): XmlElement | undefined {
  const document: XmlElement = { name: '', attributes: {}, children: [], text: '' };
  const open = [document];
  const xml = text.replace(SURROGATE_PAIR, (_, high: string, low: string) => String.fromCharCode(+high, +low));
  let sound = true;
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        const element: XmlElement = { name, attributes, children: [], text: '' };
        open.at(-1)?.children.push(element);
        if (open.push(element) <= DEEPEST) return;
        sound = false;
        parser.pause();
      },
      ontext: (part) => void ((open.at(-1) as XmlElement).text += part),
      onclosetag(_name, implied) {
        // The parser closes by itself both `<node/>` and what was left open.
        if (implied && !xml.startsWith('/>', parser.endIndex - 1)) sound = false;
        open.pop();
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  return sound ? document.children[0] : undefined;
}
