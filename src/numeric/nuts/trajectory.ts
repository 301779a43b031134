// The No-U-Turn sampler (Hoffman and Gelman 2014), with multinomial choice of the next state (Betancourt 2017).
import type { Samplers } from '../samplers.js';
import type { Density, NormalApproximation } from './density.js';
import { unwhiten, whiten, whitenGradient } from './whitening.js';

const maxTreeDepth = 10;
/** An error in the energy past which the integrator has left the distribution, as in Stan. */
const divergentError = 1000;
/** Slots are taken modulo this, so that a trajectory can grow either way from any slot. */
const slots = 2 ** maxTreeDepth;

/** A chain's state and its transition. Every state of a trajectory keeps its slot, so nothing is copied or allocated. */
export class Trajectory {
  /** Of the last transition: its mean acceptance probability, which tunes the step size, and whether it diverged. */
  acceptance = 0;
  diverged = false;

  private readonly size: number;
  private readonly positions: Float64Array;
  private readonly momenta: Float64Array;
  private readonly gradients: Float64Array;
  private readonly logDensities = new Float64Array(slots);
  private readonly point: Float64Array;
  private readonly gradient: Float64Array;
  private current = 0;

  constructor(
    private readonly density: Density,
    private metric: NormalApproximation,
    private readonly random: Samplers,
  ) {
    this.size = density.size;
    this.positions = new Float64Array(slots * this.size);
    this.momenta = new Float64Array(slots * this.size);
    this.gradients = new Float64Array(slots * this.size);
    this.point = new Float64Array(this.size);
    this.gradient = new Float64Array(this.size);
  }

  get logDensity(): number {
    return this.logDensities[this.current]!;
  }

  readPoint(point: Float64Array): void {
    unwhiten(this.metric, this.positions, this.current * this.size, point);
  }

  moveTo(point: Float64Array, metric = this.metric): void {
    this.metric = metric;
    this.positions.set(whiten(metric, point), this.current * this.size);
    this.evaluate(this.current);
  }

  /** Doubles a trajectory until it turns back on itself, and moves to one of its states. */
  transition(stepSize: number): void {
    const { size, momenta, random } = this;
    let startEnergy = -this.logDensity;
    for (let at = this.current * size, end = at + size; at < end; at++) {
      const momentum = random.normal();
      momenta[at] = momentum;
      startEnergy += 0.5 * momentum * momentum;
    }
    let first = this.current;
    let last = first;
    let weight = 1;
    let accepted = 0;
    let steps = 0;
    this.diverged = false;

    doubling: for (let length = 1; length < slots; length *= 2) {
      const direction = random.uniform() < 0.5 ? -1 : 1;
      let time = direction > 0 ? last : first;
      let addedWeight = 0;
      let candidate = time;
      for (let added = 1; added <= length; added++) {
        const error = this.leapfrog(time, direction, stepSize) - startEnergy;
        time += direction;
        steps++;
        if (!(Math.abs(error) < divergentError)) {
          this.diverged = true;
          break doubling;
        }
        const stateWeight = Math.exp(Math.min(-error, 600));
        accepted += Math.min(1, stateWeight);
        addedWeight += stateWeight;
        if (added === 1 || random.uniform() * addedWeight < stateWeight) candidate = time;
        for (let span = 2; (added & (span - 1)) === 0; span *= 2) {
          if (this.spanHasUTurn(direction > 0 ? time - span + 1 : time, span)) break doubling;
        }
      }
      // Biased progressive sampling: favouring the new half carries the chain further.
      if (random.uniform() * weight < addedWeight) this.current = candidate & (slots - 1);
      weight += addedWeight;
      if (direction > 0) last = time;
      else first = time;
      if (this.spanHasUTurn(first, 2 * length)) break;
    }
    this.acceptance = accepted / steps;
  }

  /** One step into the neighbouring slot. Gives the energy there. */
  private leapfrog(time: number, direction: number, stepSize: number): number {
    const { size, positions, momenta, gradients } = this;
    const slot = (time + direction) & (slots - 1);
    const from = (time & (slots - 1)) * size;
    const to = slot * size;
    const step = direction * stepSize;
    for (let i = 0; i < size; i++) {
      const momentum = momenta[from + i]! + 0.5 * step * gradients[from + i]!;
      momenta[to + i] = momentum;
      positions[to + i] = positions[from + i]! + step * momentum;
    }
    this.evaluate(slot);
    let kinetic = 0;
    for (let at = to; at < to + size; at++) {
      const momentum = momenta[at]! + 0.5 * step * gradients[at]!;
      momenta[at] = momentum;
      kinetic += momentum * momentum;
    }
    return 0.5 * kinetic - this.logDensities[slot]!;
  }

  private evaluate(slot: number): void {
    unwhiten(this.metric, this.positions, slot * this.size, this.point);
    this.logDensities[slot] = this.density.evaluate(this.point, this.gradient);
    whitenGradient(this.metric, this.gradient, this.gradients, slot * this.size);
  }

  /** Each half is also tried with one state of the other, as the ends alone miss a span that makes a full circle. */
  private spanHasUTurn(first: number, span: number): boolean {
    const last = first + span - 1;
    const middle = first + (span >> 1);
    return this.isUTurn(first, last) || (span > 2 && (this.isUTurn(first, middle) || this.isUTurn(middle - 1, last)));
  }

  private isUTurn(earlier: number, later: number): boolean {
    const { size, positions, momenta } = this;
    const from = (earlier & (slots - 1)) * size;
    const to = (later & (slots - 1)) * size;
    let atStart = 0;
    let atEnd = 0;
    for (let i = 0; i < size; i++) {
      const gap = positions[to + i]! - positions[from + i]!;
      atStart += gap * momenta[from + i]!;
      atEnd += gap * momenta[to + i]!;
    }
    return atStart < 0 || atEnd < 0;
  }
}
