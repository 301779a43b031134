import { version } from '../../core/version.js';
import { listed, proportion, significant } from '../../core/wording.js';
import type { Bounds, Estimate } from '../../numeric/estimate.js';
import { exhibitsIn, labelOf } from '../../report/manuscript.js';
import type { Exhibit, Manuscript, Passage, Report } from '../../report/report.js';
import { type Answers, checklistTable, type Guideline } from './checklist.js';
import { bibliography, type Cite } from './references.js';

/** Both give numbers in the order that they are called, which must be that of the text. */
export interface Citing {
  cite: Cite;
  /** ` (Table 1; Figure 2)` for the report's tables and figures with these ids, or nothing if it has none or has just named them. */
  // Where a table and a figure share an id, `Figure flow` names one.
  see(...ids: string[]): string;
}

export type Sentences = (string | false | null | undefined)[];

export interface Draft {
  /** By topic. One with no sentences is left out. */
  methods: Record<string, Sentences>;
  results: Record<string, Sentences>;
  withheld?: Manuscript['withheld'];
  /** Both, or neither. */
  guideline?: Guideline;
  answers?: Answers;
}

/** Adds Methods, Results, references and a checklist to a report. */
export function withManuscript(report: Report, write: (citing: Citing) => Draft): Report {
  const { cite, cited } = bibliography();
  const available = report.blocks.flatMap(exhibitsIn);
  const withId = (id: string): Exhibit[] => available.filter((one) => [one.id, `${one.kind} ${one.id}`].includes(id));
  const exhibits: Exhibit[] = [];
  let last = '';
  const see = (...ids: string[]): string => {
    const named = ids.flatMap(withId).map(({ kind, id, title }) => ({ kind, id, title }));
    for (const one of named) if (!labelOf(one, exhibits)) exhibits.push(one);
    const labels = [...new Set(named.map(({ kind }) => kind))].map((kind) => {
      const numbers = named
        .filter((one) => one.kind === kind)
        .map((one) => labelOf(one, exhibits)!.split(' ')[1]!)
        .sort((a, b) => Number(a) - Number(b));
      return `${kind}${numbers.length > 1 ? 's' : ''} ${listed(numbers, 99)}`;
    });
    const pointer = labels.join('; ');
    if (pointer === '' || pointer === last) return '';
    last = pointer;
    return ` (${pointer})`;
  };
  const draft = write({ cite, see });
  const [methods, results] = [passagesOf(draft.methods), passagesOf(draft.results)];
  const topics = [
    ...methods.map(({ topic }) => `Methods: ${topic}`),
    ...results.map(({ topic }) => `Results: ${topic}`),
    'For the record',
  ];
  // The checklist points only to what this report really holds.
  const find = (place: string): string[] =>
    topics.includes(place) ? [place] : withId(place).map((one) => labelOf(one, exhibits) ?? `“${one.title}”`);
  const checklist = draft.guideline && checklistTable(draft.guideline, draft.answers ?? {}, find);
  return {
    ...report,
    manuscript: { methods, results, references: cited(), exhibits, withheld: draft.withheld ?? [], checklist },
  };
}

function passagesOf(topics: Draft['methods']): Passage[] {
  return Object.entries(topics)
    .map(([topic, sentences]) => ({ topic, text: sentences.filter(Boolean).join(' ') }))
    .filter(({ text }) => text !== '');
}

/** `.76 (95% CI .67 to .84)`, or for bounds `between .54 and .65 (95% CI .49 to .70)`. */
export function withCi(figure: Estimate | Bounds, format: (value: number) => string = proportion): string {
  const point =
    figure.estimate === null ? `between ${format(figure.from)} and ${format(figure.to)}` : format(figure.estimate);
  return `${point} (${levelText(figure.level)} CI ${format(figure.lower)} to ${format(figure.upper)})`;
}

export function levelText(level: number): string {
  return `${significant(100 * level, 5)}%`;
}

export function softwareSentence(seed?: number): string {
  return `Analyses used diffdx ${version}${seed === undefined ? '' : `, with random seed ${seed}`}.`;
}
