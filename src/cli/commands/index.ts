import type { Command } from 'commander';

interface Entry {
  name: string;
  summary: string;
  load(): Promise<{ define(command: Command): void }>;
}

export const commands: Entry[] = [
  // Indices
  {
    name: 'derive',
    summary: 'Build an index for each pair of diagnoses in a cohort.',
    load: () => import('./derive.js'),
  },
  {
    name: 'define',
    summary: 'Make a model of a published score, from a sheet of its lines.',
    load: () => import('./define.js'),
  },
  { name: 'score', summary: "Score patients on a model's indices.", load: () => import('./score.js') },
  { name: 'table', summary: "Print a model's lookup tables.", load: () => import('./table.js') },
  {
    name: 'validate',
    summary: 'Check a model in a new clinic, and fit its probabilities to that clinic.',
    load: () => import('./validate.js'),
  },
  {
    name: 'export',
    summary: 'Save a model as a calculator, or for Excel, SPSS, R, REDCap or FHIR.',
    load: () => import('./export.js'),
  },
  // Accuracy of tests and markers
  { name: 'roc', summary: 'ROC analysis of any marker: AUC, comparisons and cuts.', load: () => import('./roc.js') },
  {
    name: 'fallible',
    summary: "Estimate a test's accuracy against a reference that makes errors.",
    load: () => import('./fallible.js'),
  },
  {
    name: 'verification',
    summary: "Correct a test's accuracy when only some patients had the reference.",
    load: () => import('./verification.js'),
  },
  {
    name: 'latent',
    summary: 'Estimate the accuracy of several tests with no gold standard.',
    load: () => import('./latent.js'),
  },
  // Tools
  { name: 'plan', summary: 'Find how many patients a study needs.', load: () => import('./plan.js') },
  { name: 'app', summary: 'Do all of this in your browser, offline.', load: () => import('./app.js') },
  {
    name: 'scales',
    summary: "Score a questionnaire's scales from its items, with their reliability.",
    load: () => import('./scales.js'),
  },
  { name: 'inspect', summary: 'Show how a data file is read.', load: () => import('./inspect.js') },
  {
    name: 'simulate',
    summary: 'See how the methods for an imperfect reference fare in simulated studies.',
    load: () => import('./simulate.js'),
  },
];
