import type { Faker } from '@faker-js/faker';
import { type RandomKind, StepFailure } from '@maestrosmith/runtime';

const DEFAULT_LENGTH = 8;
const MAX_LENGTH = 100_000;

/** Loaded on first use, as few flows need it. */
export async function loadFaker(): Promise<Faker> {
  return (await import('@faker-js/faker/locale/en')).faker;
}

export async function randomText(kind: RandomKind, wanted: number): Promise<string> {
  if (wanted > MAX_LENGTH) throw new StepFailure('input', `Random text is too long. Use a length up to ${MAX_LENGTH}.`);
  const faker = await loadFaker();
  const length = wanted > 0 ? wanted : DEFAULT_LENGTH;
  switch (kind) {
    case 'text':
      return faker.string.alpha({ length, casing: 'lower' });
    case 'number':
      return faker.string.numeric({ length, allowLeadingZeros: false });
    case 'email':
      return faker.internet.email().toLowerCase();
    case 'personName':
      return `${faker.person.firstName()} ${faker.person.lastName()}`;
    case 'cityName':
      return faker.location.city();
    case 'countryName':
      return faker.location.country();
    case 'colorName':
      return faker.color.human();
  }
}
