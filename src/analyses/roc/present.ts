import { chunked } from '../../core/collections.js';
import { type Message, mention, message } from '../../core/message.js';
import { requireOutputOf } from '../../core/shapes.js';
import { counted, listed, quoted, withThousands } from '../../core/wording.js';
import { yesOrNo } from '../../data/roles/rating.js';
import { type Block, details, heading, note, paragraph, plots, type Report } from '../../report/report.js';
import { withInterval } from '../../report/table.js';
import { againstChance } from '../../roc/chance.js';
import type { MarkerResult, RocResult } from '../../roc/result.js';
import { withManuscript } from '../manuscript/draft.js';
import { peopleFlow } from '../manuscript/people-flow.js';
import { repeatedIdsCaution } from '../repeated-ids.js';
import { roleBlocks } from '../roles.js';
import { aucTable, comparisonTable, partialTable, subgroupTable, valuesTable } from './auc-tables.js';
import { allCutsTable, bestCutTables, isYesOrNo, statedCutTable } from './cut-tables.js';
import { rocDraft } from './manuscript.js';
import { boxPlot, cutPlot } from './marker-plots.js';
import { rocPlot } from './plots.js';

/** As many curves as stay legible in one plot. */
const curvesPerPlot = 6;

/**
 * The result of `roc` as a report: verdicts, tables, plots and a draft for a paper. See docs/roc.md.
 *
 * @example
 * const page = renderHtml(presentRoc(roc(data, { outcome: 'diagnosis', markers: ['ptau'] })));
 */
export function presentRoc(given: RocResult): Report {
  requireOutputOf('roc', given, ['outcome', 'markers', 'rows', 'comparisons', 'criterion']);
  const result = { ...given, outcome: inWords(given.outcome) };
  const { outcome, markers, rows } = result;
  const report: Report = {
    title: `ROC analysis of ${outcome.column}: ${given.outcome.positive} against ${given.outcome.negative}`,
    subtitle: rowsText(result),
    blocks: [
      ...verdicts(result),
      ...restCaution(result),
      ...gradeNotes(result),
      ...repeatedIdsCaution(result.repeatedIds),
      ...details(heading('Discrimination')),
      aucTable(result),
      curvePlots(markers),
      ...comparisonTable(result),
      ...partialTable(result),
      ...subgroupTable(result),
      ...details(heading('Choosing a cut')),
      ...statedCutTable(result),
      ...bestCutTables(result),
      ...details(
        heading('Participants'),
        peopleFlow([{ label: 'In neither group', count: rows.noOutcome }], {
          label: 'Analysed',
          count: rows.positives + rows.negatives,
          parts: [
            { label: outcome.positive, count: rows.positives },
            { label: outcome.negative, count: rows.negatives },
          ],
        }),
        valuesTable(result),
      ),
      ...roleBlocks(result.roles),
      ...details(
        heading('Every cut'),
        ...markers.flatMap((marker) => [
          heading(marker.name, 2),
          plots(boxPlot(marker, outcome), cutPlot(marker)),
          allCutsTable(marker, result),
        ]),
      ),
    ],
  };
  return withManuscript(report, (citing) => rocDraft(result, citing));
}

/** "40 positive" reads better than "40 1" or "40 yes". */
function inWords(outcome: RocResult['outcome']): RocResult['outcome'] {
  const [positive, negative] = [outcome.positive, outcome.negative];
  const isCoded = (/^\d+$/.test(positive) && /^\d+$/.test(negative)) || yesOrNo([negative, positive])?.[1] === 1;
  return isCoded ? { ...outcome, positive: 'positive', negative: 'negative' } : outcome;
}

function rowsText({ source, rows, outcome, markers }: RocResult): string {
  const gaps = markers.flatMap(({ name, missing }) => (missing > 0 ? [`${withThousands(missing)} for ${name}`] : []));
  const parts = [
    `${withThousands(rows.positives)} ${outcome.positive}`,
    `${withThousands(rows.negatives)} ${outcome.rest ? 'others' : outcome.negative}`,
  ];
  if (rows.noOutcome > 0) parts.push(`${withThousands(rows.noOutcome)} left out as in neither group`);
  const leftOut = gaps.length > 0 ? ` Rows left out for a missing value: ${listed(gaps, 6)}.` : '';
  return `${counted(rows.total, 'row')}${source ? ` in ${source}` : ''}: ${listed(parts)}.${leftOut}`;
}

function verdicts({ markers, outcome }: RocResult): Block[] {
  const verdict = (holds: (marker: MarkerResult) => boolean, say: (names: string, many: boolean) => Block): Block[] => {
    const found = markers.filter(holds).sort((a, b) => b.auc.estimate - a.auc.estimate);
    const names = listed(
      found.map(({ name, auc }) => `${name} (AUC ${withInterval(auc)})`),
      5,
    );
    return found.length > 0 ? [say(names, found.length > 1)] : [];
  };
  const reversed = (direction: MarkerResult['direction'], mend: Message): Block[] =>
    verdict(
      (marker) => againstChance(marker.auc) === 'reversed' && marker.direction === direction,
      (names, many) =>
        note(
          'bad',
          message`${names} ${many ? 'run' : 'runs'} the other way: ${direction} values go with ${outcome.negative}. Nothing was flipped. If that is as it should be, ${mend}.`,
        ),
    );
  return [
    ...verdict(
      ({ auc }) => againstChance(auc) === 'better',
      (names, many) =>
        note(
          'good',
          `${names} ${many ? 'tell' : 'tells'} ${outcome.positive} from ${outcome.negative} better than chance.`,
        ),
    ),
    ...verdict(
      ({ auc }) => againstChance(auc) === 'unclear',
      (names, many) => note('caution', `${names} ${many ? 'are' : 'is'} not shown to beat chance with these patients.`),
    ),
    ...reversed('higher', message`name the marker in ${mention('lower')}`),
    ...reversed('lower', message`take the marker out of ${mention('lower')}`),
  ];
}

function restCaution({ outcome: { rest } }: RocResult): Block[] {
  if (!rest) return [];
  const among = rest.length > 0 ? `, among them ${listed(rest.map(quoted))}` : '';
  const text = message`"The rest" is every other value${among}. To compare with only some, name them in ${mention('negative')}.`;
  return [note('caution', text)];
}

function gradeNotes({ markers }: RocResult): Block[] {
  return markers.flatMap((marker) => {
    const { name, grades, stated } = marker;
    if (!grades) return [];
    if (!isYesOrNo(marker)) return [paragraph(`${name} is ranked from 0 as ${grades.join(' < ')}.`)];
    const rates = `sensitivity ${withInterval(stated!.sensitivity)} and specificity ${withInterval(stated!.specificity)}`;
    return [paragraph(`With ${quoted(grades[stated!.cut] ?? stated!.cut)} as positive, ${name} has ${rates}.`)];
  });
}

function curvePlots(markers: readonly MarkerResult[]): Block {
  const curves = markers.map(({ name, curve, best }) => ({
    label: name,
    points: curve,
    marked: best ? { sensitivity: best.sensitivity.estimate, specificity: best.specificity.estimate } : undefined,
  }));
  return plots(
    ...chunked(curves, curvesPerPlot).map((some, at) =>
      rocPlot({ id: `roc-${at + 1}`, title: 'ROC curves', curves: some }),
    ),
  );
}
