import { rowNumber, type Table } from '../data/table.js';
import type { Diagnoses } from '../indices/cohort/diagnoses.js';
import { type Repeats, repeatsIn } from '../indices/sampling/repeats.js';
import type { Index, Input } from '../model/schema.js';
import type { Protocol } from '../scoring/protocol.js';
import { evidenceScore, extrapolationCheck, rawScorer } from '../scoring/raw-score.js';
import { discreetly, type RowProblem, type UnscoredRow, type Worded, wordedFault } from './discreet.js';
import type { Label } from './labels.js';

/** The clinic's file, read once for all indices. */
export interface Clinic {
  table: Table;
  inputs: Input[];
  protocols: Protocol[];
  diagnoses: Diagnoses;
  labels: Label[];
  /** For each row, the first row with the same id. */
  patients: Int32Array;
  /** The rows, in an order that depends on their content alone. */
  order: Int32Array;
}

/** Where each row went for one index. `total` is the sum of the others. */
export interface RowFlow {
  total: number;
  /** By the model's validity rules. */
  invalid: number;
  noDiagnosis: number;
  onlyRuledOut: number;
  otherDiagnoses: number;
  bothDiagnoses: number;
  /** A value that the index needs is empty. */
  incomplete: number;
  /** A value, or the row itself, is unreadable or out of range. */
  faulty: number;
  analysed: number;
}

export type { RowProblem, UnscoredRow };

/** One index on the clinic's file. Each array has one entry for each row. */
export interface IndexSample {
  /** The CRSS, or the raw score where there is no standard; NaN where there is none. A row needs no diagnosis to have one. */
  scores: Float64Array;
  /** The raw score of each side, where the row has a score. */
  sides: { target: Float64Array; contrast: Float64Array };
  /** 1 for the target and 0 for the contrast, where the row is analysed; otherwise -1. */
  codes: Int8Array;
  rows: RowFlow;
  /** Of the analysed rows. */
  repeats: Repeats;
  /** The rows counted as `incomplete` or `faulty`. */
  unscored: UnscoredRow[];
  /** Analysed rows with a value far from any in the model's cohort. */
  extrapolated: RowProblem[];
}

export function sampleFor(index: Index, clinic: Clinic): IndexSample {
  const { table, inputs, protocols } = clinic;
  const [sidesOf, cautionOf] = [rawScorer(index, inputs), extrapolationCheck([index], inputs)];
  const discreetCautionOf = extrapolationCheck([index], inputs, true);
  const unscored: Worded<UnscoredRow>[] = [];
  const extrapolated: Worded<RowProblem>[] = [];
  const total = protocols.length;
  const sample: Omit<IndexSample, 'repeats' | 'unscored' | 'extrapolated'> = {
    scores: new Float64Array(total).fill(Number.NaN),
    sides: { target: new Float64Array(total), contrast: new Float64Array(total) },
    codes: new Int8Array(total).fill(-1),
    rows: {
      total,
      invalid: 0,
      noDiagnosis: 0,
      onlyRuledOut: 0,
      otherDiagnoses: 0,
      bothDiagnoses: 0,
      incomplete: 0,
      faulty: 0,
      analysed: 0,
    },
  };
  for (const [at, protocol] of protocols.entries()) {
    const [sides, standing, row] = [sidesOf(protocol), standingOf(index, clinic, at), rowNumber(table, at)];
    const patient = clinic.patients[at]!;
    if ('target' in sides) {
      sample.scores[at] = evidenceScore(index, sides.raw);
      sample.sides.target[at] = sides.target;
      sample.sides.contrast[at] = sides.contrast;
    }
    // A fault of the whole protocol goes before the diagnosis, as in derivation.
    if (protocol.fault?.kind === 'invalid') sample.rows.invalid++;
    else if (!protocol.fault && typeof standing === 'string') sample.rows[standing]++;
    else if ('kind' in sides) {
      sample.rows[sides.kind === 'incomplete' ? 'incomplete' : 'faulty']++;
      unscored.push(wordedFault(row, patient, sides));
    } else {
      sample.rows.analysed++;
      sample.codes[at] = Number(standing);
      const status = cautionOf(protocol);
      if (status)
        extrapolated.push({
          patient,
          stated: { row, status },
          discreet: { row, status: discreetCautionOf(protocol)! },
        });
    }
  }
  const rows = clinic.order.filter((row) => sample.codes[row]! >= 0);
  const repeats = repeatsIn({ rows, outcome: Uint8Array.from(rows, (row) => sample.codes[row]!) }, clinic.patients);
  return {
    ...sample,
    repeats,
    unscored: discreetly(unscored),
    extrapolated: discreetly(extrapolated),
  };
}

/** Whether a row has the target rather than the contrast, or why it belongs to neither. */
function standingOf({ target, contrast }: Index, clinic: Clinic, row: number): boolean | keyof RowFlow {
  const { ofRow, onlyRuledOut } = clinic.diagnoses;
  if (ofRow[row]!.length === 0) return onlyRuledOut[row] ? 'onlyRuledOut' : 'noDiagnosis';
  const has = (group: string): boolean => isDiagnosed(clinic, row, group);
  if (has(target) !== has(contrast)) return has(target);
  return has(target) ? 'bothDiagnoses' : 'otherDiagnoses';
}

/** Whether one of a row's labels counts as this group of the model's. */
export function isDiagnosed({ diagnoses, labels }: Clinic, row: number, group: string): boolean {
  return diagnoses.ofRow[row]!.some((code) => labels[code]!.group === group);
}

/** Whether a row has a diagnosis, and a protocol that may be used. */
export function hasGroup(clinic: Clinic, row: number, group: string): boolean {
  return !clinic.protocols[row]!.fault && isDiagnosed(clinic, row, group);
}

/** The valid protocols with a diagnosis. */
export function rowsWith(clinic: Clinic, group: string): number[] {
  return [...clinic.protocols.keys()].filter((row) => hasGroup(clinic, row, group));
}
