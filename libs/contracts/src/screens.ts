export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

/** `toggle` is any checkbox, radio or switch. `submit` sends its form. `progress` is any loading indicator. */
export type Role =
  | 'button'
  | 'submit'
  | 'link'
  | 'tab'
  | 'menuitem'
  | 'field'
  | 'toggle'
  | 'slider'
  | 'heading'
  | 'image'
  | 'dialog'
  | 'alert'
  | 'progress';

/** One element of a screen. A state that is absent is unknown, and matches neither value of a selector. */
export interface ScreenNode {
  /** The index of its parent among the screen's nodes, which come in tree order. -1 for a root. */
  parent: number;
  id?: string;
  /** Its own text, or a field's value. */
  text?: string;
  hint?: string;
  /** Its accessibility text. */
  label?: string;
  /**
   * For a control that is drawn as just an icon: the glyph's name in the app's font, without the style, such as
   * `shopping_cart`. Only the screens of a live app have it, and no selector can match it.
   */
  icon?: string;
  role?: Role;
  /** In the units of the screen's size, cut down to the part that shows. */
  box: Box;
  /** The share of it that shows, when that is less than 1. */
  shown?: number;
  enabled?: boolean;
  checked?: boolean;
  focused?: boolean;
  selected?: boolean;
  expanded?: boolean;
  tappable?: boolean;
  scrollable?: boolean;
  /** How far a scrollable has moved, and whether it can go on, on platforms that can tell. */
  scroll?: Point & { up: boolean; down: boolean; left: boolean; right: boolean };
  /** A field that hides what is typed. */
  secure?: boolean;
  /** A field whose `text` may be empty or out of date, as Flutter on the web gives it only to the one with focus. */
  textUnknown?: boolean;
  /** Part of the status bar, the navigation bar or the keyboard. */
  system?: boolean;
  /** Describes what would get a touch that is meant for this node. */
  coveredBy?: string;
  /** The extent of that cover. */
  coverBox?: Box;
  /** Where to touch it, when its centre will not do. */
  touchAt?: Point;
  /** Those of the capture's CSS queries that return it. */
  css?: string[];
  /** The attributes that Maestro's own driver would not see, such as `label` on the web. */
  beyondMaestro?: ('id' | 'hint' | 'label' | 'text')[];
  /** Its text as Maestro's web driver reads it, where that differs: with the source's spaces, less a line break. */
  written?: string;
  /** On the web its text is in an inner element, which has neither its id nor its attributes. */
  textInChild?: boolean;
}

export interface Screen {
  width: number;
  height: number;
  nodes: ScreenNode[];
  /** What took the capture. Captures from two sources cannot be compared. */
  source: string;
  /** Some of the tree is missing. */
  partial?: boolean;
  /** It is a question of the browser, which hides the page until it is answered. */
  asking?: boolean;
  /** Grows with each change, on platforms that signal changes. */
  revision?: number;
  /** Counts of what the app did out of sight, by name: requests, navigations, downloads. */
  activity?: Record<string, number>;
  /** The app was still drawing frames. */
  busy?: boolean;
  /** The app drew a frame since the capture before this one, so whatever it animates has moved. */
  redrawn?: boolean;
  url?: string;
  /** What a web page calls itself. */
  title?: string;
}
