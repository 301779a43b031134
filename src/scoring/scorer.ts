import { settleOptions } from '../core/options.js';
import { toCrss } from '../crss/crss.js';
import { crssLabel } from '../crss/labels.js';
import { patientIdColumn } from '../data/identifiers.js';
import { requireColumn, rowNumber, type Table } from '../data/table.js';
import { chooseIndices, type Letters, lettersOf } from '../model/parts.js';
import type { Index, Model } from '../model/schema.js';
import { type BaseRate, statedBaseRates } from '../probability/base-rates.js';
import { type Evidence, evidenceAt, noEvidence } from '../probability/evidence.js';
import { type ScoreOptions, scoreOptions } from './options.js';
import { protocolReader } from './protocol.js';
import { extrapolationCheck, type Sides, sidesScorer } from './raw-score.js';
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
  notices: string[];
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
  id: string;
  row: number;
  index: string;
  status: string;
  /** `valid`, `invalid`, or what was not checked. Null where the model has no validity rules. */
  validity: string | null;
  caution: string | null;
  raw: number | null;
  /** Signed: above 0 is towards the target. */
  crss: number | null;
  /** The reflected CRSS, such as `15S`. */
  label: string | null;
  rbr: number | null;
  subindices: SubindexScore[];
}

export interface Scorer {
  indices: IndexInUse[];
  /** Scores the table that the scorer was made for, or a later part of the same file. */
  score(table: Table): PatientScore[];
}

export function createScorer(model: Model, header: Table, options?: ScoreOptions): Scorer {
  const settled = settleOptions(scoreOptions, options);
  const chosen = chooseIndices(model, settled.index);
  const rates = statedBaseRates(model, chosen, settled);
  const indices = chosen.map((index, at) => inUse(model, index, rates[at]![0]));
  const reader = protocolReader(model, chosen, header);
  const idColumn = settled.id === undefined ? patientIdColumn(header) : requireColumn(header, settled.id, 'id');
  const steps = chosen.map((index, at) => ({
    index,
    use: indices[at]!,
    sidesOf: sidesScorer(index, reader.inputs),
    cautionOf: extrapolationCheck(index, reader.inputs),
    meaningOf: onceForEachScore<void, Meaning>(chosen.length, (raw) => meaningAt(index, indices[at]!, raw)),
  }));

  function score(table: Table): PatientScore[] {
    const results: PatientScore[] = [];
    for (let at = 0; at < table.rows.length; at++) {
      const protocol = reader.read(table, at);
      const row = rowNumber(table, at);
      const id = String(idColumn === undefined ? row : (table.rows[at]![idColumn] ?? ''));
      for (const { index, use, sidesOf, cautionOf, meaningOf } of steps) {
        const sides = sidesOf(protocol);
        const scored = 'target' in sides;
        const raw = scored ? sides.target - sides.contrast : null;
        const { crss, label, evidence } = raw === null ? unscored : meaningOf(raw);
        results.push({
          id,
          row,
          index: index.name,
          status: scored ? 'scored' : `${sides.kind}: ${sides.problem}`,
          validity: protocol.validity,
          caution: scored ? cautionOf(protocol) : null,
          raw,
          crss,
          label,
          likelihoodRatio: evidence.likelihoodRatio,
          probability: evidence.probability,
          probabilityLower: evidence.probabilityLower,
          probabilityUpper: evidence.probabilityUpper,
          rbr: use.rbr,
          subindices: scored ? subindexScores(index, sides) : [],
        });
      }
    }
    return results;
  }
  return { indices, score };
}

type Meaning = Pick<PatientScore, 'crss' | 'label'> & { evidence: Evidence };

const unscored: Meaning = { crss: null, label: null, evidence: noEvidence };

function meaningAt(index: Index, { letters, rbr }: IndexInUse, raw: number): Meaning {
  const crss = toCrss(raw, index);
  return { crss, label: crssLabel(crss, letters), evidence: evidenceAt(index.likelihood, crss, rbr) };
}

function inUse(model: Model, index: Index, rate: BaseRate | undefined): IndexInUse {
  const { name, target, contrast, likelihood, notices } = index;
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
    notices,
  };
}

function subindexScores(index: Index, sides: Sides): SubindexScore[] {
  return index.subindices.map(({ name, side, standard }) => {
    const crss = standard && toCrss(sides[side], standard);
    return { name, group: index[side], raw: sides[side], crss, label: crss === null ? null : crssLabel(crss) };
  });
}
