// A model as the sheet that `define` reads.
import { joinList } from '../core/option-text.js';
import type { SheetColumn } from '../define/sheet.js';
import { parseCondition } from '../model/condition.js';
import { noticeTexts } from '../model/notices.js';
import type { Index, Input, Model, Term, ValidityRule } from '../model/schema.js';
import { pointsByValue } from '../model/span.js';
import { type Band, bandText } from '../model/terms.js';
import { csvLine, markedForExcel } from '../report/csv.js';
import type { Value } from '../report/table.js';
import { scaleScoreNotes } from './entries.js';
import { plainDecimal } from './formula.js';

type Line = Partial<Record<SheetColumn, Value>>;

const optional = ['unit', 'range', 'whole', 'label', 'aliases', 'index', 'groups', 'citation', 'caution'] as const;

/** It holds the formulas, CRSS, published risks, validity rules and cautions. Fitted curves and counts stay in the model. */
export function scoreSheet(model: Model): string {
  const inputs = new Map(model.inputs.map((input) => [input.name, input]));
  const lines = [
    ...model.indices.flatMap((index) => indexLines(index, inputs)),
    ...model.validity.map((rule) => ruleLine(rule, inputs)),
  ];
  const citation = model.provenance[0]?.options?.citation;
  if (typeof citation === 'string') lines[0]!.citation = citation;
  // A reader would take a last row with nothing else in it for a footnote.
  [model, ...model.indices]
    .flatMap((part) => noticeTexts({ name: part.name, notices: part.notices }))
    .concat(scaleScoreNotes(model))
    .forEach((text, at) => {
      const line = lines[Math.min(at, lines.length - 1)]!;
      line.caution = line.caution ? `${line.caution} ${text}` : text;
    });
  const keys = [
    'predictor',
    'condition',
    'points',
    ...optional.filter((key) => lines.some((line) => line[key])),
  ] as const;
  return markedForExcel([keys, ...lines.map((line) => keys.map((key) => line[key] ?? null))].map(csvLine).join(''));
}

function indexLines(index: Index, inputs: ReadonlyMap<string, Input>): Line[] {
  const { name, target, contrast, formula, standard, publishedRisk, evidence } = index;
  const special = (kind: string, points: Value | undefined, condition?: string): Line[] =>
    points === undefined ? [] : [{ predictor: `(${kind})`, condition, points }];
  const isLogistic = publishedRisk?.kind === 'logistic';
  const risks = publishedRisk?.kind === 'table' ? publishedRisk.rows : [];
  const lines = [
    ...[...new Set(formula.terms.map(({ input }) => input))].flatMap((input) =>
      inputLines(inputs.get(input)!, formula.terms),
    ),
    ...special(isLogistic ? 'intercept' : 'constant', formula.intercept ?? (isLogistic ? 0 : undefined)),
    ...special('anchor', standard?.anchor),
    ...special('dispersion', standard?.dispersion),
    ...risks.flatMap((row) => special('risk', row.risk, conditionText(row))),
    // After localization, the evidence has the clinic's rate, and not the source's.
    ...special('base rate', publishedRisk && evidence?.source === publishedRisk.source ? evidence.studyRbr : undefined),
  ];
  return lines.map((line, at) => ({ ...line, index: name, ...(at === 0 && { groups: joinList([target, contrast]) }) }));
}

/** With no leading sign, which a spreadsheet would take for a formula. */
const conditionText = (band: Band): string => bandText(band).replace(/^=/, 'exactly');

/** Every value gets exactly one line, so that terms which overlap in the model do not on the sheet. */
function inputLines(input: Input, terms: readonly Term[]): Line[] {
  const { name, levels, yesNo } = input;
  const { perUnit, bands } = pointsByValue(input, terms);
  const lines: Line[] = levels
    ? levels.map((level, at) => ({
        condition: yesNo || (levels.length > 1 && readsAsItself(level, levels)) ? level : `"${level}"`,
        points: bands[at]!.points + perUnit * (at + 1),
      }))
    : [
        ...(perUnit === 0 ? [] : [{ condition: 'per unit', points: perUnit }]),
        ...(bands.length > 1 || bands[0]!.points !== 0
          ? bands.map(({ band, points }) => ({ condition: conditionText(band) || `>= ${input.range!.min}`, points }))
          : []),
      ];
  const hasPoint = bands.some(({ band }) => band.atLeast !== undefined && band.atLeast === band.atMost);
  const about = {
    ...described({ ...input, range: input.range ?? input.plausible }),
    whole: levels ? null : input.whole ? 'yes' : hasPoint ? 'no' : null,
  };
  return lines.map((line, at) => ({ predictor: name, ...line, ...(at === 0 && about) }));
}

function readsAsItself(level: string, levels: readonly string[]): boolean {
  const read = parseCondition(level, () => ({ value: 0, unit: 1 }));
  const isAlone = levels.filter((other) => other.toLowerCase() === level.toLowerCase()).length === 1;
  return read?.kind === 'category' && read.level === level && !read.answer && isAlone;
}

function described({ unit, range, label, aliases, levels }: Omit<Input, 'name'>): Line {
  return {
    unit,
    range: range && !levels ? `${plainDecimal(range.min)} to ${plainDecimal(range.max)}` : null,
    label,
    aliases: aliases && joinList(aliases),
  };
}

function ruleLine(rule: ValidityRule, inputs: ReadonlyMap<string, Input>): Line {
  const { column, operator, value } = rule;
  const special = { '=': `exactly ${value}`, '!=': `< ${value} or > ${value}` };
  const condition = operator === '=' || operator === '!=' ? special[operator] : `${operator} ${value}`;
  return { predictor: column, condition, points: 'invalid', ...(!inputs.has(column) && described(rule)) };
}
