import type { Command } from 'commander';
import { tableAnalysis } from '../../analyses/lookup/analysis.js';
import { defineAnalysis } from '../analysis-command.js';

export function define(command: Command): void {
  defineAnalysis(command, tableAnalysis);
}
