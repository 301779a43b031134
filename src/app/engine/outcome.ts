import { InputError, type Place } from '../../core/errors.js';
import type { Message } from '../../core/message.js';

/** An `InputError` as plain data, as an error's class does not cross threads. */
export interface Fault {
  problem: Message;
  place: Place;
}

export type Outcome<Value> = { value: Value } | { fault: Fault };

export async function attempt<Value>(work: () => Promise<Value>): Promise<Outcome<Value>> {
  try {
    return { value: await work() };
  } catch (error) {
    if (error instanceof InputError) return { fault: { problem: error.problem, place: error.place } };
    throw error;
  }
}

export function valueOrThrow<Value>(outcome: Outcome<Value>): Value {
  if ('fault' in outcome) throw new InputError(outcome.fault.problem, outcome.fault.place);
  return outcome.value;
}

/** Any error as something to show. */
export function faultOf(error: unknown): Fault {
  if (error instanceof InputError) return { problem: error.problem, place: error.place };
  console.error(error);
  return { problem: `This is a bug in diffdx, not a fault in your data. Please report it: ${error}`, place: {} };
}
