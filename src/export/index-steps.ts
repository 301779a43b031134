// One index's scoring, as in src/scoring/scorer.ts and src/probability, as expressions.

import { apply, call, type Expression, named, spell, text } from '../model/expression.js';
import { type Letters, lettersOf, likelihoodOf, sideTerms, subindicesOf } from '../model/parts.js';
import { publishedRiskCases } from '../model/published-risk.js';
import type { Index, Model, Standard, Term } from '../model/schema.js';
import { definitionOf } from '../model/terms.js';
import { cautionCheck } from '../scoring/checks.js';
import { addEntered, addStatus, type Entry, sound } from './checks.js';
import type { Rate } from './entries.js';
import type { Case } from './formula.js';
import { addLikeness } from './likeness.js';
import { addLogRatio } from './ratio-steps.js';
import { type Steps, whereAny } from './steps.js';

export interface Known {
  /** The checks that bar every index: of the columns' coding and of the validity rules, where there are any. */
  protocol: Expression[];
  inputs: ReadonlyMap<string, Entry & { check: Expression }>;
  rates: readonly Rate[];
}

/** Gives the index's log likelihood ratio, where it has a curve. */
export function addIndex(
  steps: Steps,
  model: Model,
  index: Index,
  { protocol, inputs, rates }: Known,
): Expression | undefined {
  const { name, target, contrast, standard } = index;
  const { terms, intercept } = index.formula;
  const likelihood = likelihoodOf(index);
  const used = [...new Set(terms.map(({ input }) => inputs.get(input)!))];
  const entered = addEntered(steps, name, protocol, used);
  const { code, unlike } = addLikeness(steps, name, [target, contrast], index.atypicalAbove, used, entered);
  const isAtypical = unlike && apply('and', ...unlike);
  addStatus(steps, name, `${name} status`, code, inputs.values());
  // The working goes on for a patient who is far from these two groups, as the differential may still use it.
  const unentered: Case = [apply('!=', entered, sound), null];
  const unscored: Case = [apply('!=', code, sound), null];
  const result = (subject: string, ending: string, title: string, otherwise: Expression): Expression =>
    steps.add(subject, ending, { title: `${subject} ${title}`, cases: [unscored], otherwise });

  const product = (term: Term): Expression => {
    const entry = inputs.get(term.input)!;
    return apply('*', term.weight, definitionOf(term).factor(term, entry, named(entry.value)));
  };
  const [plus, minus] = (['target', 'contrast'] as const).map((side) =>
    steps.add(name, side, {
      cases: [unentered],
      otherwise: steps.sum(name, sideTerms(terms, side).map(product), unentered),
    }),
  ) as [Expression, Expression];
  const difference = apply('-', plus, minus);
  const total = intercept ? apply('+', difference, intercept) : difference;
  const raw = result(name, 'raw', 'raw', total);
  const crss = standard && result(name, 'crss', 'CRSS', standardised(raw, standard));
  if (crss) addLabel(steps, name, crss, lettersOf(model, index), unscored);
  if (index.publishedRisk) {
    const { cases, otherwise } = publishedRiskCases(index.publishedRisk, raw);
    const title = `${name} published risk of ${target}`;
    steps.add(name, 'risk', { title, type: 'risk', cases: [unscored, ...cases], otherwise });
  }
  let logRatio: Expression | undefined;
  if (likelihood.kind !== 'none') {
    const score = steps.add(name, 'score', {
      cases: [unentered],
      otherwise: standard ? standardised(total, standard) : total,
    });
    logRatio = addLogRatio(steps, name, likelihood, score, unentered);
    const ratio = result(name, 'lr', 'likelihood ratio', call('exp', logRatio));
    const pair = [target, contrast].map((own) => named(rates.find(({ group }) => group === own)!.name));
    addProbability(steps, index, ratio, pair as [Expression, Expression], unscored);
  }
  for (const { name: own, side, standard } of subindicesOf(index)) {
    const ownRaw = result(own, 'raw', 'raw', side === 'target' ? plus : minus);
    if (standard) result(own, 'crss', 'CRSS', standardised(ownRaw, standard));
  }
  const farOut = used.flatMap((entry) => cautionCheck(entry, named(entry.value))?.when ?? []);
  if (farOut.length > 0 || isAtypical) {
    const codes = ['none', 'a value is far from any in the cohort', 'unlike either group'];
    steps.add(name, 'caution', {
      title: `${name} caution`,
      codes,
      cases: [unscored, ...farOut.map((when): Case => [when, 1]), ...whereAny(isAtypical ? [isAtypical] : [], 2)],
      otherwise: 0,
    });
  }
  return logRatio;
}

function addLabel(steps: Steps, name: string, crss: Expression, letters: Letters, unscored: Case): void {
  steps.add(name, 'label', {
    title: `${name} label`,
    type: 'text',
    cases: [
      unscored,
      [apply('>=', crss, 0.5), spell('', crss, letters.target)],
      [apply('<=', crss, -0.5), spell('', call('abs', crss), letters.contrast)],
    ],
    otherwise: text('0'),
  });
}

function standardised(raw: Expression, { anchor, dispersion }: Standard): Expression {
  return apply('/', apply('-', raw, anchor), dispersion);
}

function addProbability(
  steps: Steps,
  { name, target }: Index,
  ratio: Expression,
  [own, other]: [Expression, Expression],
  unscored: Case,
): void {
  const rbr = steps.add(name, 'rbr', {
    title: `${name} relative base rate of ${target}`,
    cases: [
      [apply('or', call('isBlank', own), call('isBlank', other)), null],
      [apply('or', apply('<=', own, 0), apply('<=', other, 0)), null],
      // A count beside a share, as in `mixedRates`.
      [apply('and', apply('<', own, 1), apply('>=', other, 1)), null],
      [apply('and', apply('>=', own, 1), apply('<', other, 1)), null],
    ],
    otherwise: apply('/', own, apply('+', own, other)),
  });
  const forTarget = apply('*', ratio, rbr);
  const p = steps.add(name, 'probability', {
    title: `${name} probability of ${target}`,
    type: 'probability',
    cases: [unscored, [call('isBlank', rbr), null]],
    otherwise: apply('/', forTarget, apply('+', forTarget, apply('-', 1, rbr))),
  });
  const hundredths = apply('*', 100, p);
  steps.add(name, 'printed', {
    title: `${name} probability, as printed`,
    type: 'text',
    cases: [
      [call('isBlank', p), null],
      [apply('>', p, 0.99), text('>.99')],
      [apply('<', p, 0.01), text('<.01')],
      [apply('<', hundredths, 9.5), spell('.0', hundredths)],
    ],
    otherwise: spell('.', hundredths),
  });
}
