import { counted, decimal, listed, percent, proportion, withThousands } from '../../core/wording.js';
import { leastPatients } from '../../data/few.js';
import { findingsAmong } from '../../indices/performance/findings.js';
import type { LeftOutSite } from '../../indices/performance/result.js';
import type { BySite, NotPooled, SiteResult } from '../../indices/performance/sites.js';
import type { Pooled } from '../../numeric/random-effects.js';
import type { Forest, ForestRow } from '../../report/diagram.js';
import { type Block, details, forestPlot, heading } from '../../report/report.js';
import { dataOf, estimateField, type Field, numberField, table, textField, withInterval } from '../../report/table.js';
import { hasFault } from './calibration.js';
import { groupSizeFields } from './group-sizes.js';

/** A derivation also says how each site's index came out. */
type Site = SiteResult & Partial<LeftOutSite>;
type Sited = BySite<Site> & { name: string; target: string; contrast: string };

export const reasons: Record<NotPooled, string> = {
  small: `under ${leastPatients} in a group`,
  oneGroup: 'one group only',
  gaps: 'too few with a score',
  noFit: 'no fit without it',
};

const range = ({ lower, upper }: { lower: number; upper: number }, format = proportion): string =>
  `${format(lower)} to ${format(upper)}`;

/** The sites whose probabilities fail by more than chance would give among so many. */
export function miscalibrated(sites: readonly SiteResult[]): SiteResult[] {
  const checked = sites.filter(({ calibration }) => calibration);
  return checked.filter(({ calibration }) =>
    hasFault({ ...calibration!, findings: findingsAmong(checked.length, calibration!) }),
  );
}

/** Whether the sites give cause for caution: a new one may be at chance, or the probabilities failed at a quarter of them. */
export function variesBySite({ sites, pooled }: BySite): boolean {
  if (sites.length === 0) return false;
  if (!pooled || (pooled.auc.prediction ?? pooled.auc).lower <= 0.5) return true;
  return 4 * miscalibrated(sites).length >= pooled.auc.studies;
}

/** Fewer sites than this say little of how much sites differ. */
const ampleSites = 10;

/** For the verdict. `how` says on what the AUC was found, as in "across 4 sites". */
export function sitesText({ sites, pooled }: BySite<Site>, how: (sites: string) => string): string[] {
  if (sites.length === 0) return [];
  const [left, off] = [sites.filter(({ notPooled }) => notPooled), miscalibrated(sites)];
  const named = listed(left.map(({ name, notPooled }) => `${name} (${reasons[notPooled!]})`));
  const expected = ({ prediction, studies }: Pooled): string =>
    prediction
      ? `At a new site, expect ${studies < ampleSites ? 'roughly ' : ''}${range(prediction)}${prediction.lower <= 0.5 ? ', which takes in chance' : ''}.`
      : 'Two sites are too few to say what to expect at a new one.';
  return [
    pooled
      ? `${how(counted(pooled.auc.studies, 'site'))}, its AUC averages ${withInterval(pooled.auc)}. ${expected(pooled.auc)}`
      : 'Its AUC cannot be pooled, as that takes two sites with enough patients.',
    ...(off.length > 0 ? [`Site by site, its probabilities were off at ${listed(off.map(({ name }) => name))}.`] : []),
    ...(left.length > 0 ? [`Not pooled: ${named}.`] : []),
  ];
}

/** More indices' tables than this would bury the verdicts. */
const mostShown = 3;

/** `method` says what was done at each site. */
export function siteBlocks(indices: readonly Sited[], column: string | null | undefined, method: string): Block[] {
  const shown = indices.filter(({ sites }) => sites.length > 0);
  if (!column || shown.length === 0) return [];
  const shared = `${method} The pooled figures are random-effects means. Ideally the calibration slope is 1 and the intercept 0; above 0, the probabilities of the first group are too low.`;
  const blocks = [
    heading('Sites'),
    ...shown.flatMap((index, at) => [
      forestPlot(forestOf(index, column)),
      siteTable(index, column, at === 0 ? [shared] : []),
    ]),
  ];
  return shown.length > mostShown ? details(...blocks) : blocks;
}

type Figure = keyof NonNullable<BySite['pooled']>;
type Row = { name: string; site?: Site; isPrediction?: boolean };

function siteTable(index: Sited, column: string, shared: string[]): Block {
  const { name, target, contrast, sites, pooled } = index;
  const rows: Row[] = [
    ...sites.map((site) => ({ name: site.name, site })),
    ...(pooled ? [{ name: 'Pooled' }] : []),
    ...(pooled?.auc.prediction ? [{ name: 'A new site', isPrediction: true }] : []),
  ];
  const figure = (header: string, key: Figure, format: typeof decimal): Field<Row> => {
    const field = estimateField<Row>(
      header,
      ({ site }) => (site ? (key === 'auc' ? site.auc : site.calibration?.[key]) : pooled![key]),
      format,
    );
    const prediction = pooled?.[key]?.prediction;
    return {
      ...field,
      show: (row) => (row.isPrediction ? (prediction ? range(prediction, format) : '') : field.show(row)),
      data: (row) =>
        row.isPrediction ? [null, prediction?.lower ?? null, prediction?.upper ?? null] : field.data(row),
    };
  };
  const unscored = numberField<Row>('Unscored', ({ site }) => site?.n && site.unscored, withThousands);
  const fields: Field<Row>[] = [
    textField(column, (row) => row.name),
    ...groupSizeFields<Row>([index], ({ site }) => site?.n),
    unscored,
    figure('AUC', 'auc', proportion),
    figure('Slope', 'slope', decimal),
    figure('Intercept', 'intercept', decimal),
  ];
  const data = dataOf(rows, [
    textField('Index', () => name),
    ...fields,
    textField('Not pooled', ({ site }) => site?.notPooled && reasons[site.notPooled]),
  ]);
  return table(
    {
      id: 'sites',
      title: `${name} by ${column}: ${target} versus ${contrast}`,
      notes: [...shared, ...siteNotes(index)],
      data,
    },
    rows,
    fields.filter((field) => field !== unscored || sites.some((site) => site.unscored > 0)),
  );
}

function siteNotes({ sites, withoutSite, pooled }: Sited): string[] {
  const names = (some: Site[]): string => listed(some.map(({ name }) => name));
  const empty = sites.filter(({ fit }) => fit && Object.keys(fit.weights).length === 0);
  const gappy = sites.filter(({ n, lacking, unscored, patients }) => n && lacking?.length && 10 * unscored > patients);
  const tiny = sites.filter(({ n }) => !n);
  return [
    !!pooled && `Differences between sites, not chance, make ${percent(pooled.auc.i2)} of the AUCs' variance (I²).`,
    !!pooled?.auc.prediction &&
      `A new site: the 95% prediction interval.${pooled.auc.studies < ampleSites ? ' So few sites may understate how much sites differ.' : ''}`,
    withoutSite > 0 && `Not counted here: ${counted(withoutSite, 'patient')} with no site.`,
    tiny.length > 0 && `No figure is given for under ${leastPatients} patients: ${names(tiny)}.`,
    empty.length > 0 && `Leaving out ${names(empty)} gave no index, which counts as an AUC of .50.`,
    ...(gappy.length > mostShown
      ? [
          `The unscored patients at ${names(gappy)} lack ${listed([...new Set(gappy.flatMap(({ lacking }) => lacking!))], 6, 'or')}.`,
        ]
      : gappy.map(({ name, lacking }) => `The unscored patients at ${name} lack ${listed(lacking!, 6, 'or')}.`)),
    ...sites.map(({ name, noFit }) => !!noFit && `Without ${name}: ${noFit}`),
  ].filter((text) => text !== false);
}

function forestOf({ name, sites, pooled }: Sited, column: string): Forest {
  const rows = sites.map(
    ({ name: label, auc, logitAuc, notPooled }): ForestRow => ({
      label,
      text: notPooled ? `not pooled: ${reasons[notPooled]}` : withInterval(auc!),
      value: notPooled ? null : auc,
      weight: logitAuc ? 1 / (logitAuc.standardError ** 2 + (pooled?.auc.tau2 ?? 0)) : 0,
    }),
  );
  if (pooled) rows.push({ label: 'Pooled', text: withInterval(pooled.auc), value: pooled.auc, kind: 'pooled' });
  const prediction = pooled?.auc.prediction;
  if (prediction)
    rows.push({
      label: 'A new site',
      text: range(prediction),
      value: { estimate: null, ...prediction },
      kind: 'prediction',
    });
  const least = Math.min(0.45, ...rows.map(({ value }) => value?.lower ?? 1));
  return {
    id: `${name}-sites`,
    title: `${name}: AUC by ${column}`,
    caption:
      "A square's area is the site's weight. The diamond is the pooled AUC, the open bar the range to expect at a new site, and the dashed line chance.",
    x: { label: 'AUC', domain: [Math.floor(10 * least) / 10, 1] },
    rule: 0.5,
    headers: [column, 'AUC [95% CI]'],
    rows,
  };
}
