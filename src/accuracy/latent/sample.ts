import { InputError } from '../../core/errors.js';
import { limits } from '../../core/limits.js';
import { type Message, mention, message } from '../../core/message.js';
import { counted, listed, quoted, withThousands } from '../../core/wording.js';
import { binaryColumn } from '../../data/binary.js';
import { categoryColumn } from '../../data/categories.js';
import { requireColumns } from '../../data/column-list.js';
import { isFew } from '../../data/few.js';
import { countedRows, patientsOf, repeatedIds } from '../../data/people.js';
import type { ColumnRole, Role } from '../../data/roles/role.js';
import { placeIn, requireColumn, type Table } from '../../data/table.js';
import type { Patterns } from './model/model.js';
import { PatternTally } from './model/tally.js';
import type { Settings } from './options.js';
import { backwardTests } from './pair-tables.js';

/** The data as response patterns, with the names that go with them. */
export interface Sample {
  patterns: Patterns;
  tests: string[];
  /** One unnamed population where none were given. One of few patients has a number in place of its name. */
  populations: { name: string | null; people: number }[];
  leftOut: { noResults: number; noPopulation: number };
  roles: ColumnRole[];
  repeatedIds: number;
}

const notTests: readonly Role[] = ['id', 'count', 'date', 'bookkeeping'];

export function sampleOf(table: Table, options: Settings): Sample {
  const by = options.population === undefined ? undefined : requireColumn(table, options.population, 'population');
  const named = options.tests && requireColumns(table, options.tests, 'tests');
  const analysed = [...(named ?? []), ...(by === undefined ? [] : [by])];
  const { counts, roles, patient } = countedRows(table, {
    diagnosis: [],
    analysed,
    isOpen: !named,
    count: options.count,
  });
  const columns = named ?? [...roles.keys()].filter((at) => at !== by && !notTests.includes(roles[at]!.role));
  checkTests(table, columns, by);
  const results = columns.map((column) => resultsOf(table, column, options));
  const { levels, codes } = by === undefined ? { levels: [{ name: null }] } : categoryColumn(table, by);
  if (levels.length > limits.populations) {
    const problem = message`It has ${counted(levels.length, 'value')}, and ${mention('population')} takes at most ${limits.populations}. Join small groups first.`;
    throw new InputError(problem, { ...placeIn(table, by!), option: 'population' });
  }

  const tally = new PatternTally(columns.length, levels.length);
  const populations = levels.map(({ name }) => ({ name, people: 0 }));
  const leftOut = { noResults: 0, noPopulation: 0 };
  const every = 2 ** columns.length - 1;
  const included: number[] = [];
  let tested = 0;
  for (let row = 0; row < counts.length; row++) {
    let [positive, missing] = [0, 0];
    for (let test = 0; test < results.length; test++) {
      if (results[test]![row] === 1) positive |= 1 << test;
      else if (results[test]![row] !== 0) missing |= 1 << test;
    }
    const [population, count] = [codes?.[row] ?? 0, counts[row]!];
    if (missing === every) leftOut.noResults += count;
    else if (population < 0) leftOut.noPopulation += count;
    else if (count > 0) {
      tally.add(positive, missing, population, count);
      populations[population]!.people += count;
      tested |= ~missing;
      included.push(row);
    }
  }

  const patterns = tally.patterns();
  const refuse = (problem: Message): InputError => new InputError(problem, { file: table.source });
  if (patterns.counts.length === 0) throw refuse('Nobody has results to analyse. Check the tests and any counts.');
  const untested = columns.find((_, test) => !((tested >> test) & 1));
  if (untested !== undefined)
    throw new InputError(
      message`Nobody has a result on this test. Leave it out of ${mention('tests')}.`,
      placeIn(table, untested),
    );
  const empty = populations.find(({ people }) => people === 0);
  if (empty) throw refuse(`Nobody in the population ${quoted(empty.name)} has a result. Remove its rows.`);
  if (patterns.counts.length > limits.responsePatterns) {
    const [found, most] = [patterns.counts.length, limits.responsePatterns].map(withThousands);
    throw refuse(
      message`There are ${found!} different patterns of results, and the limit is ${most!}. Analyse fewer ${mention('tests')}.`,
    );
  }
  const tests = columns.map((column) => table.columns[column]!.name);
  const backward = backwardTests(patterns).map((test) => quoted(tests[test]!));
  if (backward.length > 0) {
    throw refuse(
      message`${listed(backward)} ${backward.length === 1 ? 'is' : 'are'} negative more often when other tests are positive, so a test seems to be coded backwards. Say which value is positive with ${mention('positive')}, or leave it out of ${mention('tests')}.`,
    );
  }
  const repeats = repeatedIds(table, patient, included);
  // A row may be many people, or one of a patient's visits.
  const owners = populations.map(() => new Set<number>());
  if (repeats > 0) {
    const patients = patientsOf(table, patient);
    for (const row of included) owners[codes?.[row] ?? 0]!.add(patients[row]!);
  }
  let withheld = 0;
  for (const [at, population] of populations.entries())
    if (by !== undefined && isFew(repeats > 0 ? owners[at]!.size : population.people))
      population.name = `rare label ${++withheld}`;
  return { patterns, tests, populations, leftOut, roles, repeatedIds: repeats };
}

function checkTests(table: Table, columns: readonly number[], population: number | undefined): void {
  const names = columns.map((column) => quoted(table.columns[column]!.name));
  const refuse = (problem: Message): InputError => new InputError(problem, { file: table.source, option: 'tests' });
  if (columns.length < 2 || columns.length > limits.latentTests) {
    const found =
      columns.length === 0
        ? 'are none'
        : `${columns.length === 1 ? 'is' : 'are'} ${columns.length}: ${listed(names, 5)}`;
    throw refuse(
      message`The model takes 2 to ${limits.latentTests} tests, and there ${found}. Name them with ${mention('tests')}.`,
    );
  }
  const repeated = columns.findIndex((column, at) => columns.indexOf(column) < at);
  if (repeated >= 0) throw refuse(message`${mention('tests')} names ${names[repeated]!} twice.`);
  if (population !== undefined && columns.includes(population))
    throw refuse(
      message`${names[columns.indexOf(population)]!} cannot be both a test and the ${mention('population')}.`,
    );
}

function resultsOf(table: Table, column: number, { tests, positive }: Settings): Int8Array {
  try {
    return binaryColumn(table, column, positive);
  } catch (error) {
    if (tests || !(error instanceof InputError)) throw error;
    throw new InputError(
      message`${error.problem} If this column is not a test, name the tests with ${mention('tests')}.`,
      error.place,
    );
  }
}
