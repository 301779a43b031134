// The library: one function for each command, and their building blocks.

export type { SimulateFallibleOptions } from './accuracy/fallible/design.js';
export { type FallibleResult, fallible } from './accuracy/fallible/fallible.js';
export type { FallibleOptions } from './accuracy/fallible/options.js';
export { type SimulateFallibleResult, simulateFallible } from './accuracy/fallible/simulate.js';
export { latent } from './accuracy/latent/latent.js';
export type { LatentOptions } from './accuracy/latent/options.js';
export type { LatentResult, LatentTest, StructureResult } from './accuracy/latent/result.js';
export type { SimulateLatentOptions } from './accuracy/latent/study/options.js';
export { type SimulateLatentResult, simulateLatent } from './accuracy/latent/study/simulation.js';
export type { Figure } from './accuracy/simulation/figures.js';
export type { EstimateSummary, Failures, ShareSummary, ValueSummary } from './accuracy/simulation/summaries.js';
export type { VerificationOptions } from './accuracy/verification/options.js';
export type { VerificationResult } from './accuracy/verification/result.js';
export type { SimulateVerificationOptions } from './accuracy/verification/simulation/design.js';
export { type SimulateVerificationResult, simulateVerification } from './accuracy/verification/simulation/simulate.js';
export { verification } from './accuracy/verification/verification.js';
export { presentDefine } from './analyses/define/present.js';
export { presentDerive } from './analyses/derive/present.js';
export { presentFallible } from './analyses/fallible/present.js';
export { presentLatent } from './analyses/latent/present.js';
export { presentTable } from './analyses/lookup/present.js';
export { presentPlan } from './analyses/plan/present.js';
export { presentRoc } from './analyses/roc/present.js';
export { presentScales } from './analyses/scales/present.js';
export { presentScore } from './analyses/score/present.js';
export { presentValidate } from './analyses/validate/present.js';
export { presentVerification } from './analyses/verification/present.js';
export { InputError } from './core/errors.js';
export type { Progress, RunOptions } from './core/job.js';
export type { Mention, Message } from './core/message.js';
export { type ColumnSummary, type Inspection, inspect } from './data/inspect.js';
export type { ColumnRole, Role, RoleReason } from './data/roles/role.js';
export type { Cell, Column, Data, Reading, Table } from './data/table.js';
export { type DefineResult, define } from './define/define.js';
export type { DefineOptions } from './define/options.js';
export { exportModel } from './export/export.js';
export type { ExportFormat, ExportOptions } from './export/options.js';
export type { ComparedScore, Comparison, ScoreDifference } from './indices/against/result.js';
export type { Characteristics } from './indices/cohort/characteristics.js';
export { derive } from './indices/derive.js';
export type { DeriveOptions } from './indices/options.js';
export type { ProbabilityCheck } from './indices/performance/check.js';
export type { DifferentialAccuracy } from './indices/performance/differential.js';
export type { LeftOutSite } from './indices/performance/result.js';
export type { PooledSites, SiteResult } from './indices/performance/sites.js';
export type { DeriveResult, IndexResult, SkippedPair } from './indices/result.js';
export { type CvLassoOptions, type CvLassoResult, cvLasso } from './lasso/cv-lasso.js';
export { type LassoPathOptions, lassoAt, lassoPath } from './lasso/path.js';
export type { LassoFit, LassoProblem } from './lasso/problem.js';
export { mmpi2rf } from './model/built-in.js';
export type { GivenInstrument, InstrumentDescription } from './model/instrument.js';
export { parseModel } from './model/parse.js';
export type { Index, Model } from './model/schema.js';
export type { Bounds, Estimate } from './numeric/estimate.js';
export { type Random, randomStream } from './numeric/random.js';
export type { PlanAccuracyOptions, PlanDeriveOptions, PlanValidateOptions } from './plan/options.js';
export {
  type AccuracyPlan,
  type DerivePlan,
  type PlanResult,
  planAccuracy,
  planDerive,
  planValidate,
  type ValidatePlan,
} from './plan/plan.js';
export type { Bytes } from './read/bytes.js';
export type { ReadOptions } from './read/options.js';
export { readTable, readTableParts } from './read/read.js';
export { renderHtml } from './report/html.js';
export type { Report } from './report/report.js';
export { renderText } from './report/text.js';
export { auc } from './roc/auc.js';
export { aucInterval } from './roc/auc-interval.js';
export { type RocPoint, rocCurve } from './roc/curve.js';
export { type AucComparison, delongInterval, pairedDelong } from './roc/delong.js';
export type { RocOptions } from './roc/options.js';
export type { MarkerResult, RocResult } from './roc/result.js';
export { roc } from './roc/roc.js';
export type { GivenScores, Scores } from './roc/scores.js';
export type { ScalesOptions } from './scales/options.js';
export { type ScaleResult, type ScalesResult, scales } from './scales/scales.js';
export type { DecidingIndex, Differential, DifferentialInUse } from './scoring/differential.js';
export { type Interpretation, interpret } from './scoring/interpret.js';
export {
  type LookupRow,
  type LookupTable,
  lookupTables as table,
  type TableOptions,
  type TableResult,
} from './scoring/lookup.js';
export type { ScoreOptions } from './scoring/options.js';
export { type ScoreResult, score } from './scoring/score.js';
export { createScorer, type IndexInUse, type PatientScore, type ScoredPart, type Scorer } from './scoring/scorer.js';
export type { ValidateOptions } from './validate/options.js';
export type { IndexValidation, ValidateResult } from './validate/result.js';
export { validate } from './validate/validate.js';
