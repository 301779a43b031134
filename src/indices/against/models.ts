// Other models as scores to compare with: which of their indices is for which pair, and which way round.

import { InputError } from '../../core/errors.js';
import { mention, message } from '../../core/message.js';
import { nameKey } from '../../core/names.js';
import { listed } from '../../core/wording.js';
import { fitsPattern } from '../../data/column-list.js';
import { patientsOf } from '../../data/people.js';
import type { Table } from '../../data/table.js';
import { noticeTexts } from '../../model/notices.js';
import { lettersOf } from '../../model/parts.js';
import type { Group, Index, Model } from '../../model/schema.js';
import { protocolReader } from '../../scoring/protocol.js';
import { evidenceScore, rawScorer } from '../../scoring/raw-score.js';
import { seemsReused, summariseClinic } from '../reuse.js';
import { type Contender, indexContender } from './contender.js';

export type NamedPair = Pick<Index, 'name' | 'target' | 'contrast'>;

/** The patients on whom scores are compared, and the groups of the index in hand. */
export interface Setting {
  table: Table;
  diagnosisColumns: readonly number[];
  groups: readonly Pick<Group, 'name' | 'aliases'>[];
  pairs: readonly NamedPair[];
  /** The valid rows with a diagnosis. */
  rowsOf(group: string): number[];
  /** The group that each of the file's labels means, as the user stated it. */
  labels: Readonly<Record<string, string>> | undefined;
}

export const spellings = ({ name, aliases = [] }: Setting['groups'][number]): string[] =>
  [name, ...aliases].map(nameKey);

/** For each pair, the model's index on it, if it has one. `stated` gives our name for some of its groups, by key. */
export function modelContenders(
  model: Model,
  setting: Setting,
  stated: ReadonlyMap<string, string>,
): (Contender | undefined)[] {
  const ours = new Map(model.groups.map((group) => [group.name, ourGroup(group, setting, stated)]));
  const matches = setting.pairs.map(({ target, contrast }) =>
    model.indices.find((index) => {
      const own = [ours.get(index.target), ours.get(index.contrast)];
      return own.includes(target) && own.includes(contrast);
    }),
  );
  const used = matches.filter((index) => index !== undefined);
  if (used.length === 0) throw noSharedPair(model, setting.pairs, ours);
  const scores = scoresOf(model, used, setting.table);
  const rowsOf = (group: string): number[] => (ours.get(group) === undefined ? [] : setting.rowsOf(ours.get(group)!));
  // This summary is never saved, so each row may count as a patient.
  const summary = summariseClinic(model, setting.table, rowsOf, patientsOf(setting.table, undefined));
  const isReused = seemsReused(model, summary) === true;
  return matches.map((index, at): Contender | undefined => {
    if (!index) return undefined;
    const pair = setting.pairs[at]!;
    const isReversed = ours.get(index.target) !== pair.target;
    const { target, contrast } = lettersOf(model, index);
    const isTelling = index.name !== `${target}v${contrast}` && nameKey(index.name) !== nameKey(pair.name);
    const name = isTelling ? index.name : `${index.name} (${model.name})`;
    const isOurs = setting.pairs.some((one) => nameKey(one.name) === nameKey(index.name));
    return {
      ...indexContender(index, scores[used.indexOf(index)]!),
      name,
      keys: [name, model.name, model.name.replace(/\.json$/i, ''), ...(isOurs ? [] : [index.name])],
      seemsReused: isReused,
      sign: isReversed ? -1 : 1,
      groups: isReversed ? [index.contrast, index.target] : [index.target, index.contrast],
      notices: [
        ...noticeTexts({ ...model, notices: model.notices.filter(({ kind }) => kind !== 'pairOnly') }),
        ...noticeTexts(index),
      ],
    };
  });
}

function ourGroup(
  theirs: Group,
  { groups, labels = {} }: Setting,
  stated: ReadonlyMap<string, string>,
): string | undefined {
  const keys = spellings(theirs);
  const said = keys.map((key) => stated.get(key)).find(Boolean);
  const named = (names: readonly string[]): string | undefined =>
    groups.find((group) => spellings(group).some((key) => names.includes(key)))?.name;
  const labelled = Object.entries(labels).find(([label]) => fitsPattern(theirs.name, label));
  return said ?? named(keys) ?? (labelled && named([nameKey(labelled[1])]));
}

/** Names alone cannot say whether "Other" is "No embolism", nor which way round two strange names go. */
function noSharedPair(
  { name, indices }: Model,
  pairs: readonly NamedPair[],
  ours: ReadonlyMap<string, string | undefined>,
): InputError {
  const versus = (all: readonly NamedPair[]): string =>
    listed(
      all.map(({ target, contrast }) => `${target} versus ${contrast}`),
      4,
    );
  const unknown = [...ours.keys()].filter((group) => ours.get(group) === undefined);
  const spare = [...new Set(pairs.flatMap(({ target, contrast }) => [target, contrast]))].filter(
    (group) => ![...ours.values()].includes(group),
  );
  const guess = unknown.length === 1 && spare.length === 1 ? spare[0]! : 'GROUP';
  const mend =
    unknown.length > 0
      ? message`If these are the same groups under other names, say which is which: ${mention('againstGroups', Object.fromEntries(unknown.map((group) => [group, guess])))}.`
      : 'Scores are compared on one pair of diagnoses.';
  const has = indices.length > 0 ? `is for ${versus(indices)}` : 'holds no index';
  return new InputError(
    message`The compared model, ${name}, ${has}, and this analysis is of ${versus(pairs)}. ${mend}`,
    {
      option: 'againstGroups',
    },
  );
}

/** By the model's own validity rules and ranges. A row that it would not score is NaN. */
function scoresOf(model: Model, indices: readonly Index[], table: Table): Float64Array[] {
  try {
    const { inputs, read } = protocolReader(model, indices, table);
    const scorers = indices.map((index) => rawScorer(index, inputs));
    const scores = indices.map(() => new Float64Array(table.rows.length));
    for (const row of table.rows.keys()) {
      const protocol = read(table, row);
      for (const [at, index] of indices.entries()) {
        const sides = scorers[at]!(protocol);
        scores[at]![row] = 'raw' in sides ? evidenceScore(index, sides.raw) : Number.NaN;
      }
    }
    return scores;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(message`The compared model, ${model.name}, cannot be scored. ${error.problem}`, error.place);
  }
}
