import { contentWords, wordSet } from '@maestrosmith/language';
import type { Profile } from '@maestrosmith/registry';
import { byWidget } from '../selectors.ts';
import type { Target } from './grammar/target.ts';
import { ANSWERS, isFarFrom } from './plausibility.ts';
import type { Found } from './targets.ts';
import type { Whereabouts } from './whereabouts.ts';

const ACCOUNT_FORMS = ['login', 'signup'];
/** What a form asks for first, to learn who the user is. */
const IDENTITY_WORDS = wordSet('phone email username user customer');
/** Labels of the button that sends a form. */
const SENDS_FORM = /^(?:submit|continue|proceed|next|(?:get|send|request|generate) (?:the )?(?:otp|code))$/i;
const SENDER_WORDS = wordSet('attempt submit cta');

function theOnly(profiles: Profile[], target: Target, { called }: Whereabouts): Profile | undefined {
  const name = contentWords(target.label).join();
  const free = profiles.filter(
    ({ widget, captions }) =>
      captions.length === 0 && !widget.pattern && (called?.get(widget.eventName) ?? name) === name,
  );
  return new Set(free.map(({ widget }) => widget.eventName)).size === 1 ? free[0] : undefined;
}

/** A form's first field is often tagged with nothing but the form's name. */
function fieldNamedForForm(target: Target, where: Whereabouts): Profile | undefined {
  const { catalog, screen, context, wiped, last } = where;
  const asksIdentity = contentWords(target.label).some((word) => IDENTITY_WORDS.has(word));
  const form =
    screen?.join(' ') || ACCOUNT_FORMS.find((name) => context.includes(name)) || (wiped && !last ? 'login' : undefined);
  if (!catalog || !form || target.role !== 'field' || (ACCOUNT_FORMS.includes(form) && !asksIdentity)) return undefined;
  const namesakes = catalog.words.named(form);
  // A bare `Login` could be the button, unless another widget is.
  const hasButton = catalog.words
    .mentioning(form.split(' '))
    .some(
      ({ role, nameWords }) =>
        role === 'button' && nameWords.filter((word) => !SENDER_WORDS.has(word)).join(' ') === form,
    );
  const bareIsField = hasButton && ACCOUNT_FORMS.includes(form);
  return theOnly(
    namesakes.filter(({ role }) => role === 'field' || (role === undefined && bareIsField)),
    target,
    where,
  );
}

/** The button that sends a form is often named for the form's field, and not for what it says. */
function senderOfForm(target: Target, where: Whereabouts): Profile | undefined {
  const field = where.last?.typed ? where.last.profile : undefined;
  if (!field || !where.catalog || !target.tapped || !SENDS_FORM.test(target.label)) return undefined;
  const senders = where.catalog.words
    .mentioning(field.nameWords)
    .filter(
      (profile) =>
        profile.allNameWords.some((word) => SENDER_WORDS.has(word)) &&
        profile.nameWords.filter((word) => !SENDER_WORDS.has(word)).join() === field.nameWords.join(),
    );
  return theOnly(senders, target, where);
}

/** A dialog's buttons are often named for the one that opens it: `DeleteAccount`, then `DeleteAccountConfirm`. */
function answerToLastTap(target: Target, where: Whereabouts): Profile | undefined {
  const opener = where.last?.typed === false ? where.last.profile : undefined;
  const said = contentWords(target.label);
  if (!opener || !where.catalog || !target.tapped || !said.every((word) => ANSWERS.has(word))) return undefined;
  const name = [...opener.nameWords, ...said].sort().join();
  const answers = where.catalog.words.mentioning(opener.nameWords).filter(
    ({ nameWords }) =>
      nameWords
        .filter((word) => word !== 'dialog')
        .sort()
        .join() === name,
  );
  return theOnly(answers, target, where);
}

const INFERENCES: [role: string, infer: (target: Target, where: Whereabouts) => Profile | undefined][] = [
  ['the one field named after this form', fieldNamedForForm],
  ['the one button that sends this form', senderOfForm],
  ['the answer named after the last button', answerToLastTap],
];

/**
 * The widget that a step must mean by its place in a form. It yields to the widgets that fit by name, unless all of
 * those are in another part of the app. Always comes with a warning.
 */
export function inferWidget(target: Target, where: Whereabouts, fitting: Profile[]): Found | undefined {
  for (const [role, infer] of INFERENCES) {
    const profile = infer(target, where);
    if (!profile || !fitting.every((other) => isFarFrom(other, profile))) continue;
    const warning = `No widget here is called "${target.label}". ${profile.widget.eventName} was taken, as ${role}.`;
    return { selector: byWidget(profile.widget), profile, warnings: [warning] };
  }
  return undefined;
}
