// Writes the synthetic MMPI-2-RF files in data/: npx tsx scripts/data/cohort.ts
// No real protocol is behind them. Scales load on a few factors, and diagnoses shift the factors and some scales.
import { writeFileSync } from 'node:fs';
import { resolveInstrument } from '../../src/model/instrument.js';
import { inverseLogit } from '../../src/numeric/logit.js';
import { randomStream, shuffle } from '../../src/numeric/random.js';
import { type Samplers, samplers } from '../../src/numeric/samplers.js';
import { csvLine } from '../../src/report/csv.js';
import type { Value } from '../../src/report/table.js';

const { scales, validity } = resolveInstrument('mmpi-2-rf');

/** Each factor's scales. A minus marks one that runs the other way. */
const factors: Record<string, string> = {
  distress: 'EID RCd RC2 RC7 SUI HLP SFD NFC STW AXY ANP NEGE-r MLS COG',
  somatic: 'RC1 MLS GIC HPC NUC COG',
  thought: 'THD RC6 RC8 PSYC-r BRF RC3 MSF',
  impulse: 'BXD RC4 JCP SUB AGG DISC-r RC9 FML ANP MEC',
  energy: 'RC9 ACT AGGR-r AES -IPP -SAV -SHY -DSF -INTR-r -RC2',
};

/** How far each diagnosis moves a factor or a single scale, in SDs. */
const shifts: Record<string, Record<string, number>> = {
  Schizophrenia: { distress: -0.4, somatic: -0.15, thought: 0.7, RC6: 0.45, SFD: -0.2, ACT: -0.15 },
  Bipolar: { distress: -0.2, thought: 0.05, energy: 0.4, impulse: 0.15, ACT: 0.5 },
  Depression: { distress: 0.5, somatic: 0.3, thought: -0.15, energy: -0.3, MLS: 0.2, SFD: 0.15 },
  Schizoaffective: { thought: 0.55, RC6: 0.3, ACT: 0.15, energy: 0.1 },
  Anxiety: { distress: 0.25, AXY: 0.5, STW: 0.3 },
  'Substance use': { impulse: 0.7, SUB: 0.8 },
  Adjustment: { distress: -0.2, thought: -0.3 },
};

function protocol(diagnosis: string, draw: Samplers, strength = 1): number[] {
  const own = diagnosis.split('; ').flatMap((name) => shifts[name] ?? []);
  const shift = (name: string): number =>
    (strength * own.reduce((total, by) => total + (by[name] ?? 0), 0)) / Math.max(1, own.length);
  const general = draw.normal();
  const levels = Object.entries(factors).map(([name, members]) => ({
    members: members.split(' '),
    level: shift(name) + (name === 'energy' ? draw.normal() : 0.55 * general + 0.83 * draw.normal()),
  }));
  return scales.map(({ name, range }) => {
    const loaded = levels.flatMap(({ members, level }) =>
      members.includes(name) ? [level] : members.includes(`-${name}`) ? [-level] : [],
    );
    const common = loaded.reduce((total, level) => total + level, 0) / Math.sqrt(loaded.length);
    const easiness = factors.thought!.split(' ').includes(name) ? -1.4 : -0.3;
    return draw.binomial(range!.max, inverseLogit(easiness + common + shift(name) + 0.45 * draw.normal()));
  });
}

/** CNS, VRIN-r, TRIN-r, F-r and Fp-r. */
function validityScores(draw: Samplers, invalid: boolean): Value[] {
  const between = (least: number, greatest: number): number =>
    least + Math.floor((greatest - least + 1) * draw.beta(1.6, 2.6));
  const scores = [draw.binomial(12, 0.08), between(34, 79), between(50, 79), between(42, 119), between(42, 99)];
  const broken = [0, 1, 2, 3, 3, 3, 4, 4][Math.floor(8 * draw.uniform())]!;
  if (invalid) scores[broken] = between(validity[broken]!.value, broken === 0 ? 60 : 120);
  return scores.map((score, at) => (at === 2 && score > 50 ? `${score}${draw.uniform() < 0.5 ? 'T' : 'F'}` : score));
}

type Case = { diagnosis: string; invalid: boolean };

/** The valid cases, and `invalid` more with the same mix of diagnoses, in random order. */
function cases(counts: Record<string, number>, invalid: number, purpose: string): Case[] {
  const random = randomStream(1, purpose, 'order');
  const valid = shuffle(
    Object.entries(counts).flatMap(([diagnosis, count]) =>
      Array.from({ length: count }, () => ({ diagnosis, invalid: false })),
    ),
    random,
  );
  return shuffle([...valid, ...valid.slice(0, invalid).map(({ diagnosis }) => ({ diagnosis, invalid: true }))], random);
}

function save(name: string, leading: string[], rows: Value[][]): void {
  const header = [...leading, ...validity.map(({ column }) => column), ...scales.map((scale) => scale.name)];
  writeFileSync(`data/synthetic-${name}.csv`, [header, ...rows].map(csvLine).join(''));
}

function saveCohort(name: string, all: Case[], sites: string[], strength: number): void {
  const draw = samplers(randomStream(2, name));
  const rows = all.map(({ diagnosis, invalid }, at) => {
    const site = sites[Math.floor(sites.length * draw.uniform())]!;
    return [
      String(at + 1).padStart(4, '0'),
      site,
      diagnosis,
      ...validityScores(draw, invalid),
      ...protocol(diagnosis, draw, strength),
    ];
  });
  save(name, ['id', 'site', 'diagnosis'], rows);
}

// With the double diagnoses: the paper's 179, 239 and 428 patients, among 2,918 valid protocols of 3,945.
const study = {
  ...{
    Schizophrenia: 163,
    Bipolar: 221,
    Depression: 382,
    Schizoaffective: 84,
    Anxiety: 430,
    'Substance use': 610,
    Adjustment: 560,
  },
  ...{
    'Schizophrenia; Bipolar': 4,
    'Schizophrenia; Depression': 5,
    'Bipolar; Depression': 2,
    'Depression; Anxiety': 25,
    'Bipolar; Substance use': 12,
  },
  ...{
    'Schizophrenia; r/o Bipolar': 7,
    'Depression; r/o Bipolar': 14,
    'r/o Bipolar': 40,
    'r/o Schizophrenia': 22,
    'Adjustment; r/o Depression': 57,
    '': 280,
  },
};
saveCohort('cohort', cases(study, 1027, 'cohort'), ['county', 'veterans', 'community'], 1);
saveCohort(
  'clinic',
  cases({ Schizophrenia: 90, Bipolar: 110, Depression: 260, Anxiety: 40 }, 80, 'clinic'),
  ['inpatient', 'outpatient'],
  0.85,
);

const draw = samplers(randomStream(1, 'patients'));
const patients = ['Schizophrenia', 'Bipolar', 'Depression', 'Schizoaffective', 'Bipolar', 'Depression'].map(
  (diagnosis, at): Value[] => [
    `00${at + 3}`,
    ...validityScores(draw, at === 4),
    ...protocol(diagnosis, draw, 1.5).map((score, scale) => (at === 5 && scales[scale]!.name === 'ACT' ? null : score)),
  ],
);
save('patients', ['id'], patients);
