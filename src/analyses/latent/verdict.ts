import type { LatentResult } from '../../accuracy/latent/result.js';
import { mention, message } from '../../core/message.js';
import { counted, decimal, listed, quoted, significant, withThousands } from '../../core/wording.js';
import { type Block, note, paragraph } from '../../report/report.js';
import { meanings, shareText } from './tables.js';

const whatHelps = message`It would help to add a test that works in another way (${mention('independent')}), to fix a specificity (${mention('perfectSpecificity')}), or to give priors from other studies.`;

export function verdict(result: LatentResult): Block {
  const { status, reason, prevalence, model, assumptions, chosenBy, disagreements } = result;
  if (status === 'not converged')
    return note(
      'bad',
      message`${reason!} Try a simpler ${mention('model')}, or more ${mention('draws')}. ${whatHelps}`,
      'No estimates',
    );
  if (status === 'not identified') {
    const anyway =
      chosenBy === 'user' ? '' : message` To see one model's figures all the same, name it with ${mention('model')}.`;
    const text = message`${reason!} So these data cannot say how accurate the tests are. ${whatHelps}${anyway}`;
    return note('bad', text, 'Not identified');
  }
  const meaning = assumptions.reference === null ? meanings[model] : `${assumptions.reference} is perfect`;
  const why = { user: '', default: ' It is the most general that the data allow.', comparison: ' It predicts best.' };
  const [title, text] = [
    `Prevalence ${shareText(prevalence!)}`,
    `The model is "${model}": ${meaning}.${why[chosenBy]}`,
  ];
  if (disagreements.length === 0) return note('neutral', text, title);
  const figures = disagreements.map(({ test, measure, low, high }) => {
    const [least, most] = [low, high].map((side) => `${shareText(side.value)} ("${side.model}")`);
    return `the ${measure} of ${test} at ${least} and at ${most}`;
  });
  return note(
    'caution',
    message`${text} But the data do not choose between models that fit about equally well, and these put ${figures.join('; ')}. Report both figures. ${whatHelps}`,
    `${title}, but equally good models disagree on ${disagreements.length > 1 ? `${disagreements.length} accuracies` : 'one accuracy'}`,
  );
}

/** Where the data cannot choose between models, no model's figures are shown unless the user named that model. */
export function showsEstimates({ diagnostics, status, chosenBy }: LatentResult): boolean {
  return diagnostics.converged && (status === 'estimated' || chosenBy === 'user');
}

export function cautions(result: LatentResult): Block[] {
  const weak = result.tests
    .filter(({ youden }) => youden.lower < 0.01 && youden.estimate < 0.1)
    .map(({ name }) => quoted(name));
  const check = message`Little or nothing about the disease shows in ${listed(weak)}. Check that each is a test (${mention('tests')}), and which value is positive (${mention('positive')}).`;
  return [...doubts(result), ...(weak.length > 0 ? [check] : [])].map((text) => note('caution', text));
}

/** Reasons to doubt estimates that the sampler itself got right. */
export function doubts({ model, structures, residualCorrelations, degreesOfFreedom }: LatentResult): string[] {
  const own = structures.find((structure) => structure.model === model)!;
  const misfits = residualCorrelations
    .filter(({ notable }) => notable)
    .map((pair) => `${pair.first} with ${pair.second}`);
  return [
    own.loo?.fitsWell === false &&
      `The model "${structures[0]!.model}" predicts these data clearly better than "${model}", so these estimates may be biased.`,
    misfits.length > 0 &&
      `The model does not explain how some tests agree (${listed(misfits, 4)}), so the estimates may be biased.`,
    own.parameters > degreesOfFreedom &&
      'The model has more parameters than the data can fix, so the estimates rest on the priors however many people there are.',
    model === 'independent' &&
      structures.some((other) => other.model === 'positives' && other.parameters > degreesOfFreedom) &&
      'There are too few tests to check that they err independently. If they share errors, they will look better than they are.',
  ].filter((text) => text !== false);
}

export function statedPriors({ assumptions }: LatentResult): string[] {
  return assumptions.priors.map(
    ({ of, test, alpha, beta }) =>
      `${of}${test === null ? '' : ` of ${test}`} Beta(${significant(alpha)}, ${significant(beta)})`,
  );
}

/** Who was analysed, and what the user assumed. */
export function assumptionsParagraph(result: LatentResult): Block[] {
  const { assumptions, incomplete, leftOut } = result;
  const { independent, perfectSpecificity, pairs } = assumptions;
  const people = (count: number): string => counted(count, 'person', 'people');
  const stated = statedPriors(result);
  const sentences = [
    independent.length > 0 && `Independent of the other tests: ${listed(independent, 20)}.`,
    perfectSpecificity.length > 0 && `Specificity fixed at 1: ${listed(perfectSpecificity, 20)}.`,
    pairs.length > 0 && `Only these pairs may err together: ${listed(pairs.map((pair) => pair.join(' with ')))}.`,
    stated.length > 0 && `Your priors: ${stated.join('; ')}.`,
    incomplete > 0 &&
      `Some results are missing for ${people(incomplete)}; the model assumes that this depends at most on the other results.`,
    leftOut.noResults > 0 && `Left out for having no results: ${people(leftOut.noResults)}.`,
    leftOut.noPopulation > 0 && `Left out for having no population: ${people(leftOut.noPopulation)}.`,
  ].filter(Boolean);
  return sentences.length > 0 ? [paragraph(sentences.join(' '))] : [];
}

export function samplerChecks({ diagnostics }: LatentResult): Block {
  const { converged, rhat, ess, tailEss, divergences, chains, draws } = diagnostics;
  const [bulk, tail] = [ess, tailEss].map((size) => withThousands(Math.floor(size)));
  return paragraph(
    `The sampler ${converged ? 'passed' : 'failed'} its checks with ${chains} chains of ${withThousands(draws)} draws: R-hat ${decimal(rhat, 3)}, effective sample size ${bulk} (bulk) and ${tail} (tail), ${counted(divergences, 'divergence')}.`,
  );
}
