import { InputError } from '../../core/errors.js';
import { mention, message } from '../../core/message.js';
import { quoted } from '../../core/wording.js';
import { isNamedFor, matchColumn } from '../../data/match-column.js';
import { numberColumn } from '../../data/numbers.js';
import { placeIn, requireColumn, type Table } from '../../data/table.js';
import { type Instrument, resolveInstrument, withScaleKey } from '../../model/instrument.js';
import type { ValidityRule } from '../../model/schema.js';
import { withAdvice } from '../../scoring/checks.js';
import { ruleText, validityScreen } from '../../scoring/validity.js';
import { parseComparison } from '../comparison-text.js';

export interface RuleCount {
  rule: string;
  /** Rows that break it; a row may break several. */
  invalid: number;
  /** Rows where its scale is absent or empty. */
  unchecked: number;
}

export interface Screened {
  rules: ValidityRule[];
  /** The columns that are validity scales. */
  columns: number[];
  /** Whether the file has the built-in instrument's validity scales, although that instrument was not named. */
  unusedScales: boolean;
  valid: boolean[];
  counts: RuleCount[];
}

/** Applies the instrument's validity rules and the user's own to a cohort. */
export function screenCohort(
  table: Table,
  instrument: Instrument | undefined,
  typed: readonly string[] = [],
): Screened {
  const rules = [...(instrument?.validity ?? []), ...typed.map((text) => parseRule(text, table, instrument))];
  const screen = validityScreen(rules, table, instrument !== undefined);
  const counts = new Map(rules.map((rule) => [rule, { rule: ruleText(rule), invalid: 0, unchecked: 0 }]));
  const valid = table.rows.map((cells, row) => {
    const { fault, broken, unchecked } = screen(cells);
    if (fault) throw new InputError(withAdvice(fault), placeIn(table, fault.column, row));
    for (const { rule } of broken) counts.get(rule)!.invalid++;
    for (const rule of unchecked) counts.get(rule)!.unchecked++;
    return broken.length === 0;
  });
  const columns = rules.flatMap(
    ({ column, aliases, unit }) => matchColumn(table, column, aliases, instrument !== undefined, unit) ?? [],
  );
  const unused = instrument ? [] : mmpiValidityColumns(table).filter((column) => !columns.includes(column));
  return {
    rules,
    columns: [...columns, ...unused],
    unusedScales: unused.length > 0,
    valid,
    counts: [...counts.values()],
  };
}

/** Three of its five validity scales mark a file as the MMPI-2-RF's. They must not pass for predictors. */
function mmpiValidityColumns(table: Table): number[] {
  const { validity } = resolveInstrument('mmpi-2-rf');
  const found = [...table.columns.keys()].filter((at) =>
    validity.some(({ column, aliases }) => isNamedFor(table.columns[at]!, column, aliases)),
  );
  return found.length >= 3 ? found : [];
}

function parseRule(text: string, table: Table, instrument: Instrument | undefined): ValidityRule {
  const typed = parseComparison(text);
  if (!typed) {
    const problem = message`A rule takes a column, a comparison and a number, as in ${mention('invalidIf', ['CNS>=18'])}, not ${quoted(text)}.`;
    throw new InputError(problem, { option: 'invalidIf' });
  }
  const { name, ...comparison } = typed;
  const column = matchColumn(table, name, [], instrument !== undefined) ?? requireColumn(table, name, 'invalidIf');

  // A stricter limit on one of the instrument's own scales keeps what is known of that scale.
  const known = instrument?.validity.find(
    (rule) => matchColumn(table, rule.column, rule.aliases, true, rule.unit) === column,
  );
  if (known) return { ...known, ...comparison };
  // Stops at a code such as 999, which would otherwise pass for an invalid protocol.
  numberColumn(table, column);
  return withScaleKey({ column: table.columns[column]!.name, ...comparison }, instrument?.scales ?? []);
}
