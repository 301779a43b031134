// REDCap itself cannot be run here. This reads its documented syntax, and fails on anything else.
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { exportModel } from '../../src/export/export.js';
import { scratchFolder } from '../support/cli.js';
import { expectAgreement, exportCases, randomProtocols, ratesOption, scoreByCommand } from '../support/exports.js';

const folder = scratchFolder();

const functions = {
  choose: (condition, then, otherwise) => (condition ? then : otherwise),
  isnumber: (value) => /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(value),
  round: (value) => Math.sign(value) * Math.round(Math.abs(value)),
  abs: Math.abs,
  concat: (...parts) => parts.join(''),
  trim: (text) => String(text).trim(),
  lower: (text) => text.toLowerCase(),
  length: (text) => text.length,
  left: (text, count) => text.slice(0, count),
  right: (text, count) => text.slice(-count),
};
const words = { if: 'choose', and: '&&', or: '||', '=': '===', '<>': '!==', '^': '**' };

function compile(formula, known) {
  const code = formula.replace(/"[^"]*"|\[\w+\]|[a-z]+|<>|[<>]=?|[\d.]+|\S/g, (token) => {
    if (token.startsWith('[')) {
      if (!known.has(token.slice(1, -1))) throw new Error(`${token} is not an earlier field`);
      return `record.${token.slice(1, -1)}`;
    }
    if (!(token in words || token in functions || /^("|[\d.]+$|[-+*/(),]$|[<>]=?$)/.test(token)))
      throw new Error(token);
    return words[token] ?? token;
  });
  return new Function(...Object.keys(functions), `return (record) => ${code}`)(...Object.values(functions));
}

describe.each(exportCases())('%s', (_, model, baseRates) => {
  const { content } = exportModel(model, 'redcap', ratesOption(baseRates));
  const [header, ...fields] = Papa.parse(content, { skipEmptyLines: true }).data;

  test('the dictionary has 18 columns, distinct legal names and inert labels', () => {
    expect([header, ...fields].every((row) => row.length === 18)).toBe(true);
    const names = fields.map(([name]) => name);
    expect(names[0]).toBe('record_id');
    expect(new Set(names).size).toBe(names.length);
    for (const [name, , , , label] of fields) {
      expect(name).toMatch(/^[a-z][a-z\d_]{0,24}[a-z\d]$/);
      expect(label.replaceAll('<br>', '')).not.toMatch(/[<>[\]{}]|^[='+@-]/);
    }
  });

  test('its calculations, read by the documented syntax, agree with score', { tags: 'long' }, () => {
    const known = new Set();
    const calculations = fields.flatMap((field) => {
      const formula = field[3] === 'calc' ? field[5] : /@CALCTEXT\((.*)\)$/.exec(field[17])?.[1];
      const found = formula ? [[field[0], compile(formula, known)]] : [];
      known.add(field[0]);
      return found;
    });
    const entered = fields.slice(2).filter((field) => field[3] !== 'calc');
    const protocols = randomProtocols(model, { typed: true, chosen: true }).map((cells) =>
      cells.map((cell) => (cell === 'NA' ? '' : cell)),
    );
    const rows = protocols.map((cells) => {
      const record = Object.fromEntries(fields.map(([name]) => [name, '']));
      cells.forEach((cell, at) => {
        const [name, , , type, , choices] = entered[at];
        const labels = choices
          .split(' | ')
          .map((choice) => choice.replace(/^\d+, /, '').replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)));
        const code = labels.findIndex((label) => label.toLowerCase() === cell.toLowerCase());
        record[name] = type === 'dropdown' && code >= 0 ? Number.parseInt(choices.split(' | ')[code], 10) : cell;
      });
      for (const [name, calculate] of calculations) record[name] = calculate(record);
      return new Proxy(record, {
        get: (_, name) => (record[name.toLowerCase()] === '' ? null : record[name.toLowerCase()]),
      });
    });
    expectAgreement(model, scoreByCommand(folder, model, protocols, baseRates), rows);
  });
});
