import {
  anchored,
  areEqual,
  constant,
  NULL,
  only,
  type Outcome,
  recordOf,
  andThen,
  type Thunk,
  UNKNOWN,
  type Value,
  type ValueOf,
  type World,
} from './values.ts';

type List = ValueOf<'list'>;

/** Longer runs of numbers are left as a pattern. */
const LONGEST_RANGE = 30;
const SAME_ITEMS = /^(?:toList|toSet|cast|entries|nonNulls|whereType|lock)$/;
const SOME_ITEMS =
  /^(?:where|whereNot|take|skip|takeWhile|skipWhile|sublist|getRange|reversed|sorted|sortedBy|difference)$/;
const ONE_ITEM = /^(?:first|last|single)(?:Where)?(?:OrNull)?$|^elementAt$/;

export function itemType(type: string | undefined): string | undefined {
  return /^\w*(?:List|Iterable|Set)<([\w$]+)/.exec(type ?? '')?.[1];
}

/** Any one item of a collection. */
export function itemsOf(value: Value, world: World): Outcome[] {
  if (value.kind !== 'list')
    return value.kind === 'constant'
      ? []
      : [{ value: { kind: 'unknown', type: itemType(value.kind === 'unknown' ? value.type : undefined) }, world }];
  // An empty list is one that is filled later.
  if (value.items.length === 0) return [{ value: UNKNOWN, world }];
  return anchored(
    value.items.flatMap((item) => item(world)),
    value.anchor,
  );
}

export function numbersBetween(from: Value, to: Value, inclusive: boolean): Value[] {
  const [start, end] = [from, to].map((limit) =>
    limit.kind === 'constant' && typeof limit.value === 'number' ? limit.value : NaN,
  );
  const length = (end ?? NaN) - (start ?? NaN) + Number(inclusive);
  return length > 0 && length <= LONGEST_RANGE
    ? Array.from({ length }, (_none, at) => constant((start ?? 0) + at))
    : [UNKNOWN];
}

function fieldOf(entry: Thunk, name: string): Thunk {
  return (world) =>
    andThen(
      entry(world),
      (value, later) => (value.kind === 'record' && value.fields.get(name)?.(later)) || only(UNKNOWN)(later),
    );
}

function positionIn({ isExact }: List, at: number): Thunk {
  return only(isExact ? constant(at) : UNKNOWN);
}

export function lookUp(list: List, key: Value, world: World): Outcome[] {
  if (!list.isMap) {
    const item = key.kind === 'constant' && list.isExact ? list.items[Number(key.value)] : undefined;
    return item ? anchored(item(world), list.anchor) : itemsOf(list, world);
  }
  const found = andThen(itemsOf(list, world), (entry, later) =>
    andThen(fieldOf(only(entry), 'key')(later), (own, latest) =>
      areEqual(own, key) === false ? [] : fieldOf(only(entry), 'value')(latest),
    ),
  );
  return found.length > 0 ? anchored(found, list.anchor) : [{ value: NULL, world }];
}

/** A method or getter of a list, a set or a map. `callback` calls its first argument. */
export function onList(list: List, name: string, callback: (args: Thunk[]) => Thunk, world: World): Outcome[] {
  const { items, isExact } = list;
  const giving = (changes: Partial<List>): Outcome[] => [{ value: { ...list, ...changes }, world }];
  // The item is chosen first, so that each use of the callback's parameter sees the same one.
  const through =
    (item: Thunk, before: Thunk[] = []): Thunk =>
    (now) =>
      andThen(item(now), (value, later) => callback([...before, only(value)])(later));
  if (SAME_ITEMS.test(name)) return giving({ isMap: false, isExact: isExact && name !== 'whereType' });
  if (SOME_ITEMS.test(name)) return giving({ isExact: false });
  if (ONE_ITEM.test(name))
    return isExact && /^(?:first|last)$/.test(name)
      ? lookUp(list, constant(name === 'first' ? 0 : items.length - 1), world)
      : itemsOf(list, world);
  switch (name) {
    case 'length':
      return [{ value: isExact ? constant(items.length) : UNKNOWN, world }];
    case 'keys':
    case 'values':
      return giving({ items: items.map((item) => fieldOf(item, name.slice(0, -1))), isMap: false });
    case 'indexed':
      return giving({ items: items.map((item, at) => only(recordOf({ $1: positionIn(list, at), $2: item }))) });
    case 'asMap':
      return giving({
        items: items.map((item, at) => only(recordOf({ key: positionIn(list, at), value: item }))),
        isMap: true,
      });
    case 'map':
      return list.isMap ? only(UNKNOWN)(world) : giving({ items: items.map((item) => through(item)) });
    case 'mapIndexed':
      return giving({ items: items.map((item, at) => through(item, [positionIn(list, at)])) });
    case 'expand':
      return giving({ items: items.map((item) => (now) => andThen(through(item)(now), itemsOf)), isExact: false });
    default:
      return [{ value: UNKNOWN, world }];
  }
}
