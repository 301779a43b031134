import { nameKey } from '../../core/names.js';
import { probability } from '../../core/wording.js';
import { publishedRiskNote } from '../../model/published-risk.js';
import type { Value } from '../../report/table.js';
import { possibleText } from '../../scoring/phrases.js';
import { onceForEachScore } from '../../scoring/remember.js';
import type { ScoreResult } from '../../scoring/score.js';
import type { IndexInUse, PatientScore, SubindexScore } from '../../scoring/scorer.js';
import { neverCertain, ratioCell, rounded } from './cells.js';

/** Scores for a spreadsheet: one row for each patient and index, with the same columns for every model, but for a published risk. */
export function sheetHeaders({ keptColumns, indices }: Pick<ScoreResult, 'keptColumns' | 'indices'>): string[] {
  const subindex = (side: string): string[] => ['', ' raw', ' CRSS'].map((part) => `${side} subindex${part}`);
  const own = [
    ...[
      'Index',
      'Status',
      'First diagnosis',
      'Second diagnosis',
      'Raw score',
      'Signed CRSS',
      'CRSS',
      'Likelihood ratio',
    ],
    ...['Probability of first', 'Lower 95% limit', 'Upper 95% limit', 'Probability of second'],
    ...['Probability of first as printed', 'Base rate of first'],
    ...(hasPublishedRisk(indices) ? ["Published risk of first, in the source's population"] : []),
    ...[...subindex('First'), ...subindex('Second')],
    ...['Validity', 'Caution', 'Limits of the model', 'Notes'],
  ];
  const taken = new Set(['Id', 'Row', ...own].map(nameKey));
  return ['Id', 'Row', ...keptColumns.map((name) => (taken.has(nameKey(name)) ? `${name} (kept)` : name)), ...own];
}

const hasPublishedRisk = (indices: readonly IndexInUse[]): boolean =>
  indices.some((index) => index.publishedRiskSource);

/**
 * Gives the function that makes each row, as runs of cells that have passed through `encode`. Most of a row follows from
 * its raw scores, and is encoded only once for each. An index's notes stand once, in its first row.
 */
export function sheetRows<Run>(
  indices: readonly IndexInUse[],
  notices: readonly string[],
  encode: (cells: Value[]) => Run,
): (score: PatientScore) => Run[] {
  const noSubindex = encode([null, null, null]);
  const withRisk = hasPublishedRisk(indices);
  const makers = new Map(
    indices.map((index) => {
      const primary = onceForEachScore(indices.length, (_, score: PatientScore) =>
        encode(primaryCells(score, index, withRisk)),
      );
      const [own, other] = [0, 1].map(() =>
        onceForEachScore(indices.length, (raw, { name, crss }: SubindexScore) =>
          encode([name, rounded(raw), rounded(crss)]),
        ),
      );
      let notes: string | null = notesOf(index, notices);
      const makeRow = (score: PatientScore): Run[] => {
        const row = [
          encode(score.kept ? [score.id, score.row, ...score.kept] : [score.id, score.row]),
          score.raw === null ? encode(primaryCells(score, index, withRisk)) : primary(score.raw, score),
          noSubindex,
          noSubindex,
          encode([score.validity, score.caution ?? possibleText(score.possible, index.target), index.cautions, notes]),
        ];
        for (const subindex of score.subindices) {
          if (subindex.group === index.target) row[2] = own!(subindex.raw, subindex);
          else row[3] = other!(subindex.raw, subindex);
        }
        notes = null;
        return row;
      };
      return [index.name, makeRow];
    }),
  );
  return (score) => makers.get(score.index)!(score);
}

function primaryCells(score: PatientScore, { target, contrast }: IndexInUse, withRisk: boolean): Value[] {
  return [
    score.index,
    score.status,
    target,
    contrast,
    rounded(score.raw),
    rounded(score.crss),
    score.label,
    ratioCell(score.likelihoodRatio),
    neverCertain(score.probability),
    neverCertain(score.probabilityLower),
    neverCertain(score.probabilityUpper),
    neverCertain(score.probability === null ? null : 1 - score.probability),
    score.probability === null ? null : probability(score.probability),
    rounded(score.rbr),
    ...(withRisk ? [rounded(score.publishedRisk ?? null)] : []),
  ];
}

function notesOf(
  { target, rbrSource, noProbability, publishedRiskSource, notices }: IndexInUse,
  modelNotices: readonly string[],
): string {
  const meaning = noProbability ? `There is no probability, as ${noProbability}.` : `The base rate is ${rbrSource}.`;
  const published = publishedRiskSource ? [publishedRiskNote(target, publishedRiskSource)] : [];
  return [...published, meaning, ...notices, ...modelNotices].join(' ');
}
