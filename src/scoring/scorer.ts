import { InputError } from '../core/errors.js';
import { settleOptions } from '../core/options.js';
import { toCrss } from '../crss/crss.js';
import { crssLabel } from '../crss/labels.js';
import { cellLabel } from '../data/cells.js';
import { looseKey } from '../data/match-column.js';
import { patientColumn } from '../data/roles/id.js';
import { type Data, requireColumn, rowNumber, type Table, toTable } from '../data/table.js';
import { briefCautions, noticeTexts } from '../model/notices.js';
import { parseModel } from '../model/parse.js';
import { chooseIndices, type Letters, lettersOf, likelihoodOf, subindicesOf } from '../model/parts.js';
import { publishedRiskAt } from '../model/published-risk.js';
import { itemsOf } from '../model/scale-key.js';
import type { Index, Model } from '../model/schema.js';
import { type BaseRate, statedBaseRates } from '../probability/base-rates.js';
import { type Evidence, evidenceAt, noEvidence } from '../probability/evidence.js';
import { type StatedFault, statedFault, statusOf } from './checks.js';
import { type Differential, type DifferentialInUse, differentialInUse, ranker } from './differential.js';
import { atypicalText } from './likeness.js';
import { type ScoreOptions, scoreOptions } from './options.js';
import { possibleRawScores } from './possible.js';
import { protocolReader } from './protocol.js';
import { extrapolationCheck, type RawScores, rawScorer } from './raw-score.js';
import { onceForEachScore } from './remember.js';

/** An index as it is used in one run. */
export interface IndexInUse {
  name: string;
  target: string;
  contrast: string;
  letters: Letters;
  /** The target's share of the pair, and where that came from. */
  rbr: number | null;
  rbrSource: string | null;
  /** Why there are no probabilities, where there are none. */
  noProbability: string | null;
  /** Whether a base rate is all that they lack. */
  needsBaseRate: boolean;
  /** Whose published risk the index gives. Null where it has none. */
  publishedRiskSource: string | null;
  notices: string[];
  /** The model's and the index's cautions in brief, to stand beside each score. */
  cautions: string | null;
}

export interface SubindexScore {
  name: string;
  /** The group that a high score points to. */
  group: string;
  raw: number;
  /** Null where the subindex has no standard. */
  crss: number | null;
  label: string | null;
}

/** One row on one index. Where `status` is not `scored`, it gives the reason and the scores are null. */
export interface PatientScore extends Evidence {
  /** Empty where the row has none. */
  id: string;
  row: number;
  /** With `keep`, the row's cells in those columns, in that order. */
  kept?: (string | number | null)[];
  index: string;
  status: string;
  /** The reason in `status`, as data. */
  fault: StatedFault | null;
  /** `valid`, `invalid`, or what was not checked. Null where the model has no validity rules. */
  validity: string | null;
  caution: string | null;
  /** Whether the values are unlike those of both groups; null where that is unknown. False does not show that the patient has either diagnosis. */
  atypical: boolean | null;
  raw: number | null;
  /** Signed: above 0 is towards the target. Null, like `label`, where the index has no standard. */
  crss: number | null;
  /** The reflected CRSS, such as `15S`. */
  label: string | null;
  rbr: number | null;
  /** Where the index has one: the source's own risk of the target, for the source's population. Null where it gave none for this score. */
  publishedRisk?: number | null;
  subindices: SubindexScore[];
  /** For an incomplete row whose missing inputs are bounded, the lowest and highest result that they allow. */
  possible?: [lowest: PossibleScore, highest: PossibleScore];
}

export type PossibleScore = Pick<PatientScore, 'crss' | 'label' | 'probability'> & { raw: number };

/** Some rows' results on each index, and each row's differential where there is one. */
export interface ScoredPart {
  results: PatientScore[];
  differentials: Differential[];
}

export interface Scorer {
  indices: IndexInUse[];
  /** Null where the model gives no differential, or one pair was chosen. */
  differential: DifferentialInUse | null;
  /** The column that gives each result's `id`, if any does. */
  idColumn: string | null;
  /** The names of the columns in each result's `kept`. */
  keptColumns: string[];
  /** Scores the table that the scorer was made for, or a later part of the same file. */
  score(part: Data): PatientScore[];
  /** As `score`, with each row's differential too. */
  scoreAndRank(part: Data): ScoredPart;
}

/**
 * Scores a file that comes in parts, in constant memory. For data in one piece, use `score`.
 *
 * @param firstPart Any part of the file: its columns are matched to the model's inputs once.
 * @example
 * let scorer;
 * for await (const part of readTableParts(createReadStream('patients.csv'))) {
 *   scorer ??= createScorer(mmpi2rf, part, { index: 'SvB' });
 *   for (const { id, label } of scorer.score(part)) console.log(id, label);
 * }
 */
export function createScorer(model: Model, firstPart: Data, options?: ScoreOptions): Scorer {
  return scorerFor(parseModel(model), toTable(firstPart), options);
}

/** As `createScorer`, for a model that has been checked. */
export function scorerFor(model: Model, header: Table, options?: ScoreOptions): Scorer {
  const settled = settleOptions(scoreOptions, options);
  const chosen = chooseIndices(model, settled.index);
  const rates = statedBaseRates(model, chosen, settled);
  const indices = chosen.map((index, at) => inUse(model, index, rates[at]![0]));
  const reader = protocolReader(model, chosen, header);
  const idColumn =
    settled.id === undefined
      ? patientColumn(header, measuredColumns(model, header))
      : requireColumn(header, settled.id, 'id');
  const keep = (settled.keep ?? []).map((name) => requireColumn(header, name, 'keep'));
  const steps = chosen.map((index, at) => ({
    index,
    use: indices[at]!,
    sidesOf: rawScorer(index, reader.inputs),
    spanOf: possibleRawScores(index, reader.inputs),
    cautionOf: extrapolationCheck([index], reader.inputs),
    riskOf: index.publishedRisk && publishedRiskAt(index.publishedRisk),
    meaningOf: onceForEachScore<void, Meaning>(chosen.length, (raw) => meaningAt(index, indices[at]!, raw)),
  }));

  const differential = differentialInUse(model, settled);
  const rank = differential && ranker(model, differential, reader.inputs);

  function score(part: Data, rankOf?: typeof rank): ScoredPart {
    const table = toTable(part);
    requireSameColumns(table, header);
    const [results, differentials]: [PatientScore[], Differential[]] = [[], []];
    for (let at = 0; at < table.rows.length; at++) {
      const protocol = reader.read(table, at);
      const row = rowNumber(table, at);
      const id = idColumn === undefined ? '' : String(table.rows[at]![idColumn] ?? '');
      const kept = keep.length > 0 ? keep.map((column) => keptValue(table, at, column)) : undefined;
      if (rankOf) differentials.push(kept ? { ...rankOf(protocol, id, row), kept } : rankOf(protocol, id, row));
      for (const { index, use, sidesOf, spanOf, cautionOf, riskOf, meaningOf } of steps) {
        const sides = sidesOf(protocol);
        const scored = 'target' in sides;
        const raw = scored ? sides.raw : null;
        const { crss, label, evidence } = raw === null ? unscored : meaningOf(raw);
        const result: PatientScore = {
          id,
          row,
          index: index.name,
          status: scored ? 'scored' : statusOf(sides),
          fault: scored ? null : statedFault(sides),
          validity: protocol.validity,
          caution: scored ? cautionOf(protocol, sides.atypical ? atypicalText(index) : null) : null,
          atypical: scored ? sides.atypical : null,
          raw,
          crss,
          label,
          likelihoodRatio: evidence.likelihoodRatio,
          probability: evidence.probability,
          probabilityLower: evidence.probabilityLower,
          probabilityUpper: evidence.probabilityUpper,
          rbr: use.rbr,
          subindices: scored ? subindexScores(index, sides) : [],
        };
        const span = !scored && sides.kind === 'incomplete' && spanOf(protocol);
        if (span) result.possible = [possibleScore(span[0], meaningOf), possibleScore(span[1], meaningOf)];
        if (riskOf) result.publishedRisk = raw === null ? null : riskOf(raw);
        if (kept) result.kept = kept;
        results.push(result);
      }
    }
    return { results, differentials };
  }
  return {
    indices,
    differential,
    idColumn: idColumn === undefined ? null : header.columns[idColumn]!.name,
    keptColumns: keep.map((column) => header.columns[column]!.name),
    score: (part) => score(part).results,
    scoreAndRank: (part) => score(part, rank),
  };
}

function measuredColumns({ inputs, validity }: Model, header: Table): (number | undefined)[] {
  const keys = new Set(
    [...inputs, ...validity.map((rule) => ({ ...rule, name: rule.column }))].flatMap(
      ({ name, aliases = [], itemKey }) => [name, ...aliases, ...itemsOf(itemKey)].map(looseKey),
    ),
  );
  return [...header.columns.keys()].filter((at) => keys.has(looseKey(header.columns[at]!.name)));
}

/** A code is carried through as its label. */
export function keptValue({ rows, columns }: Table, row: number, column: number): string | number | null {
  const cell = rows[row]![column];
  return typeof cell === 'number' && !columns[column]!.valueLabels?.has(cell)
    ? cell
    : cellLabel(cell, columns[column]!);
}

/** Columns are matched once and then read by position, so another order would give wrong scores. */
function requireSameColumns({ columns, rows }: Table, first: Table): void {
  if (rows.length > 0 && first.columns.some(({ name }, at) => columns[at]?.name !== name))
    throw new InputError('This part has other columns than the first. Make a new scorer for it.');
}

type Meaning = Pick<PatientScore, 'crss' | 'label'> & { evidence: Evidence };

const unscored: Meaning = { crss: null, label: null, evidence: noEvidence };

function possibleScore(raw: number, meaningOf: (raw: number) => Meaning): PossibleScore {
  const { crss, label, evidence } = meaningOf(raw);
  return { raw, crss, label, probability: evidence.probability };
}

function meaningAt(index: Index, { letters, rbr }: IndexInUse, raw: number): Meaning {
  const crss = index.standard ? toCrss(raw, index.standard) : null;
  const label = crss === null ? null : crssLabel(crss, letters);
  return { crss, label, evidence: evidenceAt(likelihoodOf(index), crss ?? raw, rbr) };
}

function inUse(model: Model, index: Index, rate: BaseRate | undefined): IndexInUse {
  const { name, target, contrast } = index;
  const likelihood = likelihoodOf(index);
  const unstated = rate ? null : 'no base rate was given';
  const noProbability = likelihood.kind === 'none' ? likelihood.reason : unstated;
  return {
    name,
    target,
    contrast,
    letters: lettersOf(model, index),
    rbr: rate?.rbr ?? null,
    rbrSource: rate?.source ?? null,
    noProbability,
    needsBaseRate: !rate && likelihood.kind !== 'none',
    publishedRiskSource: index.publishedRisk?.source ?? null,
    notices: noticeTexts(index),
    cautions: briefCautions([...model.notices, ...index.notices, ...(index.evidence?.notices ?? [])]),
  };
}

function subindexScores(index: Index, sides: RawScores): SubindexScore[] {
  return subindicesOf(index).map(({ name, side, standard }) => {
    const crss = standard && toCrss(sides[side], standard);
    return { name, group: index[side], raw: sides[side], crss, label: crss === null ? null : crssLabel(crss) };
  });
}
