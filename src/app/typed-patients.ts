import type { CalculatorState } from '../export/calculator-state.js';
import type { Model } from '../model/schema.js';

type Patient = Omit<CalculatorState, 'rates'>;

/**
 * What was typed in "Score one patient". Only models with the same predictors share it. Under any other, the form
 * would show a part of one patient, or values in other units, and hide the rest to be mixed with the next patient's.
 */
export class TypedPatients {
  private readonly typed = new Map<string, Patient>();

  of(model: Model): Partial<Patient> {
    return this.typed.get(keyOf(model)) ?? {};
  }

  set(model: Model, patient: Patient): void {
    this.typed.set(keyOf(model), patient);
  }

  /** No model may still hold the last patient. */
  next(): void {
    for (const [key, { index }] of this.typed) this.typed.set(key, { index, values: [], setAside: [], reference: '' });
  }
}

function keyOf({ inputs, groups }: Model): string {
  return JSON.stringify([inputs.map(({ name, unit }) => [name, unit]), groups.map(({ name }) => name)]);
}
