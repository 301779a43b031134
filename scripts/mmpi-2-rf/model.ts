import { resolveInstrument } from '../../src/model/instrument.js';
import { parseModel } from '../../src/model/parse.js';
import { type Cuts, formatVersion, type Index, type Model, type Standard } from '../../src/model/schema.js';
import { logit } from '../../src/numeric/logit.js';
import { clamp } from '../../src/numeric/summary.js';
import { groups, indexRows, indices, type PrintedRow, subindexRows } from './published.js';
import { countsBehind, fitThroughIntervals } from './recover.js';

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
    provenance: [
      {
        action: 'published',
        description:
          'From W. H. Menton, "Development and Initial Validation of Differential Diagnostic Indices for the MMPI-2-RF", Assessment, doi:10.1177/1073191120978797. The weights are Table 2; all else is recovered from Tables 6 to 9.',
      },
    ],
  });
}

function recoverIndex({ name, sizes: [targets, contrasts], weights }: (typeof indices)[number]): Index {
  const [first, , second] = name;
  const [target, contrast] = [first, second].map((letter) => groups.find((group) => group.letter === letter)!.name);
  const rows = indexRows(name);
  const studyRbr = targets / (targets + contrasts);
  // Bayes' rule backwards. A printed .00 or 1.00 bounds the ratio on one side only.
  const logRatio = (probability: number): number => logit(clamp(probability, 1e-12, 1 - 1e-12)) - logit(studyRbr);
  const ratios = rows.map(({ crss, probability }) => ({
    x: crss,
    y: logRatio(clamp(probability, 0.002, 0.998)),
    low: logRatio(probability - 0.005),
    high: logRatio(probability + 0.005),
  }));
  const [constant, linear, square] = fitThroughIntervals(ratios, 2) as [number, number, number];
  return {
    name,
    target: target!,
    contrast: contrast!,
    formula: { terms: Object.entries(weights).map(([input, weight]) => ({ kind: 'perUnit', input, weight })) },
    standard: {
      ...standardBehind(rows),
      subindices: (['target', 'contrast'] as const).map((side) => {
        const subindex = side === 'target' ? `${first}o${second}` : `${second}o${first}`;
        return { name: subindex, side, standard: standardBehind(subindexRows(subindex)) };
      }),
    },
    evidence: {
      likelihood: { kind: 'quadratic', constant, linear, square },
      cuts: cutsBehind(name, targets, contrasts),
      studyRbr,
      source: `the published validation sample of ${targets} patients with ${target} and ${contrasts} with ${contrast}`,
      notices: [],
    },
    notices: [],
  };
}

function standardBehind(rows: readonly PrintedRow[]): Standard {
  const printed = rows.map(({ crss, raw }) => ({ x: crss, y: raw, low: raw - 0.5, high: raw + 0.5 }));
  const [anchor, dispersion] = fitThroughIntervals(printed, 1) as [number, number];
  return { anchor, dispersion };
}

function cutsBehind(name: string, targets: number, contrasts: number): Cuts {
  const withheld = name === 'SvB';
  const rows = indexRows(name).map(({ crss, cut }) => {
    // Table 6 fits only the 117 patients with depression. Its sensitivities do not depend on them.
    const [found] = countsBehind(cut, targets, withheld ? 117 : contrasts);
    if (!found) throw new Error(`No counts fit ${name} at ${crss}.`);
    return { score: crss, targets: found[0], contrasts: withheld ? null : found[1] };
  });
  if (!withheld) return { step: 5, targets, contrasts, rows };
  const reason =
    "Specificity, PPV, NPV and hit rate are withheld: the paper's Table 6 took them from the patients with depression, not those with bipolar disorder.";
  return { step: 5, targets, contrasts: null, reason, rows };
}
