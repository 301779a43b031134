// From what the user named to the scores that each index is compared with.
import { InputError } from '../../core/errors.js';
import { mention, message } from '../../core/message.js';
import { nameKey, suggestion } from '../../core/names.js';
import { quoted } from '../../core/wording.js';
import { requireColumns } from '../../data/column-list.js';
import { findColumn, placeIn, type Table } from '../../data/table.js';
import { isBuiltInName, mmpi2rf } from '../../model/built-in.js';
import { parseModel } from '../../model/parse.js';
import type { Model } from '../../model/schema.js';
import { columnContenders } from './columns.js';
import type { Contender } from './contender.js';
import { modelContenders, type Setting, spellings } from './models.js';
import type { AgainstSettings } from './options.js';

export interface Rivals {
  /** By the name of the index. */
  of: Map<string, Contender[]>;
  /** The cut that the user stated for a score. */
  cutOf(contender: Pick<Contender, 'keys'>): number | undefined;
}

const isColumn = (table: Table, item: string | Model): item is string =>
  typeof item === 'string' && (findColumn(table, item) !== undefined || !isBuiltInName(item));

export function comparedColumns(table: Table, { against = [] }: AgainstSettings): number[] {
  return [
    ...new Set(
      requireColumns(
        table,
        against.filter((item) => isColumn(table, item)),
        'against',
      ),
    ),
  ];
}

/** Everything is read and checked here, so that a slip is found before any long work. */
export function readRivals(setting: Setting, settings: AgainstSettings): Rivals {
  const { table, pairs, diagnosisColumns } = setting;
  const columns = comparedColumns(table, settings);
  const diagnosis = columns.find((column) => diagnosisColumns.includes(column));
  if (diagnosis !== undefined)
    throw new InputError(message`The diagnosis is no score. Take it out of ${mention('against')}.`, {
      ...placeIn(table, diagnosis),
      option: 'against',
    });
  if (settings.risks && pairs.length > 1)
    throw new InputError(
      message`A column of ${mention('risks')} is for one pair of diagnoses, and there are ${pairs.length}. Choose one.`,
      {
        option: 'risks',
      },
    );
  const models = (settings.against ?? [])
    .filter((item) => !isColumn(table, item))
    .map((item) => (typeof item === 'string' ? { ...mmpi2rf, name: 'mmpi-2-rf' } : parseModel(item)));
  const stated = statedGroups(models, setting, settings);
  const ofModels = models.map((model) => modelContenders(model, setting, stated));
  const ofColumns = columnContenders(table, columns, settings);
  const of = new Map(
    pairs.map(({ name }, at) => [name, namedApart(name, [...ofModels.flatMap((one) => one[at] ?? []), ...ofColumns])]),
  );
  const known = [...new Set([...of].flatMap(([name, rivals]) => [name, ...rivals.flatMap(({ keys }) => keys)]))];
  const unknown = Object.keys(settings.cut ?? {}).find((name) => !known.map(nameKey).includes(nameKey(name)));
  if (unknown !== undefined)
    throw new InputError(`No compared score is named ${quoted(unknown)}. ${suggestion(unknown, known)}`, {
      option: 'cut',
    });
  const cuts = new Map(Object.entries(settings.cut ?? {}).map(([name, cut]) => [nameKey(name), cut]));
  return { of, cutOf: ({ keys }) => keys.map((key) => cuts.get(nameKey(key))).find((cut) => cut !== undefined) };
}

function statedGroups(
  models: readonly Model[],
  { groups }: Setting,
  { againstGroups = {} }: AgainstSettings,
): Map<string, string> {
  const require = (name: string, among: Setting['groups'], owner: string): string => {
    const found = among.find((group) => spellings(group).includes(nameKey(name)));
    if (found) return found.name;
    const hint =
      among.length > 0
        ? suggestion(
            name,
            among.map((group) => group.name),
          )
        : '';
    throw new InputError(`${owner} group ${quoted(name)}. ${hint}`.trim(), { option: 'againstGroups' });
  };
  const theirs = models.flatMap((model) => model.groups);
  return new Map(
    Object.entries(againstGroups).map(([from, to]) => [
      nameKey(require(from, theirs, 'No compared model has a')),
      require(to, groups, 'This analysis has no'),
    ]),
  );
}

/** Two scores with one name could not be told apart in a table, nor given different cuts. */
function namedApart(index: string, rivals: readonly Contender[]): Contender[] {
  const taken = new Set([nameKey(index)]);
  return rivals.map((rival) => {
    let { name } = rival;
    for (let copy = 2; taken.has(nameKey(name)); copy++) name = `${rival.name} (${copy})`;
    const keys = [name, ...rival.keys].filter((key) => !taken.has(nameKey(key)));
    for (const key of keys) taken.add(nameKey(key));
    return { ...rival, name, keys };
  });
}
