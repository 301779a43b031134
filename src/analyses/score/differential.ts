// The differential in a report of scores, and in a spreadsheet.
import { joinMessages, type Message, mention, message } from '../../core/message.js';
import { counted, listed, probability, withThousands } from '../../core/wording.js';
import { differentialScope } from '../../model/differential.js';
import { type Block, details, list, note, paragraph } from '../../report/report.js';
import { dataOnDemand, type Field, numberField, table, textField, type Value } from '../../report/table.js';
import type { Differential, DifferentialInUse } from '../../scoring/differential.js';
import {
  decidingSteps,
  differentialHeadline,
  differentialLimits,
  pullsText,
} from '../../scoring/interpret-differential.js';
import { shareText } from '../../scoring/phrases.js';
import type { ScoreResult } from '../../scoring/score.js';
import { neverCertain, ratioCell } from './cells.js';
import { remarks, statusCell } from './remarks.js';

export function differentialHeaders({ diagnoses }: DifferentialInUse): string[] {
  return [
    ...['Differential status', 'Differential caution', 'Ranked first', 'Ranked second'],
    ...diagnoses.map(({ name, baseRate }) => `Differential: ${baseRate === null ? 'rank' : 'probability'} of ${name}`),
    ...['Deciding index', 'Its likelihood ratio', 'Towards ranked first', 'Towards ranked second'],
    'Limits of the differential',
  ];
}

export function differentialCells(
  use: DifferentialInUse,
  { status, caution, diagnoses, deciding }: Differential,
): Value[] {
  const figures = new Map(diagnoses.map(({ name, probability: p }, at) => [name, neverCertain(p) ?? at + 1]));
  return [
    status,
    caution,
    diagnoses[0]?.name ?? null,
    diagnoses[1]?.name ?? null,
    ...use.diagnoses.map(({ name }) => figures.get(name) ?? null),
    deciding?.index ?? null,
    ratioCell(deciding?.likelihoodRatio ?? null),
    deciding && pullsText(deciding.towardsFirst),
    deciding && pullsText(deciding.towardsSecond),
    [asideText(use), differentialLimits(use)].filter(Boolean).join(' ') || null,
  ];
}

/** `isTold`: whether there are so few patients that each is told in full, in place of one line. */
export function differentialBlocks(result: ScoreResult, shownRows: number, isTold: boolean): Block[] {
  const [use, all, { keptColumns, counts }] = [result.differential!, result.differentials!, result];
  const shown = all.slice(0, shownRows);
  const data = dataOnDemand(['Id', 'Row', ...keptColumns, ...differentialHeaders(use), 'Validity'], () =>
    all.map((one) => [one.id, one.row, ...(one.kept ?? []), ...differentialCells(use, one), one.validity]),
  );
  const overview = table(
    { id: 'differential', title: 'Differential', data },
    shown,
    overviewFields(shown, keptColumns),
  );
  const told = counts.rows <= 10 ? shown.flatMap((one) => patientBlocks(one, use)) : [];
  return [
    ...(isTold
      ? [...told, ...details(overview)]
      : [overview, ...remarks(shown), ...tally(result), ...details(...told)]),
    paragraph(
      joinMessages([
        isTold && use.withoutBaseRate.length === 0 ? undefined : ratesText(use),
        asideText(use),
        differentialScope,
        differentialLimits(use) ?? undefined,
        use.showPairs ? undefined : message`For each pair's own table, add ${mention('pairs')}.`,
      ]),
    ),
  ];
}

const asideText = ({ setAside }: DifferentialInUse): string | undefined =>
  setAside.length > 0 ? `Set aside: ${listed(setAside, 26)}.` : undefined;

function ratesText({ diagnoses, withoutBaseRate }: DifferentialInUse): Message {
  if (withoutBaseRate.length === 0)
    return `The probabilities assume the base rates ${listed(
      diagnoses.map(({ name, baseRate }) => `${name} ${shareText(baseRate!)}`),
      26,
    )}.`;
  const lacking =
    withoutBaseRate.length < diagnoses.length ? `, and there is none for ${listed(withoutBaseRate, 6)}` : '';
  return message`The order is that of the evidence alone, as if all were equally common. Probabilities need a base rate for each${lacking}: add ${mention('baseRates')}.`;
}

function patientBlocks(one: Differential, use: DifferentialInUse): Block[] {
  const { id, row, fault, caution, diagnoses } = one;
  const who = id ? `Patient ${id}` : `Row ${row}`;
  const headline = joinMessages([differentialHeadline(one), fault?.advice]);
  if (fault) return [note('caution', headline, who)];
  const rates = new Map(use.diagnoses.map(({ name, baseRate }) => [name, baseRate]));
  const ranks = diagnoses.map((diagnosis, at) => ({ ...diagnosis, rank: at + 1 }));
  type Rank = (typeof ranks)[number];
  const data = {
    headers: ['Id', 'Row', 'Rank', 'Diagnosis', 'Probability'],
    rows: ranks.map(({ rank, name, probability: p }) => [id, row, rank, name, neverCertain(p)]),
  };
  return [
    note(caution ? 'caution' : 'neutral', headline, who),
    table({ id: 'ranks', title: 'Differential', data }, ranks, [
      numberField('Rank', ({ rank }) => rank),
      textField('Diagnosis', ({ name }) => name),
      ...(ranks[0]!.probability === null
        ? []
        : [
            numberField<Rank>('Probability', (own) => own.probability, probability),
            numberField<Rank>('Base rate', ({ name }) => rates.get(name), shareText),
          ]),
    ]),
    list(decidingSteps(one).map(({ title, text }) => `${title}: ${text}`)),
  ];
}

function overviewFields(shown: readonly Differential[], kept: readonly string[]): Field<Differential>[] {
  const fields: Field<Differential>[] = [
    textField('Id', ({ id }) => id),
    ...(shown.every(({ id }) => id) ? [] : [numberField<Differential>('Row', ({ row }) => row)]),
    ...kept.map((name, at) => textField<Differential>(name, (one) => String(one.kept![at] ?? ''))),
    ...['First', 'Second'].flatMap((header, at): Field<Differential>[] => [
      textField(header, ({ diagnoses }) => diagnoses[at]?.name),
      numberField('Pr', ({ diagnoses }) => diagnoses[at]?.probability, probability),
    ]),
    textField('Index', ({ deciding }) => deciding?.index),
    textField('Status', (one) => statusCell(one, 'unlike any of these groups')),
  ];
  return fields.filter((field) => shown.some((one) => field.show(one) !== ''));
}

function tally({ counts: { rows, differential } }: ScoreResult): Block[] {
  const { ranked, atypical, unchecked } = differential!;
  const cautions = [
    atypical > 0 && `${counted(atypical, 'patient is', 'patients are')} unlike any of these groups.`,
    unchecked > 0 &&
      `Validity was not checked, or not in full, for ${counted(unchecked, 'patient')}, as validity scales are absent or empty.`,
  ];
  return [
    ...cautions.flatMap((text) => (text ? note('caution', text) : [])),
    paragraph(`${withThousands(ranked)} of ${counted(rows, 'row')} ranked.`),
  ];
}
