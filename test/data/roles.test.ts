import { describe, expect, test } from 'vitest';
import { requireColumns } from '../../src/data/column-list.js';
import { missingCodesIn } from '../../src/data/missing-codes.js';
import { patientColumn } from '../../src/data/roles/id.js';
import { toTable } from '../../src/data/table.js';
import {
  derive,
  inspect,
  presentDerive,
  presentValidate,
  readTable,
  renderText,
  roc,
  score,
  validate,
} from '../../src/index.js';
import { cohort, quick, toCsv } from '../support/cohort.js';

const rows = cohort().map(({ id, ...row }) => row);
const adding = (extra) => rows.map((row, at) => ({ ...row, ...extra(row, at) }));
const read = (data, options) => readTable(new TextEncoder().encode(toCsv(data)), 'x.csv', options);
const rolesOf = ({ roles }) => Object.fromEntries(roles.map(({ column, role }) => [column, role]));
const run = (data, options) => derive(data, { ...quick, ...options });
const textOf = (result) => renderText(presentDerive(result), 10_000);
const times = (count, value) =>
  Array.from({ length: count }, (_, at) => (value instanceof Function ? value(at) : value));

test.each([
  [['73T', '65F', '50'], 'letteredNumbers'],
  [['73T', '65F', 'unsure'], 'words'],
])('%j is a category, for the reason %s', (values, reason) => {
  const { columns } = inspect(adding((_, at) => ({ answers: values[at % 3] })));
  expect(columns.at(-1)).toMatchObject({ name: 'answers', role: 'category', reason });
});

test('inspect gives each column a role and a reason', () => {
  const data = adding((_, at) => ({
    Kennung: `K-${1000 + at}`,
    Zentrum: at % 3,
    unit: [114, 207, 382][at % 3],
    seen: '2020-01-31',
    smoker: at % 4 ? 'no' : 'yes',
    pain: ['severe', 'mild', 'moderate'][at % 3],
    Schlaf: ['2 - oft', '0 - nie', '1 - selten'][at % 3],
    sex: at % 2 ? 'f' : 'm',
  }));
  const found = Object.fromEntries(inspect(data).columns.map(({ name, role, reason }) => [name, `${role} ${reason}`]));
  expect(found).toMatchObject({
    dx: 'diagnosis name',
    x1: 'measure numbers',
    Kennung: 'id codes',
    Zentrum: 'site name',
    unit: 'site codes',
    seen: 'date dates',
    smoker: 'rating yesNo',
    pain: 'rating orderedWords',
    Schlaf: 'rating numberedWords',
    sex: 'category words',
  });
});

test('the user overrules a role, and a slip is refused', async () => {
  const data = adding((_, at) => ({ clinic: at % 3, k: ['viel', 'wenig', 'mittel'][at % 3] }));
  expect(rolesOf(run(await read(data)))).toMatchObject({ clinic: 'site', k: 'category' });
  const result = run(
    await read(data, { roles: { clinic: 'measure', 'x5:x6': 'bookkeeping', k: 'wenig<mittel<viel' } }),
  );
  expect(result.predictors.map(({ name }) => name)).toEqual(['x1', 'x2', 'x3', 'x4', 'clinic', 'k']);
  await expect(read(data, { roles: { k: 'ratng' } })).rejects.toThrow('Did you mean "rating"');
});

describe('the patient', () => {
  test.each([
    ['Patient #', [1, 2, 3]],
    ['Fall', [7, 8, 9]],
    ['Pseudonym', ['H0011', 'H0011', 'H0420']],
    ['Dossier', ['0042', '0017', '0930']],
  ])('is found in a short file under %s', (name, ids) => {
    expect(patientColumn(toTable(ids.map((id) => ({ [name]: id, x: 4 }))))).toBe(0);
  });

  test('is no scale of the model, and no rater', () => {
    expect(patientColumn(toTable([1, 2, 3].map((x) => ({ x }))), [0])).toBeUndefined();
    expect(patientColumn(toTable(times(30, (at) => ({ x: 0.5, rater_id: at % 3 }))))).toBeUndefined();
  });

  const people = cohort({ sizes: { Alpha: 20, Beta: 20 }, predictors: 20, effect: 0 }).map(({ id, ...row }) => row);
  const visits = (name, idOf) =>
    people
      .flatMap((row, at) => times(2 + (at % 4), { ...row, [name]: idOf(at) }))
      .map((row, at) => ({ id: at, ...row }));

  test.each([
    ['words', (at) => `Frau ${String.fromCharCode(65 + (at % 20), 97 + (at >> 4))}`],
    ['codes', (at) => `Z${100 + at}`],
    ['numbers', (at) => 1 + ((at * 7) % 40)],
  ])('is the column of %s whose repeats share a diagnosis', (_, idOf) => {
    expect(run(visits('wer', idOf)).flow).toMatchObject({ idColumn: 'wer', patients: 40 });
  });

  test('is asked about where it could be a measurement', () => {
    const data = visits('wer', (at) => 100 + ((at * 37) % 400));
    expect(() => run(data)).toThrow(/share a diagnosis.*`id: "wer"`/);
    expect(run(data, { id: 'wer' }).flow.patients).toBe(40);
  });

  test('is not a name that repeats by chance, where nearly everyone has one diagnosis', () => {
    const data = cohort({ sizes: { Alpha: 14, Beta: 286 } }).map(({ id, ...row }, at) => ({
      ...row,
      town: `T${at % 120}`,
    }));
    expect(inspect(data).columns.at(-1).role).not.toBe('id');
  });

  test('is neither a finer diagnosis nor a marker that parts the groups', () => {
    const data = adding(({ dx }, at) => ({
      icd: `${dx === 'Alpha' ? 'F20' : 'F31'}.${at % 7}`,
      marker: (dx === 'Alpha' ? 0 : 30) + Math.floor(Math.sqrt(at * 3)),
    }));
    expect(run(data).flow.idColumn).toBeNull();
  });
});

test('a site is known by the start of each id', () => {
  const data = adding((_, at) => ({ id: `${1 + (at % 3)}-${100 + at}`, lieu: 1 + (at % 3) }));
  expect(run(data).leftOut).toContainEqual({ column: 'lieu', reason: 'a site' });
});

test('a number that runs in blocks down the file is named as a possible site', () => {
  expect(textOf(run(adding((_, at) => ({ lieu: 1 + Math.floor(at / 60) }))))).toContain('lieu has a weight, but');
});

describe('counts', () => {
  const [well, ill] = [
    [30, 9, 7, 5, 2],
    [3, 2, 4, 11, 33],
  ];
  const table = (name) => [well, ill].flatMap((own, dx) => own.map((n, at) => ({ dx, grade: at + 1, [name]: n })));
  const people = table('n').flatMap(({ n, ...row }) => times(n, row));
  const options = { outcome: 'dx', markers: ['grade'], resamples: 200 };

  test('give what one row for each person gives', () => {
    expect(roc(table('count'), options).markers).toEqual(roc(people, options).markers);
    const { model } = run(people);
    expect(run(table('count')).model.indices).toEqual(model.indices);
    const checked = (data) => validate(model, data, { diagnosis: 'dx', resamples: 200 }).indices[0].auc;
    expect(checked(table('count'))).toEqual(checked(people));
  });

  test('under another name are asked about', () => {
    expect(() => roc(table('Anzahl'), options)).toThrow('`count: "Anzahl"`');
    expect(() => run(table('Anzahl'))).toThrow('`count: "Anzahl"`');
    expect(roc(table('Anzahl'), { ...options, count: 'Anzahl' }).rows.total).toBe(106);
  });

  test('are not seen in a scale named N', () => {
    expect(rolesOf(run(adding((_, at) => ({ N: at % 17 })))).N).toBe('measure');
  });
});

describe('missing-value codes', () => {
  const [scale, item] = [times(60, (at) => 10 + (at % 25)), times(60, (at) => 1 + (at % 5))];
  const codesIn = (...values) => missingCodesIn(Float64Array.from(values.flat()));

  test('stand apart, whatever their number', () => {
    expect(codesIn(scale, 888, 777)).toEqual([888, 777]);
    expect(codesIn(scale, times(6, 123))).toEqual([123]);
    expect(codesIn(scale, times(6, -1))).toEqual([-1]);
    expect(codesIn(item, times(6, 8), times(5, 9))).toEqual([8, 9]);
  });

  test('are not a long tail, a ceiling, a dose of zero or a coding of -1 and 1', () => {
    expect(codesIn(scale, 88)).toEqual([]);
    expect(codesIn(scale, times(9, 40))).toEqual([]);
    expect(
      codesIn(
        times(30, 0),
        times(30, (at) => 600 + 10 * at),
      ),
    ).toEqual([]);
    expect(codesIn(times(30, -1), times(30, 1))).toEqual([]);
    expect(codesIn(times(900, (at) => at - 100))).toEqual([]);
  });
});

describe('diagnoses', () => {
  const sizes = ({ groups }) => groups.map(({ name, calibration, validation }) => [name, calibration + validation]);
  const plain = sizes(run(rows)).map(([, size]) => size);

  test.each([
    [1, 0],
    ['yes', 'no'],
    ['positive', 'negative'],
  ])('with %s and %s, the condition is the target', (yes, no) => {
    const data = adding(({ dx }) => ({ dx: dx === 'Alpha' ? yes : no }));
    const result = run(data);
    expect(sizes(result)).toEqual([
      ['Positive for dx', plain[0]],
      ['Negative for dx', plain[1]],
    ]);
    const other = adding(({ dx }) => ({ ill: dx === 'Alpha' }));
    expect(validate(result.model, other, { diagnosis: 'ill', resamples: 200 }).indices[0].auc.estimate).toBeGreaterThan(
      0.8,
    );
  });

  test('subcodes count with their code, and patterns join labels', () => {
    const data = adding(({ dx }, at) => ({ dx: (dx === 'Alpha' ? 'F20' : 'F31') + ['', '.0', '.9'][at % 3] }));
    expect(run(data, { groups: ['F20', 'F31'] }).flow.analysed).toBe(180);
    const labels = { 'F2*': 'Alpha', 'F31*': 'Beta' };
    const result = run(data, { labels });
    expect(result.model.indices).toEqual(run(rows).model.indices);
    expect(validate(result.model, data, { diagnosis: 'dx', labels, resamples: 200 }).indices[0].rows.analysed).toBe(
      180,
    );
  });

  test('a large label that was left out is in the verdict', () => {
    const data = adding(({ dx }, at) => ({ dx: at % 3 ? dx : dx === 'Alpha' ? 'Alpha, recurrent' : 'BT' }));
    const result = run(data, { groups: ['Alpha', 'Beta'] });
    expect(textOf(result)).toContain('Left out as other diagnoses: "Alpha, recurrent" (27 rows)');
    const checked = validate(result.model, data, { diagnosis: 'dx', resamples: 200 });
    expect(renderText(presentValidate(checked), 10_000)).toContain('no such group: "BT" (33 rows)');
  });

  test('a label of a tenth of its group is large, also under cross-validation', () => {
    const own = rows.filter(({ dx }) => dx === 'Alpha');
    const textWith = (count) =>
      textOf(
        run(
          rows.map((row) => (own.slice(0, count).includes(row) ? { ...row, dx: 'Alpha, recurrent' } : row)),
          { groups: ['Alpha', 'Beta'] },
        ),
      );
    const least = Math.ceil(own.length / 11);
    expect(textWith(least)).toContain('Left out as other diagnoses');
    expect(textWith(least - 1)).not.toContain('Left out as other diagnoses');
  });

  test('several columns count, as names or as boxes', () => {
    const named = adding(({ dx }, at) => (at % 2 ? { dx, second: null } : { dx: 'Other', second: dx }));
    expect(run(named, { diagnosis: 'dx,second', groups: ['Alpha', 'Beta'] }).flow.analysed).toBe(180);
    const table = toTable(
      rows.map(({ dx, ...row }) => ({ d___1: +(dx === 'Alpha'), d___2: +(dx === 'Beta'), ...row })),
    );
    for (const [at, choice] of ['Alpha', 'Beta'].entries()) table.columns[at].checkbox = { set: 'd', choice };
    expect(sizes(run(table, { diagnosis: 'd' }))).toEqual(sizes(run(rows)));
    expect(run(table, { diagnosis: 'd___1' }).leftOut).toContainEqual({
      column: 'd___2',
      reason: 'part of the diagnosis',
    });
  });

  test('a numbered second diagnosis never predicts', () => {
    expect(rolesOf(run(adding((_, at) => ({ dx_2: at % 3 })))).dx_2).toBe('diagnosis');
  });

  test('a second diagnosis in every cell makes no scale a code', () => {
    const data = adding(({ dx }) => ({ dx: `${dx}; Alcohol use` }));
    expect(run(data, { groups: ['Alpha', 'Beta'] }).predictors).toHaveLength(6);
  });

  test('a scale or an id is called that', () => {
    expect(() => run(rows, { diagnosis: 'x1' })).toThrow('looks like a scale');
    expect(() => run(cohort(), { diagnosis: 'id' })).toThrow('looks like an id');
  });
});

describe('predictors', () => {
  test('a rating and a yes or no enter, and are scored as typed', () => {
    const data = rows.map(({ dx, x1, x2 }) => ({
      dx,
      mood: ['1 From 10', '2 From 10', '3 From 10'][(x1 > 20) + (x1 > 24)],
      voices: x2 > 22 ? 'Yes' : 'No',
    }));
    const { model, indices } = run(data);
    const { mood, 'voices=Yes': voices } = indices[0].weights;
    const patients = [
      { mood: '3 from 10', voices: 'yes' },
      { mood: '1 From 10', voices: 'No' },
      { mood: '3', voices: 'No' },
    ];
    expect(score(model, patients).results.map(({ raw }) => raw)).toEqual([3 * mood + voices, mood, null]);
    expect([mood > 0, voices < 0]).toEqual([true, true]);
  });

  test('a short category is offered', () => {
    expect(textOf(run(adding((_, at) => ({ sex: at % 2 ? 'f' : 'm' }))))).toContain('sex is a category');
  });

  test('a column that carries the index is named, and so is one whose gaps tell', () => {
    const weak = cohort({ effect: 0.4 });
    const dose = weak.map((row, at) => ({ ...row, dose: row.dx === 'Alpha' && at % 5 ? 600 : 0 }));
    expect(textOf(run(dose))).toMatch(/dose carries AvB.*known before the diagnosis/);
    const gaps = adding(({ dx, x3 }, at) => ({ x3: dx === 'Alpha' && at % 2 ? null : x3 }));
    expect(textOf(run(gaps))).toContain('x3 is empty in 40 of 80 with Alpha, and in 0 of 100 with Beta');
    expect(run(rows).giveaways).toEqual([]);
  });

  test('lists take patterns and runs, and a name wins over both', () => {
    const table = toTable([{ a_1: 1, a_2: 1, b: 1, 'a*': 1, 'c:d': 1 }]);
    const found = (...items) => requireColumns(table, items, 'predictors');
    expect([found('A_*'), found('a_2:c:d'), found('a*', 'c:d')]).toEqual([
      [0, 1],
      [1, 2, 3, 4],
      [3, 4],
    ]);
    expect(() => found('z*')).toThrow('fits "z*"');
    expect(run(rows, { predictors: ['dx:x3'], exclude: ['*2'] }).predictors.map(({ name }) => name)).toEqual([
      'x1',
      'x3',
    ]);
  });
});
