import type { PlainCommand } from '@maestrosmith/flow';
import type { Intent } from '../../rules/grammar/intent.ts';
import { parseTarget, type Target } from '../../rules/grammar/target.ts';
import { Wording } from '../../rules/grammar/wording.ts';
import { MAX_SCROLLS } from '../checks/check.ts';
import { proofOfState } from '../checks/controls.ts';
import { proofOfPlace, witnessOf } from '../checks/places.ts';
import { record, whatShows } from '../checks/proof.ts';
import { tellsOfFailure } from '../checks/tone.ts';
import { type Element, elementsOf, looksSame, nameOf } from '../screen/elements.ts';
import { controlCaptioned, findElement, offersOf, targetNamed } from '../screen/find.ts';
import { selectorWith } from '../screen/selectors.ts';
import { type Session, Stuck } from '../session.ts';
import { reach } from './reach.ts';

const TURNS_OFF =
  /^(?:un(?:check|tick|select)|deselect|disable|deactivate|(?:turn|switch|toggle) off)\b|^(?:turn|switch|toggle|set|change) .* (?:off|disabled)$/i;
const TURNS_ON =
  /^(?:check|tick|mark|select|enable|activate|accept|agree|(?:turn|switch|toggle) on)\b|^(?:turn|switch|toggle|set|change) .* (?:on|enabled)$/i;
const ANY_LIST = /^(?:(?:\p{L}+ )?(?:list|menu|results?|options|sidebar|table)|dialog|left|right|tabs?)$/iu;

/** Taps an element. A switch ends up as the order says, whatever state it was in. */
export async function press(session: Session, element: Element, orders: string[], gesture = 'tapOn'): Promise<void> {
  const [order = ''] = orders;
  const { role, checked } = element.node;
  if (role === 'tab' && element.node.selected === false && gesture === 'tapOn') {
    await session.touch(element, orders);
    return requireEffect(session, element);
  }
  if (role !== 'toggle' || checked === undefined || gesture !== 'tapOn') return session.touch(element, orders, gesture);
  const wanted = TURNS_OFF.test(order) ? false : TURNS_ON.test(order) || !checked;
  if (checked === wanted) {
    session.warnings.push(
      `${nameOf(element)} is ${wanted ? 'on' : 'off'} already, so that is asserted and nothing is tapped.`,
    );
    session.commands.push({ assertVisible: proofOfState(session, element, { checked }).selector });
    session.tapped = element;
    return;
  }
  await session.touch(element, orders);
  const lagging = session.current(element);
  const unchanged = lagging?.node.checked === checked && selectorWith(session.screen, lagging, { checked });
  if (unchanged) await session.waitFor({ notVisible: unchanged });
  if (session.current(element)?.node.checked === checked)
    throw new Stuck(`${nameOf(element)} was tapped, and did not change.`);
}

/** A step that names an outcome has not happened if its tap did nothing, or brought an error. */
async function requireEffect(session: Session, element: Element): Promise<void> {
  const selector =
    !session.changed && session.current(element) && session.selectorOf(session.current(element) ?? element);
  if (selector) await session.waitFor({ notVisible: selector });
  if (!session.changed) throw new Stuck(`${nameOf(element)} was tapped, and nothing changed.`);
}

export async function navigate(session: Session, said: Target, orders: string[]): Promise<void> {
  // The noun is the destination's, and says nothing of the control that leads there.
  const target = { ...said, role: said.noun === 'tab' ? said.role : undefined };
  const way = findElement(session.screen, target, session.catalog);
  const isWay =
    'element' in way && way.element.control && way.element.node.role !== 'field' && !way.element.node.selected;
  const here = isWay || !witnessOf(session.screen, target.label) ? undefined : proofOfPlace(session, target.label);
  if (here) return record(session, `${target.label} is open`, [here]);
  const element = await reach(session, target);
  if (!element.control) throw new Stuck(`No control leads to "${target.label}". ${offersOf(session.screen)}`);
  await session.touch(element, orders);
  if (element.node.role === 'field') return;
  await requireEffect(session, element);
  const fresh = elementsOf(session.screen).filter((each) => session.isNew(each));
  const refused = fresh.length <= 2 && fresh.some(({ names }) => tellsOfFailure(names[0] ?? ''));
  if (refused || (element.node.role === 'tab' && session.current(element)?.node.selected === false))
    throw new Stuck(`${nameOf(element)} was tapped, and did not open. ${whatShows(session)}`);
}

export async function choose(
  session: Session,
  { option, chooser, whole }: Intent & { kind: 'choose' },
  orders: string[],
): Promise<void> {
  const find = (target: Target): Element | undefined => {
    const finding = findElement(session.screen, target, session.catalog);
    return 'element' in finding ? finding.element : undefined;
  };
  const captioned =
    controlCaptioned(session.screen, `${option.label} ${chooser.label}`) ??
    controlCaptioned(session.screen, whole.label);
  if (captioned && !ANY_LIST.test(chooser.label)) return press(session, captioned, orders);
  const opener = find(option)?.control || ANY_LIST.test(chooser.label) ? undefined : find(chooser);
  if (opener?.control) await session.touch(opener, orders);
  await press(session, await reach(session, option), orders);
}

/** "Log out", "Apply for a personal loan", "Close the dialog": one tap, where a control says just that. */
export async function pursue(session: Session, said: string, orders: string[]): Promise<boolean> {
  const wording = new Wording(said);
  const [, verb = '', object = ''] = /^(\p{L}+) (?:the |this )?(.+)$/u.exec(said) ?? [];
  const place = /^(.*?) ?\b(?:dialog|dialogue|box|pop-? ?up|window|panel|form|changes|it)(?: again)?$/i.exec(
    object,
  )?.[1];
  const isImplied = place === '' || witnessOf(session.screen, place ?? object) !== undefined;
  const finding = findElement(
    session.screen,
    targetNamed(said.replace(/ again$/i, ''), { role: 'button' }),
    session.catalog,
  );
  const named = 'element' in finding && finding.element.control ? finding.element : undefined;
  const bare =
    isImplied && !/^(?:verify|check|see|look)$/i.test(verb) ? controlCaptioned(session.screen, verb) : undefined;
  const toggle = /^use$/i.test(verb)
    ? findElement(session.screen, { ...parseTarget(object, wording), role: 'toggle' })
    : undefined;
  const element = named ?? bare ?? (toggle && 'element' in toggle ? toggle.element : undefined);
  if (!element) return false;
  await press(session, element, element.node.role === 'toggle' ? [`tick ${said}`] : orders);
  if (element.node.role !== 'toggle') await requireEffect(session, element);
  return true;
}

/** No Maestro command scrolls to an end, but the live app tells how many moves that takes. */
export async function scrollToEnd(session: Session, move: PlainCommand): Promise<void> {
  await session.act([move]);
  let times = 1;
  for (let before = session.earlier.at(-1); before && !looksSame(before, session.screen); times++) {
    if (times > MAX_SCROLLS)
      throw new Stuck(`The list has not ended after ${MAX_SCROLLS} screens. Name an element to scroll to.`);
    before = session.screen;
    await session.attempt([move]);
  }
  session.commands.splice(-1, 1, { repeat: { times, commands: [move] } });
}
