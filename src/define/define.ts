import { groupedBy } from '../core/collections.js';
import { InputError } from '../core/errors.js';
import { mention, message } from '../core/message.js';
import { nameKey } from '../core/names.js';
import { splitList } from '../core/option-text.js';
import { settleOptions } from '../core/options.js';
import { version } from '../core/version.js';
import { groupLetters } from '../crss/letters.js';
import { looseKey } from '../data/match-column.js';
import { type Data, toTable } from '../data/table.js';
import { coversEveryPair } from '../model/differential.js';
import { type Notice, noticeText } from '../model/notices.js';
import { parseModel } from '../model/parse.js';
import { inputNames, lettersOf } from '../model/parts.js';
import { formatVersion, type Index, type Input, type Model } from '../model/schema.js';
import { printedParts } from './evidence.js';
import { type DefineOptions, type DefineSettings, defineOptions } from './options.js';
import { inputOf, rulesOf, termsOf, type WidenedBand } from './predictors.js';
import { spanNotices, totalsWithoutRisk } from './risk.js';
import { agreedRow, onlyLine, readSheet, type SheetLine, type SheetRow } from './sheet.js';
import { interceptOf, refuseBareFindings, refuseMixedWeights, refuseOddsRatios } from './weights.js';

export interface DefineResult {
  model: Model;
  /** Printed bands, such as 65-74, that were taken to run up to the next one. */
  widened: WidenedBand[];
  /** For each index with a table of risks, the possible totals that it leaves out. */
  withoutRisk: { index: string; totals: number[] }[];
}

const mostLines = 20_000;
const predictorKey = ({ row }: SheetLine): string => nameKey(row.text('predictor'));

/**
 * Makes a model from a published score: a points table, a weighted sum or a logistic equation. See docs/define.md.
 *
 * @param sheet One row for each line, with `predictor`, `condition` and `points`. A `weight` with no condition is per unit.
 * @example
 * const sheet = [
 *   { predictor: 'heart_rate', condition: '> 100', points: 1.5 },
 *   { predictor: 'prior_clot', condition: 'yes', points: 1.5 },
 * ];
 * const { model } = define(sheet, { groups: ['Embolism', 'Other'] });
 * console.log(score(model, [{ heart_rate: 110, prior_clot: 'N' }]).results[0].raw);
 */
export function define(sheet: Data, options?: DefineOptions): DefineResult {
  const [table, settings] = [toTable(sheet), settleOptions(defineOptions, options)];
  if (table.rows.length > mostLines)
    throw new InputError('A score sheet has at most 20,000 lines.', { file: table.source });
  const { rows, lines, hasPoints } = readSheet(table);
  const onInputs = lines.filter(({ role }) => role === 'points' || role === 'invalid');
  const inputs = new Map(groupedBy(onInputs, predictorKey).map((own) => [predictorKey(own[0]!), inputOf(own)]));
  const byIndex = linesByIndex(lines.filter(({ role }) => role !== 'invalid'));
  const pairs = byIndex.map((own) => pairOf(own, byIndex.length, settings));
  const names = groupedBy(pairs.flat(), nameKey).map(([name]) => name!);
  const groups = groupLetters(names).map((letter, at) => ({ name: names[at]!, letter }));
  const citation = settings.citation ?? agreedRow(rows, 'citation', 'the citation')?.text('citation');
  const source = `${citation ?? "the score's source"}${settings.population ? `, for ${settings.population}` : ''}`;

  const widened: WidenedBand[] = [];
  const indices = byIndex.map((own, at): Index => {
    const [target, contrast] = pairs[at]!.map((name) => names.find((known) => nameKey(known) === nameKey(name))!) as [
      string,
      string,
    ];
    const letters = lettersOf({ groups }, { target, contrast });
    const name =
      (byIndex.length === 1 && settings.name) || own[0]!.row.text('index') || `${letters.target}v${letters.contrast}`;
    const bare = { name, target, contrast, formula: formulaOf(own, inputs, widened, hasPoints) };
    return {
      ...bare,
      ...printedParts(bare, own, { inputs: [...inputs.values()], letters, source, settings }),
      notices: spanNotices(bare, own),
    };
  });
  const used = inputNames(indices);
  const scored = [...inputs.values()].filter(({ name }) => used.has(name));
  const model = parseModel({
    format: 'diffdx-model',
    formatVersion,
    name: settings.name ?? (indices.length === 1 ? `Score for ${names.join(' versus ')}` : 'Defined indices'),
    notices: noticesOf(rows, citation),
    groups,
    // So that the line `heart rate` finds the column `heart_rate`, unless two lines differ only in that way.
    ignorePunctuation: new Set([...inputs.keys()].map(looseKey)).size === inputs.size,
    inputs: scored,
    validity: lines.flatMap((line) => (line.role === 'invalid' ? rulesOf(inputs.get(predictorKey(line))!, line) : [])),
    indices,
    // Scores that cover only some of the pairs may be for unrelated questions.
    ...(!coversEveryPair(indices, names) && { differential: { kind: 'withheld' } }),
    provenance: [
      {
        action: 'published',
        description: 'Entered from a score sheet.',
        version,
        ...(citation && { options: { citation } }),
      },
    ],
  });
  const withoutRisk = indices.flatMap(({ name, publishedRisk, formula }) => {
    const totals = publishedRisk ? totalsWithoutRisk(publishedRisk, scored, formula) : [];
    return totals.length > 0 ? [{ index: name, totals }] : [];
  });
  return { model, widened, withoutRisk };
}

function linesByIndex(lines: readonly SheetLine[]): SheetLine[][] {
  const byIndex = groupedBy(lines, ({ row }) => nameKey(row.text('index')));
  const unnamed = byIndex.length > 1 && lines.find(({ row }) => row.text('index') === '');
  if (unnamed) throw unnamed.row.refuse('index', 'Which index is this line in? Name it in every line.');
  return byIndex;
}

function pairOf(lines: readonly SheetLine[], indices: number, { groups }: DefineSettings): readonly string[] {
  const row = agreedRow(
    lines.map((line) => line.row),
    'groups',
    'the groups',
  );
  const pair = row ? splitList(row.text('groups')) : groups;
  if (!pair || (!row && indices > 1))
    throw indices > 1
      ? lines[0]!.row.refuse('groups', 'Each of several indices needs its two groups, in a column "groups".')
      : new InputError(
          message`${mention('groups')} is needed: the group that a high score points to, and then the other.`,
          { option: 'groups' },
        );
  if (pair.length !== 2 || nameKey(pair[0]!) === nameKey(pair[1]!)) {
    const problem = 'Give two different groups, with a comma between.';
    throw row?.refuse('groups', problem) ?? new InputError(problem, { option: 'groups' });
  }
  if (row && groups && groups.map(nameKey).join() !== pair.map(nameKey).join())
    throw row.refuse('groups', message`${mention('groups')} names other groups, or another order. Which is right?`);
  return pair;
}

function formulaOf(
  lines: readonly SheetLine[],
  inputs: ReadonlyMap<string, Input>,
  widened: WidenedBand[],
  hasPoints: boolean,
): Index['formula'] {
  refuseMixedWeights(lines);
  if (hasPoints) refuseBareFindings(lines, inputs);
  const parts = groupedBy(
    lines.filter(({ role }) => role === 'points'),
    predictorKey,
  ).map((own) => termsOf(inputs.get(predictorKey(own[0]!))!, own));
  widened.push(...parts.flatMap((part) => part.widened));
  const terms = parts.flatMap((part) => part.terms);
  if (terms.length === 0) throw lines[0]!.row.refuse('points', 'No line gives any points.');
  const [intercept, constant] = [onlyLine(lines, 'intercept'), onlyLine(lines, 'constant')];
  if (intercept && constant)
    throw constant.refuse('predictor', `Row ${intercept.number} gives an intercept already. Keep one of them.`);
  const row = intercept ?? constant;
  if (intercept) refuseOddsRatios(lines, inputs);
  return row ? { terms, intercept: interceptOf(row) } : { terms };
}

export const citationText = (citation: string): string => `Source: ${citation.replace(/\.$/, '')}.`;

/** A caution that `export` wrote from a tag, such as "synthetic", becomes that tag again. */
function noticesOf(rows: readonly SheetRow[], citation: string | undefined): Notice[] {
  const tagged: Notice[] = [{ kind: 'synthetic' }, { kind: 'pairOnly' }, { kind: 'validityNotChecked' }];
  const texts = new Set([
    ...(citation ? [citationText(citation)] : []),
    ...rows.map((row) => row.text('caution')).filter(Boolean),
  ]);
  return [...texts].map((text) => tagged.find((notice) => noticeText(notice, '') === text) ?? { kind: 'stated', text });
}
