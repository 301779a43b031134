import { listed, percent, significant } from '../../core/wording.js';
import type { DeriveResult, IndexResult, PairResult } from '../../indices/result.js';
import { noticeTexts } from '../../model/notices.js';
import { lettersOf } from '../../model/parts.js';
import { studyBaseRate } from '../../probability/base-rates.js';
import type { Plot } from '../../report/plot.js';
import { type Block, details, heading, paragraph, plots } from '../../report/report.js';
import { dataOf, type Field, numberField, table, textField } from '../../report/table.js';
import { cutBoundsBlocks } from '../fallible/cut-bounds.js';
import { indexLookups, subindexLookups } from '../lookup/lookup-blocks.js';
import { probabilityPlot } from '../lookup/probability-plot.js';
import { rocPlot } from '../roc/plots.js';
import { distributionPlot, penaltyPlots } from './plots.js';
import { pairTitle } from './verdicts.js';

/** One index in full: its weights (the paper's Table 2), its plots, and its lookup tables (Tables 6 to 9). */
export function indexBlocks(index: IndexResult, result: DeriveResult): Block[] {
  const { tables, model } = result;
  const own = tables.filter((lookup) => [index, ...index.subindices].some(({ name }) => name === lookup.index));
  return details(
    heading(pairTitle(index)),
    weightsTable(index, result),
    plots(...indexPlots(index, result), ...penaltyPlots(index, index.lambda)),
    ...indexLookups(own.slice(0, 1), noticeTexts(model)),
    ...cutBoundsBlocks(own[0]!),
    ...subindexLookups(own.slice(1), noticeTexts(model)),
  );
}

export function skippedBlocks(pair: PairResult & { reason: string }): Block[] {
  return details(
    heading(pairTitle(pair)),
    paragraph(`No index, as ${pair.reason}. ${oftenChosen(pair, []) ?? ''}`),
    plots(...penaltyPlots(pair)),
  );
}

function weightsTable(index: IndexResult, { predictors }: DeriveResult): Block {
  const { name, target, contrast, weights, coefficients, selectionFrequency, multiplier, negligible } = index;
  const labels = new Map(predictors.map((predictor) => [predictor.name, predictor.label]));
  const terms = Object.entries(weights).sort((a, b) => b[1] - a[1]);
  const fields: Field<[string, number]>[] = [
    textField('Predictor', ([predictor]) => predictor),
    textField('Description', ([predictor]) => labels.get(predictor)),
    numberField('Weight', ([, weight]) => weight),
    textField('Points to', ([, weight]) => (weight > 0 ? target : contrast)),
    numberField('Coefficient', ([predictor]) => coefficients[predictor], significant),
    numberField('Selected', ([predictor]) => selectionFrequency[predictor], percent),
  ];
  const notes = [
    `The raw score is the sum of weight times value. A weight is the lasso coefficient times ${multiplier}, rounded. "Selected" is the share of the cross-validation's fits that used the predictor.`,
    negligible.length > 0 && `Dropped as too small to matter: ${listed(negligible, 40)}.`,
    oftenChosen(
      index,
      terms.map(([predictor]) => predictor),
    ),
  ].filter((text) => typeof text === 'string');
  const data = dataOf(terms, [textField('Index', () => name), ...fields]);
  const shown = fields.filter((field) => terms.some((term) => field.show(term) !== ''));
  return table({ id: 'weights', title: `${name}: weights`, notes, data }, terms, shown);
}

function oftenChosen({ selectionFrequency }: PairResult, used: string[]): string | undefined {
  const others = Object.entries(selectionFrequency).filter(([name, share]) => share >= 0.25 && !used.includes(name));
  const named = others.sort((a, b) => b[1] - a[1]).map(([name, share]) => `${name} (${percent(share)})`);
  return named.length > 0 ? `Not used here, but often selected in cross-validation: ${listed(named, 15)}.` : undefined;
}

function indexPlots(index: IndexResult, { model }: DeriveResult): Plot[] {
  const { name, roc, bestScale, histogram, likelihood } = index;
  if (!index.auc) return [];
  const letters = lettersOf(model, index);
  const curves = [
    { label: name, points: roc },
    ...(bestScale
      ? [
          {
            label: `Best single scale${bestScale.name ? ` (${bestScale.name})` : ''}`,
            points: bestScale.roc,
            dashed: true,
          },
        ]
      : []),
  ];
  const rate = studyBaseRate(model.indices.find((saved) => saved.name === name)!)!;
  return [
    { ...rocPlot({ id: `${name}-roc`, title: `${name}: ROC curve`, curves }), aspect: 0.75 },
    { ...distributionPlot(index, letters), aspect: 0.75 },
    ...(likelihood.kind === 'none'
      ? []
      : [probabilityPlot(index, letters, rate, [histogram[0]!.from, histogram.at(-1)!.to])]),
  ];
}

/** Every predictor's selection frequency, for every pair that was cross-validated. */
export function selectionTable({ indices, skipped, predictors }: DeriveResult): Block {
  const pairs: PairResult[] = [...indices, ...skipped].filter(({ crossValidation }) => crossValidation);
  const fields = [
    textField('Predictor', (name: string) => name),
    ...pairs.map((pair) => numberField(pair.name, (name: string) => pair.selectionFrequency[name], percent)),
  ];
  const names = predictors.map(({ name }) => name);
  const notes = [
    "The share of the cross-validation's fits that used each predictor. Those that no fit used are listed only in the saved table.",
  ];
  const used = names.filter((name) => pairs.some(({ selectionFrequency }) => selectionFrequency[name]! > 0));
  return table({ id: 'selection', title: 'Selection frequency', notes, data: dataOf(names, fields) }, used, fields);
}
