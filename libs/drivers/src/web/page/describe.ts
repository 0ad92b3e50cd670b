/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
import type { Role, ScreenNode } from '@maestrosmith/contracts';

export type Description = Omit<ScreenNode, 'parent' | 'box'>;
export type Field = HTMLInputElement | HTMLTextAreaElement;

export interface Describer {
  plain(element: Element, inShadow: boolean): Description;
  semantic(element: Element): Description;
  /** The input that Flutter puts inside a text field's node. */
  inputOf(element: Element): Field | undefined;
}

/** Runs in the page, so it uses nothing from outside itself. Says what an element is, apart from where it is. */
export function describer(): Describer {
  const BY_ARIA: Record<string, Role | undefined> = {
    button: 'button',
    link: 'link',
    tab: 'tab',
    menuitem: 'menuitem',
    option: 'menuitem',
    textbox: 'field',
    searchbox: 'field',
    checkbox: 'toggle',
    radio: 'toggle',
    switch: 'toggle',
    menuitemcheckbox: 'toggle',
    menuitemradio: 'toggle',
    slider: 'slider',
    heading: 'heading',
    img: 'image',
    dialog: 'dialog',
    alertdialog: 'dialog',
    alert: 'alert',
    progressbar: 'progress',
  };
  const BY_TAG: Record<string, Role | undefined> = {
    BUTTON: 'button',
    A: 'link',
    SUMMARY: 'toggle',
    SELECT: 'button',
    OPTION: 'menuitem',
    TEXTAREA: 'field',
    IMG: 'image',
    DIALOG: 'dialog',
    PROGRESS: 'progress',
    H1: 'heading',
    H2: 'heading',
    H3: 'heading',
    H4: 'heading',
    H5: 'heading',
    H6: 'heading',
  };
  const BY_INPUT: Record<string, Role | undefined> = {
    checkbox: 'toggle',
    radio: 'toggle',
    range: 'slider',
    submit: 'submit',
    image: 'submit',
    reset: 'submit',
    button: 'button',
    file: 'button',
    color: 'button',
  };
  const ID_ATTRIBUTES = ['flt-semantics-identifier', 'id', 'aria-label', 'name', 'title', 'for', 'data-testid'];
  const PASSIVE = new Set<Role | undefined>([undefined, 'heading', 'image', 'dialog', 'alert', 'progress']);

  const attribute = (element: Element, name: string): string | undefined => element.getAttribute(name) || undefined;
  const flag = (element: Element, name: string): boolean | undefined => {
    const value = element.getAttribute(name);
    return value === null ? undefined : value !== 'false';
  };
  const ownText = (element: Element): string => {
    let text = '';
    for (let child = element.firstChild; child; child = child.nextSibling)
      if (child.nodeType === 3) text += child.nodeValue;
    return text;
  };

  const asMaestroReads = (text: string): string => text.replace('\n', '').replace('\t', '');

  function withText(element: Element, node: Description): void {
    const own = ownText(element);
    // As it is shown: the source's indentation is no part of a text.
    node.text = own.replace(/[ \t]*\n\s*/g, ' ').trim() || undefined;
    if (!node.text || node.text === own) return;
    const parts = [...element.childNodes].map((child) => (child.nodeType === 3 ? (child.nodeValue ?? '') : ''));
    node.written = parts.map(asMaestroReads).join('');
  }

  function withStates(element: Element, node: Description): Description {
    node.enabled = !(element.matches(':disabled') || element.getAttribute('aria-disabled') === 'true');
    node.focused = (element.getRootNode() as Document).activeElement === element && element !== document.body;
    node.selected =
      flag(element, 'aria-selected') ??
      flag(element, 'aria-current') ??
      (element as HTMLOptionElement).selected === true;
    node.checked ??= flag(element, 'aria-checked') ?? flag(element, 'aria-pressed') ?? false;
    node.expanded = flag(element, 'aria-expanded');
    if (element.hasAttribute('aria-pressed')) node.role = 'toggle';
    if (!PASSIVE.has(node.role)) node.tappable = true;
    return node;
  }

  function field(input: Field, node: Description): Description {
    if (input.type === 'password') node.secure = true;
    node.text = node.secure ? '•'.repeat(input.value.length) : input.value;
    node.hint = input.placeholder || attribute(input, 'aria-description');
    node.label = attribute(input, 'aria-label') ?? node.label;
    // Maestro takes the first of value, placeholder and label as the text.
    if (node.text !== '') node.beyondMaestro = ['hint', 'label'];
    else node.beyondMaestro = [input.placeholder ? 'label' : 'hint'];
    return node;
  }

  function roleOf(element: Element): Role | undefined {
    const aria = BY_ARIA[element.getAttribute('role') ?? ''];
    if (aria) return aria;
    const { tagName } = element;
    if (tagName === 'INPUT') return BY_INPUT[(element as Field).type] ?? 'field';
    if (tagName === 'BUTTON' && (element as HTMLButtonElement).form && (element as HTMLButtonElement).type !== 'button')
      return 'submit';
    if (
      tagName === 'LABEL' &&
      BY_INPUT[((element as HTMLLabelElement).control as Field | null)?.type ?? ''] === 'toggle'
    )
      return 'toggle';
    if (element.hasAttribute('contenteditable') && (element as HTMLElement).isContentEditable) return 'field';
    const spins =
      element.getAttribute('aria-busy') === 'true' ||
      /(?:^|[\s_-])(?:spinner|loader)(?:$|\s)/.test(element.getAttribute('class') ?? '');
    return BY_TAG[tagName] ?? (spins && !element.firstElementChild ? 'progress' : undefined);
  }

  function inputOf(element: Element): Field | undefined {
    for (let child = element.firstElementChild; child; child = child.nextElementSibling)
      if (child.tagName === 'INPUT' || child.tagName === 'TEXTAREA') return child as Field;
    return undefined;
  }

  function plain(element: Element, inShadow: boolean): Description {
    const node: Description = { role: roleOf(element), label: attribute(element, 'aria-label') };
    if (element.hasAttributes()) for (const name of ID_ATTRIBUTES) node.id ??= attribute(element, name);
    if (node.label) node.beyondMaestro = ['label'];
    const { tagName } = element;
    if (tagName === 'INPUT' && node.role === 'toggle')
      [node.checked, node.written] = [(element as HTMLInputElement).checked, attribute(element, 'value')];
    else if (tagName === 'INPUT' || tagName === 'TEXTAREA')
      field(element as Field, Object.assign(node, { beyondMaestro: undefined }));
    else if (tagName === 'SELECT')
      node.text = [...(element as HTMLSelectElement).selectedOptions].map(({ text }) => text).join(', ');
    else if (node.role === 'field') node.text = (element as HTMLElement).innerText.trimEnd();
    else withText(element, node);
    if (tagName === 'IMG') node.label ??= attribute(element, 'alt');
    if (inShadow || tagName === 'IMG' || tagName === 'svg') node.beyondMaestro = ['id', 'text', 'label', 'hint'];
    if ((element as HTMLElement).onclick) node.tappable = true;
    return withStates(element, node);
  }

  function semantic(element: Element): Description {
    const input = inputOf(element);
    const node: Description = {
      id: attribute(element, 'flt-semantics-identifier'),
      label: attribute(element, 'aria-label'),
    };
    if (input && input.type !== 'range')
      return withStates(input, field(input, { ...node, role: 'field', textInChild: true }));
    let text = ownText(element);
    for (let child = element.firstElementChild; child; child = child.nextElementSibling)
      if (child.tagName === 'SPAN') [text, node.textInChild] = [text + child.textContent, true];
    if (asMaestroReads(text) !== text) node.written = asMaestroReads(text);
    node.text = text || (input && attribute(input, 'aria-valuetext'));
    node.hint = attribute(element, 'aria-description');
    node.role = input ? 'slider' : roleOf(element);
    if (input) node.beyondMaestro = ['text', 'label', 'hint'];
    else if (node.label || node.hint) node.beyondMaestro = ['label', 'hint'];
    if (element.hasAttribute('flt-tappable')) [node.tappable, node.role] = [true, node.role ?? 'button'];
    return withStates(element, node);
  }

  return { plain, semantic, inputOf };
}
