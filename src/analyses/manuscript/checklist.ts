import { type ReportTable, table, textField } from '../../report/table.js';
import { referenceTo, type Work } from './references.js';

export interface Guideline {
  name: string;
  work: Work;
  /** In our own words. */
  items: readonly (readonly [item: string, topic: string])[];
}

/**
 * For each item that a report speaks to: its places, and what the author must still add.
 * A place is a passage, such as `Methods: Participants`, or the id of a table or figure.
 */
export type Answers = Record<string, { in: string[]; left?: string }>;

export function checklistTable(
  { name, work, items }: Guideline,
  answers: Answers,
  find: (place: string) => string[],
): ReportTable {
  const rows = items.map(([item, topic]) => {
    const places = [...new Set(answers[item]?.in.flatMap(find))];
    const shown = places.length > 5 ? [...places.slice(0, 4), `and ${places.length - 4} more`] : places;
    return { item, topic, where: shown.join('; '), left: places.length > 0 ? answers[item]!.left : 'All of it' };
  });
  const notes = [
    `This list is an aid, in our own words. It does not show that a paper follows ${name}: check yours against the official checklist, and send that one to the journal.`,
    referenceTo(work),
  ];
  return table(
    { id: 'checklist', title: `${name}: what this report answers, and what only you can supply`, notes },
    rows,
    [
      textField('Item', (row) => row.item),
      textField('Topic', (row) => row.topic),
      textField('In this report', (row) => row.where),
      textField('For you to add', (row) => row.left),
    ],
  ).table;
}
