// What derive says of all the diagnoses together.

import { aucsDisagree, beatsChance, losesUnevenly, unitOf } from '../../indices/cautions.js';
import type { DeriveResult, IndexResult, SkippedPair } from '../../indices/result.js';
import type { Block } from '../../report/report.js';
import { differentialVerdict } from '../differential-blocks.js';
import { hasManyPairs, pairOverview } from '../pair-overview.js';
import { hasFault } from '../performance/calibration.js';
import { groupDoubts } from '../performance/doubts.js';

/** The differential's verdict, and then the pairs' own, which an overview replaces where they are many. */
export function withDifferentialVerdict(result: DeriveResult, ofPairs: Block[]): Block[] {
  const { indices, skipped, differential, flow } = result;
  const joint = differentialVerdict(differential, `unseen ${unitOf(flow)}`);
  if (!hasManyPairs(indices.length + skipped.length) || indices.length === 0) return [...joint, ...ofPairs];
  const order = result.groups.map(({ name }) => name);
  const standings = [
    ...indices.map((index) => ({ ...index, auc: index.crossValidatedAuc, doubts: doubtsOf(index) })),
    ...skipped.map((pair) => ({ ...pair, auc: null, doubts: [whyNone(pair)] })),
  ];
  return [...joint, ...pairOverview(order, standings, 'cross-validated AUC', ofPairs)];
}

function doubtsOf(index: IndexResult): string[] {
  const { auc, likelihood, separated, converged, sampleSize } = index;
  return [
    !auc && 'Not validated',
    auc !== null && !beatsChance(index) && 'Not shown to beat chance',
    aucsDisagree(index) && 'Two estimates of the AUC disagree',
    losesUnevenly(index) && 'One group lost more patients to gaps',
    likelihood.kind === 'none' && 'No probabilities',
    hasFault(index.probabilityCheck.calibration) && 'Probabilities off on unseen patients',
    ...groupDoubts(index),
    separated && 'Perfectly separated, so make sure that no predictor gives the diagnosis away',
    !converged && 'The fit did not converge',
    sampleSize.rows < sampleSize.needed && "Fewer patients than Riley's criteria ask for",
  ].filter((doubt) => doubt !== false);
}

const whyNone = ({ cause }: SkippedPair): string =>
  cause.kind === 'tooFewPatients' ? 'Too few patients for an index' : 'No index was found';
