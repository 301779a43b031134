import { joinMessages } from '../../core/message.js';
import { listed, percent, significant } from '../../core/wording.js';
import type { DeriveResult, IndexResult, PairResult, SkippedPair } from '../../indices/result.js';
import { noticeTexts } from '../../model/notices.js';
import { lettersOf } from '../../model/parts.js';
import { termName } from '../../model/terms.js';
import { studyBaseRate } from '../../probability/base-rates.js';
import type { Plot } from '../../report/plot.js';
import { type Block, details, heading, paragraph, plots } from '../../report/report.js';
import { dataOf, type Field, numberField, table, textField } from '../../report/table.js';
import { cutBoundsBlocks } from '../fallible/cut-bounds.js';
import { indexLookups, subindexLookups } from '../lookup/lookup-blocks.js';
import { probabilityPlot } from '../lookup/probability-plot.js';
import { netBenefitTable } from '../performance/calibration.js';
import { calibrationPlot, decisionPlot, distributionPlot } from '../performance/plots.js';
import { rocPlot } from '../roc/plots.js';
import { pointScoreBlocks } from './fitters/points.js';
import type { WeightRow } from './fitters/presenter.js';
import { fitterPresenters } from './fitters/registry.js';
import { pairTitle, whyNoIndex } from './verdicts.js';

/** One index in full: its weights (the paper's Table 2), its plots, and its lookup tables (Tables 6 to 9). */
export function indexBlocks(index: IndexResult, result: DeriveResult): Block[] {
  const { tables, model } = result;
  const own = tables.filter((lookup) => [index, ...index.subindices].some(({ name }) => name === lookup.index));
  const formula = index.pointScore
    ? [heading(pairTitle(index)), ...pointScoreBlocks(index, index.pointScore, result)]
    : details(heading(pairTitle(index)), weightsTable(index, result));
  const evidence = details(
    plots(...indexPlots(index, result), ...fitterPresenters[index.method].tuningPlots(index)),
    ...netBenefitTable(index, index.probabilityCheck),
    ...indexLookups(own.slice(0, 1), noticeTexts(model)),
    ...cutBoundsBlocks(own[0]!),
    ...subindexLookups(own.slice(1), noticeTexts(model)),
  );
  return [...formula, ...evidence];
}

export function skippedBlocks(pair: SkippedPair): Block[] {
  return details(
    heading(pairTitle(pair)),
    paragraph(joinMessages([whyNoIndex(pair), oftenChosen(pair, [])])),
    plots(...fitterPresenters[pair.method].tuningPlots(pair)),
  );
}

function weightsTable(index: IndexResult, { predictors, model }: DeriveResult): Block {
  const { name, target, contrast, selectionFrequency } = index;
  const labels = new Map(predictors.map((predictor) => [predictor.name, predictor.label]));
  const { formula } = model.indices.find((saved) => saved.name === name)!;
  const terms = formula.terms.map(
    (term): WeightRow => ({
      name: termName(term),
      predictor: term.kind === 'band' ? term.input : termName(term),
      weight: term.weight,
    }),
  );
  const fitter = fitterPresenters[index.method].weightDetails!(index);
  const fields: Field<WeightRow>[] = [
    textField('Predictor', (term) => term.name),
    textField('Description', ({ predictor }) => labels.get(predictor)),
    numberField('Weight', ({ weight }) => weight),
    textField('Points to', ({ weight }) => (weight > 0 ? target : contrast)),
    ...fitter.fields,
    numberField('Selected', ({ predictor }) => selectionFrequency[predictor], percent),
  ];
  const notes = [
    `${fitter.meaning} "Selected" is the share of the cross-validation's fits that used the predictor.`,
    'lambda' in index && `The penalty (lambda) is ${significant(index.lambda)}, on standardised predictors.`,
    ...fitter.notes,
    oftenChosen(
      index,
      terms.map(({ predictor }) => predictor),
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
  const letters = index.pointScore ? null : lettersOf(model, index);
  const curves = [
    { label: name, points: roc },
    ...(bestScale
      ? [
          {
            label: `Best single scale (${bestScale.name})`,
            points: bestScale.roc,
            dashed: true,
          },
        ]
      : []),
  ];
  // A point score's last bin ends one above the highest total that it holds.
  const highest = histogram.at(-1)!.to - (index.pointScore ? 1 : 0);
  const checked = index.probabilityCheck.calibration ? [{ ...index.probabilityCheck, label: name }] : [];
  const rate = studyBaseRate(model.indices.find((saved) => saved.name === name)!)!;
  return [
    { ...rocPlot({ id: `${name}-roc`, title: `${name}: ROC curve`, curves }), aspect: 0.75 },
    { ...distributionPlot(index, letters), aspect: 0.75 },
    ...checked.flatMap((own) =>
      [calibrationPlot, decisionPlot].map((plot) => ({ ...plot(name, index.target, [own]), aspect: 0.75 })),
    ),
    ...(likelihood.kind === 'none' ? [] : [probabilityPlot(index, letters, rate, [histogram[0]!.from, highest])]),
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
