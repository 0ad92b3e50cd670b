import { decodeText } from '@maestrosmith/contracts';
import { Parser } from 'htmlparser2';

const DEEPEST = 100;

export type Attributes = Record<string, string | undefined>;

export interface XmlVisitor {
  open?(name: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(name: string): void;
}

/** Walks XML with no tree, and with no namespace on a name. It never expands a declared entity. */
export function walkXml(bytes: Uint8Array | undefined, visitor: XmlVisitor): void {
  if (!bytes) return;
  const local = (name: string): string => name.slice(name.indexOf(':') + 1);
  let depth = 0;
  new Parser(
    {
      onopentag(name, attributes) {
        if (++depth > DEEPEST) throw new RangeError('XML is nested too deeply');
        visitor.open?.(local(name), attributes);
      },
      ontext: (text) => visitor.text?.(text),
      onclosetag(name) {
        depth--;
        visitor.close?.(local(name));
      },
    },
    { xmlMode: true },
  ).end(decodeText(bytes));
}

export function elementsOf(bytes: Uint8Array | undefined, wanted: string): Attributes[] {
  const found: Attributes[] = [];
  walkXml(bytes, { open: (name, attributes) => void (name === wanted && found.push(attributes)) });
  return found;
}
