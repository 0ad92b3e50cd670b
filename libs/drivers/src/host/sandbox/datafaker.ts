import type { Faker } from '@faker-js/faker';
import { closest } from '@maestrosmith/language';
import { z } from 'zod';
import { loadFaker } from '../random-text.ts';
import { regexify } from './regexify.ts';

/** These calls run outside the sandbox, so none may do much work. */
const MAX_COUNT = 1000;

const scalar = z.union([z.string().max(MAX_COUNT), z.number(), z.boolean()]);
const question = z.object({ call: z.string(), args: z.array(scalar).max(MAX_COUNT) });

type Args = z.infer<typeof scalar>[];
type Generator = (faker: Faker, args: Args) => unknown;

/** In an expression, every argument is text. */
function number(value: Args[number] | undefined, fallback: number): number {
  if (value === undefined) return fallback;
  if (Number.isFinite(Number(value))) return Number(value);
  throw new Error(`"${value}" is not a number.`);
}

function count(value: Args[number] | undefined, fallback: number): number {
  const wanted = Math.trunc(number(value, fallback));
  if (wanted >= 0 && wanted <= MAX_COUNT) return wanted;
  throw new Error(`Use a count from 0 to ${MAX_COUNT}.`);
}

/** Datafaker leaves out the upper end. */
function between(faker: Faker, from: number, to: number): number {
  return from === to ? from : faker.number.int({ min: Math.min(from, to), max: Math.max(from, to) - 1 });
}

/** No argument, an exact length, or the least and the most. */
function lengthOf([min, max = min]: Args, usual: [number, number]): { min: number; max: number } {
  return typeof min === 'boolean' ? lengthOf([], usual) : { min: count(min, usual[0]), max: count(max, usual[1]) };
}

/** `flags` say whether capitals, special characters and digits must be in it. */
function mixedText(faker: Faker, length: { min: number; max: number }, flags: (Args[number] | undefined)[]): string {
  const sets = ['ABCDEFGHIJKLMNOPQRSTUVWXYZ', '!@#$%^&*', '0123456789'].filter((_, at) => String(flags[at]) === 'true');
  sets.push('abcdefghijklmnopqrstuvwxyz');
  const pick = (_: unknown, at: number): string => faker.string.fromCharacters(sets[at] ?? sets.join(''));
  return faker.helpers.shuffle(Array.from({ length: faker.number.int(length) }, pick)).join('');
}

const numerify = (faker: Faker, text: unknown): string => String(text).replace(/#/g, () => faker.string.numeric());
const letterify = (faker: Faker, text: unknown, upper: unknown): string =>
  String(text).replace(/\?/g, () => faker.string.alpha({ casing: String(upper) === 'true' ? 'upper' : 'lower' }));
const username: Generator = (f) =>
  `${f.person.firstName()}.${f.person.lastName()}`.toLowerCase().replace(/[^a-z.]/g, '');
const password: Generator = (f, args) => mixedText(f, lengthOf(args, [8, 16]), [args[2], args[3], args[4] ?? true]);

const GENERATORS = new Map<string, Generator>(
  Object.entries<Generator>({
    'address.buildingNumber': (f) => f.location.buildingNumber(),
    'address.city': (f) => f.location.city(),
    'address.cityName': (f) => f.location.city(),
    'address.country': (f) => f.location.country(),
    'address.countryCode': (f) => f.location.countryCode(),
    'address.fullAddress': (f) =>
      `${f.location.streetAddress()}, ${f.location.city()}, ${f.location.state({ abbreviated: true })} ${f.location.zipCode('#####')}`,
    'address.latitude': (f) => String(f.location.latitude()),
    'address.longitude': (f) => String(f.location.longitude()),
    'address.postcode': (f) => f.location.zipCode('#####'),
    'address.secondaryAddress': (f) => f.location.secondaryAddress(),
    'address.state': (f) => f.location.state(),
    'address.stateAbbr': (f) => f.location.state({ abbreviated: true }),
    'address.streetAddress': (f) => f.location.streetAddress(),
    'address.streetName': (f) => f.location.street(),
    'address.zipCode': (f) => f.location.zipCode('#####'),
    'animal.name': (f) => f.animal.type(),
    'book.author': (f) => f.book.author(),
    'book.title': (f) => f.book.title(),
    'bool.bool': (f) => f.datatype.boolean(),
    'color.hex': (f) => f.color.rgb({ casing: 'upper' }),
    'color.name': (f) => f.color.human(),
    'commerce.department': (f) => f.commerce.department(),
    'commerce.price': (f, [min, max]) => f.commerce.price({ min: number(min, 0), max: number(max, 100) }),
    'commerce.productName': (f) => f.commerce.productName(),
    'company.catchPhrase': (f) => f.company.catchPhrase(),
    'company.name': (f) => f.company.name(),
    'country.name': (f) => f.location.country(),
    'credentials.password': password,
    'credentials.username': username,
    'finance.bic': (f) => f.finance.bic(),
    'finance.creditCard': (f) => f.finance.creditCardNumber(),
    'finance.iban': (f, [country]) => f.finance.iban({ countryCode: country?.toString() }),
    'internet.domainName': (f) => f.internet.domainName(),
    'internet.emailAddress': (f, [name]) => `${name ?? username(f, [])}@${f.internet.email().split('@')[1]}`,
    'internet.ipV4Address': (f) => f.internet.ipv4(),
    'internet.password': password,
    'internet.safeEmailAddress': (f, [name]) => `${name ?? username(f, [])}@example.com`,
    'internet.url': (f) => f.internet.url(),
    'internet.username': username,
    'internet.uuid': (f) => f.string.uuid(),
    'job.title': (f) => f.person.jobTitle(),
    'lorem.characters': (f, args) => mixedText(f, lengthOf(args, [255, 255]), [args[2], false, true]),
    'lorem.paragraph': (f, [sentences]) => f.lorem.paragraph(count(sentences, 3)),
    'lorem.sentence': (f, [words]) => f.lorem.sentence(count(words, 6)),
    'lorem.word': (f) => f.lorem.word(),
    'lorem.words': (f, [words]) => Array.from({ length: count(words, 3) }, () => f.lorem.word()),
    'money.currencyCode': (f) => f.finance.currencyCode(),
    'name.firstName': (f) => f.person.firstName(),
    'name.fullName': (f) => `${f.person.firstName()} ${f.person.lastName()}`,
    'name.lastName': (f) => f.person.lastName(),
    'name.name': (f) => f.person.fullName(),
    'name.prefix': (f) => f.person.prefix(),
    'name.username': username,
    'number.digit': (f) => f.string.numeric(),
    'number.digits': (f, [length]) => f.string.numeric(count(length, 1)),
    'number.numberBetween': (f, [from, to]) => between(f, number(from, 0), number(to, 0)),
    'number.positive': (f) => between(f, 1, 2 ** 31),
    'number.randomDigit': (f) => between(f, 0, 10),
    'number.randomDigitNotZero': (f) => between(f, 1, 10),
    'number.randomDouble': (f, [digits, min, max]) =>
      f.number.float({ fractionDigits: count(digits, 2), min: number(min, 0), max: number(max, 1) }),
    'number.randomNumber': (f, [digits]) =>
      Number(f.string.numeric({ length: count(digits, between(f, 1, 10)), allowLeadingZeros: false })),
    'options.option': (f, choices) => f.helpers.arrayElement(choices),
    'phoneNumber.cellPhone': (f) => f.phone.number({ style: 'national' }),
    'phoneNumber.phoneNumber': (f) => f.phone.number({ style: 'national' }),
    'phoneNumber.subscriberNumber': (f, [length]) => f.string.numeric(count(length, 4)),
    'random.hex': (f, [length]) => f.string.hexadecimal({ length: count(length, 8), casing: 'upper', prefix: '' }),
    'random.nextBoolean': (f) => f.datatype.boolean(),
    'random.nextInt': (f, [first, last]) =>
      last === undefined ? between(f, 0, number(first, 2 ** 31)) : between(f, number(first, 0), number(last, 0) + 1),
    'text.text': (f, args) => mixedText(f, lengthOf(args, [20, 80]), args.slice(2)),
    bothify: (f, [text, upper]) => letterify(f, numerify(f, text), upper),
    expression: (f, [text]) => expand(f, String(text)),
    letterify: (f, [text, upper]) => letterify(f, text, upper),
    numerify: (f, [text]) => numerify(f, text),
    regexify: (f, [pattern]) => regexify(f, String(pattern)),
  }),
);

/** The Datafaker calls that scripts can make, as `provider.method`. */
export const FAKER_CALLS: string[] = [...GENERATORS.keys()];

function generate(faker: Faker, call: string, args: Args): unknown {
  const spelt = (name: string): string => `faker.${name.replace('.', '().')}()`;
  const generator = GENERATORS.get(call);
  if (!generator) {
    const near = closest(call, FAKER_CALLS);
    const advice = near ? `Did you mean ${spelt(near)}?` : 'See docs/reference/faker.md for the calls that are.';
    throw new Error(`${spelt(call)} is not available in this runner. ${advice}`);
  }
  try {
    return generator(faker, args);
  } catch (error) {
    throw new Error(`${spelt(call)}: ${(error as Error).message}`);
  }
}

/** Fills in `#{Name.first_name}` and `#{number.numberBetween '1','10'}`. */
function expand(faker: Faker, text: string): string {
  return text.replace(/#\{([\w.]+)((?:[\s,]*'[^']*')*)\s*\}/g, (_, name: string, quoted: string) => {
    const plain = name.replaceAll('_', '').toLowerCase();
    const args = [...quoted.matchAll(/'([^']*)'/g)].map(([, value = '']) => value);
    return String(generate(faker, FAKER_CALLS.find((call) => call.toLowerCase() === plain) ?? name, args));
  });
}

export async function callFaker(data: unknown): Promise<unknown> {
  const parsed = question.safeParse(data);
  if (!parsed.success) throw new Error(`faker takes numbers, booleans, and text of up to ${MAX_COUNT} characters.`);
  return generate(await loadFaker(), parsed.data.call, parsed.data.args);
}
