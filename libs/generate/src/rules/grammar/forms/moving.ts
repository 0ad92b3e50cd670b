import type { Direction, Intent } from '../intent.ts';
import { parseTarget } from '../target.ts';
import { TAP_VERB } from '../vocabulary.ts';
import { pattern } from '../wording.ts';
import { type Form, gestures, ON, SECONDS, unclear } from './form.ts';

const WAY = '(up|down|left|right)(?:wards?)?';
const OPPOSITE: Record<Direction, Direction> = { UP: 'DOWN', DOWN: 'UP', LEFT: 'RIGHT', RIGHT: 'LEFT' };

function toDirection(word: string): Direction {
  return (word.toUpperCase() || 'DOWN') as Direction;
}

function scroll(direction: Direction): Intent[] {
  return [
    { kind: 'device', commands: [direction === 'DOWN' ? 'scroll' : { swipe: { direction: OPPOSITE[direction] } }] },
  ];
}

/** Gestures other than a plain tap. */
export const MOVING_FORMS: Form[] = [
  [pattern`^double[- ]?${TAP_VERB}${ON} (.+)$`, ([phrase = ''], wording) => gestures('doubleTapOn', phrase, wording)],
  [
    pattern`^(?:long[- ]?${TAP_VERB}|${TAP_VERB} (?:and|&) hold|hold(?: down)?)${ON} (.+?)(?: for ${SECONDS})?$`,
    ([phrase = ''], wording) => gestures('longPressOn', phrase, wording),
  ],
  [
    /^copy (?:the )?(?:text|value) (?:from|of|in) (.+)$/i,
    ([phrase = ''], wording) => gestures('copyTextFrom', phrase, wording),
  ],
  [
    pattern`^(?:scroll|swipe)(?: (?:the )?(?:list|page|screen))?(?: ${WAY})?(?: (?:the|through the) \p{L}+)? (?:until|till|to(?: find| see| reach)?) (?:(?:you|i) (?:can )?(?:see|find|reach) )?(.+?)(?: (?:is|are|becomes?) (?:visible|shown|displayed|in view)| appears?| shows(?: up)?| comes into view)?$`,
    ([way = '', what = ''], wording, clause) => {
      if (/^(?:the )?(?:very )?(?:top|bottom|end)\b/i.test(what))
        return unclear('Maestro cannot tell where a list ends. Name an element to scroll to.');
      if (/^(?:the )?(?:left|right)$/i.test(what) || (/^swipe/i.test(clause) && !/until|till/i.test(clause)))
        return undefined;
      const direction = /^swipe/i.test(clause) && way ? OPPOSITE[toDirection(way)] : toDirection(way);
      return [{ kind: 'scrollTo', direction, target: parseTarget(what, wording) }];
    },
  ],
  [
    pattern`^scroll(?: (?:the |through the )\p{L}+)?(?: (?:to the )?${WAY})?(?: (?:a (?:bit|little)|once|again|(?:on |in |through )?the .+))?$`,
    ([way = '']) => scroll(toDirection(way)),
  ],
  [
    pattern`^swipe(?: (.+?))??(?: to(?:wards)? the| from \p{L}+ to)? ${WAY}(?: (?:on|across|over) (.+?))?(?: (?:to|again|once)\b.*)?$`,
    ([before, way = '', after], wording) => {
      const what = before || after;
      if (!what || /^(?:the )?(?:screen|page)$/i.test(what))
        return [{ kind: 'device', commands: [{ swipe: { direction: toDirection(way) } }] }];
      return [{ kind: 'swipe', direction: toDirection(way), target: parseTarget(what, wording) }];
    },
  ],
];
