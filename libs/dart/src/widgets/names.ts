export type Kind =
  'button' | 'link' | 'field' | 'toggle' | 'slider' | 'dropdown' | 'tab' | 'text' | 'image' | 'screen' | 'container';

const KINDS: [RegExp, Kind][] = [
  [/Dropdown(?!MenuItem|MenuEntry)|^PopupMenuButton$/, 'dropdown'],
  [/(?:Field|Input|TextBox|SearchBar|Pinput|EditableText)(?:Widget)?$/, 'field'],
  [/Switch(?!er)|Check[bB]ox|Radio(?!Group)|^TnCWidget$|^(?:Filter|Choice)Chip$|Toggle(?:Button)?s?$/, 'toggle'],
  [/Slider$/, 'slider'],
  [/^Tab$|Destination$|BarItem$/, 'tab'],
  [
    /(?:Button|Btn)(?:Widget)?$|^(?:Ink(?:Well|Response)|ActionChip|InputChip|ExpansionTile|ButtonSegment)$|^Tappable|Menu(?:Item|Entry)$|(?:Dialog|Sheet|SnackBar)(?:Action|Option)$/,
    'button',
  ],
  [/^(?:Selectable|Rich|AutoSize)?Text$/, 'text'],
  [/^(?:Icon|Image|SvgPicture|CachedNetworkImage|CircleAvatar)$/, 'image'],
  [/Scaffold$|^(?:Alert|Simple|CupertinoAlert)?Dialog$/, 'screen'],
];

const CONTROLS = new Set<string | undefined>(['button', 'link', 'field', 'toggle', 'slider', 'dropdown', 'tab']);

export function kindOfName(name: string): Kind | undefined {
  return KINDS.find(([pattern]) => pattern.test(name))?.[1];
}

export function isControl(kind: string | undefined): boolean {
  return CONTROLS.has(kind);
}

export function isScreenName(name: string): boolean {
  return /(?:Screen|Page|Route)$/.test(name);
}
