import { readFileSync } from 'node:fs';

/** Each of the 480 cells of Jewsbury's Tables 1 and 2, with its distance from a run of the paper's design. */
export function gapsFromPublished({ conditions }) {
  const lines = readFileSync(new URL('jewsbury-tables-1-2.csv', import.meta.url), 'utf8')
    .trim()
    .split(/\r?\n/);
  return lines.slice(1).map((line) => {
    const [row, given, dependence, prevalence, accuracy, method, measure, mean, from, to, coverage] = line.split(',');
    const condition = conditions[row - 1];
    const ours = condition[method.replace(/-(.)/g, (_, letter) => letter.toUpperCase())][measure];
    const gaps = mean ? [ours.mean.value - mean] : [ours.from.value - from, ours.to.value - to];
    return {
      line,
      condition,
      design: {
        dependenceGiven: given,
        dependence: +dependence,
        prevalence: +prevalence,
        referenceSensitivity: +accuracy,
      },
      mean: Math.max(...gaps.map(Math.abs)),
      coverage: Math.abs(100 * ours.coverage.value - coverage),
      // Here the tables seem to have used the true Pr(X = 1) in place of the sample's.
      explained: method.startsWith('bounds') && measure === 'specificity' && prevalence === '0.05',
    };
  });
}
