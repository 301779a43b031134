// What may be answered to an item, and what each answer earns.
import { nameKey } from '../../core/names.js';
import { counted, listed, quoted } from '../../core/wording.js';
import { extent } from '../../numeric/summary.js';
import { answerText, type ItemAnswer, type ItemSet } from '../scale-key.js';
import { type Field, type Line, listIn, rangeIn } from './lines.js';

export type Scoring = Omit<ItemSet, 'items'>;
type Answer = Omit<ItemAnswer, 'points'>;

/** A longer run of whole numbers is kept as a range. */
const mostListed = 21;
const number = String.raw`[-+−]?\d+(?:[.,]\d+)?`;
const [bareCode, codeFirst, codeLast] = [
  new RegExp(`^${number}$`),
  new RegExp(String.raw`^(${number})\s*(?:[=:]|,\s)\s*(.+)$`),
  new RegExp(String.raw`^(.+?)\s*=\s*(${number})$`),
];
const synonyms = [
  ['true', 't', 'yes', 'y'],
  ['false', 'f', 'no', 'n'],
];

function fits({ code, words = [] }: Answer, text: string): boolean {
  return words.some((word) => nameKey(word) === nameKey(text)) || (bareCode.test(text) && code === Number(text));
}

function entriesIn(line: Line, field: Field): string[] {
  const text = line.text(field);
  return /^(true|false|yes|no|[tfyn])\s*(\/|\sor\s)\s*(true|false|yes|no|[tfyn])$/i.test(text)
    ? text.split(/\s*\/\s*|\s+or\s+/i)
    : listIn(line, field);
}

function answersIn(line: Line, field: Field, entry: string): Answer[] {
  const code = (digits: string): number => line.figure(field, digits).value;
  if (bareCode.test(entry)) return [{ code: code(entry) }];
  const [first, last] = [codeFirst.exec(entry), codeLast.exec(entry)];
  if (first && last)
    throw line.refuse(
      field,
      `In ${quoted(entry)}, which number is in the file? List the file's numbers here, and what they earn under "points".`,
    );
  if (first) return [{ code: code(first[1]!), words: [first[2]!] }];
  if (last) return [{ code: code(last[2]!), words: [last[1]!] }];
  const run = rangeIn(line, field, entry);
  if (!run) return [{ words: [entry] }];
  if (!run.whole || run.max - run.min >= mostListed) throw line.refuse(field, `${quoted(entry)} must stand alone.`);
  return Array.from({ length: run.max - run.min + 1 }, (_, at) => ({ code: run.min + at }));
}

/** In the order typed. Words with one code are spellings of one answer. */
function listedAnswers(line: Line, field: Field): Answer[] {
  const answers: Answer[] = [];
  for (const answer of entriesIn(line, field).flatMap((entry) => answersIn(line, field, entry))) {
    const word = answer.words?.[0];
    if (word && answers.some((earlier) => fits(earlier, word)))
      throw line.refuse(field, `${quoted(word)} is listed twice.`);
    const same = answers.find(({ code }) => code !== undefined && code === answer.code);
    if (!same) answers.push(answer);
    else if (word) same.words = [...(same.words ?? []), word];
  }
  return answers;
}

/** True and false, or yes and no, may be written in any of their usual ways, and are 1 and 0 unless told otherwise. */
function withSynonyms(answers: Answer[]): Answer[] {
  const sides = answers.map((answer) => synonyms.findIndex((words) => words.some((word) => fits(answer, word))));
  const isCoded = answers.some(({ code }) => code !== undefined);
  const isBits = answers.length === 2 && answers.every(({ code, words }) => !words && (code === 0 || code === 1));
  if (isBits) return answers.map(({ code }) => ({ code, words: synonyms[1 - code!] }));
  if (sides.toSorted().join() !== '0,1') return answers;
  return answers.map((answer, at) => ({
    code: isCoded ? answer.code : 1 - sides[at]!,
    words: [...answer.words!, ...synonyms[sides[at]!]!.filter((word) => !fits(answer, word))],
  }));
}

function pointsOf(line: Line, answers: Answer[]): number[] {
  const [keyed, stated] = [listIn(line, 'keyed'), listIn(line, 'points')];
  if (keyed.length > 0 && stated.length > 0)
    throw line.refuse('points', 'Give the keyed answer or the points, not both.');
  if (stated.length > 0) {
    const points = stated.flatMap((entry) => answersIn(line, 'points', entry)).map(({ code }) => code);
    if (points.length === answers.length && !points.includes(undefined)) return points as number[];
    throw line.refuse('points', `Give a number for each of the ${counted(answers.length, 'answer')}, in their order.`);
  }
  const unknown = keyed.find((text) => !answers.some((answer) => fits(answer, text)));
  if (unknown !== undefined)
    throw line.refuse(
      'keyed',
      `${quoted(unknown)} is not one of the answers: ${listed(answers.map((answer) => answerText({ ...answer, points: 0 })))}.`,
    );
  if (keyed.length > 0) return answers.map((answer) => Number(keyed.some((text) => fits(answer, text))));
  const bare = answers.find(({ code }) => code === undefined);
  if (bare)
    throw line.refuse(
      'answers',
      `What does ${quoted(bare.words![0])} earn? Write the answers like "Never = 0; Often = 1", or like "0 to 3".`,
    );
  return answers.map(({ code }) => code!);
}

/** How a line's items are scored. `answered` and `missed` are the lines that give its answers and its codes for none. */
export function scoringOf(line: Line, answered: Line, missed: Line | undefined): Scoring {
  const none = missed ? listedAnswers(missed, 'missing').map((answer) => ({ ...answer, points: null })) : [];
  const run =
    listIn(answered, 'answers').length === 1 ? rangeIn(answered, 'answers', listIn(answered, 'answers')[0]) : undefined;
  const range = run && (!run.whole || run.max - run.min >= mostListed) ? { min: run.min, max: run.max } : undefined;
  const answers = range ? [] : withSynonyms(listedAnswers(answered, 'answers'));
  const isAnswer = ({ code, words = [] }: Answer): boolean =>
    (range && code! >= range.min && code! <= range.max) ||
    answers.some((answer) => [...words, String(code)].some((text) => fits(answer, text)));
  const both = none.find(isAnswer);
  if (both) throw missed!.refuse('missing', `${answerText(both)} is also one of the answers. Which is it?`);
  if (range) {
    const field = (['keyed', 'points'] as const).find((own) => line.text(own) !== '');
    if (field) throw line.refuse(field, 'This needs answers that are listed, or a short run of whole numbers.');
    return { answers: none, range };
  }
  if (answers.length < 2)
    throw answered.refuse('answers', 'Give all the answers, such as "1 to 5", "true/false" or "Never = 0; Often = 1".');
  const points = pointsOf(line, answers);
  if (new Set(points).size < 2)
    throw line.refuse(line.text('keyed') ? 'keyed' : 'points', 'Every answer would earn the same.');
  return { answers: [...answers.map((answer, at) => ({ ...answer, points: points[at]! })), ...none] };
}

/** The least and the most that one item earns. */
export function pointSpan({ answers, range }: Scoring): [number, number] {
  return range ? [range.min, range.max] : extent(answers.flatMap(({ points }) => points ?? []));
}

export function reversedScoring(scoring: Scoring): Scoring {
  const [least, most] = pointSpan(scoring);
  const answers = scoring.answers.map((answer) => ({
    ...answer,
    points: answer.points === null ? null : least + most - answer.points,
  }));
  return { ...scoring, answers, reversed: true };
}
