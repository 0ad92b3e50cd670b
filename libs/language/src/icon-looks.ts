/** One picture, as fonts name it and as testers do. */
export interface IconLook {
  /** Without their variant words. Of several with one outline, the first is the name that is reported. */
  glyphs: string[];
  /** What it looks like, and what it stands for in every app. */
  called: string[];
  /** What it often stands for, though another icon has the better claim to the word. */
  loosely: string[];
}

/** Glyphs, called, loosely. A glyph whose own name is what testers say needs no row. */
const ROWS: [string, string, string?][] = [
  ['add plus control_point', '+, plus, add', 'increase, increment, new, create'],
  ['remove minus horizontal_rule dash minimize maximize', '-, minus', 'decrease, decrement'],
  ['close clear xmark multiply', 'x, cross, close, clear', 'cancel, remove'],
  ['cancel highlight_off highlight_remove', 'x, cross, cancel', 'close, clear, remove'],
  ['check done checkmark task', 'tick, check, checkmark, check mark, done', 'confirm, save, ok'],
  [
    'delete trash trashcan delete_simple',
    'trash, trash can, trashcan, bin, dustbin, garbage, garbage can, recycle bin, delete, remove',
  ],
  ['edit create mode_edit mode pencil pen', 'pencil, pen, edit'],
  ['settings gear gear_big', 'gear, cog, cogwheel, settings'],
  ['search', 'magnifying glass, magnifier, lens, search'],
  ['menu dehaze bars line_horizontal_3', 'hamburger, burger, three lines, three bars, menu', 'drawer, navigation'],
  [
    'more_vert ellipsis_vertical',
    'three dots, dots, vertical dots, kebab, ellipsis, ..., overflow, more',
    'menu, options',
  ],
  [
    'more_horiz keyboard_control ellipsis',
    'three dots, dots, horizontal dots, ellipsis, ..., overflow, more',
    'menu, options',
  ],
  ['favorite heart', 'heart, favorite', 'like, wishlist'],
  ['star grade star_rate star_purple500', 'star', 'favorite, rating'],
  ['bookmark turned_in turned_in_not', 'bookmark'],
  ['notifications notifications_none bell', 'bell, notifications'],
  ['visibility remove_red_eye eye', 'eye, visibility', 'view, show'],
  ['person account perm_identity user', 'person, profile, user, account, avatar'],
  ['people group groups', 'people, group, users'],
  ['home house', 'home, house'],
  ['arrow_back west arrow_left keyboard_backspace', '<-, back, back arrow, left arrow', 'previous, <'],
  ['arrow_forward east arrow_right', '->, forward, forward arrow, right arrow', 'next, >'],
  [
    'chevron_left navigate_before keyboard_arrow_left chevron_back',
    '<, left chevron, left arrow',
    'back, back arrow, previous',
  ],
  [
    'chevron_right navigate_next keyboard_arrow_right chevron_forward',
    '>, right chevron, right arrow',
    'forward, next',
  ],
  ['expand_more keyboard_arrow_down arrow_drop_down chevron_down', 'down chevron, down arrow', 'expand, dropdown'],
  ['expand_less keyboard_arrow_up arrow_drop_up chevron_up', 'up chevron, up arrow', 'collapse'],
  ['arrow_upward north arrow_up', 'up arrow'],
  ['arrow_downward south arrow_down', 'down arrow'],
  ['refresh sync autorenew loop cached replay arrow_counterclockwise', 'circular arrow, refresh, reload'],
  ['shopping_cart local_grocery_store cart', 'cart, trolley'],
  ['add_shopping_cart cart_badge_plus', 'add to cart'],
  ['filter_list filter', 'filter, funnel'],
  ['tune slider_horizontal_3', 'sliders', 'filter, settings'],
  ['calendar_today calendar_month date_range event insert_invitation today calendar', 'calendar', 'date'],
  ['schedule access_time query_builder watch_later clock time', 'clock', 'time'],
  ['history restore', 'history', 'clock'],
  ['email mail markunread local_post_office', 'envelope, email'],
  ['phone call local_phone', 'phone, handset, call'],
  ['chat message comment chat_bubble messenger', 'speech bubble, chat', 'message, comment'],
  ['send paperplane', 'paper plane, send'],
  ['location_on place room location_pin fmd_good', 'pin, map pin, marker, location'],
  ['camera photo_camera local_see', 'camera', 'photo'],
  ['image photo insert_photo', 'picture, image, photo', 'gallery'],
  ['attach_file attachment', 'paperclip, paper clip, attach, attachment'],
  ['content_copy copy doc_on_doc', 'copy'],
  ['download file_download get_app', 'download'],
  ['upload file_upload', 'upload'],
  ['save', 'floppy disk, disk, save'],
  ['lock https padlock', 'padlock, lock'],
  ['logout exit_to_app', 'logout, exit'],
  ['help question_mark question', '?, question mark, help'],
  ['info', 'i, info'],
  ['warning report_problem', 'warning'],
  ['play_arrow play', 'play'],
  ['mic keyboard_voice', 'microphone, mic'],
  ['light_mode wb_sunny sunny', 'sun', 'theme'],
  ['dark_mode nightlight nightlight_round bedtime moon', 'moon', 'theme'],
  ['language public', 'globe'],
  ['palette color_lens', 'palette', 'color, theme'],
  ['credit_card payment creditcard', 'credit card, card, payment'],
  ['my_location gps_fixed', 'crosshair, my location, gps', 'location'],
  ['cloud_upload backup', 'cloud upload, backup', 'cloud, upload'],
  ['photo_library collections', 'gallery, photo library', 'photo'],
  ['directions_car drive_eta time_to_leave', 'car'],
  ['music_note audiotrack', 'music note, music', 'note'],
  ['open_in_new launch', 'external link, open in new'],
  ['grid_view window', 'grid'],
  ['radio_button_unchecked circle lens panorama_fish_eye brightness_1', 'circle'],
  ['clear_all', 'clear all'],
];

export const ICON_LOOKS: readonly IconLook[] = ROWS.map(([glyphs, called, loosely]) => ({
  glyphs: glyphs.split(' '),
  called: called.split(', '),
  loosely: loosely?.split(', ') ?? [],
}));
