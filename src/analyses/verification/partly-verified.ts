// The report of `validate` with `partlyVerified`. It shows no figure that is not corrected, but for the naive AUC by name.

import type { CorrectedIndex } from '../../accuracy/verification/corrected-index.js';
import { mention, message } from '../../core/message.js';
import { counted, withThousands } from '../../core/wording.js';
import { type Block, details, heading, note, plots } from '../../report/report.js';
import { boundedField, numberField, table, textField, withInterval } from '../../report/table.js';
import { againstChance } from '../../roc/chance.js';
import type { IndexValidation } from '../../validate/result.js';
import { pairTitle } from '../derive/verdicts.js';
import { rocPlot } from '../roc/plots.js';
import { cutField } from '../validate/cut-field.js';
import { gapText, strataTable } from './fields.js';
import { correctedCurves } from './present.js';
import { falseNegativeText } from './verdicts.js';

type Corrected = IndexValidation & { corrected: CorrectedIndex };

export function correctedVerdict(index: IndexValidation): Block {
  const { corrected } = index;
  if (!corrected) return note('neutral', `Not checked, as ${index.noAuc}.`, pairTitle(index));
  const { auc, unverified, strata, falseNegatives } = corrected;
  const standing = againstChance(auc);
  const finding = {
    better: 'tells the two apart better than chance',
    unclear: 'is not shown to beat chance',
    reversed: 'points the wrong way',
  }[standing];
  const gap = gapText(strata);
  const lead =
    unverified > 0
      ? `Corrected for ${counted(unverified, 'patient')} with no diagnosis, it`
      : 'Every scored patient has a diagnosis, so nothing was corrected. It';
  const sentences = [
    `${lead} ${finding}: its AUC is ${withInterval(auc)}.`,
    gap && `${gap} So the figures are bounds.`,
    falseNegatives && falseNegativeText(falseNegatives, true),
  ];
  const tone = standing === 'reversed' ? 'bad' : standing === 'better' && !gap ? 'neutral' : 'caution';
  return note(tone, sentences.filter(Boolean).join(' '), pairTitle(index));
}

export function correctedBlocks(indices: readonly IndexValidation[]): Block[] {
  const rows = indices.filter((index): index is Corrected => Boolean(index.corrected));
  const notes = [
    "The correction assumes that nothing but the index's own score decided who was diagnosed. Means, calibration and net benefit are left out, as they are not corrected.",
    'The counts of test-negatives include patients with other diagnoses, who stand for their share of the unverified.',
    message`A word such as "pending" counts as another diagnosis, unless you declare it missing with ${mention('na')}.`,
  ];
  return [
    table({ id: 'discrimination', title: 'Discrimination, with 95% intervals', notes }, rows, [
      textField('Index', (row) => row.name),
      numberField('Unverified', (row) => row.corrected.unverified, withThousands),
      boundedField('Corrected AUC', (row) => row.corrected.auc),
      boundedField('Diagnosed only', (row) => row.corrected.naiveAuc),
      boundedField('Corrected base rate', (row) => row.corrected.rbr),
    ]),
    ...details(...rows.flatMap(indexBlocks)),
  ];
}

function indexBlocks(index: Corrected): Block[] {
  const { name, target, corrected } = index;
  return [
    heading(pairTitle(index)),
    plots(
      rocPlot({
        id: `${name}-roc`,
        title: `${name}: ROC curve`,
        curves: correctedCurves(corrected.curves, corrected.naiveCurve),
      }),
    ),
    table({ id: `${name}-cuts`, title: `${name}: calling ${target} at or above a cut` }, corrected.cuts, [
      cutField(index),
      boundedField('Corrected sensitivity', (row) => row.sensitivity),
      boundedField('Corrected specificity', (row) => row.specificity),
    ]),
    strataTable({ id: `${name}-strata`, title: `${name}: who was diagnosed` }, corrected.strata, `With ${target}`),
  ];
}
