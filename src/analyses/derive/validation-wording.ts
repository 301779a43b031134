import type { DeriveResult } from '../../indices/result.js';
import type { ValidationMode } from '../../indices/sampling/partition.js';

interface ValidationWording {
  /** Whether training and validation rows differ, and so are counted apart. */
  isSplit: boolean;
  /** The kind of AUC, within a sentence and as a heading. */
  auc: string;
  aucHeading: string;
  /** The scores on which an index was judged. */
  scores: string;
  /** How a single scale's direction was chosen. */
  direction: string;
}

const wordings: Record<ValidationMode, ValidationWording> = {
  holdout: {
    isSplit: true,
    auc: 'hold-out AUC',
    aucHeading: 'Hold-out AUC',
    scores: 'validation scores',
    direction: 'it was fixed on the training rows, so an AUC can fall below .50',
  },
  cross: {
    isSplit: false,
    auc: 'out-of-fold AUC',
    aucHeading: 'Out-of-fold AUC',
    scores: "out-of-fold scores of the cross-validation's median repeat",
    direction: 'it was chosen on these same rows, which flatters a weak indicator',
  },
};

/** All that the report says differently under each kind of validation. */
export function validationWording({ validationMode }: DeriveResult): ValidationWording {
  return wordings[validationMode];
}
