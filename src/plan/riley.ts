// The size needed to fit a logistic model (Riley et al. 2019).
import { increasingRoot } from '../numeric/root.js';
import { greatestCoxSnell } from './binormal.js';

export interface PlannedModel {
  /** Cox and Snell's. */
  rSquared: number;
  prevalence: number;
  parameters: number;
}

/** The patients for the given shrinkage, for optimism in Nagelkerke's R² of at most .05, and for the overall risk within .05. */
export function rileyCriteria(
  model: PlannedModel,
  shrinkage = 0.9,
): { shrinkage: number; optimism: number; overallRisk: number } {
  const { rSquared, prevalence } = model;
  return {
    shrinkage: Math.ceil(patientsFor(model, shrinkage)),
    optimism: Math.ceil(patientsFor(model, rSquared / (rSquared + 0.05 * greatestCoxSnell(prevalence)))),
    overallRisk: Math.ceil((1.96 / 0.05) ** 2 * prevalence * (1 - prevalence)),
  };
}

function patientsFor({ rSquared, parameters }: PlannedModel, shrinkage: number): number {
  return parameters / ((shrinkage - 1) * Math.log(1 - rSquared / shrinkage));
}

/** The shrinkage to expect. The formula has a second, meaningless root near R², so the search starts above that. */
export function expectedShrinkage(model: PlannedModel, patients: number): number | null {
  const least = Math.sqrt(model.rSquared);
  if (patientsFor(model, least) > patients) return null;
  return increasingRoot((shrinkage) => patientsFor(model, shrinkage) - patients, least, 1);
}
