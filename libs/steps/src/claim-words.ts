// The verbs that claims are made with, in the grammar's notation.

export const IS =
  'is|are|are all|are both|should be|must be|will be|gets|get|becomes|become|should become|has been|have been';
export const IS_NOT = "is not|are not|isn't|aren't|should not be|shouldn't be|must not be";
export const SHOWN = 'shown|displayed|visible|present|seen|listed|offered|available';
export const APPEARS = 'appear~|should appear|will appear|pops up|shows up|comes into view';
export const OPENS = 'opens|appears|is shown|is displayed|is visible|is opened|is open|should open|pops up|slides in';
/** What a screen, a card or a message does with its texts. */
export const SHOWS = `shows|show|displays|display|contains|contain|includes|include|reads|read|says|states|asks|has|have
  |lists|offers|holds|should show|should display|should contain|should read|should say|should list|should have`;
