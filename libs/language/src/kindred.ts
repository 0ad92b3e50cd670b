// What tells another thing from another word for the same thing. One screen may well have both "Cost" and "Price", so
// these tables say nothing of two elements. They are for one element, which is known by its place.
import { usualWord, usualWording } from './synonyms.ts';
import { singular, spellingKey } from './word-forms.ts';

/** Each line has wordings that name no other thing than each other. Without articles, and in the singular. */
const KINDRED = `
  ok, got it, done, close, dismiss, understood
  cancel, not now, never mind
  remember me, keep me signed in, stay signed in, keep me logged in, stay logged in, remember this device
  learn more, read more, more information, find out more, more detail, see more, show more
  home, dashboard, overview, start, main, main page
  overview, summary, recap, report, breakdown, glance, snapshot
  profile, account, user information, user detail, personal information, personal detail, user
  setting, option, configuration, preference, setup
  history, log, activity, record, past entry, journal, diary, notebook, timeline
  transaction, activity, history, statement, movement, ledger
  statistic, stat, analysis, analytic, insight, report, metric, trend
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
  meal, food, nutrition, diet, eating
  note, comment, remark, description, detail, memo, summary, about, information
  message, text, comment, feedback
  name, title, label, subject, caption
  username, user name, user id, login, login id, login name, user, account name, nickname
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
  duration, length, time, how long
  gender, sex
  male, man
  female, woman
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
  price, subtotal
  fee, charge
  balance, fund, available
  chequing, checking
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
  correct, right
  remaining, left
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

/** Each line has values of one kind. A text states them, so it may neither swap nor drop one. */
const VALUES = `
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
  increase decrease gain lose maintain plus minus
  active pending completed cancelled canceled expired approved rejected paid overdue open closed locked
  online offline
  public private
  free basic standard plus pro premium
  minimum maximum`;

/** Each line has things that apps put side by side, and mix up. */
const RIVALS = `
  admin guest owner
  sender recipient
  billing shipping
  net gross total subtotal average target ideal goal
  credit debit deposit withdrawal withdraw income expense
  saving checking chequing loan
  weight height age
  cart favorite wishlist archive trash
  total discount fee tax tip
  balance debt
  short long
  protein fat carb sugar fiber
  email phone address username password pin`;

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
const VALUE_LINES = linesByWording(VALUES, ' ');
const CONTRAST_LINES = linesByWording(VALUES + RIVALS, ' ');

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

/** Takes wordings in lower case. */
export function areKindred(a: string, b: string): boolean {
  return keysOf(a).some((one) => keysOf(b).some((other) => one === other || shareLine(KIN_LINES, one, other)));
}

export function areContrasted(a: string, b: string): boolean {
  const isShortForm = Math.min(a.length, b.length) > 2 && (a.startsWith(b) || b.startsWith(a));
  return !isShortForm && shareLine(CONTRAST_LINES, keysOf(a)[0] ?? a, keysOf(b)[0] ?? b);
}

/** Whether a word is one value of several, such as a unit, a month or a state. */
export function isValueWord(word: string): boolean {
  return VALUE_LINES.has(keyOf(word));
}

/** Whether a word picks one of several values or things. */
export function hasContrast(word: string): boolean {
  return CONTRAST_LINES.has(keyOf(word));
}

/** Whether it is a word that any app may use, unlike the name of a product or a word of another language. */
export function isCommonWord(word: string): boolean {
  return hasContrast(word) || keysOf(word).some((key) => KIN_LINES.has(key));
}
