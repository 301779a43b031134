// Internal-external cross-validation (Steyerberg and Harrell, 2016): each site is judged by an index from the others.

import { InputError } from '../../core/errors.js';
import { type Job, relabelled } from '../../core/job.js';
import { leastPatients } from '../../data/few.js';
import type { Site } from '../../data/sites.js';
import type { Table } from '../../data/table.js';
import { randomStream } from '../../numeric/random.js';
import { curveOf, logLikelihoodRatio } from '../../probability/likelihood-ratio.js';
import { type Cohort, prepareCohort } from '../cohort/cohort.js';
import { fitCurve } from '../evaluation/curve.js';
import { type FittedPairs, fitPairs } from '../fit-pairs.js';
import { crssOfRows } from '../fitting/fit.js';
import { weightsByName } from '../fitting/terms.js';
import type { DeriveSettings } from '../options.js';
import { withHoldOut } from '../sampling/hold-out.js';
import { type Pair, pairsOf } from '../sampling/pairs.js';
import { type Sample, scoresOf, sizesOf, subsample } from '../sampling/sample.js';
import { holdWildCells } from '../wild-cells.js';
import type { LeftOutSite } from './result.js';
import { acrossSites, type BySite, judgeSite, type SiteResult, tooFewAtSite } from './sites.js';
import { checkLogRatios } from './unseen-odds.js';

type Refit = (FittedPairs & Pick<Cohort, 'predictors'>) | { refusal: string };

/** For each of `pairs`, its figures at each site. `file` is the table as it was given. */
export function* leaveSitesOut(
  file: Table,
  { patients }: Cohort,
  pairs: readonly Pair[],
  sites: readonly Site[],
  settings: DeriveSettings,
): Job<BySite<LeftOutSite>[]> {
  const results = pairs.map((): LeftOutSite[] => []);
  for (const [at, { name, rows }] of sites.entries()) {
    // A patient who was also seen elsewhere must not be learned from there.
    const [members, seen] = [new Set(rows), new Set(rows.map((row) => patients[row]!))];
    const withheld = Array.from(patients, (patient) => seen.has(patient));
    const samples = pairs.map(({ all }) => subsample(all, (row) => members.has(row)));
    const label = (step: string): string => `Site ${at + 1} of ${sites.length}: ${step.toLowerCase()}`;
    const refit = samples.some(canBeJudged) ? yield* relabelled(deriveWithout(file, withheld, settings), label) : null;
    for (const [place, pair] of pairs.entries())
      results[place]!.push(judge(name, pair, samples[place]!, refit, settings));
  }
  return results.map((own, at) => acrossSites(own, pairs[at]!.all.rows.length));
}

function canBeJudged(sample: Sample): boolean {
  const { target, contrast } = sizesOf(sample);
  return target > 0 && contrast > 0 && target + contrast >= leastPatients;
}

/** The whole procedure again: the choice of columns, wild cells, the split, gaps, tuning and the curve's scores. */
function* deriveWithout(file: Table, withheld: boolean[], settings: DeriveSettings): Job<Refit> {
  try {
    const read = prepareCohort(file, settings, withheld);
    const hidden = read.predictors.map((predictor) => ({
      ...predictor,
      values: predictor.values.map((value, row) => (withheld[row] ? Number.NaN : value)),
    }));
    const cohort = withHoldOut(holdWildCells({ ...read, predictors: hidden }).cohort, settings);
    const fitted = yield* fitPairs(cohort, pairsOf(cohort), settings);
    return { ...fitted, predictors: read.predictors };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { refusal: new InputError(error.problem, { column: error.place.column }).message };
  }
}

function judge(site: string, pair: Pair, sample: Sample, refit: Refit | null, settings: DeriveSettings): LeftOutSite {
  const resampling = { random: randomStream(settings.seed, 'site'), resamples: settings.resamples };
  const sizes = sizesOf(sample);
  const tied = (): LeftOutSite => ({
    ...judgeSite(
      site,
      sizes,
      scoresOf(sample, () => 0),
      () => null,
      resampling,
    ),
    fit: { weights: {}, likelihood: null },
    noFit: null,
    lacking: [],
  });
  const unfitted = (noFit: string | null): LeftOutSite => ({
    ...tied(),
    auc: null,
    logitAuc: null,
    notPooled: tooFewAtSite(sizes) ?? 'noFit',
    fit: null,
    noFit,
  });
  if (!refit || !canBeJudged(sample)) return unfitted(null);
  if ('refusal' in refit) return unfitted(refit.refusal);
  const derived = refit.derived.find((one) => one.pair.name === pair.name);
  if (!derived) {
    const { cause, reason } = refit.skipped.find(({ name }) => name === pair.name)!;
    // A procedure that had its chance and found nothing has failed at this site. To drop the site would flatter it.
    return cause.kind.startsWith('tooFew') ? unfitted(`No index, as ${reason}.`) : tied();
  }
  const { predictors } = refit;
  const { terms } = derived.shipped;
  const crss = crssOfRows(
    predictors.map(({ values }) => values),
    derived.shipped,
  );
  const scores = scoresOf(sample, (row) => crss[row]!);
  const { likelihood } = fitCurve(derived, settings);
  const calibrate = (): SiteResult['calibration'] => {
    if (likelihood.kind === 'none') return null;
    const curve = curveOf(likelihood);
    const ratios = (group: Float64Array): Float64Array => group.map((score) => logLikelihoodRatio(curve, score));
    const logRatios = { positives: ratios(scores.positives), negatives: ratios(scores.negatives) };
    return checkLogRatios(logRatios, resampling).calibration;
  };
  const gappy = terms
    .map(({ predictor }) => predictors[predictor]!)
    .filter(({ values }) => sample.rows.some((row) => Number.isNaN(values[row])));
  return {
    ...judgeSite(site, sizes, scores, calibrate, resampling),
    fit: { weights: weightsByName(terms, predictors), likelihood },
    noFit: null,
    lacking: [...new Set(gappy.map(({ input }) => input.name))],
  };
}
