import type { Model } from '../model/schema.js';

/** The base rates as they were typed, by diagnosis. They are the clinic's, so every job and export shares them. */
export class ClinicRates {
  /** Counts the changes. */
  edition = 0;
  private readonly typed = new Map<string, string>();

  /** Those that were typed for the model's groups. */
  of(model: Model): Map<string, string> {
    return new Map(
      model.groups.flatMap(({ name }): [string, string][] => {
        const text = this.typed.get(keyOf(model, name));
        return text ? [[name, text]] : [];
      }),
    );
  }

  set(model: Model, rates: ReadonlyMap<string, string>): void {
    for (const { name } of model.groups) {
      const [key, text] = [keyOf(model, name), rates.get(name)];
      if (text === undefined || text === (this.typed.get(key) ?? '')) continue;
      this.typed.set(key, text);
      this.edition++;
    }
  }
}

const codeOrRest = /^(\P{L}*|.|yes|no|true|false|(pos|neg)(itive|ative)?|present|absent|cases?|controls?|others?)$/iu;

/** A group such as "1" or "Control" is other people in another model, so its rate holds only beside the same predictors. */
function keyOf({ inputs }: Model, group: string): string {
  return JSON.stringify(codeOrRest.test(group) ? [group, ...inputs.map(({ name }) => name)] : [group]);
}
