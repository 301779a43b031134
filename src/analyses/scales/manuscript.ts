import { counted, listed, proportion, spanned, withThousands } from '../../core/wording.js';
import type { ScaleResult, ScalesResult } from '../../scales/scales.js';
import { type Citing, type Draft, softwareSentence } from '../manuscript/draft.js';
import { figuresOf, mostTold, namesOf } from '../manuscript/index-results.js';

export function scalesDraft({ instrument, rows, scales }: ScalesResult, { cite, see }: Citing): Draft {
  const scored = (how: ScaleResult['score'], words: string): string | false => {
    const some = scales.filter(({ score }) => score === how);
    return (
      some.length > 0 &&
      `${some.length === scales.length ? 'Each score was' : `Scores on ${namesOf(some)} were`} ${words}.`
    );
  };
  const items = scales.flatMap((scale) => scale.items);
  const reversed = new Set(items.filter((item) => item.reversed).map(({ name }) => name));
  const backwards = items.filter(({ seemsBackwards }) => seemsBackwards);
  const normed = scales.filter(({ norms }) => norms.length > 0);
  const alphas = scales.flatMap(({ alpha }) => alpha?.estimate ?? []);
  const invalid = rows.filter(({ validity }) => validity === 'invalid').length;
  const isProrated = scales.some(({ prorated }) => prorated > 0);
  const counts = (key: 'scored' | 'prorated'): string =>
    spanned(
      scales.map((scale) => scale[key]),
      withThousands,
    );
  return {
    withheld: ['scores'],
    methods: {
      Scoring: [
        `We scored ${counted(scales.length, 'scale')} of ${instrument}.`,
        reversed.size > 0 && `We first reversed ${listed([...reversed], 20)}.`,
        scored('sum', 'the sum of the items'),
        scored('mean', 'the mean of the items'),
        scored(null, 'taken as recorded'),
        isProrated &&
          "Where enough items were answered, a missing one counted as the mean of the person's other items on that scale.",
        normed.length > 0 && `Scores on ${namesOf(normed)} were converted by the instrument's norms.`,
      ],
      Reliability: [
        alphas.length > 0 &&
          `Internal consistency was measured by Cronbach's alpha ${cite('cronbach')}, with Feldt's 95% confidence interval (CI) ${cite('feldt')}. Each pair of items counted in the people who had answered both.`,
      ],
      Software: [softwareSentence()],
    },
    results: {
      Scores: [
        `Of ${counted(rows.length, 'record')}, ${counts('scored')} had a score on ${scales.length > 1 ? 'each' : 'the'} scale${isProrated ? `, and ${counts('prorated')} of those were prorated` : ''}${see('scales')}.`,
        invalid > 0 && `We left ${counted(invalid, 'invalid protocol')} out of the means and of alpha.`,
      ],
      Reliability: [
        alphas.length > 0 &&
          `Alpha was ${alphas.length > mostTold ? spanned(alphas, proportion) : figuresOf(scales, ({ alpha }) => alpha)}.`,
        backwards.length > 0 && `${namesOf(backwards)} correlated negatively with the rest of the scale.`,
      ],
    },
  };
}
