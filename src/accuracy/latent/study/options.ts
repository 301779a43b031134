import * as v from 'valibot';
import { type Given, option } from '../../../core/options.js';
import { choice, listOf, numberWhere, wholeNumber } from '../../../core/values.js';
import { simulationOptions } from '../../simulation/options.js';
import { latentStructures, structures } from '../model/structure.js';

export const latentStudyOptions = {
  /** In whom the four serological tests truly depend on each other. By default, each of the four structures. */
  mechanisms: option('texts', v.optional(listOf(choice(latentStructures)), latentStructures), {
    label: 'True dependence',
    help: 'Where the four serological tests truly depend on each other.',
    placeholder: 'NAME,..',
  }),
  /** The random effect's true SDs. By default the paper's: 1, and for `positives` also 0.2 and 0.6. */
  sd: option('numbers', v.optional(listOf(numberWhere((sd) => sd > 0 && sd <= 5, 'above 0 and at most 5'))), {
    label: 'SD of the random effect',
    help: "How strong that dependence is. By default the paper's: 1, and for positives also 0.2 and 0.6.",
  }),
  /** The models to fit to each study. By default, all five. */
  models: option('texts', v.optional(listOf(choice(structures)), structures), {
    label: 'Models',
    help: 'The models to fit to each simulated study.',
    placeholder: 'NAME,..',
  }),
  /** How many people each study tests. Default 500. */
  people: option('number', v.optional(wholeNumber(20, 1_000_000), 500), {
    label: 'People',
    help: 'How many people each study tests.',
  }),
  /** Draws for each of the four chains. Default 500; a fit that needs more takes them. */
  draws: option('number', v.optional(wholeNumber(100, 10_000), 500), {
    label: 'Draws',
    help: 'Draws for each of the four chains. A fit that needs more takes them.',
    advanced: true,
  }),
  ...simulationOptions(1000),
};

export type SimulateLatentOptions = Given<typeof latentStudyOptions>;
