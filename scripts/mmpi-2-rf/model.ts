import { define } from '../../src/define/define.js';
import { resolveInstrument } from '../../src/model/instrument.js';
import { parseModel } from '../../src/model/parse.js';
import { formatVersion, type Index, type Model } from '../../src/model/schema.js';
import { groups, indices, rowsOf } from './published.js';

/** The published indices as a model, with their unrounded constants recovered from the printed tables. */
export function recoverModel(): Model {
  const { scales, validity } = resolveInstrument('mmpi-2-rf');
  return parseModel({
    format: 'diffdx-model',
    formatVersion,
    name: "Menton's MMPI-2-RF differential diagnostic indices",
    notices: [
      {
        kind: 'stated',
        text: 'The author calls these indices experimental, and their clinical use premature without further validation.',
      },
      { kind: 'pairOnly' },
    ],
    groups,
    ignorePunctuation: true,
    inputs: scales.filter(({ name }) => indices.some(({ weights }) => name in weights)),
    validity,
    indices: indices.map(recoverIndex),
    differential: { kind: 'withheld' },
    provenance: [
      {
        action: 'published',
        description:
          'From W. H. Menton, "Development and Initial Validation of Differential Diagnostic Indices for the MMPI-2-RF", Assessment, doi:10.1177/1073191120978797. The weights are Table 2; all else is recovered from Tables 6 to 9.',
      },
    ],
  });
}

const withheld =
  "Specificity, PPV, NPV and hit rate are withheld: the paper's Table 6 took them from the patients with depression, not those with bipolar disorder.";

function recoverIndex({ name, sizes: [targets, contrasts], weights }: (typeof indices)[number]): Index {
  const [target, contrast] = [name[0], name[2]].map((own) => groups.find(({ letter }) => letter === own)!.name) as [
    string,
    string,
  ];
  const blanks = name === 'SvB' && { specificity: '', ppv: '', npv: '', hit_rate: '' };
  const { model } = define(
    Object.entries(weights).map(([predictor, weight]) => ({ predictor, weight })),
    {
      groups: [target, contrast],
      sizes: { [target]: targets, [contrast]: contrasts },
      lookup: [
        ...rowsOf('menton-tables-6-8.csv').map((row) => ({ ...row, ...blanks })),
        ...rowsOf('menton-table-9.csv'),
      ],
      citation: `the published validation sample of ${targets} patients with ${target} and ${contrasts} with ${contrast}`,
    },
  );
  const index = model.indices[0]!;
  const cuts = index.evidence!.cuts!;
  // The tables list every fifth point.
  delete cuts.listedOnly;
  if (blanks) cuts.reason = withheld;
  return index;
}
