import type { Screen, ScreenNode } from '@maestrosmith/contracts';

export type Shape = Partial<Omit<ScreenNode, 'box'>> & { at: [number, number, number, number]; children?: Shape[] };

/** A capture as the web driver takes it of a Flutter app. */
export function flutterScreen(...shapes: Shape[]): Screen {
  const nodes: ScreenNode[] = [];
  const add = ({ at: [x, y, width, height], children = [], ...own }: Shape, parent: number) => {
    const isField = own.role === 'field';
    const index = nodes.length;
    nodes.push({
      enabled: true,
      checked: false,
      selected: false,
      focused: false,
      tappable: own.role === 'button' || undefined,
      textInChild: isField || (own.role === undefined && own.text !== undefined),
      written: !isField && own.text?.includes('\n') ? own.text.replace('\n', '') : undefined,
      beyondMaestro: isField && !own.text ? undefined : ['label', 'hint'],
      ...own,
      parent,
      box: { x, y, width, height },
    });
    for (const child of children) add(child, index);
  };
  add({ at: [0, 0, 400, 800], children: shapes }, -1);
  return { width: 400, height: 800, source: 'flutter-web', nodes };
}

/** A list tile, whose texts Flutter merges into one label, with a pencil and a bin. */
export function tile(label: string, y: number, x = 0, width = 400): Shape {
  const icon = (name: string, right: number): Shape => ({
    role: 'button',
    icon: name,
    at: [x + width - right, y + 8, 40, 40],
  });
  return { label, at: [x, y, width, 56], children: [icon('edit', 90), icon('delete', 45)] };
}
