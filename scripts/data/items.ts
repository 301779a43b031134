// Writes data/synthetic-items.csv: 240 patients' answers to an invented questionnaire, which data/synthetic-instrument.csv scores.
// Each item is a noisy cut of its scale's trait. About 1 answer in 100 is left out.
import { writeFileSync } from 'node:fs';
import { randomStream, uniform } from '../../src/numeric/random.js';
import { samplers } from '../../src/numeric/samplers.js';

const random = randomStream(1, 'items');
const { normal } = samplers(random);
const often = ['Never', 'Sometimes', 'Often', 'Always'];
const reversed = [3, 6, 10];
const keyedFalse = [15, 16];

const rows = Array.from({ length: 240 }, (_, row) => {
  const isBipolar = row % 2 === 1;
  const sex = uniform(random) < 0.55 ? 'F' : 'M';
  const [low, worry, drive] = (isBipolar ? [-0.3, -0.2, 0.6] : [0.3, 0.2, -0.6]).map((mean) => mean + normal());
  const answers = Array.from({ length: 16 }, (_, at) => {
    const item = at + 1;
    const level = (item <= 6 ? low! : item <= 10 ? worry! : drive!) + 0.9 * normal();
    if (uniform(random) < 0.01) return '';
    if (item > 10) return level > 0 !== keyedFalse.includes(item) ? 'True' : 'False';
    const grade = [-1, 0, 1].filter((cut) => level > cut).length;
    return often[reversed.includes(item) ? 3 - grade : grade];
  });
  return [`P${String(row + 1).padStart(3, '0')}`, isBipolar ? 'Bipolar' : 'Depression', sex, ...answers].join();
});
const header = ['id', 'diagnosis', 'sex', ...Array.from({ length: 16 }, (_, at) => `q${at + 1}`)].join();
writeFileSync('data/synthetic-items.csv', `${[header, ...rows].join('\n')}\n`);
