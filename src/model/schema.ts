// The model file. Lists stand where names could be keys, so that no column name is special.
import * as v from 'valibot';
import { evidenceSchema } from './evidence.js';
import { count, name, number, positive } from './fields.js';
import { groupSummarySchema, inputSchema, validityRuleSchema } from './inputs.js';
import { noticeSchema } from './notices.js';
import { publishedRiskSchema } from './published-risk.js';
import { termSchema } from './terms.js';

export const formatVersion = 2;

/** CRSS = (raw - anchor) / dispersion. */
const standardSchema = v.strictObject({ anchor: number, dispersion: positive });

/** The sum of the index's terms that point to one group, with their signs dropped. */
const subindexSchema = v.strictObject({
  name,
  side: v.picklist(['target', 'contrast']),
  /** Null where its own group does not score higher on it. */
  standard: v.nullable(standardSchema),
});

const indexSchema = v.strictObject({
  name,
  target: name,
  contrast: name,
  /** The raw score is the intercept plus the terms. A high one points to the target. */
  formula: v.strictObject({ terms: v.pipe(v.array(termSchema), v.nonEmpty()), intercept: v.optional(number) }),
  /** Without it, the index has no CRSS. */
  standard: v.optional(v.strictObject({ ...standardSchema.entries, subindices: v.array(subindexSchema) })),
  /** Without it, the index gives a score and no probability. */
  evidence: v.optional(evidenceSchema),
  /** The risk of the target that the source printed. Localizing keeps it. */
  publishedRisk: v.optional(publishedRiskSchema),
  /** A patient is atypical above this mean squared distance, in SDs, from the nearer of the two groups. */
  atypicalAbove: v.optional(positive),
  /** Cautions to show with every score on this index. */
  notices: v.array(noticeSchema),
});

/** One step of a model's making: its derivation, or a later localisation. */
const stepSchema = v.strictObject({
  action: v.picklist(['derived', 'published', 'localized']),
  description: v.string(),
  version: v.optional(v.string()),
  options: v.optional(v.looseObject({})),
  seed: v.optional(number),
  /** SHA-256 of the values that were analysed. */
  dataHash: v.optional(v.string()),
  /** Of a localization's patients, by which they are known if they come again. */
  inputs: v.optional(v.array(v.strictObject({ name, groups: v.array(groupSummarySchema) }))),
  groupSizes: v.optional(v.array(v.strictObject({ group: name, sample: name, n: count }))),
});

/** What is known of the indices when they are joined into one differential. */
const differentialSchema = v.variant('kind', [
  /** They were not made to be joined, so none is given until a localization has checked one. */
  v.strictObject({ kind: v.literal('withheld') }),
  /** On `n` patients whom neither the weights nor the curves had seen. */
  v.strictObject({ kind: v.literal('checked'), n: count, beatsBaseRates: v.boolean() }),
]);

export const modelSchema = v.strictObject({
  format: v.literal('diffdx-model'),
  formatVersion: v.literal(formatVersion),
  name,
  /** Cautions to show with every output. */
  notices: v.array(noticeSchema),
  groups: v.array(v.strictObject({ name, letter: name, aliases: v.optional(v.array(name)) })),
  /** Whether punctuation in a column's name is ignored, so that `PSYC_r` is `PSYC-r`. */
  ignorePunctuation: v.boolean(),
  inputs: v.array(inputSchema),
  /** As an index's, but on all inputs and from the nearest of all groups. */
  atypicalAbove: v.optional(positive),
  validity: v.array(validityRuleSchema),
  indices: v.array(indexSchema),
  /** Without it, three or more groups have a differential, with a notice that it is unchecked. */
  differential: v.optional(differentialSchema),
  provenance: v.array(stepSchema),
});

export type Model = v.InferOutput<typeof modelSchema>;
export type Group = Model['groups'][number];
export type Index = v.InferOutput<typeof indexSchema>;
export type Standard = v.InferOutput<typeof standardSchema>;
export type Subindex = v.InferOutput<typeof subindexSchema>;
export type { Cuts, FallibleDiagnosis, IndexEvidence, Likelihood } from './evidence.js';
export type { Input, Scale, ValidityRule } from './inputs.js';
export type { Notice } from './notices.js';
export type { Term } from './terms.js';
