import { mention, message } from '../../../core/message.js';
import { counted, decimal, listed, percent, proportion } from '../../../core/wording.js';
import { answersTo } from '../../../export/score-card/answers.js';
import type { PointScoreFindings } from '../../../indices/fitters/points/findings.js';
import { pointsLimits } from '../../../indices/fitters/points/points.js';
import type { DeriveResult, IndexResult, SkippedPair } from '../../../indices/result.js';
import { inputNames } from '../../../model/parts.js';
import { termName } from '../../../model/terms.js';
import type { Plot, Point } from '../../../report/plot.js';
import { type Block, details } from '../../../report/report.js';
import { dataOf, estimateField, numberField, table, textField, withInterval } from '../../../report/table.js';
import type { FitterPresenter } from './presenter.js';

export const pointsPresenter: FitterPresenter = {
  selectionMethod,
  weightingMethod: ({ options }) =>
    `Each line was given whole points from 0 to ${pointsLimits(options).maxPoints}, running one way. Patients were ranked by their out-of-fold totals, and given the final score's totals in that order. The score was compared with a lasso logistic regression in the same folds.`,
  tuningPlots: linesPlots,
};

function selectionMethod({ options, predictors }: DeriveResult): string {
  const { maxLines, bands } = pointsLimits(options);
  const directions = Object.entries(options.higherIn ?? {}).map(([name, group]) => `${name} higher in ${group}`);
  const fixed = [...(options.cuts ?? []), ...directions];
  return `For each pair we searched ${counted(predictors.length, 'candidate predictor')} for a point score of at most ${counted(maxLines, 'line')}, each cut at round values into at most ${bands} bands${fixed.length > 0 ? ` (fixed beforehand: ${listed(fixed, 40)})` : ''}. A beam search minimised the ridge-penalised log loss against targets halfway between the diagnoses and the probabilities from a ridge regression on all predictors.`;
}

/** For the verdict: what the short score gives up. */
export function againstFullIndex({ pointScore }: IndexResult): string | null {
  const { auc, gain, meanPredictors } = pointScore?.fullIndex ?? {};
  if (!auc || !gain) return null;
  const full = `the full lasso index (about ${counted(Math.max(1, Math.round(meanPredictors!)), 'predictor')}, cross-validated AUC ${proportion(auc.estimate)})`;
  if (gain.lower > 0) return `It gives up ${withInterval(gain)} of AUC against ${full}.`;
  const difference = withInterval({ ...gain, estimate: -gain.estimate, lower: -gain.upper, upper: -gain.lower });
  return gain.upper < 0
    ? `It beats ${full} by ${difference}.`
    : `It is not shown to give up anything against ${full}: the difference is ${difference}.`;
}

/** The card's lines, which the terminal shows too; then shorter cards and other cards. */
export function pointScoreBlocks(index: IndexResult, findings: PointScoreFindings, result: DeriveResult): Block[] {
  return [linesTable(index, result), ...details(lengthTable(index, findings), ...otherCardsTables(index, findings))];
}

function linesTable(index: IndexResult, { model }: DeriveResult): Block {
  const { name, target, selectionFrequency } = index;
  const saved = model.indices.find((own) => own.name === name)!;
  const rows = [...inputNames([saved])].flatMap((used) => {
    const input = model.inputs.find((own) => own.name === used)!;
    const names = [used, ...(input.levels ?? []).map((level) => termName({ kind: 'level', input: used, level }))];
    const selected = Math.max(
      ...names.map((own) => (Object.hasOwn(selectionFrequency, own) ? selectionFrequency[own]! : 0)),
    );
    return answersTo(
      input,
      saved.formula.terms.filter((term) => term.input === used),
    )
      .filter(({ points }) => points !== 0)
      .map((answer) => ({ ...answer, input, selected }));
  });
  type Row = (typeof rows)[number];
  const fields = [
    textField('Line', ({ input }: Row) => input.name),
    textField('Description', ({ input }: Row) => input.label),
    textField('If it is', ({ text }: Row) => text),
    numberField('Points', ({ points }: Row) => points),
    numberField('Selected', ({ selected }: Row) => selected, percent),
  ];
  const notes = [
    `Add the points; any other answer earns none. A higher total points to ${target}. "Selected" is the share of the cross-validation's cards that had the predictor.`,
  ];
  const data = dataOf(rows, [textField('Index', () => name), ...fields]);
  const shown = fields.filter((field) => rows.some((row) => field.show(row) !== ''));
  return table({ id: 'points', title: `${name}: points`, notes, data }, rows, shown);
}

function lengthTable({ name }: IndexResult, { byLines, fullIndex }: PointScoreFindings): Block {
  const rows = [
    ...byLines.map(({ lines, auc }) => ({ score: `At most ${counted(lines, 'line')}`, auc })),
    { score: `Full lasso index (${decimal(fullIndex.meanPredictors, 1)} predictors on average)`, auc: fullIndex.auc },
  ];
  type Row = (typeof rows)[number];
  const fields = [
    textField('Score', ({ score }: Row) => score),
    estimateField('Cross-validated AUC', ({ auc }: Row) => auc),
  ];
  const notes = [
    message`Set the length with ${mention('maxPredictors')}. Picking the length with the highest AUC here flatters it a little.`,
  ];
  const data = dataOf(rows, [textField('Index', () => name), ...fields]);
  return table({ id: 'lines', title: `${name}: accuracy by length`, notes, data }, rows, fields);
}

function otherCardsTables({ name }: IndexResult, { otherCards }: PointScoreFindings): Block[] {
  if (otherCards.length === 0) return [];
  type Row = (typeof otherCards)[number];
  const fields = [
    textField('Without', ({ without }: Row) => without),
    textField('Lines and points', ({ terms }: Row) =>
      terms.map((term) => `${termName(term)}: ${term.weight}`).join('; '),
    ),
    numberField('Fit', ({ share }: Row) => share, percent),
  ];
  const notes = [
    message`"Fit" is the card's gain in log likelihood on the fitted rows, as a share of the main card's. These cards have not been checked on unseen patients. To check and print one like it, derive again and leave its first column's predictor out with ${mention('exclude')}.`,
  ];
  const data = dataOf(otherCards, [textField('Index', () => name), ...fields]);
  return [
    table({ id: 'other-cards', title: `${name}: cards that fit nearly as well`, notes, data }, otherCards, fields),
  ];
}

function linesPlots(pair: IndexResult | SkippedPair): Plot[] {
  const findings = 'pointScore' in pair ? pair.pointScore : undefined;
  const known = findings?.byLines.flatMap(({ lines, auc }) => (auc ? [{ lines, ...auc }] : [])) ?? [];
  if (!findings || known.length === 0) return [];
  const points = known.map(({ lines, estimate }): Point => [lines, estimate]);
  const full = findings.fullIndex.auc;
  return [
    {
      id: `${pair.name}-lines`,
      title: `${pair.name}: accuracy by number of lines`,
      caption:
        'The cross-validated AUC of the best card of each length, with its 95% interval. Where the curve levels off, further lines add little.',
      x: {
        label: 'Most lines on the card',
        domain: [known[0]!.lines - 0.5, known.at(-1)!.lines + 0.5],
        ticks: known.map(({ lines }) => ({ at: lines, label: String(lines) })),
      },
      y: {
        label: 'AUC',
        domain: [Math.floor(10 * Math.min(full?.estimate ?? 1, ...known.map(({ lower }) => lower)) - 0.01) / 10, 1],
      },
      marks: [
        {
          type: 'segments',
          segments: known.map(({ lines, lower, upper }) => [
            [lines, lower],
            [lines, upper],
          ]),
          series: 0,
        },
        { type: 'line', points, series: 0, label: 'Point score' },
        { type: 'dots', points, series: 0, large: true },
        ...(full ? [{ type: 'rule', y: full.estimate, label: 'Full lasso index' } as const] : []),
      ],
    },
  ];
}
