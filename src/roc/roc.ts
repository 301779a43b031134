import { InputError } from '../core/errors.js';
import { inParallel, type Job, type RunOptions, runJob } from '../core/job.js';
import { limits } from '../core/limits.js';
import { mention, message } from '../core/message.js';
import { settleOptions } from '../core/options.js';
import { withThousands } from '../core/wording.js';
import { requireColumns } from '../data/column-list.js';
import { patientsOf, peopleOf, repeatedIds } from '../data/people.js';
import { subgroupsOf } from '../data/subgroups.js';
import { type Data, requireColumn, toTable } from '../data/table.js';
import type { Criterion } from './best-cut.js';
import { compareMarkers } from './comparisons.js';
import { markerTask } from './marker-task.js';
import { readMarkers } from './markers.js';
import { type RocOptions, type RocSettings, rocOptions } from './options.js';
import { readOutcome } from './outcome.js';
import type { RocResult } from './result.js';

/**
 * ROC analysis of one or more markers against a binary outcome: each AUC with its intervals, the accuracy at every
 * cut, the best cut corrected for optimism, and DeLong's comparisons. A marker's direction is stated, never inferred.
 * See docs/methods/roc.md, and Pepe (2003), The Statistical Evaluation of Medical Tests for Classification and Prediction.
 *
 * @example
 * const { markers } = roc(data, { outcome: 'diagnosis', positive: 'Dementia', markers: ['ptau', 'memory'], lower: ['memory'] });
 * console.log(markers[0].auc.estimate, markers[0].best?.cut);
 */
export function roc(data: Data, options: RocOptions, run?: RunOptions): RocResult {
  return runJob(rocJob(data, options), run);
}

export function* rocJob(data: Data, options: RocOptions): Job<RocResult> {
  const settings = settleOptions(rocOptions, options);
  const { by, prevalence, level, resamples, seed, maxCuts } = settings;
  const [criterion, file] = [criterionOf(settings), toTable(data)];
  const { table, roles, patient } = peopleOf(file, {
    diagnosis: [requireColumn(file, settings.outcome, 'outcome')],
    analysed: requireColumns(file, settings.markers, 'markers'),
    count: settings.count,
  });
  const patients = patientsOf(table, patient);
  const { outcome: read, forMarkers } = readOutcome(table, settings, patients);
  const { codes, ...outcome } = read;
  const markers = readMarkers(table, read, forMarkers, settings);
  const listed = markers.reduce((total, { scores }) => total + Math.min(maxCuts, new Set(scores).size), 0);
  if (listed > limits.listedCuts) {
    const problem = message`The tables would list ${withThousands(listed)} cuts, and the limit is ${withThousands(limits.listedCuts)}. Lower ${mention('maxCuts')}, or name fewer markers.`;
    throw new InputError(problem, { option: 'maxCuts' });
  }
  const subgroups = by === undefined ? [] : subgroupsOf(table, by, patients);
  const count = (wanted: number): number => codes.filter((code) => code === wanted).length;
  return {
    source: table.source ?? null,
    outcome,
    rows: { total: codes.length, positives: count(1), negatives: count(0), noOutcome: count(-1) },
    repeatedIds: repeatedIds(
      table,
      patient,
      [...codes.keys()].filter((row) => codes[row]! >= 0),
    ),
    roles,
    prevalence: prevalence ?? null,
    criterion,
    by: by ?? null,
    level,
    resamples,
    seed,
    markers: yield* inParallel('Resampling', markerTask, { codes, subgroups, criterion, settings }, markers),
    comparisons: compareMarkers(markers, codes, level),
  };
}

function criterionOf({ sensitivity, specificity }: RocSettings): Criterion {
  if (sensitivity !== undefined && specificity !== undefined)
    throw new InputError(
      message`Give ${mention('sensitivity')} or ${mention('specificity')}, not both: a cut that fixes one decides the other.`,
      {
        option: 'specificity',
      },
    );
  if (sensitivity !== undefined) return { rule: 'sensitivity', least: sensitivity };
  return specificity === undefined ? { rule: 'youden' } : { rule: 'specificity', least: specificity };
}
