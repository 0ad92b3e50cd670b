// A registry with no labels often names a form's widgets for the form: `Login` is its field, `LoginAttempt` its button.
import { contentWords, wordSet } from '@maestrosmith/language';
import type { Catalog, Profile } from '@maestrosmith/registry';

const ACCOUNT_FORMS = ['login', 'signup'];
/** What such a form asks for first. */
const IDENTITY_WORDS = wordSet('phone email username user customer');
const SENDS_FORM = /^(?:submit|continue|proceed|next|(?:get|send|request|generate) (?:the )?(?:otp|code))$/i;
const SENDER_WORDS = wordSet('attempt submit cta');

function theOnly(profiles: Profile[]): Profile | undefined {
  const unlabelled = profiles.filter(({ widget, captions }) => captions.length === 0 && !widget.pattern);
  return new Set(unlabelled.map(({ widget }) => widget.eventName)).size === 1 ? unlabelled[0] : undefined;
}

function sendersOf(form: string[], catalog: Catalog): Profile[] {
  return catalog.words
    .mentioning(form)
    .filter(
      ({ allNameWords }) =>
        allNameWords.some((word) => SENDER_WORDS.has(word)) &&
        allNameWords.filter((word) => !SENDER_WORDS.has(word) && word !== 'button').join() === form.join(),
    );
}

/** `words` are those that the case has used. A bare `Login` could be the button, unless another widget is. */
export function fieldNamedForForm(name: string, words: ReadonlySet<string>, catalog: Catalog): Profile | undefined {
  const form = ACCOUNT_FORMS.find((each) => words.has(each)) ?? 'login';
  if (!contentWords(name).some((word) => IDENTITY_WORDS.has(word)) || sendersOf([form], catalog).length === 0)
    return undefined;
  return theOnly(catalog.words.named(form).filter(({ role }) => role === undefined || role === 'field'));
}

export function senderOfForm(name: string, field: Profile, catalog: Catalog): Profile | undefined {
  return SENDS_FORM.test(name) ? theOnly(sendersOf(field.nameWords, catalog)) : undefined;
}
