// What the map calls a screen and a control. Numbers, dates and typed data vary from run to run, so neither is part of a name.
import type { MapControl, MapScreen, Screen } from '@maestrosmith/contracts';
import { compareNames, isSameName, screenWords } from '@maestrosmith/language';
import { MASK } from '@maestrosmith/runtime';
import { type Element, elementsOf, idOf, isLoading, isText, popupElements, titlesOf } from '@maestrosmith/screen';
import { isCard, isDialog, isNavigation, isTab, labelOf, rowNameOf } from '../routes/doors.ts';

const MAX_NAME_CHARS = 80;
/** How many of its controls name a screen that has no title. */
const NAMING_CONTROLS = 2;

export function callsFirstScreen(name: string): boolean {
  return isSameName(compareNames(screenWords(name).join(' '), 'home').relation);
}

/** The English names of months and weekdays, long and short. Seven days in a row have every weekday. */
const DATE_WORDS = (['long', 'short'] as const).flatMap((length) =>
  Array.from({ length: 12 }, (_each, at) => [
    new Date(2000, at, 1).toLocaleString('en-US', { month: length }),
    new Date(2000, 0, at + 1).toLocaleString('en-US', { weekday: length }),
  ]).flat(),
);
const DATE_PART = `(?:\\d+(?:st|nd|rd|th)?|\\b(?:${[...new Set(DATE_WORDS)].join('|')})\\b)`;
const NUMBER_OR_DATE = new RegExp(`${DATE_PART}(?:[ .,:/-]+${DATE_PART})*`, 'g');

/** A key of a keypad is called by its digit. */
function steady(text: string): string {
  const line = text.replace(/\s+/g, ' ').trim().slice(0, MAX_NAME_CHARS).toWellFormed();
  return /\d/.test(line) && line.length > 1 ? line.replace(NUMBER_OR_DATE, '#') : line;
}

/** Puts the mask of a secret in the place of each of some texts. */
export function masking(typed: string[]): (text: string) => string {
  const patterns = typed
    .map((text) => text.replace(/\s+/g, ' ').trim())
    .filter(Boolean)
    .toSorted((a, b) => b.length - a.length)
    .map((text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replaceAll(' ', '\\s+'));
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(?:${patterns.join('|')})(?![\\p{L}\\p{N}])`, 'giu');
  return (text) => (patterns.length > 0 ? text.replace(pattern, MASK) : text);
}

export function asControl(screen: Screen, element: Element, mask = masking([])): MapControl | undefined {
  const name = steady(mask(labelOf(element) || (idOf(element) ?? '')));
  const row = steady(mask(rowNameOf(screen, element) ?? '')) || undefined;
  const role = isNavigation(screen, element) ? 'navigation' : element.role;
  return name === '' || `${name}${row}`.includes(MASK) ? undefined : { name, role, row };
}

/** Undefined for a dialog, and for a screen that is loading or has nothing to be known by. */
export function asScreen(screen: Screen, mask = masking([])): MapScreen | undefined {
  if (isLoading(screen) || isDialog(screen)) return undefined;
  const popup = popupElements(screen);
  const own = (popup.length > 0 ? popup : elementsOf(screen)).filter((element) => !isText(element));
  // The records of a list are data. One of them gets into the map only as a way to another screen.
  const controls = own.flatMap((element): MapControl[] => {
    const control = isCard(screen, element) ? undefined : asControl(screen, element, mask);
    return control ? [{ ...control, row: undefined }] : [];
  });
  const [heading] = popup.length > 0 ? [] : titlesOf(screen);
  const shown = heading?.lines[0]?.trim() ?? '';
  const title = steady(mask(shown));
  const tab = own.find((element) => element.node.selected && isTab(element));
  const tabName = tab && asControl(screen, tab, mask)?.name;
  const firstControls = controls.slice(0, NAMING_CONTROLS).map(({ name }) => name);
  if (/\p{L}/u.test(title))
    return {
      name: tabName && tabName !== title ? `${title} / ${tabName}` : title,
      title: title === shown && !title.includes(MASK) ? title : undefined,
      controls,
    };
  const name = `${popup.length > 0 ? 'Menu' : 'Screen'} with ${firstControls.join(', ')}`;
  return firstControls.length > 0 ? { name, controls } : undefined;
}
