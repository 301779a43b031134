import type { Message, Wording } from '../core/message.js';
import type { Flow, Forest } from './diagram.js';
import type { Plot } from './plot.js';
import type { Provenance } from './provenance.js';
import type { ReportTable } from './table.js';

/** An analysis as it is told to a reader. Plain data and plain text: each renderer does its own escaping. */
export interface Report {
  title: string;
  subtitle?: string;
  blocks: Block[];
  /** The id of a table that is data for other commands. It is saved first, and alone in a CSV file. */
  mainTable?: string;
  /** For an analysis that a paper could report. The terminal leaves it out. */
  manuscript?: Manuscript;
  /** The command and the app add it to what they save. */
  provenance?: Provenance;
}

/** A draft of a paper's Methods and Results, in plain text. */
export interface Manuscript {
  methods: Passage[];
  results: Passage[];
  /** In the order of their numbers in the text. */
  references: string[];
  /** The report's tables and figures that the text cites, in that order. */
  exhibits: Exhibit[];
  /** The ids of tables that list patients, which must not go to a journal. */
  withheld: string[];
  checklist?: ReportTable;
}

export interface Passage {
  topic: string;
  text: string;
}

export interface Exhibit {
  kind: 'Table' | 'Figure';
  id: string;
  title: string;
}

export type Tone = 'good' | 'caution' | 'bad' | 'neutral';

export type Block = (
  | { type: 'heading'; text: string; level: 1 | 2 }
  | { type: 'paragraph'; text: Message }
  | { type: 'note'; text: Message; tone: Tone; title?: string }
  | { type: 'list'; items: Message[]; numbered?: boolean }
  | { type: 'table'; table: ReportTable }
  | { type: 'plots'; plots: Plot[] }
  | { type: 'forest'; forest: Forest }
  | { type: 'flow'; flow: Flow }
) & {
  /** Left out of the terminal's summary, and folded in a web page. */
  detail?: boolean;
};

export function heading(text: string, level: 1 | 2 = 1): Block {
  return { type: 'heading', text, level };
}

export function paragraph(text: Message): Block {
  return { type: 'paragraph', text };
}

/** A verdict or a warning, set apart from the text. */
export function note(tone: Tone, text: Message, title?: string): Block {
  return { type: 'note', tone, text, title };
}

export function list(items: Message[]): Block {
  return { type: 'list', items };
}

/** Side by side where there is room. The terminal shows no plots. */
export function plots(...shown: Plot[]): Block {
  return { type: 'plots', plots: shown, detail: true };
}

export function forestPlot(forest: Forest): Block {
  return { type: 'forest', forest, detail: true };
}

export function flowDiagram(flow: Flow): Block {
  return { type: 'flow', flow, detail: true };
}

/** Marks blocks as belonging to the full report only. */
export function details(...blocks: Block[]): Block[] {
  return blocks.map((block) => ({ ...block, detail: true }));
}

/** The report with its options in a front end's own wording. Left as they are, renderers print the library's keys. */
export function wordedReport(report: Report, wording: Wording): Report {
  const word = (text: Message): Message =>
    typeof text === 'string'
      ? text
      : text.map((part) => (typeof part === 'string' ? part : { ...part, words: wording(part) }));
  return { ...report, blocks: report.blocks.map((block) => withMessages(block, word)) };
}

/** The block with each text changed that could name an option. An item or a table's note that becomes empty is dropped. */
export function withMessages(block: Block, change: (text: Message) => Message): Block {
  const changed = (texts: Message[]): Message[] => texts.map(change).filter((text) => text !== '');
  if (block.type === 'list') return { ...block, items: changed(block.items) };
  if (block.type === 'table') return { ...block, table: { ...block.table, notes: changed(block.table.notes) } };
  return block.type === 'paragraph' || block.type === 'note' ? { ...block, text: change(block.text) } : block;
}

/** The tables to save. Those that share an id are joined, and the id then serves as their title. */
export function tablesOf(report: Report): ReportTable[] {
  const tables = new Map<string, ReportTable>();
  for (const block of report.blocks) {
    if (block.type !== 'table') continue;
    const { id, data, notes } = block.table;
    const earlier = tables.get(id);
    const joined = earlier && {
      ...earlier,
      title: id,
      notes: [...new Set([...earlier.notes, ...notes])],
      data: { ...data, rows: earlier.data.rows.concat(data.rows) },
    };
    tables.set(id, joined ?? block.table);
  }
  return [...tables.values()].sort((a, b) => Number(b.id === report.mainTable) - Number(a.id === report.mainTable));
}
