import type { Command } from 'commander';
import { planAnalyses } from '../../analyses/plan/analysis.js';
import { defineAnalysis } from '../analysis-command.js';
import { addExamples } from '../flags.js';

const studies = [
  ['derive', 'Patients needed to derive an index.', '--auc 0.89 --prevalence 0.174 --predictors 24'],
  ['validate', 'Patients needed to validate an index.', '--auc 0.8 --prevalence 0.3 --out protocol.docx'],
  [
    'accuracy',
    'Patients needed to estimate sensitivity and specificity.',
    '--sensitivity 0.9 --specificity 0.8 --prevalence 0.2',
  ],
] as const;

export function define(command: Command): void {
  const examples = studies.map(([name, summary, flags]) => {
    const study = command.command(name).description(summary);
    const example = `diffdx plan ${name} ${flags}`;
    defineAnalysis(study, planAnalyses[name]);
    addExamples(study, [example]);
    return example;
  });
  addExamples(command.helpCommand(false), examples);
}
