// A score sheet's rows, sorted by what they say.
import { InputError } from '../core/errors.js';
import { nameKey, suggestion } from '../core/names.js';
import { quoted } from '../core/wording.js';
import { looseKey } from '../data/match-column.js';
import type { Table } from '../data/table.js';
import { type TypedRow, typedRows } from '../data/typed-rows.js';
import { type Condition, parseCondition } from '../model/condition.js';

const sheetColumns = {
  predictor: ['predictor', 'variable', 'item', 'criterion', 'risk factor', 'factor', 'finding', 'parameter'],
  condition: ['condition', 'category', 'level', 'value'],
  points: ['points', 'weight', 'coefficient', 'beta', 'β', 'b', 'score'],
  oddsRatio: ['odds ratio', 'OR', 'adjusted OR', 'aOR', 'exp(B)', 'OR (95% CI)', 'odds ratio (95% CI)'],
  unit: ['unit', 'units'],
  range: ['range'],
  whole: ['whole'],
  label: ['label', 'description'],
  aliases: ['aliases'],
  index: ['index'],
  groups: ['groups'],
  citation: ['citation', 'source'],
  caution: ['caution'],
  note: ['note', 'notes', 'comment'],
} as const;

export type SheetColumn = keyof typeof sheetColumns;
export type SheetRow = TypedRow<SheetColumn>;

/** A paper's table of coefficients has these too. They do not bear on the score. */
const statistics = /^(?:se|standarderror|stderr(?:or)?|p|pvalue|sig|z|wald|df|(?:95)?ci)$/;

/** What may stand in brackets in place of a predictor. */
const specials = ['intercept', 'constant', 'risk', 'base rate', 'anchor', 'dispersion'] as const;
export type Special = (typeof specials)[number];

export interface SheetLine {
  row: SheetRow;
  role: 'points' | 'invalid' | Special;
  condition: Condition;
}

export function conditionOf(row: SheetRow, key: SheetColumn): Condition {
  const text = row.text(key);
  // As in `age > 65`.
  const name = row.text('predictor');
  const isRepeated = text.toLowerCase().startsWith(name.toLowerCase()) && /^\s*[<>≤≥]/.test(text.slice(name.length));
  const condition = parseCondition(isRepeated ? text.slice(name.length).trim() : text, (digits) =>
    row.figure(key, digits),
  );
  if (condition) return condition;
  const hint = /^per\s/i.test(text)
    ? 'Give the step upwards in the unit of the predictor, such as "per 10 years".'
    : /^\d{4}-\d\d-\d\d|^\d+-\p{L}{3}$|^\p{L}{3}-\d+$/u.test(text)
      ? 'A spreadsheet seems to have turned it into a date. Write "1 to 2" in place of "1-2".'
      : 'Write it like "> 100", "65-74", "40 to <60" or "yes". Put the name of a category in double quotes.';
  throw row.refuse(key, `${quoted(text)} is not understood. ${hint}`);
}

/** Why a line with no condition is probably not meant as points per unit, if so. */
function doubtAbout(predictor: string): string | undefined {
  const name = nameKey(predictor);
  if (/^(?:intercept|constant|_cons|(?:beta|[bβ]) ?0)$/.test(name))
    return 'Is the sheet a logistic equation? If so, write (intercept), in brackets. For a number that is simply added to the total, write (constant).';
  if (/^(?:total|sum|max(?:imum)?)(?: total| possible)?(?: score| points)?$/.test(name))
    return 'Is this the sum of the other lines? If so, take it out.';
  if (/[<>≤≥]\s*[-+.\d]/.test(name)) return 'Is there a condition in this name? Put it in the column "condition".';
  return undefined;
}

function roleOf(row: SheetRow): SheetLine['role'] {
  const name = nameKey(row.text('predictor'));
  if (name === '') throw row.refuse('predictor', 'Which predictor is this line about? Name it in every line.');
  const doubt = row.text('condition') === '' && doubtAbout(name);
  if (doubt)
    throw row.refuse(
      'predictor',
      `${doubt} If it is a predictor with points for each unit, write "per unit" as its condition.`,
    );
  const stray = (['unit', 'label'] as const).find((key) => /^\d{1,3}$/.test(row.text(key)));
  if (stray)
    throw row.refuse(
      stray,
      `${quoted(row.text(stray))} is no ${stray}. Has a decimal comma split a number in two? Write a point.`,
    );
  const inBrackets = /^\(([^()]*)\)$/.exec(name)?.[1]?.trim();
  if (inBrackets === undefined) return nameKey(row.text('points')) === 'invalid' ? 'invalid' : 'points';
  const special = specials.find((known) => known === inBrackets);
  if (special) return special;
  const known = specials.map((one) => `(${one})`);
  throw row.refuse('predictor', `There is no line ${quoted(name)}. ${suggestion(name, known)}`);
}

/** `rows` also has those that hold only a citation, a caution or a note. `hasPoints` is false where they are called weights. */
export function readSheet(table: Table): { rows: SheetRow[]; lines: SheetLine[]; hasPoints: boolean } {
  const { rows, has, unknown: others } = typedRows<SheetColumn>(table, sheetColumns);
  const unknown = others.filter((name) => !statistics.test(looseKey(name).replace('%', '')));
  const place = { file: table.source };
  if (!has('predictor') || !(has('points') || has('oddsRatio')))
    throw new InputError(
      'A score sheet needs the columns "predictor", "condition" and "points", named in its first row.',
      place,
    );
  // A misspelt "condition" would turn every line into points per unit.
  if (unknown.length > 0)
    throw new InputError(
      `A score sheet has no such column. ${suggestion(
        unknown[0]!,
        Object.values(sheetColumns).map(([usual]) => usual),
      )}`,
      {
        ...place,
        column: unknown[0],
      },
    );
  const lines = rows
    .filter((row) => (['predictor', 'condition', 'points', 'oddsRatio'] as const).some((key) => row.text(key) !== ''))
    .map((row) => ({ row, role: roleOf(row), condition: conditionOf(row, 'condition') }));
  if (!lines.some(({ role }) => role === 'points')) throw new InputError('The sheet has no line with points.', place);
  return { rows, lines, hasPoints: table.columns.some(({ name }) => /^(?:points|score)$/.test(looseKey(name))) };
}

/** The row that says what some rows must agree on, such as a predictor's unit. Undefined where all leave it empty. */
export function agreedRow(rows: readonly SheetRow[], key: SheetColumn, subject: string): SheetRow | undefined {
  const [first, ...others] = rows.filter((row) => row.text(key) !== '');
  const other = others.find((row) => nameKey(row.text(key)) !== nameKey(first!.text(key)));
  if (!other) return first;
  throw other.refuse(key, `Row ${first!.number} gives ${quoted(first!.text(key))} for ${subject}. Which is right?`);
}

/** The one line of a kind, such as the intercept. */
export function onlyLine(lines: readonly SheetLine[], role: Special): SheetRow | undefined {
  const [first, second] = lines.filter((line) => line.role === role).map(({ row }) => row);
  if (second) throw second.refuse('predictor', `Row ${first!.number} gives the ${role} already. Which is right?`);
  if (first?.text('condition'))
    throw first.refuse('condition', `The ${role} takes no condition. Its number goes under points.`);
  return first;
}
