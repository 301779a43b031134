import betainc from '@stdlib/math-base-special-betainc';
import { InputError } from '../../core/errors.js';
import { mention, message } from '../../core/message.js';
import { quoted } from '../../core/wording.js';
import { increasingRoot } from '../../numeric/root.js';
import type { Beta } from './model/model.js';

const number = String.raw`(\d+\.?\d*|\.\d+)`;
const betaForm = new RegExp(String.raw`^beta ?\( ?${number} ?[,;] ?${number} ?\)$`);
const beliefForm = new RegExp(`^about ${number} ?(%?) ?[,;]? ?(?:and |but )?surely (above|below) ${number} ?(%?)$`);
/** What "surely" stands for. */
const sureness = 0.95;
const strongest = 1e7;

/** Reads `beta(42, 5)`, or `about .9, surely above .8`. `option` is the key that the text came from. */
export function parsePrior(text: string, option: string): Beta {
  const refuse = (problem: string): InputError =>
    new InputError(message`${mention(option)} cannot use ${quoted(text)}. ${problem}`, { option });
  const words = text.trim().toLowerCase().replace(/\s+/g, ' ');
  const shapes = betaForm.exec(words)?.slice(1).map(Number);
  if (shapes) {
    if (shapes.every((shape) => shape > 0 && shape <= strongest)) return { alpha: shapes[0]!, beta: shapes[1]! };
    throw refuse('Both numbers must be above 0, and at most 10 million.');
  }
  const [, about, aboutUnit, side, bound, boundUnit] = beliefForm.exec(words) ?? [];
  if (!side) throw refuse('Write it as "about .9, surely above .8", "about .1, surely below .3" or "beta(42, 5)".');
  const mode = Number(about) / (aboutUnit ? 100 : 1);
  const limit = Number(bound) / (boundUnit ? 100 : 1);
  if (mode > 1 || limit <= 0 || limit >= 1) throw refuse('Give numbers between 0 and 1, or percentages such as 90%.');
  if (side === 'above' ? limit >= mode : limit <= mode)
    throw refuse(`${about}${aboutUnit} is not ${side} ${bound}${boundUnit}.`);
  const prior = betaWith(mode, limit);
  if (!prior) throw refuse(`The limit is too near to the likeliest value, or too near to ${side === 'above' ? 0 : 1}.`);
  return prior;
}

/** The beta distribution with this mode and 95% of its mass on the mode's side of the limit. */
function betaWith(mode: number, limit: number): Beta | undefined {
  const shaped = (logWeight: number): Beta => {
    const weight = Math.exp(logWeight);
    return { alpha: 1 + weight * mode, beta: 1 + weight * (1 - mode) };
  };
  const excess = (logWeight: number): number => {
    const { alpha, beta } = shaped(logWeight);
    return betainc(limit, alpha, beta, true, limit < mode) - sureness;
  };
  const [weak, strong] = [Math.log(1e-3), Math.log(strongest)];
  return excess(weak) < 0 && excess(strong) >= 0 ? shaped(increasingRoot(excess, weak, strong)) : undefined;
}
