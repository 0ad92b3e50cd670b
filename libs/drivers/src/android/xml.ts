import { XMLParser, XMLValidator } from 'fast-xml-parser';

export interface XmlElement {
  name: string;
  attributes: Record<string, string | undefined>;
  children: XmlElement[];
  text: string;
}

type ParsedItem = Record<string, unknown>;

const NAMED: Record<string, string | undefined> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: '',
  ignoreDeclaration: true,
  parseTagValue: false,
  trimValues: false,
  // Old Android versions write an emoji as two surrogate entities, which the library drops.
  processEntities: false,
  maxNestedTags: 1000,
});

function decode(text: string): string {
  return text.replace(/&(?:#(\d+|x[\da-f]+)|(amp|lt|gt|quot|apos));/gi, (whole, code?: string, name?: string) => {
    if (name !== undefined) return NAMED[name] ?? whole;
    const point = Number(`0${code}`);
    return point <= 0x10ffff ? String.fromCodePoint(point) : whole;
  });
}

function elementsOf(items: ParsedItem[]): XmlElement[] {
  return items.flatMap((item) => {
    const name = Object.keys(item).find((key) => key !== ':@');
    if (name === undefined || name === '#text') return [];
    const inside = item[name] as ParsedItem[];
    const attributes = Object.entries((item[':@'] ?? {}) as Record<string, string>);
    return {
      name,
      attributes: Object.fromEntries(attributes.map(([key, value]) => [key, decode(value)])),
      children: elementsOf(inside),
      text: decode(inside.map((part) => (part['#text'] as string | undefined) ?? '').join('')),
    };
  });
}

/** The root element, or nothing if the text is not well-formed. Every value stays the string that it was. */
export function parseXml(text: string): XmlElement | undefined {
  try {
    return XMLValidator.validate(text) === true ? elementsOf(parser.parse(text) as ParsedItem[])[0] : undefined;
  } catch {
    return undefined;
  }
}
