import type { Fault } from '../engine/outcome.js';
import type { Form } from './form.js';

/** The key of the field to show a fault at. */
export function fieldAtFault({ place }: Fault, _form: Form): string | undefined {
  return place.option;
}
