import { describe, expect, test } from 'vitest';
import { namesOf, read, readParts } from './support.js';

const rolesOf = (table) => table.columns.map(({ stated }) => stated?.role);

describe('Qualtrics', () => {
  const names = 'StartDate,Status,Progress,Duration (in seconds),ResponseId,dx,Q1,Q1_Page Submit\n';
  const labels = 'Startdatum,Antworttyp,Progress,Dauer (in Sekunden),Antwort-ID,Diagnose,Ich bin unruhig,Zeit\n';
  const ids = `${Array(8).fill('"{""ImportId"":""x""}"')}\n`;
  const body = '2024-03-01,0,100,40,R_a,A,5,3\n2024-03-01,1,100,9,R_b,A,1,1\n2024-03-02,0,100,50,R_c,B,2,4\n';

  test.each([labels + ids, labels, ids, ''])(
    'has its metadata marked and its previews left out, under %j',
    async (rows) => {
      const table = await read(names + rows + body);
      const kept = 'bookkeeping';
      expect(rolesOf(table)).toEqual([kept, kept, kept, kept, 'id', undefined, undefined, kept]);
      expect(table.rows.map((cells) => cells[4])).toEqual(['R_a', 'R_c']);
      expect(table.columns[6].label).toBe(rows.includes('unruhig') ? 'Ich bin unruhig' : undefined);
      expect(table.reading.notes.join()).toContain('Left out 1 row that Qualtrics marks as a preview');
    },
  );

  test("a clinic's own start date and status are not Qualtrics's", async () => {
    const table = await read('StartDate,EndDate,Status\n2024-01-01,2024-01-02,1\n');
    expect([table.reading.origin, table.rows.length]).toEqual([undefined, 1]);
  });
});

describe('REDCap', () => {
  test('a raw export states its id, its own fields and its checkbox sets', async () => {
    const table = await read('nr,redcap_event_name,dx___1,dx___2,s,s_complete\n1,base_arm_1,1,0,7,2\n');
    expect(rolesOf(table)).toEqual(['id', 'bookkeeping', undefined, undefined, undefined, 'bookkeeping']);
    expect(table.columns[3].checkbox).toEqual({ set: 'dx', choice: '2' });
  });

  test('a labelled export may repeat its names', async () => {
    const table = await read(
      'Record ID,Dx (choice=Mania),Complete?,Score,Complete?\n1,Checked,Complete,3,Incomplete\n',
    );
    expect(namesOf(table).at(-1)).toBe('Complete? (2)');
    expect(rolesOf(table)).toEqual(['id', undefined, 'bookkeeping', undefined, 'bookkeeping']);
    expect(table.columns[1].checkbox).toEqual({ set: 'Dx', choice: 'Mania' });
  });

  test('a yes/no column named as complete is no form status', async () => {
    expect(rolesOf(await read('id,treatment_complete\n1,0\n2,1\n'))).toEqual([undefined, undefined]);
  });

  const repeats =
    'nr,redcap_repeat_instrument,redcap_repeat_instance,ill,crp\n1,,,1,\n2,,,0,\n1,labs,1,,30\n2,labs,1,,4\n';
  const values = (table) => table.rows.map((cells) => cells.slice(3).join());

  test('an instrument that was filled in once is joined to its record', async () => {
    for (const table of [await read(repeats), ...(await readParts(repeats, 9))])
      expect(values(table)).toEqual(['1,30', '0,4']);
  });

  test('of several instances, only the chosen one is joined', async () => {
    const twice = `${repeats}1,labs,2,,12\n`;
    const asItIs = await read(twice);
    expect([asItIs.rows.length, asItIs.reading.notes[0]]).toEqual([
      5,
      expect.stringContaining('"labs" more than once'),
    ]);
    expect(values(await read(twice, { instance: 'first' }))).toEqual(['1,30', '0,4']);
    expect(values(await read(twice, { instance: 'last' }))).toEqual(['1,12', '0,4']);
  });
});

test("SPSS's filter is asked about, and then applied or not", async () => {
  const content = 'id,x,filter_$\n1,5,1\n2,6,0\n3,7,\n';
  await expect(read(content)).rejects.toThrow('`filter: "apply"`');
  expect((await read(content, { filter: 'apply' })).rowNumbers).toEqual([2]);
  expect((await read(content, { filter: 'ignore' })).rowNumbers).toEqual([2, 3, 4]);
  expect((await read('id,filter_$\n1,1\n')).rows).toHaveLength(1);
});
