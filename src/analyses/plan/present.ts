import { requireOutputOf } from '../../core/shapes.js';
import { counted, thousandths, withThousands } from '../../core/wording.js';
import type { PlanResult } from '../../plan/plan.js';
import type { Plot, Point } from '../../report/plot.js';
import { details, heading, note, paragraph, plots, type Report } from '../../report/report.js';
import { numberField, table, textField } from '../../report/table.js';
import { bibliography } from '../manuscript/references.js';
import { type Curve, wordingOf } from './wording.js';

/**
 * Words a plan as a report: the patients needed, precision against size, and a paragraph for a protocol.
 *
 * @throws {InputError} If it is given anything but the result of `planDerive`, `planValidate` or `planAccuracy`.
 * @example
 * console.log(renderText(presentPlan(planValidate({ auc: 0.8, prevalence: 0.3 }))));
 */
export function presentPlan(plan: PlanResult): Report {
  requireOutputOf('planDerive, planValidate or planAccuracy', plan, ['study', 'patients', 'criteria', 'curve']);
  const { cite, cited } = bibliography();
  const { title, groups, aims, curves, cautions, protocol } = wordingOf(plan, cite);
  const sizes = plan.curve.map(({ patients }) => patients);
  return {
    title,
    blocks: [
      note(
        'good',
        `${groups} Add to that for patients whose data will be incomplete.`,
        `You need ${counted(plan.patients, 'patient')}`,
      ),
      ...cautions,
      table({ id: 'criteria', title: 'Patients needed for each aim' }, aims, [
        textField('Aim', ([aim]) => aim),
        numberField('Patients', ([, patients]) => patients, withThousands),
      ]),
      plots(...curves.map((curve) => plotOf(curve, sizes, plan.patients))),
      ...details(
        table(
          { id: 'precision', title: 'Precision at other sizes' },
          [...sizes.keys()],
          [
            numberField('Patients', (at) => sizes[at], withThousands),
            ...curves.map(({ label, values }) => numberField(label, (at: number) => values[at], thousandths)),
          ],
        ),
      ),
      heading('For the protocol'),
      paragraph(protocol),
      { type: 'list', items: cited(), numbered: true },
    ],
  };
}

function plotOf({ id, label, meaning, values, aim }: Curve, sizes: number[], patients: number): Plot {
  const points = values.flatMap((value, at): Point[] => (value === null ? [] : [[sizes[at]!, value]]));
  return {
    id,
    title: `${label}, by the number of patients`,
    caption: meaning,
    x: { label: 'Patients' },
    y: { label },
    marks: [
      { type: 'line', points, series: 0 },
      { type: 'rule', y: aim, label: 'Aim' },
      {
        type: 'dots',
        points: points.filter(([size]) => size === patients),
        large: true,
        series: 0,
        label: 'Planned size',
      },
    ],
  };
}
