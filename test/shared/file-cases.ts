// Files as clinics have them, in ../shared/cases. The expected figures are those of the same data, mended by hand.
import { expect } from 'vitest';
import { diffdxJson } from '../support/cli.js';
import { sharedPath } from '../support/shared.js';

/**
 * `options` are flags, in the order in which a form is filled in. `gives` checks the result, `says` is in the report,
 * and `stops` is in the refusal. `cohort` is the case whose model scores the file, in place of the built-in one.
 */
interface FileCase {
  command: string;
  file: string;
  options: Record<string, string>;
  gives?(result): void;
  says?: RegExp;
  stops?: RegExp;
  cohort?: FileCase;
}

const of = (command, usual) => (file, options, outcome) => ({
  command,
  file,
  options: { ...options, ...usual },
  ...(outcome instanceof Function ? { gives: outcome } : outcome),
});
const derive = of('derive', { repeats: '2', resamples: '200' });
const roc = of('roc', { resamples: '200' });
const score = (file, outcome) => of('score', { index: 'SvB' })(file, {}, outcome);
const other = (command, ...rest) => of(command, {})(...rest);

const auc = (expected) => (result) => expect(Math.abs(result.markers[0].auc.estimate - expected)).toBeLessThan(0.00051);
const has = (expected) => (result) => expect(result).toMatchObject(expected);
const named = (...names) => names.map((name) => ({ name }));
const statuses = (text) => (result) =>
  expect(result.results.map(({ status }) => status.split(':')[0])).toEqual(text.split(' '));
const pairOf = ({ indices, skipped }) => [...indices, ...skipped][0];
const hasColumn = (name) => (result) => expect(result.columns.map((column) => column.name)).toContain(name);

const ill = (markers) => ({ outcome: 'ill', markers });
const crp = { outcome: 'dx', positive: 'A', markers: 'crp' };
const percent = { test: 'test', reference: 'reference' };
const reference = { referenceSensitivity: '0.9', referenceSpecificity: '0.9', prevalence: '0.3' };
const labelled = derive(
  'labelled-missing.sav',
  { diagnosis: 'Dx', groups: 'Schizophrenia,Control' },
  { says: /"Missing" as missing/ },
);

export const fileCases: FileCase[] = [
  score('patient-number.csv', has({ results: ['1', '2', '3', '4'].map((id) => ({ id })) })),
  score('last-patients.csv', statuses('scored scored incomplete incomplete')),
  score('validity-headers.csv', statuses('invalid invalid scored')),
  score('raw-suffix.csv', statuses('invalid invalid scored')),
  score('xlsxwriter-formulas.xlsx', { stops: /never calculated/ }),
  score('inline-and-v.xlsx', has({ results: [{ label: '9B' }] })),
  {
    ...other('score', 'labelled-missing-patients.sav', {}, statuses('scored incomplete')),
    cohort: labelled,
  },

  derive('repeat-visits-noise.csv', { diagnosis: 'dx' }, (result) => {
    expect(result.flow).toMatchObject({ idColumn: 'Pseudonym', patients: 40 });
    expect(pairOf(result).crossValidatedAuc.estimate).toBeLessThan(0.65);
  }),
  derive('redcap-checkbox.csv', { diagnosis: 'dx___1' }, has({ predictors: named('s1', 's2') })),
  derive('qualtrics-metadata.csv', { diagnosis: 'dx' }, has({ predictors: named('Q1', 'Q2', 'Q3') })),
  derive(
    'leak-dose.csv',
    { diagnosis: 'Dx', groups: 'Schizophrenia,Schizoaffective' },
    { says: /lithium_mg carries.*known before the diagnosis/ },
  ),
  labelled,
  derive('zero-one.csv', { diagnosis: 'ill' }, has({ indices: [{ target: 'Positive for ill' }] })),
  derive('icd.csv', { diagnosis: 'icd', groups: 'F20,F31' }, has({ flow: { analysed: 120 } })),
  derive('two-dx.csv', { diagnosis: 'dx1,dx2' }, (result) =>
    expect(pairOf(result).excluded.bothDiagnoses).toBeGreaterThan(0),
  ),
  derive('second-diagnosis.csv', { diagnosis: 'diagnosis', groups: 'SCHZ,BIPOLAR' }, (result) =>
    expect(result.predictors).toHaveLength(33),
  ),
  derive('../data/cnp_scales.csv', { diagnosis: 'hopkins_anxiety' }, { stops: /looks like a scale/ }),
  derive(
    'rating-as-date.csv',
    { diagnosis: 'ill', predictors: 'item2' },
    has({ model: { inputs: [{ name: 'item2', ordered: true }] } }),
  ),
  other(
    'validate',
    'clinic-labels.csv',
    { diagnosis: 'Primary Dx', resamples: '200' },
    { says: /"MDD, recurrent" \(150 rows\).*"BD I" \(72 rows\)/ },
  ),

  other(
    'fallible',
    'counts-with-percent.csv',
    { ...percent, ...reference },
    { stops: /"patients".*may hold frequencies/ },
  ),
  other('fallible', 'counts-with-percent.csv', { ...percent, ...reference, count: 'patients' }, { says: /300/ }),
  other('latent', 'counts-observed.csv', {}, { stops: /"Observed".*may hold frequencies/ }),

  roc('roc-counts.csv', ill('rating'), auc(0.905)),
  roc('weighted.sav', ill('rating'), auc(0.905)),
  roc('code888.csv', ill('score'), { stops: /888 or 777/ }),
  roc('code888.csv', { na: '777,888', ...ill('score') }, auc(0.843)),
  roc('dont-know.sav', ill('item'), auc(0.83)),
  roc('three.csv', { outcome: 'dx', positive: 'Cancer', markers: 'm' }, has({ rows: { negatives: 60 } })),
  roc(
    'three.csv',
    { outcome: 'dx', positive: 'Cancer', negative: 'Benign', markers: 'm' },
    has({ rows: { negatives: 30 } }),
  ),
  roc('label-equals.csv', { outcome: 'dx', positive: '2=Severe', markers: 'x' }, has({ rows: { positives: 15 } })),
  roc(
    'binary.csv',
    ill('test'),
    has({ markers: [{ stated: { sensitivity: { estimate: 0.85 }, specificity: { estimate: 0.775 } } }] }),
  ),
  roc('likert.csv', { ...ill('item'), order: 'Never,Rarely,Sometimes,Often,Always' }, auc(0.828)),
  roc('detected.csv', ill('a'), auc(0.863)),
  roc('censored.csv', { outcome: 'mi', markers: 'trop' }, { gives: auc(0.847), says: /<5 as 4.9/ }),
  roc('percent.csv', { outcome: 'mi', markers: 'ef', lower: 'ef' }, auc(0.882)),
  roc('qualtrics.csv', { outcome: 'dx', positive: 'Bipolar', markers: 'Q1' }, auc(0.814)),
  roc('two-row-merged.csv', crp, auc(0.753)),
  roc('units-row.csv', crp, auc(0.753)),
  roc('r-write-table.tsv', crp, auc(0.753)),
  roc('redcap-repeat.csv', ill('score'), auc(0.676)),

  other('inspect', 'merged-header.xlsx', {}, hasColumn('SFD')),
  other('inspect', 'utf8-header.csv', {}, hasColumn('ptau_µg')),
  other('inspect', 'nbsp.csv', {}, has({ reading: { encoding: 'UTF-8' } })),
  other('inspect', 'umlaut.sav', {}, hasColumn('Aktivität')),
  other('inspect', 'bad-crc.xlsx', {}, { stops: /damaged/ }),
  other('inspect', 'stata.dta', {}, { stops: /Stata/ }),
];

export const pathOf = ({ file }: FileCase) => sharedPath(`cases/${file}`);

/** The command's arguments. A cohort's model is saved in `folder`, as model.json. */
export function argumentsOf(one: FileCase, folder: string, path = pathOf(one)): string[] {
  const { command, options, cohort } = one;
  if (cohort) diffdxJson([...argumentsOf(cohort, folder), '--out', folder]);
  const model = ['score', 'validate'].includes(command) ? [cohort ? `${folder}/model.json` : 'mmpi-2-rf'] : [];
  const flagOf = (key) => `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  return [command, ...model, path, ...Object.entries(options).flatMap(([key, value]) => [flagOf(key), value])];
}
