// Which dependence structures are identifiable from the data, and which of them is reported.

import { InputError } from '../../core/errors.js';
import { type Message, mention, message } from '../../core/message.js';
import { counted, quoted } from '../../core/wording.js';
import { type Beta, bitsOf, dependenceCount, type LatentModel, type Patterns, parameterCount } from './model/model.js';
import { type Assumptions, latentStructures, modelOf, type Structure } from './model/structure.js';
import type { Settings } from './options.js';
import type { Sample } from './sample.js';

export interface Candidate {
  structure: Structure;
  model: LatentModel;
  parameters: number;
  /** Why it cannot be fitted, if it cannot. */
  obstacle?: { reason: string; mend: Message };
}

/**
 * There is one degree of freedom for each set of tests that somebody in a population had together: 2^tests - 1 of them when
 * no result is missing.
 */
export function degreesOfFreedom({ tests, populations, missing, population }: Patterns): number {
  const every = 2 ** tests - 1;
  let total = 0;
  for (let group = 0; group < populations; group++) {
    const masks = missing.filter((_, at) => population[at] === group);
    if (masks.includes(0)) {
      total += every;
      continue;
    }
    const together = new Uint8Array(every + 1);
    for (const mask of masks) together[every & ~mask] = 1;
    for (let set = every; set > 0; set--) {
      if (!together[set]) continue;
      total++;
      for (let rest = set; rest > 0; rest &= rest - 1) together[set ^ (rest & -rest)] = 1;
    }
  }
  return total;
}

/** The four latent structures, and the gold model where the user asked for it. */
export function candidatesOf(
  sample: Sample,
  assumptions: Assumptions,
  options: Settings,
  freedom: number,
): Candidate[] {
  const withGold = options.model === 'gold' || options.reference !== undefined;
  return [...(withGold ? ['gold' as const] : []), ...latentStructures].map((structure) => {
    const model = modelOf(sample.patterns, structure, assumptions);
    const obstacle =
      (structure === 'gold' ? contradiction(sample, assumptions) : tooFewDependentTests(structure, model)) ??
      underidentified(model, freedom);
    return { structure, model, parameters: parameterCount(model), obstacle };
  });
}

/** The structure that was asked for, or else the most general one that the data identify without the help of priors. */
export function chooseCandidate(candidates: Candidate[], asked: Settings['model'], freedom: number): Candidate {
  const named = (structure: string): Candidate | undefined => candidates.find((each) => each.structure === structure);
  // Ignoring dependence among the diseased did the most harm in the paper's study, so it is the last to be given up.
  const general = ['both', 'positives', 'negatives'].map((structure) => named(structure)!);
  const chosen =
    named(asked ?? '') ??
    general.find(({ obstacle, parameters }) => !obstacle && parameters <= freedom) ??
    named('independent')!;
  if (!chosen.obstacle) return chosen;
  const { reason, mend } = chosen.obstacle;
  const simpler = general.concat(named('independent')!).find(({ obstacle }) => !obstacle);
  const instead = simpler ? message` Or use ${mention('model', simpler.structure)}.` : '';
  const problem = message`The model ${quoted(chosen.structure)} cannot be fitted: ${reason}. ${mend}${instead}`;
  throw new InputError(problem, { option: 'model' });
}

function contradiction(
  { patterns, tests }: Sample,
  { reference, perfectSpecificity }: Assumptions,
): Candidate['obstacle'] {
  const specific = bitsOf(perfectSpecificity);
  const clash = patterns.positive.find(
    (bits, at) => (bits & specific) !== 0 && !(((bits | patterns.missing[at]!) >> reference!) & 1),
  );
  if (clash === undefined) return undefined;
  const test = quoted(tests[perfectSpecificity.find((each) => (clash >> each) & 1)!]);
  return {
    reason: `some people are positive on ${test}, which has no false positives, but negative on the gold standard`,
    mend: message`Leave ${test} out of ${mention('perfectSpecificity')}.`,
  };
}

function tooFewDependentTests(structure: Structure, { classes }: LatentModel): Candidate['obstacle'] {
  const needed = structure === 'both' ? 2 : Number(structure !== 'independent');
  if (classes.filter((each) => dependenceCount(each) > 0).length === needed) return undefined;
  return {
    reason: 'fewer than two tests are left that could err together',
    mend: message`Name fewer tests in ${mention('independent')} or ${mention('perfectSpecificity')}.`,
  };
}

/** A prior that is worth fewer than five observations is too vague to stand in for a degree of freedom. */
function isInformative({ alpha, beta }: Beta): boolean {
  return alpha + beta >= 5;
}

/** Each parameter beyond the degrees of freedom needs an informative prior. */
function underidentified(model: LatentModel, freedom: number): Candidate['obstacle'] {
  const stated = model.classes.flatMap(({ priors }) => priors.filter((prior) => prior?.stated && isInformative(prior)));
  const informed = stated.length + (isInformative(model.prevalencePrior) ? model.patterns.populations : 0);
  const parameters = parameterCount(model);
  const lacking = parameters - freedom - informed;
  if (lacking <= 0) return undefined;
  const priors = counted(lacking, `${informed > 0 ? 'more ' : ''}informative prior`);
  return {
    reason: `it has ${parameters} parameters, and the data have only ${counted(freedom, 'degree')} of freedom`,
    mend: message`Add another test, or groups that differ in prevalence (${mention('population')}), or fix a specificity at 1 (${mention('perfectSpecificity')}), or give at least ${priors} (${mention('sensitivityPrior')} or ${mention('specificityPrior')}, as "COL=about .9, surely above .8").`,
  };
}
