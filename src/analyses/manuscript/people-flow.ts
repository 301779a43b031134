import { sum } from '../../numeric/summary.js';
import type { FlowCount, FlowStage } from '../../report/diagram.js';
import { type Block, flowDiagram } from '../../report/report.js';

/** The flow diagram of an accuracy study. Its first box is the sum of the rest, so the numbers add up. */
export function peopleFlow(excluded: FlowCount[], analysed: Omit<FlowStage, 'excluded'>): Block {
  const left = excluded.filter(({ count }) => count > 0);
  return flowDiagram({
    id: 'flow',
    title: 'Flow of participants',
    caption: 'It starts from the people in the data, and so lacks any who were screened but not entered.',
    stages: [
      { label: 'People in the data', count: analysed.count + sum(left.map(({ count }) => count)) },
      { ...analysed, excluded: left },
    ],
  });
}
