/**
 * What Maestro makes of an unquoted number or boolean where it wants a string:
 * `verbatim` keeps the source text, `retyped` converts it and prints it back, `stringOnly` refuses it.
 */
export type Reading = 'verbatim' | 'retyped' | 'stringOnly';

/** What a string stands for, where the linter or a generator needs to know. */
export type Meaning =
  | 'textPattern'
  | 'idPattern'
  | 'typedText'
  | 'condition'
  | 'script'
  | 'flowFile'
  | 'scriptFile'
  | 'mediaFile'
  | 'point'
  | 'integer'
  | 'duration'
  | 'decimal'
  | 'geoPoint'
  | 'variable'
  | 'permission'
  | 'traits';

export interface StringSpec {
  type: 'string';
  reading?: Reading;
  /** `${...}` is evaluated in it. */
  expands?: boolean;
  means?: Meaning;
}

export interface EnumSpec {
  type: 'enum';
  values: readonly string[];
  /** `oneCase` is all upper or all lower; `loose` also ignores underscores; `substring` looks for a value inside. */
  match: 'exact' | 'anyCase' | 'oneCase' | 'loose' | 'substring';
  expands?: boolean;
}

export type ValueSpec =
  | StringSpec
  | EnumSpec
  | { type: 'bool' | 'int' | 'number' | 'selector' | 'commands' }
  | { type: 'any'; expands?: boolean }
  | { type: 'list'; of: ValueSpec; orOne?: boolean }
  | { type: 'map'; of: ValueSpec; /** Null values are refused. */ full?: boolean }
  | { type: 'object'; shape: Shape };

export type KeySpec = ValueSpec & {
  required?: boolean;
  /** May be left out, but not left empty. */
  notNull?: boolean;
  default?: string | number | boolean;
  /** Accepted, and then not used. */
  ignored?: boolean;
  synonymOf?: string;
};

/** The keys of a mapping. */
export interface Shape {
  keys: Readonly<Record<string, KeySpec>>;
  /** Unknown keys are dropped, not refused. */
  lax?: boolean;
  exactlyOneOf?: readonly string[];
  atLeastOneOf?: readonly string[];
}

export interface CommandSpec extends Shape {
  name: string;
  summary: string;
  example: string;
  /** `- name` alone is accepted. */
  bare?: boolean;
  /** The key that a value given straight after the name stands for, and how that value is read if it differs. */
  short?: { key: string; as?: ValueSpec };
  /** Its keys are a selector's. */
  takesSelector?: boolean;
  shortOnly?: boolean;
  /** Why a generator must not write it. */
  avoid?: 'cloud' | 'outdated' | 'refused';
}
