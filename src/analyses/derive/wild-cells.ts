import { mention, message } from '../../core/message.js';
import { counted, listed } from '../../core/wording.js';
import type { WildCell } from '../../indices/wild-cells.js';
import { type Block, note } from '../../report/report.js';

/** The cells are named by their place alone, as a report may be handed on. */
export function wildCellBlocks(cells: readonly WildCell[]): Block[] {
  if (cells.length === 0) return [];
  const places = listed(
    cells.map(({ row, column }) => `${column} in row ${row}`),
    8,
  );
  return [
    note(
      'caution',
      message`${counted(cells.length, 'value lies', 'values lie')} far from all the others in the column: ${places}. Check for a typing slip. Each was taken as the nearest of the others (winsorized), so that it cannot steer the result. To use a real value as it stands, list it in ${mention('keepCodes')}.`,
    ),
  ];
}
