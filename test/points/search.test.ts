import { describe, expect, test } from 'vitest';
import { fitLogistic } from '../../src/numeric/logistic.js';
import { inverseLogit, softplus } from '../../src/numeric/logit.js';
import { integerBelow, randomStream, shuffle, uniform } from '../../src/numeric/random.js';
import { roundCuts, roundest } from '../../src/points/cuts.js';
import { bandOf } from '../../src/points/problem.js';
import { cardSearch } from '../../src/points/search.js';

/** Ratings from 0 to `levels` - 1 that share a common factor, and an outcome that depends on them all. */
function randomProblem(seed, rows, count, levels) {
  const random = randomStream(seed, 'points');
  const common = Array.from({ length: rows }, () => uniform(random));
  const measures = Array.from({ length: count }, (_, at) => {
    const share = 0.6 * uniform(random);
    const values = Float64Array.from(common, (own) =>
      Math.floor(levels * (share * own + (1 - share) * uniform(random))),
    );
    return { name: `m${at}`, values };
  });
  const slopes = measures.map(() => (4 * uniform(random) - 2) / (levels - 1));
  const outcome = Uint8Array.from(common, (_, row) => {
    const logOdds = measures.reduce((sum, { values }, at) => sum + slopes[at] * (values[row] - (levels - 1) / 2), 0);
    return Number(uniform(random) < inverseLogit(logOdds));
  });
  return { measures, outcome };
}

const defaults = { maxLines: 5, maxPoints: 5, bands: 2, shrinkage: true };
const best = (problem, limits = {}) =>
  cardSearch(problem, { ...defaults, ...limits })
    .cards()
    .at(-1);
const totalsOf = ({ measures, outcome }, lines) =>
  Array.from(outcome, (_, row) =>
    lines.reduce((sum, { measure, cuts, points }) => sum + points[bandOf(measures[measure].values[row], cuts)], 0),
  );
const named = ({ measures }, { lines }) =>
  Object.fromEntries(lines.map(({ measure, cuts, points }) => [measures[measure].name, { cuts, points }]));

/** By the general logistic fit, which the search does not use. A total that runs backwards counts as useless. */
function logLoss(totals, outcome) {
  const fit = fitLogistic({ columns: [totals], outcome });
  if (!fit || fit.coefficients[1] < 0) return Infinity;
  const [intercept, slope] = fit.coefficients;
  return totals.reduce((sum, total, row) => sum + softplus((1 - 2 * outcome[row]) * (intercept + slope * total)), 0);
}

function exhaustive({ measures, outcome }, levels, { maxLines, maxPoints, bands }) {
  let rising = [[0]];
  for (let at = 1; at < levels; at++)
    rising = rising.flatMap((own) =>
      Array.from({ length: maxPoints + 1 - own.at(-1) }, (_, up) => [...own, own.at(-1) + up]),
    );
  const shapes = rising
    .filter((own) => own.at(-1) > 0 && new Set(own).size <= bands)
    .flatMap((own) => [own, own.toReversed()]);
  const from = (first, left, totals) => {
    let least = logLoss(totals, outcome);
    for (let at = first; at < measures.length && left > 0; at++)
      for (const shape of shapes)
        least = Math.min(
          least,
          from(
            at + 1,
            left - 1,
            totals.map((total, row) => total + shape[measures[at].values[row]]),
          ),
        );
    return least;
  };
  return from(0, maxLines, Array.from(outcome).fill(0));
}

describe('without shrinkage, the search equals exhaustive search', () => {
  const seeds = Number(process.env.POINTS_SEEDS ?? 6);
  test.each([
    { count: 6, levels: 2, maxLines: 3, maxPoints: 3, bands: 2 },
    { count: 4, levels: 2, maxLines: 4, maxPoints: 3, bands: 2 },
    { count: 4, levels: 4, maxLines: 2, maxPoints: 4, bands: 2 },
    { count: 4, levels: 4, maxLines: 3, maxPoints: 1, bands: 2 },
    { count: 3, levels: 4, maxLines: 2, maxPoints: 3, bands: 3 },
  ])('%o', { timeout: seeds * 5000 }, ({ count, levels, ...limits }) => {
    for (let seed = 0; seed < seeds; seed++) {
      const problem = randomProblem(seed, 80, count, levels);
      const card = best(problem, { ...limits, shrinkage: false });
      expect.soft(card.loss, `seed ${seed}`).toBeCloseTo(exhaustive(problem, levels, limits), 4);
      expect.soft(logLoss(totalsOf(problem, card.lines), problem.outcome)).toBeCloseTo(card.loss, 4);
    }
  });
});

const problems = Array.from({ length: 24 }, (_, seed) => ({
  problem: randomProblem(seed, [14, 40, 150][seed % 3], 10, [2, 4, 4, 300][seed % 4]),
  limits: { maxLines: 2 + (seed % 5), maxPoints: 1 + (seed % 7), bands: 2 + (seed % 2) },
}));

test('a card keeps to its limits, and its points run one way from 0', () => {
  for (const { problem, limits } of problems) {
    const { lines } = best(problem, limits);
    expect(lines.length).toBeLessThanOrEqual(limits.maxLines);
    for (const { cuts, points } of lines) {
      expect(points.length).toBe(cuts.length + 1);
      expect(points.length).toBeLessThanOrEqual(limits.bands);
      const rising = points[0] === 0 ? points : points.toReversed();
      expect(rising[0]).toBe(0);
      expect(rising.every((own, at) => Number.isInteger(own) && (at === 0 || own > rising[at - 1]))).toBe(true);
      expect(rising.at(-1)).toBeLessThanOrEqual(limits.maxPoints);
    }
  }
});

test('the order of rows and of measures changes nothing', () => {
  for (const { problem, limits } of problems) {
    const random = randomStream(1, 'order');
    const rows = shuffle([...problem.outcome.keys()], random);
    const shuffled = {
      measures: shuffle(
        problem.measures.map(({ name, values }) => ({ name, values: values.map((_, at) => values[rows[at]]) })),
        random,
      ),
      outcome: problem.outcome.map((_, at) => problem.outcome[rows[at]]),
    };
    expect(named(shuffled, best(shuffled, limits))).toEqual(named(problem, best(problem, limits)));
  }
});

test('swapping the groups mirrors the card', () => {
  for (const { problem, limits } of problems) {
    const { lines } = best({ ...problem, outcome: problem.outcome.map((own) => 1 - own) }, limits);
    const mirrored = lines.map((line) => ({
      ...line,
      points: line.points.map((own) => Math.max(...line.points) - own),
    }));
    expect(mirrored).toEqual(best(problem, limits).lines);
  }
});

test('each shorter card is the one that a search for it alone finds', () => {
  const problem = randomProblem(3, 200, 10, 50);
  const cards = cardSearch(problem, defaults).cards();
  expect(cards).toEqual([1, 2, 3, 4, 5].map((maxLines) => best(problem, { maxLines })));
});

describe('what the user fixes', () => {
  const values = Float64Array.from({ length: 200 }, (_, row) => row);
  const random = randomStream(1, 'fixed');
  const outcome = Uint8Array.from(values, (value) => Number(value + 60 * uniform(random) > 130));
  const noise = { name: 'noise', values: values.map(() => integerBelow(random, 2)) };

  test('a stated cut is the only one', () => {
    const cuts = [{ value: 77, strict: true }];
    expect(best({ measures: [{ name: 'x', values, cuts }], outcome }).lines).toEqual([
      { measure: 0, cuts, points: [0, 1] },
    ]);
  });

  test('a measure that runs against its stated direction is left off', () => {
    expect(best({ measures: [{ name: 'x', values, direction: -1 }], outcome }).lines).toEqual([]);
    expect(best({ measures: [{ name: 'x', values, direction: 1 }], outcome }).lines).toHaveLength(1);
  });

  test.each([1, -1])('a measure that must be on the card earns points in its direction (%d)', (direction) => {
    const measures = [
      { name: 'x', values },
      { ...noise, always: true, direction },
    ];
    const { lines } = best({ measures, outcome }, { maxLines: 2 });
    expect(lines.map(({ measure }) => measure)).toEqual([0, 1]);
    expect(Math.sign(lines[1].points[1] - lines[1].points[0])).toBe(direction);
  });
});

test.each([
  [93.2, 101.7, 100],
  [61, 66, 65],
  [2, 3, 3],
  [0.271, 0.33, 0.3],
  [0.0612, 0.0688, 0.065],
  [-1.7, -1.2, -1.5],
  [-0.2, 0.1, 0],
  [0, 1, 1],
  [1234, 1290, 1250],
])('the roundest number above %d and up to %d is %d', (low, high, expected) => {
  expect(roundest(low, high)).toBe(expected);
});

test('a rare diagnosis gets cuts within its own range', () => {
  const values = Float64Array.from({ length: 1000 }, (_, row) => row);
  const cuts = roundCuts(
    values,
    Uint8Array.from(values, (value) => Number(value >= 980)),
  );
  expect(cuts.filter(({ value }) => value >= 980).length).toBeGreaterThan(3);
});

test('readings that heap on round numbers are cut "over 140", not at "141 or more"', () => {
  const values = Float64Array.from({ length: 1000 }, (_, row) =>
    row < 400 ? 100 + (row % 40) : row < 600 ? 140 : 141 + Math.floor((row - 600) / 50),
  );
  const cuts = roundCuts(
    values,
    Uint8Array.from(values, (_, row) => row % 2),
  );
  expect(cuts).toContainEqual({ value: 140, strict: true });
  expect(cuts.map(({ value }) => value)).not.toContain(141);
});
