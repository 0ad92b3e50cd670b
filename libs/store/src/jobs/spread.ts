/** In the place of a queue, for a run that no worker holds, as its parts do all of it. */
export const SPREAD = 'spread';

export const NOT_SPREAD = { OR: [{ queue: null }, { queue: { not: SPREAD } }] };
