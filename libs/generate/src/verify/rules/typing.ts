import type { Intent } from '../../rules/grammar/intent.ts';
import type { Target } from '../../rules/grammar/target.ts';
import type { Datum } from '../../rules/grammar/test-data.ts';
import { isFieldName, type TypingReading } from '../../rules/grammar/typing.ts';
import { TestData, typeValue } from '../../rules/values.ts';
import { type Element, elementsOf, valueOf } from '../screen/elements.ts';
import { findElement, offersOf, targetNamed } from '../screen/find.ts';
import { type Session, Stuck } from '../session.ts';
import { reach } from './reach.ts';

/** Types into the live screen's fields. */
export class Typist {
  readonly data: TestData;
  private readonly session: Session;

  constructor(session: Session, caseData: Datum[]) {
    this.session = session;
    this.data = new TestData(caseData);
  }

  private has(field: Target | undefined): boolean {
    const { screen, catalog } = this.session;
    return field !== undefined && 'element' in findElement(screen, { ...field, role: 'field' }, catalog);
  }

  /** With no name given, the field that has focus, or else the only one. */
  private async fieldFor(target: Target | undefined): Promise<Element> {
    if (target && !target.notALabel?.includes('which one')) return reach(this.session, { ...target, role: 'field' });
    const fields = elementsOf(this.session.screen).filter(({ node }) => node.role === 'field');
    const field = fields.find(({ node }) => node.focused) ?? (fields.length === 1 ? fields[0] : undefined);
    if (field) return field;
    throw new Stuck(
      `It names no field, and none has focus. ${offersOf(this.session.screen, targetNamed('', { role: 'field' }))}`,
    );
  }

  async type({ readings, replace = false, submit, whole }: Intent & { kind: 'type' }): Promise<void> {
    const known = readings.find(({ field }) => this.has(field));
    let reading: TypingReading | undefined = known ?? readings.find(({ needsWidget }) => !needsWidget);
    if (!reading) throw new Stuck('It does not say what to type. Put the value in quotes.');
    // With a field just tapped, "Type Going to Paris" names no other.
    const awaitsText = this.session.tapped?.node.role === 'field' && !isFieldName(reading.field);
    if (!known && awaitsText && whole !== undefined && 'literal' in reading.value)
      reading = { value: { literal: whole } };
    const field = await this.fieldFor(reading.field);
    const erase = replace || (reading.field !== undefined && valueOf(field) !== '');
    await this.session.fill(field, [typeValue(this.data.valueFor(reading.value, reading.field), reading.field)], erase);
    if (submit) await this.session.act([{ pressKey: 'Enter' }]);
  }

  async typeData(): Promise<void> {
    const data = this.data.ofStep.splice(0);
    if (data.length === 0 || data.some(({ name }) => name === undefined))
      throw new Stuck('It does not say which fields to fill. Name each field and its value.');
    for (const { name = '', value } of data) {
      const field = await this.fieldFor(targetNamed(name));
      await this.session.fill(field, [typeValue({ literal: value }, undefined)], valueOf(field) !== '');
    }
  }

  async clear(target: Target | undefined): Promise<void> {
    const last = target || !this.session.typed ? undefined : this.session.current(this.session.typed.field);
    await this.session.fill(last ?? (await this.fieldFor(target)), [], true);
  }
}
