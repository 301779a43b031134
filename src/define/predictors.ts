// From the lines on one predictor to its input, its terms and its validity rules.
import { nameKey } from '../core/names.js';
import { splitList } from '../core/option-text.js';
import { quoted } from '../core/wording.js';
import { isSameUnit } from '../data/notation.js';
import { answerOf } from '../model/condition.js';
import { argument, compile } from '../model/expression.js';
import { yesNoLevels } from '../model/levels.js';
import type { Input, Term, ValidityRule } from '../model/schema.js';
import { type Band, bandText, limitsOf, withinBand } from '../model/terms.js';
import { isPoint, refuseHoles, settleBands } from './bands.js';
import { agreedRow, conditionOf, type SheetLine } from './sheet.js';
import { weightOf } from './weights.js';

/** A printed band, such as 65-74, that was taken to run up to the next one. */
export interface WidenedBand {
  row: number;
  typed: string;
  band: Band;
}

function categoryOf({ condition }: SheetLine): { level: string; answer?: string } | undefined {
  if (condition.kind === 'category') return condition;
  return condition.kind === 'bands' && condition.bare !== undefined
    ? { level: condition.bare, answer: answerOf(condition.bare) }
    : undefined;
}

/** All lines on one predictor, from every index, make its input. */
export function inputOf(lines: readonly SheetLine[]): Input {
  const rows = lines.map(({ row }) => row);
  const name = rows[0]!.text('predictor');
  const stated = (key: 'label' | 'unit' | 'aliases'): string | undefined => agreedRow(rows, key, name)?.text(key);
  const [label, aliases] = [stated('label'), stated('aliases')];
  const about = { name, ...(label && { label }), ...(aliases && { aliases: splitList(aliases) }) };
  const named = lines.find(({ condition }) => condition.kind === 'category');
  // A bare 1 is a yes, unless a range says that the predictor is a number.
  const isCoded = lines.every((line) => categoryOf(line)?.answer) && !agreedRow(rows, 'range', name);
  if (!named && !isCoded) return { ...about, ...quantityOf(name, lines, stated('unit')) };
  const numeric = lines.find((line) => !categoryOf(line));
  if (numeric)
    throw numeric.row.refuse(
      'condition',
      `Is ${name} a number or a category? This row treats it as a number, and row ${named!.row.number} as ${quoted(named!.row.text('condition'))}.`,
    );
  return { ...about, ...levelsOf(name, lines) };
}

function levelsOf(name: string, lines: readonly SheetLine[]): Pick<Input, 'levels' | 'yesNo'> {
  const rows = lines.map(({ row }) => row);
  const range = agreedRow(rows, 'range', name);
  const allowed = range
    ? range
        .text('range')
        .split(/[,;|/]/)
        .map((level) => level.trim())
        .filter(Boolean)
    : [];
  if (lines.every((line) => categoryOf(line)!.answer) && allowed.every(answerOf))
    return { levels: yesNoLevels, yesNo: true };
  const levels = [...new Set([...allowed, ...lines.map((line) => categoryOf(line)!.level)])].filter(
    (level, at, all) =>
      categoryIsLiteral(lines, level) || all.findIndex((other) => nameKey(other) === nameKey(level)) === at,
  );
  const outside = range && lines.find((line) => !allowed.map(nameKey).includes(nameKey(categoryOf(line)!.level)));
  if (outside)
    throw outside.row.refuse(
      'condition',
      `Row ${range.number} does not list this among the values of ${name}. Which is right?`,
    );
  if (levels.length > 1 || categoryIsLiteral(lines, levels[0]!)) return { levels };
  const sexes = ['female', 'male'];
  if (sexes.includes(nameKey(levels[0]!))) return { levels: sexes };
  throw rows[0]!.refuse(
    'condition',
    `What else can ${name} be? Give each other value a line with 0 points, as an unknown word is never taken to score 0.`,
  );
}

/** A category in quotes is kept as it is written. */
function categoryIsLiteral(lines: readonly SheetLine[], level: string): boolean {
  return lines.some(({ row }) => row.text('condition') === `"${level}"`);
}

function quantityOf(
  name: string,
  lines: readonly SheetLine[],
  statedUnit?: string,
): Pick<Input, 'unit' | 'range' | 'whole'> {
  let unit = statedUnit;
  for (const { row, condition } of lines) {
    const own = condition.kind === 'category' ? undefined : condition.unit;
    if (own && unit && !isSameUnit(own, unit))
      throw row.refuse('condition', `Is ${name} in ${quoted(own)} or in ${quoted(unit)}? Use one unit.`);
    unit ??= own;
  }
  const rows = lines.map(({ row }) => row);
  const [rangeRow, wholeRow] = [agreedRow(rows, 'range', name), agreedRow(rows, 'whole', name)];
  const typed = rangeRow && conditionOf(rangeRow, 'range');
  const [band, second] = typed?.kind === 'bands' ? typed.bands : [];
  const { atLeast: min, atMost: max } = band ?? {};
  if (rangeRow && (second || min === undefined || max === undefined || min > max))
    throw rangeRow.refuse('range', `Give the lowest and highest possible value of ${name}, such as "20 to 250".`);
  const answer = wholeRow && answerOf(wholeRow.text('whole'));
  if (wholeRow && !answer) throw wholeRow.refuse('whole', 'Write yes or no.');
  // Between grades 2 and 3, a 2.5 would otherwise score 0.
  const isGraded = lines.some(
    ({ role, condition }) =>
      role === 'points' &&
      condition.kind === 'bands' &&
      condition.bands.some((one) => isPoint(one) && one.precision === 1),
  );
  return {
    ...(unit && { unit }),
    ...(rangeRow && { range: { min: min!, max: max! } }),
    ...((answer ? answer === 'yes' : isGraded) && { whole: true }),
  };
}

/** The terms of one predictor in one index. A line with 0 points makes none. */
export function termsOf(input: Input, lines: readonly SheetLine[]): { terms: Term[]; widened: WidenedBand[] } {
  const { name, levels, yesNo, range, whole } = input;
  const pointsOf = ({ row }: Pick<SheetLine, 'row'>): number => weightOf(row);
  const refuseRepeats = (own: readonly SheetLine[], keyOf: (line: SheetLine) => string): void => {
    const seen = new Map<string, SheetLine>();
    for (const line of own) {
      const first = seen.get(keyOf(line));
      if (first)
        throw line.row.refuse(
          'condition',
          `Row ${first.row.number} gives ${name} points for this already. Which is right?`,
        );
      seen.set(keyOf(line), line);
    }
  };
  if (levels) {
    const levelOf = (line: SheetLine): string => {
      const { level, answer } = categoryOf(line)!;
      return yesNo ? answer! : levels.includes(level) ? level : levels.find((own) => nameKey(own) === nameKey(level))!;
    };
    refuseRepeats(lines, levelOf);
    const terms = lines.map(
      (line): Term => ({ kind: 'level', input: name, level: levelOf(line), weight: pointsOf(line) }),
    );
    return { terms: terms.filter(({ weight }) => weight !== 0), widened: [] };
  }
  refuseRepeats(
    lines.filter(({ condition }) => condition.kind === 'perUnit'),
    () => '',
  );
  const perUnit = lines.flatMap(({ row, condition }): Term[] => {
    if (condition.kind !== 'perUnit') return [];
    if (!(condition.per > 0)) throw row.refuse('condition', 'Points can be only per a number above 0.');
    const points = pointsOf({ row });
    // So that 0.35 per 10 is 0.035, and not 0.034999999999999996.
    const weight = condition.per === 1 ? points : Number((points / condition.per).toPrecision(15));
    return [{ kind: 'perUnit', input: name, weight }];
  });
  const bands = settleBands(
    name,
    lines.flatMap(({ row, condition }) =>
      (condition.kind === 'bands' ? condition.bands : []).map((band) => ({
        band,
        line: row,
        row: row.number,
        refuse: (problem: string) => row.refuse('condition', problem),
      })),
    ),
    (value) => !whole || Number.isInteger(value),
  );
  refuseHoles(
    name,
    bands.map((one) => ({ ...one, points: pointsOf({ row: one.line }) })),
    range,
  );
  const banded = bands.map(({ band, line, refuse }): Term => {
    const weight = pointsOf({ row: line });
    if (range && weight !== 0 && !canHold(band, range))
      throw refuse(
        `${name} is never ${bandText(band)} within its range of ${range.min} to ${range.max}. Which is right?`,
      );
    return { kind: 'band', input: name, ...band, weight };
  });
  return {
    terms: [...perUnit, ...banded].filter(({ weight }) => weight !== 0),
    widened: bands.flatMap(({ widened, row, line, band }) =>
      widened && !whole ? [{ row, typed: line.text('condition'), band }] : [],
    ),
  };
}

function canHold(band: Band, { min, max }: { min: number; max: number }): boolean {
  const holds = compile(withinBand(band, argument));
  return holds(min) + holds(max) > 0 || limitsOf(band).some(([, at]) => at > min && at < max);
}

/** The rule of a line that has `invalid` for its points. */
export function rulesOf({ name, levels, whole: _, ...about }: Input, { row, condition }: SheetLine): ValidityRule[] {
  const bands = condition.kind === 'bands' && !levels ? condition.bands : [];
  if (bands.length === 0 || bands.some((band) => limitsOf(band).length > 1 && !isPoint(band)))
    throw row.refuse('condition', 'A rule of validity takes one limit on a number, such as ">= 80".');
  return bands.map((band) => {
    const [operator, value] = limitsOf(band)[0]!;
    return { column: name, operator: isPoint(band) ? '=' : operator, value, ...about };
  });
}
