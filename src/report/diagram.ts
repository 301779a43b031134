import type { Axis } from './plot.js';

/** A forest plot as plain data. */
export interface Forest {
  id: string;
  title: string;
  caption: string;
  x: Axis;
  /** Where to draw a dashed line, as at chance. */
  rule?: number;
  /** Above the rows' labels and their texts, such as `Site` and `AUC [95% CI]`. */
  headers: [label: string, text: string];
  rows: ForestRow[];
}

export interface ForestRow {
  label: string;
  /** The figures as they are to be read, or why there are none. */
  text: string;
  /** Null leaves the row with its label and text alone. */
  value: { estimate: number | null; lower: number; upper: number } | null;
  /** A study, the default, is a square on a line; a pooled figure a diamond; a prediction interval an open bar. */
  kind?: 'study' | 'pooled' | 'prediction';
  /** On any scale. It sets the square's area. */
  weight?: number;
}

/** A flow diagram as plain data: stages from the top down, with those who leave to the side. */
export interface Flow {
  id: string;
  title: string;
  caption: string;
  stages: FlowStage[];
}

export interface FlowStage extends FlowCount {
  /** Lines inside its box, as for each diagnosis. */
  parts?: FlowCount[];
  /** Those who left between the stage above and this one. */
  excluded?: FlowCount[];
}

export interface FlowCount {
  label: string;
  count: number;
}
