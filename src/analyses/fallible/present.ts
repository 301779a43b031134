import { referencePositiveShare } from '../../accuracy/fallible/equations.js';
import type { FallibleResult } from '../../accuracy/fallible/fallible.js';
import { positiveShareOf } from '../../accuracy/fallible/limits.js';
import { referenceOf } from '../../accuracy/fallible/reference.js';
import { ratesOf } from '../../accuracy/fallible/two-by-two.js';
import { requireOutputOf } from '../../core/shapes.js';
import { counted, percent, proportion, thousandths, withThousands } from '../../core/wording.js';
import { sum } from '../../numeric/summary.js';
import { type Block, details, heading, list, paragraph, plots, type Report } from '../../report/report.js';
import { numberField, table, textField, withInterval } from '../../report/table.js';
import { withManuscript } from '../manuscript/draft.js';
import { peopleFlow } from '../manuscript/people-flow.js';
import { repeatedIdsCaution } from '../repeated-ids.js';
import { roleBlocks } from '../roles.js';
import { accuracyField } from './fields.js';
import { fallibleDraft } from './manuscript.js';
import { type Method, measures, methods } from './methods.js';
import { sideBySidePlot, whatIfPlot } from './plots.js';
import { exactText, prevalenceText, referenceText } from './stated.js';
import { cautions, verdict } from './verdict.js';

/**
 * The result of `fallible` as a report: a verdict, the five methods side by side, and what each assumes. See
 * docs/fallible.md.
 *
 * @example
 * const page = renderHtml(presentFallible(fallible(data, options)));
 */
export function presentFallible(result: FallibleResult): Report {
  requireOutputOf('fallible', result, ['counts', 'boundsTestValidation']);
  const { columns, counts, leftOut } = result;
  const analysed = sum(Object.values(counts));
  const people = counted(analysed, 'person', 'people');
  const report: Report = {
    title: 'Accuracy against a fallible reference',
    subtitle: columns ? `${columns.test} against ${columns.reference}, in ${people}` : people,
    blocks: [
      verdict(result),
      ...cautions(result),
      ...repeatedIdsCaution(result.repeatedIds),
      methodsTable(result),
      plots(...measures.map((measure) => sideBySidePlot(result, measure))),
      countsTable(result),
      ...details(
        heading('What each method assumes, and which way it errs'),
        list(methods.map(({ name, assumes, errs }) => `${name} assumes ${assumes}. ${errs}`)),
        standardErrorsTable(result),
        heading("If the reference's accuracy were different"),
        paragraph("The reference's accuracy is seldom known well. A conclusion should hold over its plausible range."),
        ...(['referenceSensitivity', 'referenceSpecificity'] as const).map((varied) =>
          plots(...measures.map((measure) => whatIfPlot(result, varied, measure))),
        ),
        heading('Participants'),
        peopleFlow(
          [
            { label: 'No test result', count: leftOut.noTest },
            { label: 'No reference result', count: leftOut.noReference },
          ],
          {
            label: 'Analysed',
            count: analysed,
            parts: [
              { label: 'Both positive', count: counts.bothPositive },
              { label: 'Only the test positive', count: counts.onlyTestPositive },
              { label: 'Only the reference positive', count: counts.onlyReferencePositive },
              { label: 'Both negative', count: counts.bothNegative },
            ],
          },
        ),
      ),
      ...roleBlocks(result.roles),
    ],
  };
  return withManuscript(report, (citing) => fallibleDraft(result, citing));
}

function countsTable({ counts, leftOut, stated, prevalence, prevalenceInterval }: FallibleResult): Block {
  const rows = [
    { test: 'Positive', positive: counts.bothPositive, negative: counts.onlyTestPositive },
    { test: 'Negative', positive: counts.onlyReferencePositive, negative: counts.bothNegative },
  ];
  const estimated = prevalenceInterval
    ? withInterval(prevalenceInterval, (value) => proportion(value, prevalence < 0.05 ? 3 : 2))
    : '';
  const notes = [
    `The reference has ${referenceText(stated)}.`,
    `The true prevalence is ${prevalenceText(stated, estimated)}.`,
  ];
  if (stated.prevalence !== undefined) {
    const seen = positiveShareOf(ratesOf(counts));
    const implied = referencePositiveShare(referenceOf(stated, seen));
    notes.push(
      `So the reference calls ${percent(implied)} of the population positive; in this sample, ${percent(seen)}.`,
    );
  }
  if (leftOut.noTest > 0) notes.push(`Left out: ${counted(leftOut.noTest, 'person', 'people')} with no test result.`);
  return table({ id: 'counts', title: 'The test against the reference', notes }, rows, [
    textField('Test', (row) => row.test),
    numberField('Reference positive', (row) => row.positive, withThousands),
    numberField('Reference negative', (row) => row.negative, withThousands),
  ]);
}

function methodsTable(result: FallibleResult): Block {
  const { stated, knownGroup } = result;
  const notes = [`In brackets: 95% confidence limits (${knownGroup.sensitivity.method}). ${exactText(stated)}`];
  return table({ id: 'methods', title: "The test's accuracy", notes }, methods, [
    textField('Method', ({ name }) => name),
    ...measures.map(({ key, name }) => accuracyField(name, (method: Method) => result[method.key][key])),
  ]);
}

function standardErrorsTable(result: FallibleResult): Block {
  const rows = methods.flatMap(({ key, name }) =>
    key === 'bounds' || key === 'boundsTestValidation' ? [] : [{ name, ...result[key] }],
  );
  const notes = ["They count only the test's sampling error in each of the reference's groups."];
  return table({ id: 'standard-errors', title: "The paper's standard errors", notes }, rows, [
    textField('Method', ({ name }) => name),
    ...measures.map(({ key, name }) =>
      numberField(name, (row: (typeof rows)[number]) => row[key].standardError, thousandths),
    ),
  ]);
}
