import { verificationOptions } from '../../accuracy/verification/options.js';
import type { VerificationResult } from '../../accuracy/verification/result.js';
import { verificationJob } from '../../accuracy/verification/verification.js';
import type { Analysis } from '../analysis.js';
import { presentVerification } from './present.js';

export const verificationAnalysis: Analysis<typeof verificationOptions, VerificationResult> = {
  takes: { table: 'required' },
  options: verificationOptions,
  examples: [
    'diffdx verification data/synthetic-biopsy.csv --test marker --disease biopsy --cut 4 --covariates scan',
    'diffdx verification data/synthetic-biopsy.csv --test scan --disease biopsy --covariates marker --out scan.html',
  ],
  run: ({ table }, options) => verificationJob(table!, options),
  present: presentVerification,
};
