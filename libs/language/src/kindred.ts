// Weaker ties than those of synonyms.ts. One screen may well have both "Verify" and "Confirm", so they say nothing of two
// controls. They only say that one control, which is known by its place, may have changed from one to the other.
import { usualWord, usualWording } from './synonyms.ts';
import { effectOf, isActionWord } from './verbs.ts';
import { baseForm, singular, spellingKey } from './word-forms.ts';
import { wordSet } from './word-set.ts';

/** Each line has wordings that can stand for each other. Without articles, and in the singular. */
const KINDRED = `
  show, view, see, open, load, display, browse, fetch, get, list, check, review, read, look up, go to, visit, explore, retrieve
  confirm, verify, validate, submit, ok, apply, continue, proceed
  ok, got it, done, close, dismiss, understood, alright, i understand
  ok, yes, confirm, select, choose, set, done, apply
  save, store, keep, submit, done, confirm, apply, update, record, finish
  save, add, create, log, record, submit
  add, create, new, insert, enter, log, track, write, type, append, put
  add to, put in, place in, save to
  finish, complete, done, end, mark done, mark complete
  next, continue, forward, go on, move on, go
  back, go back, return, previous
  back to, go back to, return to, go to
  calculate, compute, estimate, evaluate, work out, generate, run, predict, get, convert, solve, analyze, check, find, determine
  generate, create, make, build, produce
  edit, update, change, modify, revise, adjust, manage, amend, customize
  delete, remove, erase, discard, trash, bin, del
  clear, reset, erase, empty, start over
  cancel, dismiss, close, never mind, not now, abort
  close, exit, leave, quit
  start, begin, launch, play, take, go, enter, get going
  restart, retry, start over, start again, play again, try again, retake, replay, redo
  stop, end, halt
  refresh, reload, update, sync
  search, find, look up, look for, filter, lookup
  load, fetch, search, find
  sort, order by, arrange
  select, choose, pick, set
  send, transfer, move
  buy, order, purchase, checkout, pay, place order
  book, reserve, schedule
  upload, attach
  download, export
  copy, duplicate
  enable, turn on, activate, switch on
  disable, turn off, deactivate, switch off
  toggle, switch, change, swap
  accept, agree, approve
  decline, reject, deny, refuse
  signup, join, enroll, create account
  contact, get in touch, reach
  remember me, keep me signed in, stay signed in, keep me logged in, stay logged in, remember this device
  forgot, reset, recover, lost
  learn more, read more, more information, find out more, more detail, see more, show more
  home, dashboard, overview, start, main, main page
  overview, summary, recap, report, breakdown, glance, snapshot
  detail, information, data, about
  profile, account, user information, user detail, personal information, personal detail, user
  setting, option, configuration, preference, setup
  history, log, activity, record, past entry, journal, diary, timeline
  transaction, activity, history, statement, movement, ledger
  statistic, stat, analytic, insight, report, metric, trend
  chart, graph, plot, diagram
  notification, alert, reminder
  alert, notice, warning, attention, head up, caution
  help, faq, guide, assistance
  menu, navigation, drawer, sidebar
  catalog, shop, store, product, collection
  favorite, bookmark, wishlist, starred, liked, like, star, love
  tool, utility, calculator
  schedule, calendar, agenda, planner, plan, timetable
  appointment, booking, reservation, visit
  task, todo, to do, item, entry, chore, thing
  item, product, article, entry, good
  recipe, dish, meal, food, menu, menu item
  note, comment, remark, description, detail, memo, summary, about, information
  message, text, comment, feedback
  name, title, label, subject, caption
  username, user name, user id, login, login id, login name, user, account name
  first name, given name, forename
  last name, surname, family name
  password, passphrase, passcode
  number, id, identifier, code, reference
  zipcode, postcode, postal code, zip
  city, town
  address, location
  company, organization, business, employer
  customer, client
  recipient, payee, beneficiary, receiver
  date of birth, birthday, birth date, birthdate, dob
  date, day
  time, hour
  duration, length, time
  gender, sex
  weight, body weight, mass, body mass
  height, stature
  calorie, energy
  serving, portion
  country, nation
  patient, person
  carb, carbohydrate
  goal, target, objective, aim
  exercise, workout, training, activity
  amount, sum, value
  total, sum, grand total
  price, cost
  fee, charge
  balance, fund
  expense, spending, expenditure, outgoing
  income, earning, revenue
  invoice, bill
  delivery, shipping
  discount, offer, deal, promotion
  quantity, amount, number
  category, type, kind, group, class
  status, state, stage
  result, outcome, score, answer, output
  prediction, forecast, estimate, result, assessment
  quiz, test, exam, trivia, game
  course, class, lesson
  photo, picture, image
  file, document, attachment
  theme, appearance, mode
  language, locale
  chat, conversation, message, inbox
  review, rating, feedback
  member, teammate, people, team
  event, activity
  plan, subscription, membership
  order, purchase
  receipt, confirmation
  deadline, due date, due
  slot, block, period
  question, problem
  level, difficulty
  point, score
  hint, tip, clue
  color, shade, accent
  welcome, welcome back, hello, hi, hey, greeting
  thank, thank you
  congratulation, congrat, well done, great job, good job
  correct, right
  complete, completed, done, finished, success, successful
  sent, submitted
  chosen, selected, picked, set
  found, available, recorded, exist, logged, yet
  no, nothing, none, empty, dont have any, have no
  invalid, not valid, incorrect, bad
  required, needed, mandatory, enter, provide, fill in, fill out, cannot be empty, cant be empty, must not be empty
  must, should, need, need to, has to, have to, require
  at least, minimum, min, or more
  at most, maximum, max, up to
  remaining, left
  before, prior to
  daily, today, day
  weekly, week, this week
  monthly, month, this month
  yearly, annual, year, this year
  recent, latest
  average, avg, mean
  character, char
  kg, kilogram, kilo
  g, gram
  lb, lbs, pound
  cm, centimeter
  km, kilometer
  ml, milliliter
  kcal, calorie, cal
  ft, feet, foot
  min, minute
  hr, hour, h
  yr, yrs, year
  *, ×, x
  /, ÷
  c, ce, ac, clear, clr, reset
  ⌫, del, backspace, ←, <
  close, ×, ✕, x
  add, +
  =, equal, result, calculate`;

/** Each line has values of one kind. One in the place of another is another value, and no other wording. */
const CONTRASTS = `
  mg mcg g gram kg kilogram lb lbs pound oz ounce stone ton
  mm cm m km inch inche ft feet foot yard mi mile meter centimeter kilometer
  ml l dl liter gallon cup tsp tbsp mmol mmhg kpa
  kcal kj calorie joule
  celsius fahrenheit kelvin c f
  kb mb gb tb
  usd eur gbp inr cad aud jpy dollar euro rupee cent
  ms sec second min minute hr hour day week month quarter year hourly daily weekly monthly yearly annual
  today tomorrow yesterday
  am pm morning afternoon evening night
  january february march april may june july august september october november december jan feb mar apr jun jul aug sep oct nov dec
  monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun
  zero one two three four five six seven eight nine ten
  breakfast lunch dinner snack
  male female man woman men women boy girl
  red green blue yellow orange purple pink black white gray grey brown
  light dark
  small medium large
  low moderate normal high critical underweight overweight obese
  easy hard
  yes no true false
  positive negative
  correct incorrect wrong
  ascending descending newest oldest highest lowest
  least most
  increase decrease gain lose maintain plus minus
  show hide
  open close
  active pending complete done success completed cancelled canceled expired approved rejected paid overdue open closed locked
  online offline
  public private
  free basic standard plus pro premium
  admin guest owner
  sender recipient
  billing shipping
  home work
  net gross total subtotal average target ideal goal
  credit debit deposit withdrawal withdraw income expense
  buy sell
  upload download import export
  saving checking chequing loan
  weight height age
  cart favorite wishlist archive trash
  protein fat carb sugar fiber
  email phone address username password pin`;

/** Any form's button may be called so. */
const ANY_SUBMIT = wordSet('submit confirm continue proceed ok done apply go verify check');
/** What a form may be for. Of these, no two can stand for each other. */
const FORM_PURPOSES =
  wordSet(`save add create log update signup login join enroll calculate compute convert generate predict
  estimate search find start finish complete run`);
/** These say that there is a thing, and not which. */
const ANY_THING = wordSet(
  'item entry record data detail information form change result value thing answer output summary',
);

/** What a quantity is given in unless it says otherwise. */
const USUAL_UNITS = [
  ['age', 'year'],
  ['calorie', 'kcal'],
] as const;

const keyOf = (wording: string): string =>
  wording
    .split(' ')
    .map((word) => spellingKey(usualWord(singular(word))))
    .join(' ');

function linesByWording(table: string, separator: string): ReadonlyMap<string, number[]> {
  const lines = new Map<string, number[]>();
  for (const [at, line] of table.trim().split('\n').entries())
    for (const key of line.trim().split(separator).map(keyOf)) lines.set(key, [...(lines.get(key) ?? []), at]);
  return lines;
}

const KIN_LINES = linesByWording(KINDRED, ', ');
const CONTRAST_LINES = linesByWording(CONTRASTS, ' ');
const VERB_LINES = KINDRED.trim()
  .split('\n')
  .flatMap((line, at) => {
    const wordings = line.trim().split(', ');
    return wordings.filter(isActionWord).length >= Math.min(3, wordings.length / 2) ? at : [];
  });

/** In words. */
export const LONGEST_KINDRED = Math.max(...[...KIN_LINES.keys()].map((key) => key.split(' ').length));

function shareLine(lines: ReadonlyMap<string, number[]>, a: string, b: string): boolean {
  return lines.get(a)?.some((line) => lines.get(b)?.includes(line)) === true;
}

/** Two screens' names are compared each with each, so most wordings have been seen before. */
const CACHE_SIZE = 5000;
const cache = new Map<string, string[]>();

function keysOf(wording: string): string[] {
  const known = cache.get(wording);
  if (known) return known;
  const usual = usualWording(wording.split(' ').map(singular).map(usualWord).join(' '));
  const keys = [wording, ...(usual ? [usual] : [])].map(keyOf);
  if (cache.size >= CACHE_SIZE) cache.clear();
  cache.set(wording, keys);
  return keys;
}

/** Whether a table has these words as one wording. */
export function isKnownWording(wording: string): boolean {
  const keys = keysOf(wording);
  return keys.length > 1 || keys.some((key) => KIN_LINES.has(key));
}

function endingOf(word: string): string | undefined {
  return /^\p{L}{2,}(ed|ing)$/u.exec(word)?.[1];
}

/** Takes wordings in lower case. "Saved" is kin to "stored", and not to "store" or "storing". */
export function areKindred(a: string, b: string): boolean {
  if (keysOf(a).some((one) => keysOf(b).some((other) => one === other || shareLine(KIN_LINES, one, other))))
    return true;
  const isInflected = endingOf(a) !== undefined && endingOf(a) === endingOf(b) && baseForm(a) !== a;
  return isInflected && areKindred(baseForm(a), baseForm(b));
}

/** Whether a word is a verb that a control can do, or stands for one. */
export function standsForVerb(word: string): boolean {
  return isActionWord(word) || VERB_LINES.some((line) => KIN_LINES.get(keyOf(word))?.includes(line));
}

/** Whether a button that finished a form as `was` may do so as `now`. None starts to pay or send that way. */
export function submitsAlike(was: string, now: string, isNowBare: boolean): boolean {
  const [old, next] = [was, now].map(usualWord) as [string, string];
  if (ANY_SUBMIT.has(next))
    return isNowBare && (FORM_PURPOSES.has(old) || ANY_SUBMIT.has(old) || effectOf(old) === 'sends');
  return ANY_SUBMIT.has(old) && FORM_PURPOSES.has(next);
}

/** Whether a word says only that things go on, as any form's button may. */
export function isGoingOn(word: string): boolean {
  return ANY_SUBMIT.has(usualWord(word)) || baseForm(word) === 'start';
}

export function isUsualUnit(quantity: string, unit: string): boolean {
  return USUAL_UNITS.some(([measured, usual]) => keyOf(measured) === keyOf(quantity) && areKindred(usual, unit));
}

export function isVagueWord(word: string): boolean {
  return ANY_THING.has(singular(word));
}

/** "Predict" and "Prediction". */
export function isDerived(verb: string, noun: string): boolean {
  const stem = /^(\p{L}{4,}?)(?:ation|ion|ment)$/u.exec(singular(noun))?.[1];
  return stem !== undefined && [stem, `${stem}e`, `${stem}ate`].includes(verb);
}

export function areContrasted(a: string, b: string): boolean {
  return shareLine(CONTRAST_LINES, keysOf(a)[0] ?? a, keysOf(b)[0] ?? b);
}

/** Whether a word is one value of several, such as a unit, a month or a state. */
export function isValueWord(word: string): boolean {
  return CONTRAST_LINES.has(keyOf(word));
}

/** Whether it is a word that any app may use, unlike the name of a product or a word of another language. */
export function isCommonWord(word: string): boolean {
  return keysOf(word).some((key) => KIN_LINES.has(key));
}
