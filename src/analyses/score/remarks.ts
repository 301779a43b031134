import { joinMessages, type Message, message } from '../../core/message.js';
import { listed } from '../../core/wording.js';
import { type Block, list } from '../../report/report.js';
import { withAdvice } from '../../scoring/checks.js';
import type { PatientScore } from '../../scoring/scorer.js';

/** The reasons and cautions that do not fit in a table's cell, with the rows that share one on one line. */
export function remarks<Result extends Pick<PatientScore, 'id' | 'row' | 'status' | 'fault' | 'caution'>>(
  results: readonly Result[],
  afterFault?: (result: Result) => string | null,
): Block[] {
  const shared = new Map<string, { remark: Message; ids: string[] }>();
  for (const result of results) {
    const { id, row, status, fault, caution } = result;
    const more = afterFault?.(result) ?? undefined;
    const remark = fault ? joinMessages([message`${fault.kind}, ${withAdvice(fault)}`, more]) : caution;
    const [key, who] = [caution ?? status + more, id || `row ${row}`];
    if (remark !== null && !shared.get(key)?.ids.push(who)) shared.set(key, { remark, ids: [who] });
  }
  const lines = [...shared.values()].map(({ remark, ids }) => message`${listed(ids, 6)}: ${remark}`);
  return lines.length > 0 ? [list(lines)] : [];
}

/** A result's status in a table's cell. `unlike` is for an atypical patient. */
export function statusCell(
  { fault, atypical, caution }: Pick<PatientScore, 'fault' | 'atypical' | 'caution'>,
  unlike: string,
): string {
  return fault?.kind ?? (atypical ? unlike : caution ? 'scored, with a caution' : 'scored');
}
