import type { Describer, Field } from './describe.ts';
import type { PageTree } from './tree.ts';

export interface Editing {
  /** Whether an element is an input of Flutter's engine, which hears keys only while it is connected. */
  needsConnection(element: Element | null): element is Field;
  /** Whether keys that reach an input reach the app. */
  isConnected(input: Field): boolean;
  /** Says whenever the engine starts or stops listening to an input. */
  onConnection(listener: (input: Field, isConnected: boolean) => void): void;
  /** Gives the Flutter fields of a tree their true focus and text. Returns those whose text shows and is not known. */
  correct(tree: PageTree, learnt?: Map<Field, string>): Field[];
  /** Every text that the engine has laid out, if that is known. A field holds no other. */
  laidOutTexts(): string[] | undefined;
}

/**
 * Runs in the page, so it uses nothing from outside itself. Knows what Flutter's engine does with its inputs.
 *
 * The engine connects to an input in the frame after its field gets focus: it adds an `input` listener, and overwrites
 * the value with the field's text. At any other time, the input's focus and value say nothing of the field.
 */
export function flutterEditing({ inputOf }: Describer): Editing {
  const MAX_DEPTH = 5;
  const MAX_TEXTS = 20_000;
  const focusHandlers = new WeakMap<Element, object>();
  const records = new WeakMap<Element, object | undefined>();
  const connected = new WeakSet<Element>();
  const listeners: ((input: Field, isConnected: boolean) => void)[] = [];
  let texts: Set<string> | undefined = new Set();

  /** Both of Dart's compilers hang the Dart closure on the function that stands for it. */
  const isFromDart = (handler: unknown): handler is object =>
    typeof handler === 'function' && Reflect.ownKeys(handler).some((key) => /dart/i.test(String(key)));

  for (const { prototype } of [HTMLInputElement, HTMLTextAreaElement])
    for (const method of ['addEventListener', 'removeEventListener'] as const) {
      const isAdding = method === 'addEventListener';
      prototype[method] = function (this: Field, ...given: Parameters<EventTarget[typeof method]>): void {
        EventTarget.prototype[method].apply(this, given);
        const [type, handler] = given;
        if (!isFromDart(handler)) return;
        if (type === 'focus' && isAdding && this.hasAttribute('data-semantics-role')) focusHandlers.set(this, handler);
        if (type !== 'input') return;
        connected[isAdding ? 'add' : 'delete'](this);
        for (const listener of listeners) listener(this, isAdding);
      };
    }

  // The WebAssembly renderer has the browser break each text into words before it lays it out.
  const { segment } = Intl.Segmenter.prototype;
  Intl.Segmenter.prototype.segment = function (text): Intl.Segments {
    if (texts && texts.add(String(text)).size > MAX_TEXTS) texts = undefined;
    return segment.call(this, text);
  };

  const stringsOf = (record: object): string[] => Object.values(record).filter((value) => typeof value === 'string');

  /** The engine's record of a field's node, which its focus handler holds. WebAssembly keeps it out of reach. */
  function findRecord(input: Field): object | undefined {
    const id = Number(/\d+$/.exec(input.parentElement?.id ?? '')?.[0]);
    const handler = focusHandlers.get(input);
    let level: unknown[] = handler ? Reflect.ownKeys(handler).map((key) => Reflect.get(handler, key)) : [];
    for (let depth = 0; depth < MAX_DEPTH; depth++) {
      const objects = [...new Set(level)].filter((each): each is object => each instanceof Object);
      const record = objects.find((each) => Object.values(each).includes(id) && stringsOf(each).length >= 5);
      if (record) return record;
      level = objects.flatMap((each) => (each instanceof EventTarget ? [] : Object.values(each)));
    }
    return undefined;
  }

  /** A release build has no names, but keeps the order. A record that fits it less than exactly is not trusted. */
  function textOf(input: Field): string | undefined {
    if (!records.has(input)) records.set(input, findRecord(input));
    const [label, _hint, value, ...rest] = stringsOf(records.get(input) ?? {});
    const identifier = input.parentElement?.getAttribute('flt-semantics-identifier');
    const isLabel = label?.trim() === (input.getAttribute('aria-label') ?? '').trim();
    // Some engines leave a field's identifier out of the DOM.
    const others = rest.filter((text) => text !== '' && text !== identifier);
    return isLabel && (others.length === 0 || (others.length === 1 && rest.indexOf(others[0] ?? '') > 1))
      ? value
      : undefined;
  }

  const needsConnection = (element: Element | null): element is Field => element !== null && focusHandlers.has(element);
  const isConnected = (input: Field): boolean => connected.has(input) || !focusHandlers.has(input);

  return {
    needsConnection,
    isConnected,
    onConnection: (listener) => void listeners.push(listener),
    correct({ nodes, elements }, learnt) {
      const unknown: Field[] = [];
      for (const [at, node] of nodes.entries()) {
        const element = node.role === 'field' ? elements[at] : undefined;
        const input = element && inputOf(element);
        if (!input?.hasAttribute('data-semantics-role')) continue;
        node.focused &&= isConnected(input);
        if (node.focused) continue;
        const text = textOf(input) ?? learnt?.get(input);
        const shown = node.secure ? text?.replace(/[^]/g, '•') : text;
        if (shown === undefined) {
          node.textUnknown = true;
          if (!node.secure) unknown.push(input);
        } else if (shown !== node.text) {
          node.text = shown;
          node.beyondMaestro = [...(node.beyondMaestro ?? []), 'text'];
        }
      }
      return unknown;
    },
    laidOutTexts() {
      // An engine that breaks its texts by other means has not told of the ones that show.
      const shown = [...document.querySelectorAll('flt-semantics > span, flt-semantics[role=button]')];
      return texts && shown.some(({ textContent }) => textContent && texts?.has(textContent)) ? [...texts] : undefined;
    },
  };
}
