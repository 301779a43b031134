import { InputError } from '../../core/errors.js';
import { limits } from '../../core/limits.js';
import { mention, message } from '../../core/message.js';
import { binaryColumn } from '../../data/binary.js';
import { requireColumns } from '../../data/column-list.js';
import { countedRows, repeatedIds } from '../../data/people.js';
import type { ColumnRole } from '../../data/roles/role.js';
import { placeIn, requireColumn, type Table } from '../../data/table.js';
import { sum } from '../../numeric/summary.js';
import { firstAtOrAbove } from '../../roc/tally.js';
import { type Cohort, countPatterns, type Patterns } from './cohort.js';
import { covariateTerms } from './covariates.js';
import type { VerificationSettings } from './options.js';
import { readScale, type Scale, scoreText } from './scale.js';
import { stratify } from './strata.js';

/** A score from which the test is called positive, and the first rank at or above it. */
export interface Cut {
  score: number;
  rank: number;
}

/** The user's file, checked and counted. */
export interface Study {
  names: { test: string; disease: string; covariates: string[] };
  scale: Scale;
  cohort: Cohort;
  /** Those of the `cut` option, from the most lenient. */
  cuts: Cut[];
  /** People who were left out, as they have no test result. */
  untested: number;
  roles: ColumnRole[];
  repeatedIds: number;
}

export function readStudy(table: Table, settings: VerificationSettings): Study {
  const test = requireColumn(table, settings.test, 'test');
  const reference = requireColumn(table, settings.disease, 'disease');
  const others = requireColumns(table, settings.covariates ?? [], 'covariates');
  const used = [test, reference, ...others];
  const twice = used.find((column, at) => used.indexOf(column) < at);
  if (twice !== undefined)
    throw new InputError(
      message`It is named twice among ${mention('test')}, ${mention('disease')} and ${mention('covariates')}.`,
      placeIn(table, twice),
    );
  const scale = readScale(table, test, settings);
  const disease = binaryColumn(table, reference, settings.positive);
  const { counts, roles, patient } = countedRows(table, {
    diagnosis: [reference],
    analysed: [test, ...others],
    count: settings.count,
  });
  const rows = [...counts.keys()].filter((row) => counts[row]! > 0 && !Number.isNaN(scale.scores[row]));
  for (const [code, found] of [
    [1, 'has'],
    [0, 'is free of'],
  ] as const) {
    if (!rows.some((row) => disease[row] === code))
      throw new InputError(
        `No verified patient with a test result ${found} the disease, so accuracy cannot be estimated.`,
        placeIn(table, reference),
      );
  }
  const covariates = others.flatMap((column) => covariateTerms(table, column, rows, disease));
  if (covariates.length > limits.covariateTerms)
    throw new InputError(
      message`${mention('covariates')} has ${covariates.length} terms, and the limit is ${limits.covariateTerms}. Name fewer.`,
      { option: 'covariates' },
    );
  const kept = Float64Array.from(rows, (row) => counts[row]!);
  const patterns = countPatterns({
    scores: Float64Array.from(rows, (row) => scale.scores[row]!),
    disease: Int8Array.from(rows, (row) => disease[row]!),
    counts: kept,
    covariates,
  });
  if (patterns.scores.length < 2)
    throw new InputError(
      'Everyone has the same result. The file must hold all who were tested, verified or not.',
      placeIn(table, test),
    );
  const cuts = cutsWithin(patterns, scale, settings.cut ?? []);
  const [testName, diseaseName, ...otherNames] = used.map((column) => table.columns[column]!.name);
  return {
    names: { test: testName!, disease: diseaseName!, covariates: otherNames },
    scale,
    cohort: stratify(
      patterns,
      cuts.map(({ rank }) => rank),
      settings.strata,
    ),
    cuts,
    untested: sum(counts) - sum(kept),
    roles,
    repeatedIds: repeatedIds(table, patient, rows),
  };
}

function cutsWithin({ scores }: Patterns, scale: Scale, given: readonly number[]): Cut[] {
  return [...new Set(given.map((value) => scale.sign * value + 0))]
    .sort((a, b) => a - b)
    .map((score) => {
      const rank = firstAtOrAbove(scores, score);
      if (rank > 0 && rank < scores.length) return { score, rank };
      const [first, last] = [scores[0]!, scores.at(-1)!].map((value) => scoreText(scale, value));
      const problem = message`${mention('cut', [scale.sign * score + 0])} calls ${rank === 0 ? 'everyone' : 'nobody'} positive: the results run from ${first!} to ${last!}.`;
      throw new InputError(problem, { option: 'cut' });
    });
}
