import * as v from 'valibot';
import { type Given, option, type Settled } from '../../core/options.js';
import { choice, flag, listOf, seedOption, text, wholeNumber } from '../../core/values.js';
import { positiveOption } from '../../data/binary.js';
import { countOption } from '../../data/counts.js';
import { structures } from './model/structure.js';

const columns = v.optional(listOf(text()));

export const latentOptions = {
  tests: option('columns', columns, {
    label: 'Tests',
    help: 'The 2 to 20 columns of test results. By default, every column but an id, the count and the population.',
    formHelp: 'The 2 to 20 columns of test results.',
  }),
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
  independent: option('columns', columns, {
    label: 'Independent tests',
    help: 'Tests that work in another way and so share no errors with the rest, such as a culture among antibody tests.',
    of: 'tests',
  }),
  perfectSpecificity: option('columns', columns, {
    label: 'Tests with no false positives',
    help: 'Tests whose specificity is fixed at 1.',
    of: 'tests',
  }),
  population: option('column', v.optional(text()), {
    label: 'Population',
    help: 'A column, such as site, whose groups differ in prevalence but not in the accuracy of the tests.',
  }),
  positive: positiveOption,
  count: countOption,
  sensitivityPrior: option('lines', columns, {
    label: 'Known sensitivities',
    help: 'What other studies say of a test, as "COL=about .9, surely above .8" or "COL=beta(42, 5)". One for each test.',
    placeholder: 'COL=PRIOR',
    advanced: true,
  }),
  specificityPrior: option('lines', columns, {
    label: 'Known specificities',
    help: 'The same for specificity.',
    placeholder: 'COL=PRIOR',
    advanced: true,
  }),
  prevalencePrior: option('text', v.optional(text()), {
    label: 'Known prevalence',
    help: 'The same for the prevalence, as "about .2, surely below .4". It holds for each population.',
    placeholder: 'PRIOR',
    advanced: true,
  }),
  pairs: option('columns', columns, {
    label: 'Dependent pairs',
    help: 'Let only these tests depend on each other, two by two, each pair with a covariance of its own.',
    of: 'tests',
    placeholder: 'A,B,..',
    advanced: true,
  }),
  reference: option('column', v.optional(text()), {
    label: 'Gold standard',
    help: 'The test that the gold model takes as perfect. By default, the one test named as independent or as perfectly specific.',
    of: 'tests',
    advanced: true,
  }),
  draws: option('number', v.optional(wholeNumber(100, 50_000), 1000), {
    label: 'Draws',
    help: 'Draws for each of the four chains. More give steadier last digits. A fit that needs more takes them.',
    advanced: true,
  }),
  keepDraws: option('flag', flag(), {
    label: 'Keep the draws',
    help: 'Put every posterior draw in the JSON, and in draws.csv in an output folder.',
    advanced: true,
  }),
  seed: seedOption,
};

export type LatentOptions = Given<typeof latentOptions>;
export type Settings = Settled<typeof latentOptions>;
