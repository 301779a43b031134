// What the source printed about an index, as parts of the model. Nothing is added to it.
import { InputError } from '../core/errors.js';
import { mention, message } from '../core/message.js';
import { nameKey } from '../core/names.js';
import { toTable } from '../data/table.js';
import { shares } from '../data/typed-rows.js';
import type { Letters } from '../model/parts.js';
import type { PublishedRisk } from '../model/published-risk.js';
import type { Index, Input, Likelihood, Standard } from '../model/schema.js';
import { parabolaOf } from '../probability/likelihood-ratio.js';
import type { DefineSettings } from './options.js';
import { recoverFromTable } from './printed-table.js';
import { likelihoodBehind, riskRows } from './risk.js';
import { onlyLine, type SheetLine } from './sheet.js';

type Bare = Pick<Index, 'name' | 'target' | 'contrast' | 'formula'>;

export interface SourceContext {
  inputs: readonly Input[];
  letters: Letters;
  /** The source and its population, in words. */
  source: string;
  settings: DefineSettings;
}

/** `lines` are those of this index. */
export function printedParts(
  index: Bare,
  lines: readonly SheetLine[],
  { inputs, letters, source, settings }: SourceContext,
): Pick<Index, 'standard' | 'evidence' | 'publishedRisk'> {
  const sizes = byGroup(index, settings, 'sizes');
  const known = statedRate(lines, settings) ?? (sizes && sizes[0] / (sizes[0] + sizes[1]));
  const table =
    settings.lookup && recoverFromTable(toTable(settings.lookup), { name: index.name, letters, rate: known, sizes });
  const [rate, publishedRisk] = [table?.rate ?? known, publishedRiskOf(index, lines, inputs, source)];
  const standard = table?.standard ?? statedStandard(lines);
  const normal = normalCurves(index, settings, standard);
  if (normal && table?.likelihood)
    throw new InputError(
      message`The lookup table has probabilities already. Leave out ${mention('means')} and ${mention('sds')}.`,
      { option: 'means' },
    );
  // A table with no CRSS of its own is by raw score.
  const toConvert = table?.standard ? undefined : standard;
  if (toConvert && table?.cuts)
    throw new InputError('The sheet gives a CRSS, so the lookup table needs a column "CRSS" for its cuts.', {
      option: 'lookup',
    });
  const ofTable = table?.likelihood && onStandard(table.likelihood, toConvert);
  const ofRisk = publishedRisk && onStandard(likelihoodBehind(publishedRisk, rate, inputs, index.formula), standard);
  const [likelihood, cuts] = [ofTable ?? normal ?? ofRisk, table?.cuts];
  const evidence = {
    ...(likelihood && { likelihood }),
    ...(cuts && { cuts }),
    ...(rate && { studyRbr: rate }),
    source,
    notices: [],
  };
  return {
    ...(standard && { standard }),
    ...((likelihood || cuts) && { evidence }),
    ...(publishedRisk && { publishedRisk }),
  };
}

function byGroup(
  { target, contrast }: Bare,
  settings: DefineSettings,
  key: 'sizes' | 'means' | 'sds',
): [number, number] | undefined {
  const given = settings[key];
  if (!given) return undefined;
  const values = new Map(Object.entries(given).map(([name, value]) => [nameKey(name), value]));
  const [own, other] = [values.get(nameKey(target)), values.get(nameKey(contrast))];
  if (own !== undefined && other !== undefined) return [own, other];
  throw new InputError(message`${mention(key)} needs a number for both ${target} and ${contrast}.`, { option: key });
}

function statedRate(lines: readonly SheetLine[], { sourceRate }: DefineSettings): number | undefined {
  const row = onlyLine(lines, 'base rate');
  if (!row) return sourceRate;
  const rate = shares([row], 'points')[0]?.value;
  if (!rate || rate === 1)
    throw row.refuse('points', "Give the first group's share of the source's sample, such as 9.5%.");
  if (sourceRate !== undefined && Math.abs(sourceRate - rate) > 1e-12)
    throw row.refuse('points', message`${mention('sourceRate')} gives another base rate. Which is right?`);
  return rate;
}

function publishedRiskOf(
  { formula }: Bare,
  lines: readonly SheetLine[],
  inputs: readonly Input[],
  source: string,
): PublishedRisk | undefined {
  const [intercept, risks] = [onlyLine(lines, 'intercept'), lines.filter(({ role }) => role === 'risk')];
  if (intercept && risks.length > 0)
    throw intercept.refuse(
      'predictor',
      `An intercept makes a logistic equation, with risks of its own, but row ${risks[0]!.row.number} gives one too. If this number is simply added to the total, write (constant).`,
    );
  if (intercept) return { kind: 'logistic', source };
  const rows = risks.length > 0 ? riskRows(risks, inputs, formula) : [];
  return rows.length > 0 ? { kind: 'table', source, rows } : undefined;
}

function statedStandard(lines: readonly SheetLine[]): Index['standard'] {
  const [anchor, dispersion] = [onlyLine(lines, 'anchor'), onlyLine(lines, 'dispersion')];
  if (!anchor && !dispersion) return undefined;
  if (!anchor || !dispersion)
    throw (anchor ?? dispersion)!.refuse('predictor', 'A CRSS needs both an (anchor) and a (dispersion).');
  if (dispersion.figure('points').value <= 0) throw dispersion.refuse('points', 'A dispersion is above 0.');
  return { anchor: anchor.figure('points').value, dispersion: dispersion.figure('points').value, subindices: [] };
}

/** As a bare curve, which has no intervals: the source printed none. */
function normalCurves(index: Bare, settings: DefineSettings, standard: Standard | undefined): Likelihood | undefined {
  const [means, sds] = [byGroup(index, settings, 'means'), byGroup(index, settings, 'sds')];
  if (!means && !sds) return undefined;
  if (!means || !sds)
    throw new InputError(message`${mention('means')} and ${mention('sds')} are needed together.`, {
      option: means ? 'sds' : 'means',
    });
  if (means[0] <= means[1])
    throw new InputError(`${index.target} must have the higher mean. Name first the group that scores higher.`, {
      option: 'means',
    });
  const [target, contrast] = [0, 1].map((at) => ({ mean: means[at]!, sd: sds[at]!, n: 2 }));
  const { constant, linear, square } = parabolaOf({ kind: 'gaussian', target: target!, contrast: contrast! });
  return onStandard({ kind: 'quadratic', constant, linear, square }, standard);
}

/** A curve on the raw score, as one on the CRSS where there is one. */
function onStandard(likelihood: Likelihood, standard: Standard | undefined): Likelihood {
  if (!standard) return likelihood;
  const { anchor, dispersion } = standard;
  if (likelihood.kind === 'printed')
    return {
      ...likelihood,
      knots: likelihood.knots.map((knot) => ({ ...knot, score: (knot.score - anchor) / dispersion })),
    };
  if (likelihood.kind !== 'quadratic') return likelihood;
  const { constant, linear, square } = likelihood;
  return {
    kind: 'quadratic',
    constant: constant + anchor * (linear + anchor * square),
    linear: dispersion * (linear + 2 * anchor * square),
    square: dispersion ** 2 * square,
  };
}
