import { requireOutputOf } from '../../core/shapes.js';
import { type Block, note, plots, type Report } from '../../report/report.js';
import type { LookupTable, TableResult } from '../../scoring/lookup.js';
import { cutBoundsBlocks } from '../fallible/cut-bounds.js';
import { indexLookups, subindexLookups } from './lookup-blocks.js';
import { probabilityPlot } from './probability-plot.js';

/**
 * The result of `table` as a report: each index's lookup table and probability curve, and the subindices' tables.
 *
 * @throws {InputError} If it is given anything but the result of `table`.
 * @example
 * console.log(renderText(presentTable(table(mmpi2rf, { index: 'SvB', rbr: 0.4 }))));
 */
export function presentTable(result: TableResult): Report {
  requireOutputOf('table', result, ['model', 'notices', 'tables']);
  const { model, notices, tables } = result;
  const primaries = tables.filter(({ kind }) => kind === 'index');
  const names = [...new Set(primaries.map(({ index }) => index))];
  return {
    title: 'Lookup tables',
    subtitle: model,
    blocks: [
      ...notices.map((text) => note('caution', text)),
      ...names.flatMap((name) => {
        const own = primaries.filter(({ index }) => index === name);
        return [...indexLookups(own, notices), ...cutBoundsBlocks(own[0]!)];
      }),
      ...subindexLookups(
        tables.filter(({ kind }) => kind === 'subindex'),
        notices,
      ),
      // Last, so that no printed page has one index's table beside another's curve.
      ...curves(primaries),
    ],
  };
}

/** Each index's probability curve at each base rate, over the span of its table. */
function curves(tables: readonly LookupTable[]): Block[] {
  const shown = tables.flatMap(({ index: name, target, contrast, letters, likelihood, rbr, rbrSource, rows }) => {
    if (!likelihood || likelihood.kind === 'none' || rbr === null || rows.length < 2) return [];
    const span = [rows.at(-1)!, rows[0]!].map(({ crss, raw }) => crss ?? raw) as [number, number];
    const reflected = rows[0]!.crss === null ? null : letters;
    return [probabilityPlot({ name, target, contrast, likelihood }, reflected, { rbr, source: rbrSource! }, span)];
  });
  return shown.length > 0 ? [plots(...shown)] : [];
}
