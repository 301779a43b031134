import { verificationOptions } from '../../accuracy/verification/options.js';
import type { VerificationResult } from '../../accuracy/verification/result.js';
import { verificationJob } from '../../accuracy/verification/verification.js';
import type { Analysis } from '../analysis.js';
import { presentVerification } from './present.js';

export const verificationAnalysis: Analysis<typeof verificationOptions, VerificationResult> = {
  takes: { table: 'required' },
  options: verificationOptions,
  run: ({ table }, options) => verificationJob(table!, options),
  present: presentVerification,
};
