/** Why an order cannot be carried out. Thrown, so that nothing of the order stays done. */
export class Refusal extends Error {}

/** The flow does not bear one reading of an order out, so the next is tried. */
export class Miss extends Refusal {}

export function refuse(reason: string): never {
  throw new Refusal(reason);
}

/** With no reason, that of another reading is told. */
export function miss(reason = ''): never {
  throw new Miss(reason);
}

/** What `read` gives, or nothing where it refuses. */
export function attempt<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
