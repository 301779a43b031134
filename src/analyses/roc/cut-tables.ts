import { type Message, mention, message } from '../../core/message.js';
import { counted, decimal, listed, percent, proportion, significant } from '../../core/wording.js';
import { type Block, details } from '../../report/report.js';
import { estimateField, type Field, numberField, table, textField } from '../../report/table.js';
import type { Accuracy, Calls } from '../../roc/accuracy.js';
import type { Criterion } from '../../roc/best-cut.js';
import type { MarkerResult, RocResult } from '../../roc/result.js';

type CutRow = Accuracy & { marker: MarkerResult; cut: number };

export const isYesOrNo = ({ grades }: MarkerResult): boolean => grades?.length === 2;
const valueAt = ({ grades }: MarkerResult, cut: number): string | number => grades?.[cut] ?? cut;

/** A cut is never rounded, as that would move patients across it. */
export function cutText(marker: MarkerResult, cut: number): string {
  return `${isYesOrNo(marker) ? '' : marker.direction === 'higher' ? '>= ' : '<= '}${valueAt(marker, cut)}`;
}

const cutField: Field<CutRow> = {
  header: 'Cut',
  numeric: true,
  show: ({ marker, cut }) => cutText(marker, cut),
  dataHeaders: ['Positive if', 'Cut'],
  data: ({ marker, cut }) => [marker.direction === 'higher' ? 'at or above' : 'at or below', valueAt(marker, cut)],
};
const markerField = textField<CutRow>('Marker', (row) => row.marker.name);
const rateFields: Field<Accuracy>[] = [
  estimateField('Sensitivity', (row) => row.sensitivity),
  estimateField('Specificity', (row) => row.specificity),
];
const predictiveFields: Field<Accuracy>[] = [
  estimateField('PPV', (row) => row.ppv),
  estimateField('NPV', (row) => row.npv),
];
const ratio = (value: number): string => decimal(value, value < 9.95 ? 2 : 0);
const ratioFields: Field<Accuracy>[] = [
  numberField('Youden', (row) => row.youden, proportion),
  estimateField('LR+', (row) => row.positiveLikelihoodRatio, ratio),
  estimateField('LR-', (row) => row.negativeLikelihoodRatio, ratio),
];
const callsField: Field<Calls> = {
  header: 'TP/FP',
  numeric: true,
  show: (row) => `${row.truePositives}/${row.falsePositives}`,
  dataHeaders: ['True positives', 'False negatives', 'False positives', 'True negatives'],
  data: (row) => [row.truePositives, row.falseNegatives, row.falsePositives, row.trueNegatives],
};
const keyNote = 'LR: likelihood ratio. TP/FP: true and false positives. A blank would divide by zero.';

export function criterionText(criterion: Criterion): string {
  if (criterion.rule === 'youden') return 'the highest Youden index (sensitivity + specificity - 1)';
  const other = criterion.rule === 'sensitivity' ? 'specificity' : 'sensitivity';
  return `the highest ${other} with a ${criterion.rule} of at least ${criterion.least}`;
}

function prevalenceNote({ prevalence, markers }: Pick<RocResult, 'prevalence' | 'markers'>): Message {
  if (prevalence !== null) return `PPV and NPV are at the stated prevalence of ${significant(100 * prevalence)}%.`;
  const own = new Set(markers.map(({ positives, negatives }) => percent(positives.n / (positives.n + negatives.n))));
  return message`PPV and NPV are at this file's own prevalence (${listed([...own], 4, 'or')}), which may not be your clinic's: state that with ${mention('prevalence')}.`;
}

export function bestCutTables(result: RocResult): Block[] {
  const { criterion } = result;
  const markers = result.markers.filter((marker) => !isYesOrNo(marker));
  if (markers.length === 0) return [];
  const chosen = markers.flatMap((marker) => (marker.best ? [{ marker, ...marker.best }] : []));
  const seen = chosen.map(
    (row) => `${row.marker.name} ${proportion(row.sensitivity.estimate)} / ${proportion(row.specificity.estimate)}`,
  );
  const without = markers.flatMap(({ name, best }) => (best ? [] : [name]));
  const notes = [
    `The cut has ${criterionText(criterion)}. A cut flatters the data that chose it, so these figures have that optimism taken off by bootstrap.`,
    ...(seen.length > 0 ? [`Sensitivity / specificity as seen in these patients: ${listed(seen, 6)}.`] : []),
    prevalenceNote(result),
    ...chosen.flatMap(({ marker, tied }) =>
      tied.length > 0
        ? [
            `${marker.name}: equally good at ${listed(
              tied.map((cut) => String(valueAt(marker, cut))),
              5,
            )}. A tie goes to the most sensitive cut.`,
          ]
        : [],
    ),
    ...(without.length > 0 ? [`No such cut does better than chance for ${listed(without)}.`] : []),
  ];
  const corrected = chosen.map(({ marker, cut, corrected }) => ({ marker, cut, ...corrected }));
  const apparentNote =
    'From, To: the middle of the cuts that the resamples chose. A wide range means that another sample would choose another cut.';
  return [
    table({ id: 'best-cuts', title: 'Best cut: what to expect in new patients', notes }, corrected, [
      markerField,
      cutField,
      ...rateFields,
      ...predictiveFields,
    ]),
    ...details(
      table(
        { id: 'best-cuts-uncorrected', title: 'Best cut: as seen in these patients', notes: [apparentNote, keyNote] },
        chosen,
        [
          markerField,
          cutField,
          numberField('From', (row) => row.range[0]),
          numberField('To', (row) => row.range[1]),
          ...rateFields,
          ...ratioFields,
          callsField,
        ],
      ),
    ),
  ];
}

export function statedCutTable(result: RocResult): Block[] {
  const rows = result.markers.flatMap((marker) => (marker.stated ? [{ marker, ...marker.stated }] : []));
  if (rows.length === 0) return [];
  const title = rows.every(({ marker }) => isYesOrNo(marker))
    ? 'Accuracy of the yes/no tests'
    : 'Cuts fixed in advance';
  const about = { id: 'stated-cuts', title, notes: [prevalenceNote(result)] };
  return [
    table(about, rows, [markerField, cutField, ...rateFields, ...predictiveFields]),
    ...details(
      table({ id: 'stated-cuts-ratios', title: `${about.title}: likelihood ratios`, notes: [keyNote] }, rows, [
        markerField,
        cutField,
        ...rateFields,
        ...ratioFields,
        callsField,
      ]),
    ),
  ];
}

export function allCutsTable(marker: MarkerResult, { prevalence }: RocResult): Block {
  const { name, cuts, distinctValues } = marker;
  const notes = [prevalenceNote({ prevalence, markers: [marker] }), keyNote];
  if (cuts.length < distinctValues)
    notes.push(
      message`This lists ${counted(cuts.length, 'cut')} for ${counted(distinctValues, 'distinct value')}. Raise ${mention('maxCuts')} for more.`,
    );
  const rows = cuts.map((row) => ({ marker, ...row }));
  return table({ id: `cuts-${name}`, title: `Cuts on ${name}`, notes }, rows, [
    cutField,
    ...rateFields,
    ...ratioFields,
    ...predictiveFields,
    callsField,
  ]);
}
