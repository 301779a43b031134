import { publishedRiskAt } from '../model/published-risk.js';
import type { Index } from '../model/schema.js';
import { logit } from '../numeric/logit.js';

/** The log odds of a risk as printed. 0% counts as 0.05%, and 100% as 99.95%, to have any. */
export function printedLogOdds(risk: number): number {
  return logit(risk === 0 || risk === 1 ? Math.abs(risk - 0.0005) : risk);
}

/** From a CRSS, or a raw score where there is no standard, to the log odds of its published risk. NaN where it has none. */
export function publishedLogOdds({ publishedRisk, standard }: Index): (score: number) => number {
  const riskAt = publishedRiskAt(publishedRisk);
  return (score) => {
    const raw = standard ? standard.anchor + score * standard.dispersion : score;
    return publishedRisk?.kind === 'logistic' ? raw : printedLogOdds(riskAt(raw) ?? Number.NaN);
  };
}
