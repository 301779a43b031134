import { withThousands } from '../../core/wording.js';
import type { GroupSizes } from '../../indices/sampling/sample.js';
import { type Field, numberField } from '../../report/table.js';

export type Pair = Record<keyof GroupSizes, string>;

/** Both groups' sizes. A reader of one pair's table gets their names; a spreadsheet's columns never change. */
export function groupSizeFields<Row>(
  pairs: readonly Pair[],
  get: (row: Row) => GroupSizes | null | undefined,
): Field<Row>[] {
  const field = (header: string, group: keyof GroupSizes): Field<Row> => ({
    ...numberField<Row>(header, (row) => get(row)?.[group], withThousands),
    ...(pairs.length === 1 && { header: `n ${pairs[0]![group]}` }),
  });
  return [field('n first', 'target'), field('n second', 'contrast')];
}
