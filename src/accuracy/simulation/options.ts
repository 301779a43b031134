import * as v from 'valibot';
import { limits } from '../../core/limits.js';
import { type Option, option } from '../../core/options.js';
import { seedOption, wholeNumber } from '../../core/values.js';

export type SimulationOptions = {
  /** Studies to simulate in each condition. Four times as many halve the Monte Carlo error. */
  replicates: Option<v.OptionalSchema<v.GenericSchema<number>, number>>;
  /** The same data, options and seed give the same result. Default 1. */
  seed: typeof seedOption;
};

/** The options that every simulation takes, with its own default number of replicates. */
export function simulationOptions(replicates: number): SimulationOptions {
  return {
    replicates: option('number', v.optional(wholeNumber(1, limits.replicates), replicates), {
      label: 'Replicates',
      help: 'How many studies to simulate in each condition. Four times as many halve the Monte Carlo error.',
    }),
    seed: seedOption,
  };
}
