// How `derive`, `table` and `validate` show an index's true accuracy where the diagnosis makes errors.

import type { BoundedCut, BoundedCuts } from '../../accuracy/fallible/cut-bounds.js';
import { proportion } from '../../core/wording.js';
import { type Block, note } from '../../report/report.js';
import { numberField, table, textField } from '../../report/table.js';
import { accuracyField, figureText } from './fields.js';
import { exactText, prevalenceText, referenceText } from './stated.js';

const isBounded = (row: BoundedCut): row is Required<BoundedCut> => row.trueSensitivity !== undefined;

/** The bounds at every cut, or why there are none. Nothing where the diagnosis is taken as perfect. */
export function cutBoundsBlocks({ index, target, boundsBasis: basis, rows: all }: BoundedCuts): Block[] {
  if (!basis) return [];
  if (basis.prevalence === null)
    return [note('caution', basis.reason!, `${index} has no bounds on its true accuracy.`)];
  const rows = all.filter(isBounded);
  const notes = [
    `For calling ${target} at or above the raw score, by Jewsbury's bounds-test-validation. The bounds assume that the index tends to err with the diagnosis, if at all, and does not mislead once the diagnosis is known.`,
    `The diagnosis has ${referenceText(basis.stated)} for ${target}, whose true share is ${prevalenceText(basis.stated, proportion(basis.prevalence))}.`,
    `In brackets: 95% confidence limits. ${exactText(basis.stated)} Sen, Spc and all other figures take the diagnosis as perfect.`,
  ];
  if (rows.some(({ trueSensitivity }) => trueSensitivity.from === null))
    notes.push(
      `Bounds cross where a smaller share of ${target} than of the other group reach the cut. Chance can do that, unless the row says "contradicted".`,
    );
  return [
    table(
      { id: 'true-accuracy', title: `${index}: true accuracy, allowing for errors in the diagnosis`, notes },
      rows,
      [
        numberField('Raw', ({ raw }) => raw),
        ...(all.some(({ label }) => label !== null)
          ? [{ ...textField('CRSS', ({ label }: BoundedCut) => label), numeric: true }]
          : []),
        numberField('Sen', ({ sensitivity }) => sensitivity, proportion),
        accuracyField('True sensitivity', ({ trueSensitivity }) => trueSensitivity),
        numberField('Spc', ({ specificity }) => specificity, proportion),
        accuracyField('True specificity', ({ trueSpecificity }) => trueSpecificity),
      ],
    ),
  ];
}

/** For a summary: the bounds at the middle cut alone. */
export function cutBoundsVerdict(cuts: BoundedCuts): Block[] {
  const middle = cuts.rows.filter(isBounded).find(({ crss }) => crss === 0);
  if (!middle) return cutBoundsBlocks(cuts);
  const text = `Allowing for errors in the diagnosis, calling ${cuts.target} at a CRSS of 0 or above has a true sensitivity of ${figureText(middle.trueSensitivity)} and a true specificity of ${figureText(middle.trueSpecificity)}. The full report has these bounds for every cut.`;
  return [note('neutral', text)];
}
