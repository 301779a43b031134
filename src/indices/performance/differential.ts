// How well a ranked differential does on patients whose diagnoses are known.
import type { Model } from '../../model/schema.js';
import { meanInterval, type Resampling } from '../../numeric/bootstrap.js';
import type { Estimate } from '../../numeric/estimate.js';
import { logit } from '../../numeric/logit.js';
import { clamp, mean, sum } from '../../numeric/summary.js';
import { wilsonInterval } from '../../numeric/wilson.js';
import { coupledProbabilities, type Ratios, ranking } from '../../probability/coupling.js';
import { meanOfPatients, rowsPerPatient } from '../sampling/repeats.js';
import { type Calibration, calibrate } from './calibration.js';
import { type CalibrationFinding, calibrationFindings } from './findings.js';

/** One diagnosis against all the others. A patient is called by the diagnosis that is ranked first. */
export interface DiagnosisAccuracy {
  name: string;
  n: number;
  /** The share that the probabilities assumed. */
  baseRate: number;
  sensitivity: Estimate;
  specificity: Estimate;
  calibration: Calibration & { findings: CalibrationFinding[] };
}

export interface DifferentialAccuracy {
  /** The patients who were ranked. Each has exactly one of the diagnoses. */
  n: number;
  /** Rows that were left out: with several of the diagnoses, or with no differential for a gap or a fault. */
  excluded: { severalDiagnoses: number; unscored: number };
  /** Whether the base rates were stated. If not, they are these patients' own. */
  ratesStated: boolean;
  /** How often the true diagnosis is ranked first, and first or second. */
  accuracy: Estimate;
  topTwo: Estimate;
  /** The mean of minus the log of the true diagnosis's probability. Lower is better. */
  logLoss: Estimate;
  /** The same three from these patients' own base rates alone. */
  baseRatesAlone: { accuracy: number; topTwo: number; logLoss: number };
  /** The log loss of the base rates alone, less the differential's. Above 0 is better. */
  logLossGain: Estimate;
  /** Counts, with a row for each true diagnosis and a column for each one ranked first, in the order of `diagnoses`. */
  confusion: number[][];
  /** Those that some ranked patient has. The others were set aside. */
  diagnoses: DiagnosisAccuracy[];
}

export interface KnownPatients {
  names: readonly string[];
  /** Each patient's diagnosis, by its place in `names`. */
  truths: readonly number[];
  /** Who each of them is, as one patient may stand here several times. */
  owners: readonly number[];
  /** One patient's likelihood ratios, which are read before the next patient's are asked for. */
  ratiosOf(patient: number): Ratios<number>;
  excluded: DifferentialAccuracy['excluded'];
  statedRates?: readonly number[];
}

export const beatsBaseRates = ({ logLossGain }: DifferentialAccuracy): boolean => logLossGain.lower > 0;

/** Null unless the patients have at least three of the diagnoses between them. */
export function judgeDifferential(
  { names: all, truths: known, owners, ratiosOf, excluded, statedRates }: KnownPatients,
  resampling: () => Resampling,
): DifferentialAccuracy | null {
  const counts = all.map(() => 0);
  for (const truth of known) counts[truth]!++;
  const present = [...all.keys()].filter((at) => counts[at]! > 0);
  if (present.length < 3) return null;
  const [n, names, sizes] = [known.length, present.map((at) => all[at]!), present.map((at) => counts[at]!)];
  const rates = present.map((at) => (statedRates ?? counts)[at]!);
  const truths = known.map((truth) => present.indexOf(truth));
  const probabilities = truths.map((_, patient) => {
    const ratios = ratiosOf(patient);
    return coupledProbabilities(rates, (over, under) => ratios(present[over]!, present[under]!));
  });
  const confusion = names.map(() => names.map(() => 0));
  let inTopTwo = 0;
  for (const [patient, truth] of truths.entries()) {
    const [first, second] = ranking(probabilities[patient]!, names);
    confusion[truth]![first!]!++;
    if (first === truth || second === truth) inTopTwo++;
  }
  const losses = truths.map((truth, patient) => -Math.log(probabilities[patient]![truth]!));
  const plainLosses = truths.map((truth) => -Math.log(sizes[truth]! / n));
  const [largest, next] = sizes.toSorted((a, b) => b - a) as [number, number];
  const rowsEach = rowsPerPatient(owners);
  const share = (hits: number, total: number): Estimate => ({
    ...wilsonInterval(hits / rowsEach, total / rowsEach),
    estimate: hits / total,
  });
  const diagnoses = names.map((name, own): DiagnosisAccuracy => {
    const [size, hits, baseRate] = [sizes[own]!, confusion[own]![own]!, rates[own]! / sum(rates)];
    const falseCalls = sum(confusion.map((row) => row[own]!)) - hits;
    const logOdds = (has: boolean): Float64Array =>
      Float64Array.from(
        probabilities.filter((_, patient) => (truths[patient] === own) === has),
        (each) => logit(clamp(each[own]!, 1e-12, 1 - 1e-12)),
      );
    const calibration = calibrate({ positives: logOdds(true), negatives: logOdds(false) }, baseRate, resampling());
    return {
      name,
      n: size,
      baseRate,
      sensitivity: share(hits, size),
      specificity: share(n - size - falseCalls, n - size),
      calibration: { ...calibration, findings: calibrationFindings(calibration) },
    };
  });
  return {
    n,
    excluded,
    ratesStated: statedRates !== undefined,
    accuracy: share(sum(confusion.map((row, own) => row[own]!)), n),
    topTwo: share(inTopTwo, n),
    logLoss: meanOfPatients(meanOf(losses, resampling()), rowsEach, 0),
    baseRatesAlone: { accuracy: largest / n, topTwo: (largest + next) / n, logLoss: mean(plainLosses) },
    logLossGain: meanOfPatients(
      meanOf(
        losses.map((loss, patient) => plainLosses[patient]! - loss),
        resampling(),
      ),
      rowsEach,
    ),
    confusion,
    diagnoses,
  };
}

/** Where every patient has the same value, so has every resample. */
function meanOf(values: readonly number[], resampling: Resampling): Estimate {
  const estimate = mean(values);
  return meanInterval(values, resampling) ?? { estimate, lower: estimate, upper: estimate, level: 0.95, method: 'BCa' };
}

/** The model with the outcome of a check of its differential. With no check, a withheld differential stays withheld. */
export function withDifferentialCheck(
  { differential: before, ...model }: Model,
  check: DifferentialAccuracy | null,
): Model {
  if (check?.diagnoses.length !== model.groups.length)
    return before?.kind === 'withheld' ? { ...model, differential: before } : model;
  return { ...model, differential: { kind: 'checked', n: check.n, beatsBaseRates: beatsBaseRates(check) } };
}
