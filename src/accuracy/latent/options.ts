import * as v from 'valibot';
import { type Given, option, type Settled } from '../../core/options.js';
import { choice, flag, listOf, seedOption, text, wholeNumber } from '../../core/values.js';
import { positiveOption } from '../../data/binary.js';
import { countOption } from '../../data/people.js';
import { structures } from './model/structure.js';

const columns = v.optional(listOf(text()));

export const latentOptions = {
  /** The 2 to 20 columns of test results. By default, every column but an id, the count and the population. */
  tests: option('columns', columns, {
    label: 'Tests',
    help: 'The 2 to 20 columns of test results. By default, every column but an id, the count and the population.',
    formHelp: 'The 2 to 20 columns of test results.',
  }),
  /**
   * In whom tests may err together: nobody (`independent`), the diseased (`positives`), the healthy (`negatives`) or
   * `both`. `gold` takes one test as perfect, and `compare` takes the model that predicts best. By default, the most
   * general that the data identify.
   */
  model: option('choice', v.optional(choice([...structures, 'compare'])), {
    label: 'Model',
    help: 'Where tests err together: nowhere (independent), in the diseased (positives), the healthy (negatives) or both. gold takes one test as perfect, and compare takes the model that predicts best. By default, the most general that the data allow.',
    formHelp: 'In whom the tests may err together. If not set, the most general model that the data allow.',
    meanings: {
      gold: 'one test is perfect',
      independent: 'in nobody',
      positives: 'in the diseased',
      negatives: 'in the healthy',
      both: 'in diseased and healthy',
      compare: 'take the best predictor',
    },
    placeholder: 'MODEL',
  }),
  /** Tests that share no errors with the rest, such as a culture among antibody tests. */
  independent: option('columns', columns, {
    label: 'Independent tests',
    help: 'Tests that work in another way and so share no errors with the rest, such as a culture among antibody tests.',
    of: 'tests',
  }),
  /** Tests whose specificity is fixed at 1. */
  perfectSpecificity: option('columns', columns, {
    label: 'Tests with no false positives',
    help: 'Tests whose specificity is fixed at 1.',
    of: 'tests',
  }),
  /** A column, such as site, whose groups differ in prevalence but not in accuracy (Hui and Walter 1980). */
  population: option('column', v.optional(text()), {
    label: 'Population',
    help: 'A column, such as site, whose groups differ in prevalence but not in the accuracy of the tests.',
  }),
  /** Which value counts as positive, where the column's words do not say. */
  positive: positiveOption,
  /** The column that says how many people each row stands for. */
  count: countOption,
  /** One prior for each test that has one, as `['elisa=about .9, surely above .8']` or `['elisa=beta(42, 5)']`. */
  sensitivityPrior: option('lines', columns, {
    label: 'Known sensitivities',
    help: 'What other studies say of a test, as "COL=about .9, surely above .8" or "COL=beta(42, 5)". One for each test.',
    placeholder: 'COL=PRIOR',
    advanced: true,
  }),
  /** Priors for specificities, written as for `sensitivityPrior`. */
  specificityPrior: option('lines', columns, {
    label: 'Known specificities',
    help: 'The same for specificity.',
    placeholder: 'COL=PRIOR',
    advanced: true,
  }),
  /** A prior for each population's prevalence, as `'about .2, surely below .4'`. By default uniform. */
  prevalencePrior: option('text', v.optional(text()), {
    label: 'Known prevalence',
    help: 'The same for the prevalence, as "about .2, surely below .4". It holds for each population.',
    placeholder: 'PRIOR',
    advanced: true,
  }),
  /** Tests, two by two, that each share a covariance in place of the random effect: `['a', 'b', 'c', 'd']`. */
  pairs: option('columns', columns, {
    label: 'Dependent pairs',
    help: 'Let only these tests depend on each other, two by two, each pair with a covariance of its own.',
    of: 'tests',
    placeholder: 'A,B,..',
    advanced: true,
  }),
  /** The test that the `gold` model takes as perfect. By default, the one independent or perfectly specific test. */
  reference: option('column', v.optional(text()), {
    label: 'Gold standard',
    help: 'The test that the gold model takes as perfect. By default, the one test named as independent or as perfectly specific.',
    of: 'tests',
    advanced: true,
  }),
  /** Draws for each of the four chains. Default 1000; a fit that needs more takes them. */
  draws: option('number', v.optional(wholeNumber(100, 50_000), 1000), {
    label: 'Draws',
    help: 'Draws for each of the four chains. More give steadier last digits. A fit that needs more takes them.',
    advanced: true,
  }),
  /** Whether the result's `draws` holds every posterior draw. Default false. */
  keepDraws: option('flag', flag(), {
    label: 'Keep the draws',
    help: 'Put every posterior draw in the JSON, and in draws.csv in an output folder.',
    advanced: true,
  }),
  /** The same data, options and seed give the same result. Default 1. */
  seed: seedOption,
};

export type LatentOptions = Given<typeof latentOptions>;
export type Settings = Settled<typeof latentOptions>;
