import { DomUtils, parseDocument } from 'htmlparser2';

/** For a name, each such element's attributes, with its text and the names of its children. */
export function elementsIn(xml: string) {
  const document = parseDocument(xml, { xmlMode: true });
  return (name: string) =>
    DomUtils.getElementsByTagName(name, document).map((element) => ({
      ...element.attribs,
      text: DomUtils.textContent(element),
      children: element.children.flatMap((child) => ('name' in child ? child.name : [])),
    }));
}
