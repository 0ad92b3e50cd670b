import { escapeRegex } from '@maestrosmith/registry';
import type { Call } from '../syntax/ast.ts';
import { anyInstance, memberOf } from '../trace/objects.ts';
import type { Tracer } from '../trace/tracer.ts';
import { type Anchor, anchored, type Outcome, andThen, type ValueOf, type World } from '../trace/values.ts';
import { Site } from '../trace/variables.ts';
import { findSinks, type Sink } from './sinks.ts';

const STEPS_PER_SINK = 2_000_000;
/** Too many classes have these for the name alone to say whose field it is. */
const COMMON_FIELDS = /^(?:id|key|name|value|title|label|text|type|code|identifier|tag)$/;

/** One identifier on one widget. */
export interface Tag {
  id: string;
  pattern?: string;
  sink: Sink;
  anchor: Anchor;
  /** Where the registry says that it is. */
  offset: number;
  world: World;
}

export interface Tags {
  tags: Tag[];
  /** Sinks whose identifier is wholly made at run time, or took too long to follow. */
  untraced: Sink[];
}

/** The calls that a tag's value passed through, from the sink outwards. */
export function callsBehind({ sink, world }: Tag): Call[] {
  const calls: Call[] = [];
  for (let at = world; at; at = at.earlier)
    if (at.choice instanceof Site && at.choice.call) calls.unshift(at.choice.call);
  return [sink.call, ...calls];
}

/** An identifier read from an object that came from anywhere, such as a provider, is that of some object of its class. */
function guessOwner(tracer: Tracer, sink: Sink, outcomes: Outcome[], tries = 2): Outcome[] {
  return andThen(outcomes, (value, world) => {
    const field = value.kind === 'unknown' && tries > 0 ? value.field : undefined;
    const owners =
      !field || field.of ? [field?.of] : COMMON_FIELDS.test(field.name) ? [] : tracer.program.declarersOf(field.name);
    const models = owners.flatMap((owner) =>
      owner && owner.kind !== 'extension' && !tracer.program.isWidget(owner) ? owner : [],
    );
    const owner =
      field && new Set(models.map(({ name }) => name)).size === 1
        ? tracer.program.pick(models, field.name, sink.call.file)
        : undefined;
    if (!field || !owner) return [{ value, world }];
    const guesses = andThen(anyInstance(tracer, owner, owner, world), (instance, later) =>
      memberOf(tracer, instance, field.name, sink.call, later),
    );
    return guessOwner(tracer, sink, anchored(guesses, value.anchor), tries - 1);
  });
}

export function spell({ parts }: ValueOf<'string'>): Pick<Tag, 'id' | 'pattern'> | undefined {
  const fixed = parts.filter((part) => typeof part === 'string');
  const id = parts.map((part) => (typeof part === 'string' ? part : `\${${part.source.slice(0, 60)}}`)).join('');
  if (id.trim() === '' || id.length > 500) return undefined;
  if (fixed.length === parts.length) return { id };
  // `${a}_${b}` would vouch for nearly any id.
  const letters = fixed.join('').match(/[\p{L}\p{N}]/gu)?.length ?? 0;
  if (letters < (typeof parts[0] === 'string' ? 1 : 2)) return undefined;
  return {
    id,
    pattern: parts
      .map((part) => (typeof part === 'string' ? escapeRegex(part) : '\0'))
      .join('')
      .replace(/\0+/g, '.*'),
  };
}

export function findTags(tracer: Tracer): Tags {
  const tags: Tag[] = [];
  const untraced: Sink[] = [];
  for (const sink of findSinks(tracer.program)) {
    const { answer, exhausted } = tracer.within(STEPS_PER_SINK, () =>
      guessOwner(tracer, sink, tracer.evaluate(sink.value, undefined, undefined)),
    );
    const before = tags.length;
    for (const { value, world } of answer) {
      const spelling = value.kind === 'string' ? spell(value) : undefined;
      if (value.kind !== 'string' || !spelling) continue;
      const { anchor = { call: sink.call, start: sink.start }, origin } = value;
      const isInside = origin?.file === anchor.call.file && origin.start > anchor.start && origin.end < anchor.call.end;
      tags.push({ ...spelling, sink, anchor, offset: isInside ? origin.start : anchor.start, world });
    }
    if (
      sink.isSemantics &&
      (exhausted ||
        (tags.length === before &&
          answer.some(({ value }) => value.kind !== 'constant' && (value.kind !== 'unknown' || value.field))))
    )
      untraced.push(sink);
  }
  return { tags, untraced };
}
