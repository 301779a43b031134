import { InputError } from '../../core/errors.js';
import { type Job, type RunOptions, runJob } from '../../core/job.js';
import { mention, message } from '../../core/message.js';
import { settleOptions } from '../../core/options.js';
import { type Data, toTable } from '../../data/table.js';
import { sum } from '../../numeric/summary.js';
import { accuracyJob, figuresJob, type NamedCut } from './accuracy.js';
import { type Cohort, coarsened, peopleOf, verifiedOf, verifiedOnly } from './cohort.js';
import { falseNegativesAt } from './false-negatives.js';
import { Correction } from './figures.js';
import { type VerificationOptions, verificationOptions } from './options.js';
import { type Cut, readStudy } from './read.js';
import type { Accuracy, Measures, OtherEstimator, VerificationResult } from './result.js';
import { type Scale, scoreText } from './scale.js';
import { medianStart, mostOrdinalResults, type Stratum, strataOf } from './strata.js';

/**
 * A test's AUC, sensitivity, specificity and predictive values where only some patients had the reference, corrected
 * for verification bias. Pass everyone who was tested, with the disease empty for the unverified. It assumes that only
 * the test and the `covariates` decided who was verified.
 *
 * References: Begg and Greenes (1983), Biometrics 39:207; Cronin and Vickers (2008), BMC Medical Research Methodology
 * 8:75.
 *
 * @example
 * const data = await readTable(readFileSync('data/synthetic-biopsy.csv'));
 * const { corrected, naive } = verification(data, { test: 'marker', disease: 'biopsy', cut: [4] });
 */
export function verification(data: Data, options: VerificationOptions, run?: RunOptions): VerificationResult {
  return runJob(verificationJob(data, options), run);
}

export function* verificationJob(data: Data, options: VerificationOptions): Job<VerificationResult> {
  const [table, settings] = [toTable(data), settleOptions(verificationOptions, options)];
  const { names, scale, cohort, cuts: given, untested, roles, repeatedIds } = readStudy(table, settings);
  const correction = Correction.of(cohort, 'beggGreenes', settings.maxRisk);
  const coarse = correction?.on(coarsened(cohort));
  if (!correction || !coarse) {
    const problem = message`Among the verified patients, a covariate follows from the test or from the other covariates, or there are too few to tell them apart. Name fewer ${mention('covariates')}.`;
    throw new InputError(problem, { file: table.source, option: 'covariates' });
  }
  const named = (cut: Cut): NamedCut => nameCut(cohort, scale, cut);
  const atRank = (rank: number): NamedCut => named({ rank, score: cohort.scores[rank]! });
  const cuts = given.length > 0 ? given.map(named) : cohort.starts.slice(1).map(atRank);
  const mainCuts = given.length > 0 ? cuts : [atRank(medianStart(cohort))];
  const strata = strataOf(cohort, (score) => scoreText(scale, score), scale);

  const alone = (one: Correction): Correction => one.on(verifiedOnly(one.cohort))!;
  const naive = yield* accuracyJob(alone(correction), cuts, settings, alone(coarse));
  const corrected = yield* accuracyJob(correction, cuts, settings, coarse);
  const [prevalence] = yield* figuresJob(coarse, [{ name: 'prevalence', cut: 0 }], settings);
  const estimators: OtherEstimator[] = [];
  for (const name of otherEstimators(cohort, strata)) {
    const tied = name === 'tiedStrata';
    const other = tied ? coarse : Correction.of(cohort, name);
    const own = mainCuts.map((cut) => (tied ? { ...cut, rank: cohort.starts.indexOf(cut.rank) } : cut));
    if (other) estimators.push({ name, ...(yield* accuracyJob(other, own, settings)) });
  }
  const results = cohort.scores.length;
  return {
    source: table.source ?? null,
    ...names,
    roles,
    repeatedIds,
    scale: results === 2 ? 'binary' : results <= mostOrdinalResults ? 'ordinal' : 'continuous',
    interval: settings.interval,
    maxRisk: settings.maxRisk,
    people: {
      total: sum(peopleOf(cohort)),
      verified: sum(verifiedOf(cohort)),
      diseased: sum(cohort.diseased),
      untested,
    },
    strata,
    naive: { ...(results === 2 && measuresOf(naive)), ...naive },
    corrected: { ...(results === 2 && measuresOf(corrected)), ...corrected, prevalence: prevalence! },
    falseNegatives: mainCuts.map((cut) => falseNegativesAt(correction, cut)),
    estimators,
  };
}

function measuresOf({ cuts }: Accuracy): Measures {
  const { sensitivity, specificity, ppv, npv } = cuts[0]!;
  return { sensitivity, specificity, ppv, npv };
}

function otherEstimators({ scores, starts, covariates }: Cohort, strata: readonly Stratum[]): OtherEstimator['name'][] {
  const nothingToCompare =
    strata.every(({ people, verified }) => verified === people) || (scores.length === 2 && covariates.length === 0);
  if (nothingToCompare || strata.some(({ verified }) => verified === 0)) return [];
  return [
    ...(starts.length < scores.length ? (['tiedStrata'] as const) : []),
    'inverseWeighting',
    'fullImputation',
    'meanScoreImputation',
    'semiparametricEfficient',
  ];
}

function nameCut({ scores }: Cohort, scale: Scale, { score, rank }: Cut): NamedCut {
  const beyond = scale.grades
    ? rank < scores.length - 1
      ? ' or worse'
      : ''
    : scale.sign > 0
      ? ' or more'
      : ' or less';
  return { rank, cut: scale.sign * score + 0, label: `${scoreText(scale, score)}${beyond}` };
}
