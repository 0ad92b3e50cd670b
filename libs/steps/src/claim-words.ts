// The verbs that claims are made with, in the grammar's notation.
import { keywords } from './grammar.ts';
import type { State } from './plan.ts';

export const IS =
  'is|are|are all|are both|should be|must be|will be|gets|get|becomes|become|should become|has been|have been';
export const IS_NOT = "is not|are not|isn't|aren't|should not be|shouldn't be|must not be";
export const SHOWN = 'shown|displayed|visible|present|seen|listed|offered';
export const APPEARS = 'appear~|should appear|will appear|pops up|shows up|comes into view';
export const OPENS = 'opens|appears|is shown|is displayed|is visible|is opened|is open|should open|pops up|slides in';
/** What a screen, a card or a message does with its texts. */
export const SHOWS = `shows|show|displays|display|contains|contain|includes|include|reads|read|says|states|asks|has|have
  |lists|offers|holds|should show|should display|should contain|should read|should say|should list|should have`;

export const state = keywords<State>({
  enabled: 'enabled',
  'disabled|not enabled|greyed out|grayed out': 'disabled',
  'checked|ticked|marked as done|marked done|marked as complete|marked as completed|marked complete|on|turned on|switched on':
    'checked',
  'unchecked|unticked|off|turned off|switched off|not checked|not ticked|no longer checked|no longer ticked|not selected|no longer selected|deselected|unselected':
    'unchecked',
  'selected|selected by default|preselected|pre-selected': 'selected',
  'focused|in focus': 'focused',
  'empty|blank|cleared|emptied': 'empty',
});

export const trend = keywords<1 | -1>({
  'increase~|increment~|go~ up|goes up|gone up|rise~|grow~|is increased|is incremented': 1,
  'decrease~|decrement~|go~ down|goes down|gone down|drop~|fall~|reduce~|is decreased|is decremented|is reduced': -1,
});
