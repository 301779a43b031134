import type { Job } from '../core/job.js';
import type { Given, OptionSet } from '../core/options.js';
import type { Table } from '../data/table.js';
import type { Model } from '../model/schema.js';
import type { OutputFile } from '../report/files.js';
import type { Report } from '../report/report.js';

/** What an analysis works on. Each is there when `takes` calls it required. */
export interface Inputs {
  model?: Model;
  table?: Table;
}

/** All that a front end needs in order to offer an analysis: the command and the browser have no logic of their own. */
export interface Analysis<Set extends OptionSet = OptionSet, Result = unknown> {
  takes: { model?: 'required'; table?: 'required' | 'optional' };
  /** A longer file is refused while it is read, which spares the wait. */
  mostRows?: number;
  options: Set;
  run(inputs: Inputs, options: Given<Set>): Job<Result>;
  present(result: Result): Report;
  /** Files for an output folder, beside the report and its tables. */
  files?(result: Result): OutputFile[] | Promise<OutputFile[]>;
}
