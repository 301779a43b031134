import { expect, test } from 'vitest';
import { define, presentValidate, renderText, validate } from '../../src/index.js';

test('the example of a patient who lacks a value is one with a gap, and not one with a faulty cell', () => {
  const { model } = define([{ predictor: 'x', weight: 1, range: '0 to 50' }], { groups: ['A', 'B'] });
  const rows = Array.from({ length: 30 }, (_, at) => ({
    dx: at % 2 ? 'A' : 'B',
    x: at === 0 ? 70 : at > 24 ? null : at % 7,
  }));
  const report = presentValidate(validate(model, rows, { diagnosis: 'dx', resamples: 200 }));
  expect(renderText(report, 500)).toContain('may differ from the rest. Row 26 is incomplete');
});
