import { listed, withThousands } from '../../core/wording.js';
import type { Flow } from '../../report/diagram.js';
import type { IndexValidation } from '../../validate/result.js';

const others = 'Only other diagnoses';

/** Each stage is the one above less those left out. */
export function indexFlow({ name, target, contrast, rows, n }: IndexValidation): Flow {
  return {
    id: `${name}-flow`,
    title: `${name}: the flow of patients`,
    caption: 'Counts are of rows. No missing value is filled in.',
    stages: [
      { label: 'In the file', count: rows.total },
      {
        label: 'Eligible',
        count: rows.analysed + rows.incomplete + rows.faulty,
        excluded: [
          { label: 'Invalid protocol', count: rows.invalid },
          { label: 'No diagnosis', count: rows.noDiagnosis },
          { label: 'Only a rule-out', count: rows.onlyRuledOut },
          { label: others, count: rows.otherDiagnoses },
          { label: 'Both diagnoses', count: rows.bothDiagnoses },
        ],
      },
      {
        label: 'Analysed',
        count: rows.analysed,
        parts: [
          { label: target, count: n.target },
          { label: contrast, count: n.contrast },
        ],
        excluded: [
          { label: 'A missing value', count: rows.incomplete },
          { label: 'A faulty value', count: rows.faulty },
        ],
      },
    ],
  };
}

/** For the summary: the rows that each index lost, by reason. Among several indices, other diagnoses are no loss. */
export function leftOutText(indices: readonly IndexValidation[]): string {
  const byReasons = new Map<string, string[]>();
  for (const index of indices) {
    const reasons = indexFlow(index)
      .stages.flatMap(({ excluded = [] }) => excluded)
      .filter(({ label, count }) => count > 0 && !(indices.length > 1 && label === others))
      .map(({ label, count }) => `${label.toLowerCase()} (${withThousands(count)})`);
    if (reasons.length > 0) byReasons.set(listed(reasons), [...(byReasons.get(listed(reasons)) ?? []), index.name]);
  }
  return [...byReasons].map(([reasons, names]) => `Rows left out of ${listed(names)}: ${reasons}.`).join(' ');
}
