import type { Role } from '@maestrosmith/contracts';

/** By the end of a class name. The order matters: a `RadioButton` is no button. */
const ROLES: [RegExp, Role][] = [
  [/(?:CheckBox|RadioButton|Switch|SwitchCompat|ToggleButton|CheckedTextView)$/, 'toggle'],
  [/(?:EditText|AutoCompleteTextView)$/, 'field'],
  [/(?:SeekBar|RatingBar)$/, 'slider'],
  [/ProgressBar$/, 'progress'],
  [/(?:\$Tab|TabView)$/, 'tab'],
  [/Button$/, 'button'],
  [/ImageView$/, 'image'],
];

/** Flutter has no class for a tab, and adds its position to the label. */
export function isFlutterTab(label = ''): boolean {
  return /^Tab \d+ of \d+$/m.test(label);
}

export function androidRole(className = '', label = '', checkable = false): Role | undefined {
  if (checkable) return 'toggle';
  const role = ROLES.find(([pattern]) => pattern.test(className))?.[1];
  return (role === undefined || role === 'button' || role === 'image') && isFlutterTab(label) ? 'tab' : role;
}
