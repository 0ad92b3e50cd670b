import {
  contentWords,
  type Role,
  roleFromName,
  roleOfWord,
  screenWords,
  specificWords,
  toWords,
} from '@maestrosmith/language';
import type { Widget } from './format.ts';

/** A widget as words. */
export interface Profile {
  widget: Widget;
  /** Every word of the identifier. */
  allNameWords: string[];
  /** Without those that only name a sort of widget. */
  nameWords: string[];
  /** The label and the hint. */
  captions: Caption[];
  /** Words of the screen's name, else of the file's. */
  screenWords: string[];
  /** Those, and the words of the file's folders. */
  placeWords: ReadonlySet<string>;
  /** Equal for widgets on one screen. */
  screenKey: string;
  role?: Role;
  /** Whether the registry states the role. Otherwise it is read from the identifier. */
  roleDeclared: boolean;
}

export interface Caption {
  text: string;
  words: string[];
}

export function profileOf(widget: Widget): Profile {
  const name = widget.pattern ? widget.eventName.replace(/\$\{[^}]*\}|\$\w+/g, ' ') : widget.eventName;
  const allNameWords = contentWords(name);
  const specific = specificWords(allNameWords);
  const fileName = widget.file.split(/[\\/]/).at(-1) ?? '';
  const screen = screenWords(widget.screen ?? fileName);
  const declared = roleOfWord(toWords(widget.kind ?? '').at(-1));
  return {
    widget,
    allNameWords,
    nameWords: specific.length > 0 ? specific : allNameWords,
    captions: [widget.label, widget.hint].flatMap((text) => (text ? [{ text, words: contentWords(text) }] : [])),
    screenWords: screen,
    placeWords: new Set([...screen, ...screenWords(widget.file)]),
    screenKey: widget.screen ?? widget.file,
    role: declared ?? roleFromName(allNameWords),
    roleDeclared: declared !== undefined,
  };
}
