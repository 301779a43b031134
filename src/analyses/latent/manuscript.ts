import type { LatentResult } from '../../accuracy/latent/result.js';
import { counted, decimal, listed, withThousands } from '../../core/wording.js';
import type { Estimate } from '../../numeric/estimate.js';
import { type Citing, type Draft, type Sentences, softwareSentence } from '../manuscript/draft.js';
import { stard } from '../manuscript/guidelines.js';
import { repeatedIdsSentence } from '../repeated-ids.js';
import { meanings, shareText } from './tables.js';
import { doubts, showsEstimates, statedPriors } from './verdict.js';

export function latentDraft(result: LatentResult, citing: Citing): Draft {
  const { people, incomplete, leftOut, populations, diagnostics } = result;
  const { see } = citing;
  const left = leftOut.noResults + leftOut.noPopulation;
  return {
    methods: methods(result, citing),
    results: {
      Participants: [
        `We analysed ${counted(people, 'person', 'people')}${populations.length > 0 ? ` from ${populations.length} populations` : ''}${incomplete > 0 ? `, of whom ${withThousands(incomplete)} lacked some results` : ''}${see('flow')}.`,
        left > 0 &&
          `We left out ${withThousands(left)} with no results${leftOut.noPopulation > 0 ? ' or no population' : ''}.`,
        repeatedIdsSentence(result.repeatedIds),
      ],
      Models: [
        `We estimated the prevalence under each model that could be fitted${see('models')}.`,
        `The sampler ${diagnostics.converged ? 'passed' : 'failed'} its checks (R-hat ${decimal(diagnostics.rhat, 3)}, effective sample size ${withThousands(Math.floor(diagnostics.ess))}, ${counted(diagnostics.divergences, 'divergence')}).`,
        result.status === 'not identified' && `The model was not identified. ${result.reason}`,
        !showsEstimates(result) && 'We therefore report no estimates of accuracy.',
      ],
      Accuracy: showsEstimates(result) ? estimates(result, citing) : [],
    },
    guideline: stard,
    answers: {
      11: {
        in: ['Methods: Model'],
        left: 'Why no test could serve as the reference, and what the latent class means clinically',
      },
      14: {
        in: ['Methods: Model', 'Methods: Priors', 'Methods: Computation'],
        left: 'The grounds for the priors and assumptions',
      },
      16: { in: ['Methods: Participants'], left: 'Why results were missing' },
      19: { in: ['flow'], left: 'Anyone who is not in the file' },
      23: { in: ['patterns'] },
      24: { in: ['accuracy'] },
    },
  };
}

function methods(result: LatentResult, { cite }: Citing): Draft['methods'] {
  const { assumptions, model, chosenBy, structures, populations, dependence, diagnostics, seed } = result;
  const { tests, independent, perfectSpecificity, pairs, priors, reference } = assumptions;
  const hasRandomEffect = dependence.some(({ measure }) => measure === 'sd');
  const why = {
    user: 'which we specified',
    default: 'the most general that the data allow',
    comparison: 'which predicted best',
  };
  return {
    Participants: [
      `We analysed the results of ${listed(tests, 30)}.`,
      result.incomplete === 0
        ? 'Everyone who was analysed had every result.'
        : 'People with some results missing counted for those that they had, which assumes that they were missing at random.',
    ],
    Model: [
      `We estimated the prevalence and each test's sensitivity and specificity by Bayesian latent class analysis ${cite('keddie')}.`,
      `In the main model, ${why[chosenBy]}, ${reference === null ? meanings[model] : `${reference} is perfect`}.`,
      hasRandomEffect &&
        `Dependence was modelled by a normal random effect on the log odds ${cite('qu')}, and accuracy is averaged over it.`,
      pairs.length > 0 &&
        `Dependence was limited to a covariance for ${listed(pairs.map((pair) => pair.join(' with ')))}.`,
      independent.length > 0 && `We took ${listed(independent, 20)} to be independent of the other tests.`,
      perfectSpecificity.length > 0 && `We fixed the specificity of ${listed(perfectSpecificity, 20)} at 1.`,
      populations.length > 0 &&
        `Each population had its own prevalence, and all shared the tests' accuracy ${cite('huiWalter')}.`,
      structures.filter(({ loo }) => loo).length > 1 &&
        `Models with other kinds of dependence were compared by leave-one-out cross-validation ${cite('vehtariLoo')}.`,
    ],
    Priors: [
      priors.length > 0 && `We gave these priors: ${statedPriors(result).join('; ')}.`,
      `${priors.length > 0 ? 'Otherwise, the' : 'The'} prior was uniform for the prevalence, Beta(5, 1) for a specificity${independent.length > 0 ? ' (Beta(10, 1) for an independent test)' : ''}, and uniform from 1 - specificity to 1 for a sensitivity.`,
      hasRandomEffect && "The random effect's standard deviation had a Gamma(1, 1) prior.",
      pairs.length > 0 && 'A covariance was uniform from 0 to the greatest that its two tests allow.',
    ],
    Computation: [
      `We drew ${diagnostics.chains} chains of ${withThousands(diagnostics.draws)} draws with the No-U-Turn sampler ${cite('hoffmanGelman')}, and checked them by rank-normalised R-hat and effective sample size ${cite('vehtariRhat')}.`,
      'We report posterior medians with 95% credible intervals (CrI).',
      softwareSentence(seed),
    ],
  };
}

function estimates(result: LatentResult, { see }: Citing): Sentences {
  const { status, prevalence, tests, disagreements } = result;
  const told = (share: Estimate): string => shareText(share).replace(/\[(.+), (.+)\]/, '(95% CrI $1 to $2)');
  return [
    `${status === 'estimated' ? 'Under the main model' : 'If the main model is right, which the data cannot show'}, the prevalence was ${told(prevalence!)}${see('populations')}.`,
    `${tests.map(({ name, sensitivity, specificity }, at) => `${at === 0 ? 'The sensitivity and specificity were ' : ''}${told(sensitivity)} and ${told(specificity)} for ${name}`).join('; ')}${see('accuracy', 'sensitivity', 'specificity')}.`,
    ...disagreements.map(
      ({ test, measure, low, high }) =>
        `Models that fitted about equally well put the ${measure} of ${test} at ${told(low.value)} and at ${told(high.value)}.`,
    ),
    ...doubts(result),
  ];
}
