import type { DeriveResult } from '../../indices/result.js';
import type { Flow, FlowCount, FlowStage } from '../../report/diagram.js';

/** The rows that were not analysed, by reason. */
export function exclusions({ flow }: DeriveResult): FlowCount[] {
  return [
    { label: 'Invalid protocol', count: flow.invalid },
    { label: 'No diagnosis', count: flow.noDiagnosis },
    { label: 'Only a rule-out', count: flow.onlyRuledOut },
    { label: 'Only other diagnoses', count: flow.otherDiagnoses },
  ];
}

/** Each stage is the one above less those left out, and the sum of its own parts. */
export function cohortFlow(result: DeriveResult): Flow {
  const { flow, groups } = result;
  const parts = [
    ...groups.map(({ name, alone }) => ({ label: name, count: alone })),
    ...(flow.several > 0 ? [{ label: 'More than one of these', count: flow.several }] : []),
  ];
  return {
    id: 'flow',
    title: 'The flow of patients',
    caption:
      flow.patients < flow.analysed
        ? 'Counts are of rows, and some patients have several.'
        : 'Each row is one patient.',
    stages: [
      { label: 'In the file', count: flow.rows },
      { label: 'Analysed', count: flow.analysed, parts, excluded: exclusions(result) },
      ...useStage(result),
    ],
  };
}

/** With several pairs a row may be scored on one index and not on another, so only the split can be drawn. */
function useStage({ flow, groups, indices: [index], validationMode }: DeriveResult): FlowStage[] {
  const isSplit = validationMode === 'holdout';
  if (groups.length > 2 || !index) {
    const parts = [
      { label: 'Training', count: flow.calibration },
      { label: 'Held out', count: flow.validation },
    ];
    return isSplit ? [{ label: 'Divided', count: flow.analysed, parts }] : [];
  }
  const { validation, excluded } = index;
  const count = flow.analysed - excluded.bothDiagnoses;
  const checked = isSplit ? 'Held out' : 'Scored';
  const parts = [
    { label: 'Training', count: count - validation.target - validation.contrast - excluded.incompleteValidation },
    { label: `${checked}: ${index.target}`, count: validation.target },
    { label: `${checked}: ${index.contrast}`, count: validation.contrast },
    { label: isSplit ? 'Held out: unscored, with gaps' : 'Unscored, with gaps', count: excluded.incompleteValidation },
  ];
  return [
    {
      label: isSplit ? 'Divided' : 'Cross-validated',
      count,
      parts: parts.filter((part) => part.count > 0),
      excluded: [{ label: 'Both diagnoses', count: excluded.bothDiagnoses }],
    },
  ];
}
