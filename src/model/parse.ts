import * as v from 'valibot';
import { InputError } from '../core/errors.js';
import { nameKey } from '../core/names.js';
import { quoted } from '../core/wording.js';
import { knotsAreOrdered } from './evidence.js';
import { yesNoLevels } from './levels.js';
import { migrate } from './migrate.js';
import { subindicesOf } from './parts.js';
import { type Cuts, formatVersion, type Index, type Model, modelSchema } from './schema.js';
import { definitionOf, limitsOf } from './terms.js';

/**
 * Checks a saved model, and brings one of an earlier format up to date.
 *
 * @param source The model file's text, or its parsed value.
 * @param file Its name, for messages.
 * @throws InputError if it is no model, is damaged, or comes from a newer release.
 * @example
 * const model = parseModel(readFileSync('results/model.json', 'utf8'));
 */
export function parseModel(source: unknown, file?: string): Model {
  const refuse = (problem: string): InputError => new InputError(problem, { file });
  const damaged = (detail: string): InputError =>
    refuse(`The model is damaged: ${detail}. Use an unchanged copy, or derive it again.`);
  let value = source as Partial<Model> | null;
  try {
    if (typeof source === 'string') value = JSON.parse(source.replace(/^\uFEFF/, ''));
  } catch {
    if ((source as string).includes('"diffdx-model"')) throw damaged('it is cut short, or is not valid JSON');
  }
  if (value?.format !== 'diffdx-model')
    throw refuse('This is not a diffdx model. Use the model.json that "derive" saved.');
  if (typeof value.formatVersion === 'number' && value.formatVersion > formatVersion) {
    throw refuse(
      `The model has format ${value.formatVersion}, from a newer diffdx; this one reads up to ${formatVersion}. Update diffdx.`,
    );
  }
  const result = v.safeParse(modelSchema, migrate(value), { abortEarly: true });
  if (!result.success) throw damaged(`${v.getDotPath(result.issues[0])} is missing, unknown or impossible`);
  const fault = inconsistency(result.output);
  if (fault) throw damaged(fault);
  return result.output;
}

/** What the schema cannot check: that the parts agree with each other. */
function inconsistency(model: Model): string | undefined {
  const indexNames = model.indices.flatMap((index) => [index, ...subindicesOf(index)]);
  for (const named of [model.groups, model.inputs, indexNames]) {
    if (new Set(named.map(({ name }) => nameKey(name))).size < named.length) return 'a name is used twice';
  }
  const unlike = model.inputs.find(({ yesNo, levels }) => yesNo && levels?.join() !== yesNoLevels.join());
  if (unlike) return `the input ${quoted(unlike.name)} has other levels than yes and no`;
  for (const index of model.indices) {
    const fault = indexFault(index, model);
    if (fault) return `the index ${quoted(index.name)} ${fault}`;
  }
  return undefined;
}

function indexFault({ target, contrast, formula, evidence, publishedRisk }: Index, model: Model): string | undefined {
  if (model.groups.filter(({ name }) => name === target || name === contrast).length !== 2)
    return 'names an unknown group';
  const inputs = new Map(model.inputs.map((input) => [input.name, input]));
  for (const term of formula.terms) {
    const input = inputs.get(term.input);
    if (!input) return `uses the unknown input ${quoted(term.input)}`;
    if (!definitionOf(term).suits(term, input)) return `has a term that does not suit the input ${quoted(term.input)}`;
  }
  if (publishedRisk?.kind === 'table' && publishedRisk.rows.some((row) => limitsOf(row).length === 0))
    return 'has a published risk for no band of scores';
  const { likelihood, cuts } = evidence ?? {};
  if (likelihood?.kind === 'gaussian' && likelihood.target.mean <= likelihood.contrast.mean)
    return 'has its means in the wrong order';
  if (likelihood?.kind === 'quadratic' && likelihood.square === 0 && likelihood.linear <= 0)
    return 'has a falling likelihood ratio';
  if (likelihood && 'knots' in likelihood && !knotsAreOrdered(likelihood.knots))
    return 'has a curve that is out of order';
  if (!cuts) return undefined;
  const diagnosis = cuts.fallibleDiagnosis;
  if (diagnosis && diagnosis.referenceSensitivity + diagnosis.referenceSpecificity <= 1)
    return 'has a diagnosis that is no better than chance';
  if (diagnosis && (diagnosis.sampling === 'consecutive') !== (diagnosis.prevalence === undefined))
    return 'needs either a prevalence or consecutive sampling';
  return countsAreCumulative(cuts) ? undefined : 'has impossible counts at its cuts';
}

function countsAreCumulative({ targets, contrasts, rows }: Cuts): boolean {
  const all = [
    { score: Infinity, targets: 0, contrasts: contrasts && 0 },
    ...rows,
    { score: -Infinity, targets, contrasts },
  ];
  return all.slice(1).every((row, at) => {
    const above = all[at]!;
    const alike = (row.contrasts === null) === (above.contrasts === null);
    return (
      alike && row.score < above.score && row.targets >= above.targets && (row.contrasts ?? 0) >= (above.contrasts ?? 0)
    );
  });
}
