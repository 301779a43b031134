import type { DeriveResult } from '../../indices/result.js';
import { type Block, details, heading, plots } from '../../report/report.js';
import { table, textField } from '../../report/table.js';
import { baseRateBrierField, calibrationFields, calibrationNotes } from '../performance/calibration.js';
import { calibrationPlot, decisionPlot } from '../performance/plots.js';
import { siteBlocks } from '../performance/sites.js';
import { plottedSubgroups, subgroupTables } from '../performance/subgroups.js';

export function calibrationTable({ indices }: DeriveResult): Block[] {
  const rows = indices.flatMap(({ name, probabilityCheck }) =>
    probabilityCheck.calibration ? [{ name, ...probabilityCheck }] : [],
  );
  if (rows.length === 0) return [];
  const notes = [
    ...calibrationNotes(rows),
    "Each patient's probability comes from weights and a curve that were fitted without that patient, at these patients' own base rate. Within one cohort that all but ensures an intercept near 0: only other sites can test it.",
  ];
  return [
    table({ id: 'calibration', title: 'Calibration on unseen patients', notes }, rows, [
      textField('Index', ({ name }) => name),
      ...calibrationFields,
      baseRateBrierField,
    ]),
  ];
}

export function leftOutSiteBlocks({ indices, options }: DeriveResult): Block[] {
  const method =
    "Each site was scored by an index that was derived afresh without it, with probabilities at the site's own base rate.";
  return siteBlocks(indices, options.site, method);
}

export function subgroupBlocks({ indices, options: { by } }: DeriveResult): Block[] {
  if (by === undefined || indices.length === 0) return [];
  const rows = indices.flatMap(({ name, subgroups }) => subgroups.map((row) => ({ ...row, index: name })));
  const figures = indices.flatMap(({ name, target, subgroups }) => {
    const shown = plottedSubgroups(subgroups).filter(({ calibration }) => calibration);
    const title = `${name} by ${by}`;
    return shown.length > 0 ? [plots(calibrationPlot(title, target, shown), decisionPlot(title, target, shown))] : [];
  });
  const blocks = [heading('Subgroups'), ...subgroupTables(rows, by, indices), ...figures];
  return indices.length > 3 ? details(...blocks) : blocks;
}
