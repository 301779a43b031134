import { mention, message } from '../../core/message.js';
import { requireOutputOf } from '../../core/shapes.js';
import { listed, quoted } from '../../core/wording.js';
import type { DefineResult } from '../../define/define.js';
import { allowedText } from '../../export/entries.js';
import { noticeTexts } from '../../model/notices.js';
import { likelihoodOf } from '../../model/parts.js';
import type { Index, Model, Term } from '../../model/schema.js';
import { formulaSpan } from '../../model/span.js';
import { bandText } from '../../model/terms.js';
import { type Block, note, paragraph, type Report } from '../../report/report.js';
import { numberField, table, textField } from '../../report/table.js';
import { lookupTables } from '../../scoring/lookup.js';
import { indexLookups } from '../lookup/lookup-blocks.js';
import { slipCautions } from './cautions.js';

/**
 * The report of `define`: the sheet as it was understood, to check against its source.
 *
 * @example
 * console.log(renderText(presentDefine(define(sheet, { groups: ['Embolism', 'Other'] }))));
 */
export function presentDefine(result: DefineResult): Report {
  requireOutputOf('define', result, ['model', 'widened', 'withoutRisk']);
  const { model, widened, withoutRisk } = result;
  const unbounded = model.inputs.filter(({ levels, range }) => !levels && !range).map(({ name }) => name);
  const { tables } = lookupTables(model);
  return {
    title: model.name,
    subtitle: 'The score as it was understood. Check it against its source.',
    blocks: [
      ...noticeTexts(model).map((text) => note('neutral', text)),
      ...model.indices.flatMap((index) => {
        const own = tables.filter((one) => one.index === index.name && one.rows.length > 0);
        const isBare = !index.standard && !index.evidence && !index.publishedRisk;
        // A lookup table comes with its index's notices.
        const shown =
          isBare || own.length === 0 ? noticeTexts(index).map((text) => note('neutral', text)) : indexLookups(own, []);
        return [linesTable(model, index), ...shown, meaning(index)];
      }),
      ...widened.map(({ row, typed, band }) =>
        note(
          'neutral',
          `Row ${row}: ${quoted(typed)} was read as ${bandText(band)}, so that no value falls between two bands.`,
        ),
      ),
      ...model.indices.flatMap((index) => slipCautions(model, index)),
      ...withoutRisk.map(({ index, totals }) =>
        note('caution', `${index} has no single published risk at a total of ${listed(totals.map(String), 8, 'or')}.`),
      ),
      ...(unbounded.length > 0
        ? [
            note(
              'caution',
              `No range was given for ${listed(unbounded)}. With one, a slip or a value in the wrong unit is refused.`,
            ),
          ]
        : []),
    ],
  };
}

function conditionText(term: Term): string {
  return term.kind === 'perUnit' ? 'per unit' : term.kind === 'level' ? term.level : bandText(term);
}

function linesTable({ inputs }: Model, { name, target, contrast, formula, publishedRisk }: Index): Block {
  const byName = new Map(inputs.map((input) => [input.name, input]));
  const lines = formula.terms.map((term, at) => ({
    predictor: term.input,
    condition: conditionText(term),
    points: term.weight,
    allowed: formula.terms[at - 1]?.input === term.input ? '' : allowedText(byName.get(term.input)!) || 'a number',
  }));
  const kind = publishedRisk?.kind === 'logistic' ? '(intercept)' : '(constant)';
  if (formula.intercept !== undefined)
    lines.push({ predictor: kind, condition: '', points: formula.intercept, allowed: '' });
  const [least, greatest] = formulaSpan(inputs, formula);
  const notes = [
    formula.terms.some(({ kind }) => kind !== 'perUnit') && 'Any other value that is allowed gets 0 points.',
    Number.isFinite(greatest - least) && `The score runs from ${least} to ${greatest}.`,
  ].filter((text) => text !== false);
  return table({ id: 'lines', title: `${name}: ${target} (high scores) versus ${contrast}`, notes }, lines, [
    textField('Predictor', (line) => line.predictor),
    textField('Condition', (line) => line.condition),
    numberField('Points', (line) => line.points, String),
    textField('Values allowed', (line) => line.allowed),
  ]);
}

function meaning(index: Index): Block {
  const { name, publishedRisk, evidence } = index;
  if (likelihoodOf(index).kind !== 'none')
    return paragraph(`${name} gives a probability at any base rate that you state.`);
  const local = 'To get probabilities for your clinic, validate it on your own patients, and save the localized model.';
  if (!publishedRisk) return paragraph(`${name} gives a score, and no probability. ${local}`);
  const move =
    evidence?.studyRbr === undefined ? message`To move it to another base rate, give ${mention('sourceRate')}. ` : '';
  return paragraph(message`${name} gives its published risk. ${move}${local}`);
}
