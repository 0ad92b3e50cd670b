/** Why the patch leaves a control alone. */
export const OBSTACLES = {
  'not-a-box': 'it is not known to be a plain box, and may need a certain parent',
  'typed-slot': 'the place where it goes is not known to take any widget',
  'no-widget-part': 'its parent takes it by type, and it has no part that could bear an identifier',
  'type-tested': 'the app tests widgets for its type',
  key: 'its key may be read by what holds it',
  constant: 'it is part of a value that must stay constant',
  merged: 'the semantics above it would merge or hide the identifier',
  'name-taken': "the file gives a name that the patch needs, such as Semantics, to something other than Flutter's",
  'not-text': 'the event name is not declared as a String',
  generated: 'its file is generated',
  'not-parsed': 'the code around it does not parse',
  'not-editable': 'its file is outside the folder, a link, or not UTF-8',
} as const;

export type Obstacle = keyof typeof OBSTACLES;
