import { details, flowDiagram, forestPlot, heading, list, note, paragraph } from '../../src/report/report.js';
import { estimateField, table, textField } from '../../src/report/table.js';

export const awkward = '<w:br/> & {=1+1}\u0007';

const around = (estimate, margin) => ({ estimate, lower: estimate - margin, upper: estimate + margin });

export const wideTable = table(
  { id: 'wide', title: 'A wide table' },
  ['VRIN-r', 'Fp-r'],
  [
    textField('Scale', (name) => name),
    ...Array.from({ length: 12 }, (_, at) =>
      estimateField(`Visit${at + 1}`, (name) => around((name.length + at) / 20, 0.05)),
    ),
  ],
);

/** A synthetic report with each kind of block that is laid out in its own way. */
export const everyBlock = {
  title: awkward,
  blocks: [
    note('caution', awkward),
    list([awkward]),
    forestPlot({
      id: 'sites',
      title: 'AUC by site',
      caption: 'Synthetic figures.',
      x: { label: 'AUC', domain: [0.4, 1] },
      rule: 0.5,
      headers: ['Site', 'AUC [95% CI]'],
      rows: [
        { label: awkward, text: '.85 [.80, .90]', value: around(0.85, 0.05), weight: 9 },
        { label: 'North', text: '.60 [.30, .90]', value: around(0.6, 0.3), weight: 1 },
        { label: 'South', text: 'one group only', value: null },
        { label: 'Pooled', text: '.80 [.72, .88]', value: around(0.8, 0.08), kind: 'pooled' },
        { label: 'A new site', text: '[.62, .98]', value: around(0.8, 0.18), kind: 'prediction' },
      ],
    }),
    flowDiagram({
      id: 'flow',
      title: 'Patients',
      caption: 'Synthetic counts.',
      stages: [
        { label: 'Rows in the file', count: 1245 },
        {
          label: 'Analysed',
          count: 1200,
          parts: [
            { label: awkward, count: 700 },
            { label: 'Bipolar', count: 500 },
          ],
          excluded: [
            { label: 'No diagnosis', count: 5 },
            { label: 'An invalid protocol, by one or more of the validity scales', count: 40 },
          ],
        },
      ],
    }),
    ...details(heading('Details'), paragraph('Folded words.'), wideTable),
  ],
};
