import type { Range } from '../../accuracy/verification/figures.js';
import type { Stratum } from '../../accuracy/verification/strata.js';
import { counted, listed, proportion, withThousands } from '../../core/wording.js';
import type { Block } from '../../report/report.js';
import { type Field, numberField, table, textField } from '../../report/table.js';

export function rangeText({ from, to }: Range): string {
  return to - from > 1e-12 ? `${proportion(from)} to ${proportion(to)}` : proportion(from);
}

export function rangeField<Row>(header: string, get: (row: Row) => Range): Field<Row> {
  return {
    header,
    numeric: true,
    show: (row) => rangeText(get(row)),
    dataHeaders: [`${header} from`, `${header} to`],
    data: (row) => [get(row).from, get(row).to],
  };
}

/** Where nobody was verified, or undefined if somebody was in every stratum. */
export function gapText(strata: readonly Stratum[]): string | undefined {
  const gaps = strata.filter(({ verified }) => verified === 0);
  if (gaps.length === 0) return undefined;
  const people = counted(
    gaps.reduce((total, gap) => total + gap.people, 0),
    'person',
    'people',
  );
  return `Nobody was verified among the ${people} with a result of ${listed(
    gaps.map(({ label }) => label),
    5,
    'or',
  )}.`;
}

export function strataTable(about: { id: string; title: string }, strata: readonly Stratum[], diseased: string): Block {
  const notes = ['Within a stratum, the verified patients stand for everyone.'];
  return table({ ...about, notes }, strata, [
    textField('Result', (row) => row.label),
    numberField('People', (row) => row.people, withThousands),
    numberField('Verified', (row) => row.verified, withThousands),
    numberField(diseased, (row) => row.diseased, withThousands),
  ]);
}
