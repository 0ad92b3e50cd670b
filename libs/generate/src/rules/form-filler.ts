import type { PlainCommand } from '@maestrosmith/flow';
import { byWidget } from '../selectors.ts';
import type { Intent } from './grammar/intent.ts';
import type { Target } from './grammar/target.ts';
import { isFieldName, type TypedValue, type TypingReading } from './grammar/typing.ts';
import { joinOutcomes, type Journey, keyOf, type Outcome } from './journey.ts';
import { bestOf, rankTarget, type Resolution } from './targets.ts';
import { TestData, typeValue } from './values.ts';

const CHOOSER = /drop.? ?down|picker|select(?:or)?\b|spinner|combo/i;

/** Types into fields and picks from lists. */
export class FormFiller {
  readonly data = new TestData();
  private readonly journey: Journey;
  /** Selectors of the fields that hold text from an earlier step. */
  private readonly filled = new Set<string>();

  constructor(journey: Journey) {
    this.journey = journey;
  }

  /** A launch empties every field. */
  reset(): void {
    this.filled.clear();
  }

  private isChooser(target: Target): boolean {
    const widget = this.journey.profileOf(target)?.widget;
    return CHOOSER.test(`${target.noun ?? ''} ${widget?.kind ?? ''} ${widget?.eventName ?? ''}`);
  }

  /** "Select India as the country" opens the list first, where there is one and it is not open yet. */
  choose({ option, chooser, whole }: Intent & { kind: 'choose' }): Outcome {
    // Testers write both "India as Country" and "Country as India".
    const [list, item] = !this.isChooser(chooser) && this.isChooser(option) ? [option, chooser] : [chooser, option];
    if (this.isChooser(list)) {
      const opener = this.journey.resolve(list);
      const opened = this.journey.isLastTapped(opener) ? [] : this.journey.tap(opener);
      const chosen = this.journey.tap(this.journey.resolve(item));
      return joinOutcomes([opened, chosen]);
    }
    const readsWhole = whole.label !== option.label && this.journey.profileOf(whole) !== undefined;
    if (readsWhole || whole.label === option.label) return this.journey.press(this.journey.resolve(whole), whole.label);
    if (!this.journey.profileOf(option))
      this.journey.warnings.push(
        `"${option.label}" is tapped directly. If "${chooser.label}" must be opened first, say so.`,
      );
    return this.journey.tap(this.journey.resolve(option));
  }

  type({ readings, replace = false, submit, whole }: Intent & { kind: 'type' }): Outcome {
    const fits = ({ field, needsWidget }: TypingReading): boolean =>
      field !== undefined &&
      (needsWidget ? this.journey.hasRole(field, 'field') : bestOf(rankTarget(field, this.journey.where)).length > 0);
    const fitsOne = ({ field }: TypingReading): boolean => field !== undefined && this.journey.hasRole(field, 'field');
    const likeliest = readings.find(fits);
    const isTied = likeliest?.field !== undefined && bestOf(rankTarget(likeliest.field, this.journey.where)).length > 1;
    // "address line 2 Flat 4": a longer name may settle it.
    const longer = isTied
      ? readings.find((each) => each.field?.label.startsWith(likeliest.field?.label ?? '') && fitsOne(each))
      : undefined;
    const known = longer ?? likeliest;
    let reading = known ?? readings.find(({ needsWidget }) => !needsWidget);
    if (!reading) return { reason: 'It does not say what to type.' };
    // With a field just tapped, "Type Going to Paris" names no other.
    const awaitsText =
      this.journey.where.last?.typed === false &&
      (this.journey.lastTapped?.profile?.role ?? this.journey.lastNamed?.role) === 'field';
    if (!known && awaitsText && whole !== undefined && 'literal' in reading.value && !isFieldName(reading.field))
      reading = { value: { literal: whole } };
    const field = reading.field?.notALabel?.includes('which one') ? undefined : reading.field;
    if (replace && field && 'literal' in reading.value && this.isChooser({ ...field, role: undefined })) {
      const option: Target = { label: reading.value.literal, quoted: true, alternatives: [] };
      return this.choose({ kind: 'choose', option, chooser: { ...field, role: undefined }, whole: option });
    }
    if (replace && !known && !/field|box|input/i.test(field?.noun ?? '')) {
      return { reason: `"${field?.label ?? ''}" is not known to be a text field. Say what to tap or type.` };
    }
    return this.fill(
      field,
      [typeValue(this.withData(reading.value, field), field), ...(submit ? [{ pressKey: 'Enter' }] : [])],
      replace,
    );
  }

  /** Types each item of the step's test data into the field that it is named for. */
  typeData(): Outcome {
    const data = this.data.ofStep;
    if (data.length === 0 || data.some(({ name }) => name === undefined))
      return { reason: 'It does not say which fields to fill. Name each field and its value.' };
    this.data.ofStep = [];
    return joinOutcomes(
      data.map(({ name = '', value }) => {
        const field: Target = { label: name, quoted: false, alternatives: [], role: 'field' };
        return this.fill(field, [typeValue({ literal: value }, field)], false);
      }),
    );
  }

  /** An item that the step spells out is used up too. */
  private withData(value: TypedValue, field: Target | undefined): TypedValue {
    const spelt = 'literal' in value && this.data.ofStep.find((datum) => datum.value === value.literal);
    this.data.ofStep = this.data.ofStep.filter((datum) => datum !== spelt);
    return this.data.valueFor(value, field);
  }

  /** Taps a field, unless the last tap was on it, and types. Text from an earlier step is erased first. */
  fill(field: Target | undefined, typing: PlainCommand[], erase: boolean): Outcome {
    const resolution = field ? this.journey.resolve(field) : this.unnamedField(erase);
    const tapped = !resolution || this.journey.isLastTapped(resolution) ? [] : this.journey.tap(resolution);
    if (!Array.isArray(tapped)) return tapped;
    const key = keyOf(this.journey.lastTapped);
    // Without a field's name, the last tap may have been on a button that opens a new, empty one.
    const holdsText = this.filled.delete(key) && resolution !== undefined;
    if (typing.length > 0) this.filled.add(key);
    this.journey.where.last = { profile: this.journey.lastTapped?.profile, typed: typing.length > 0 };
    return [...tapped, ...(erase || holdsText ? ['eraseText'] : []), ...typing];
  }

  private unnamedField(erase: boolean): Resolution | undefined {
    const { catalog, screen, last } = this.journey.where;
    if (last?.typed && !erase)
      return { reason: 'It does not say which field to use, and the last one is filled already.' };
    if (this.journey.lastTapped && (this.journey.lastTapped.profile?.role ?? 'field') === 'field') return undefined;
    const fields = catalog?.words.onScreen(screen).filter(({ role, widget }) => role === 'field' && !widget.pattern);
    const [only, other] = fields ?? [];
    if (only && !other)
      return {
        selector: byWidget(only.widget),
        profile: only,
        warnings: [`No field is named. ${only.widget.eventName} was taken, as the only one on this screen.`],
      };
    if (!this.journey.lastTapped) return { reason: 'It does not say which field to use, and none has been tapped.' };
    this.journey.warnings.push('No field is named, so the text goes to whatever has focus.');
    return undefined;
  }
}
