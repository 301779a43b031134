import { version } from '../core/version.js';
import { missingMarks } from '../data/cells.js';
import { noAnswers } from '../data/missing-codes.js';
import { type Expression, named } from '../model/expression.js';
import { levelSpellings } from '../model/levels.js';
import { isCodedOneAndTwo, type YesNoCode, yesNoCodes } from '../scoring/one-and-two.js';
import type { Entry } from './checks.js';
import { allowedText } from './entries.js';
import { type PlainDialect, print, type Step } from './formula.js';
import { reservedInSpss } from './names.js';
import type { Program } from './program.js';
import { bytesOf, command, comment, pieces, quote } from './spss-text.js';

/** A name that SPSS allows stays as it is, since the model may have come from an SPSS file. */
function variableOf({ name, key }: Entry): string {
  const allowed = /^[\p{L}@]([\p{L}\d_.$#@]*[\p{L}\d_$#@])?$/u.test(name) && bytesOf(name) <= 64;
  return allowed && !reservedInSpss.test(name) ? name : key;
}

/** Syntax that adds the results to the open data set. Working values are scratch variables, which are not kept. */
export function spssSyntax({ model, entries, rates, steps: all, notes }: Program): string {
  // A string variable can be declared only once, which would stop the syntax from being run again.
  const steps = all.filter(({ type }) => type !== 'text');
  const results = steps.filter(({ title }) => title);
  const kept = new Set(results.map(({ name }) => name));
  const dialect = spssDialect((name) => (kept.has(name) ? name : `#${name}`));
  const texts = entries.filter(({ levels, suffixes }) => levels || suffixes);
  const findings = entries.filter(({ miscoded }) => miscoded);
  const readsColumns = texts.length + findings.length > 0;
  const format = ({ codes, type }: Step): string =>
    codes ? 'F1.0' : type === 'whole' ? 'F2.0' : type === 'probability' || type === 'risk' ? 'F8.6' : 'F12.3';
  return `${[
    '* Encoding: UTF-8.',
    ...[`${model.name}. Written by diffdx ${version}.`, ...notes].map(comment),
    '',
    comment('Open your data, and run all of this file. It reads the variables below: rename yours to match.'),
    comment('A numeric one that is absent is added, and counts as empty.'),
    ...entries.map((entry) =>
      comment(
        `${variableOf(entry)} is ${entry.name} (${[entry.label, allowedText(entry)].filter(Boolean).join('; ') || 'a number'})`,
      ),
    ),
    '',
    ...(readsColumns ? copying(texts) : []),
    ...(findings.length > 0 ? findingCodes(findings) : []),
    '',
    comment('Local base rates: put a count or share for each diagnosis after the equals sign.'),
    ...rates.flatMap(({ group, name, stated }) => [
      comment(group),
      command(`COMPUTE #${name} = ${print(stated ?? null, dialect)}`),
    ]),
    '',
    'STRING #diffdx_text (A255).',
    ...entries.flatMap((entry) => reading(entry).map(command)),
    ...emptyingByLabel(entries).map(command),
    ...findings.map((entry) => {
      const isMiscoded = isCodedOneAndTwo((code) => named(marksOf(entry, code).inAny));
      return command(`COMPUTE #${entry.miscoded} = ${print(isMiscoded, spssDialect(String), true)}`);
    }),
    '',
    ...steps.flatMap((step) => computing(step, dialect).map(command)),
    '',
    ...results.flatMap((step) => [
      command(`VARIABLE LABELS ${step.name} ${quote(pieces(step.title!, 60)[0]!)}`),
      command(`FORMATS ${step.name} (${format(step)})`),
      ...(step.codes
        ? [command(`VALUE LABELS ${step.name} ${step.codes.map((code, at) => `${at} ${quote(code)}`).join(' ')}`)]
        : []),
    ]),
    command(`FREQUENCIES VARIABLES=${results.flatMap(({ name, codes }) => (codes ? [name] : [])).join(' ')}`),
    ...texts.flatMap((entry) => Object.values(copiesOf(entry)).map((copy) => `DELETE VARIABLES ${copy}.`)),
    ...findings.flatMap((entry) =>
      yesNoCodes.map((code) => `DELETE VARIABLES ${Object.values(marksOf(entry, code)).join(' ')}.`),
    ),
    ...(findings.length > 0 ? ['DELETE VARIABLES diffdx_all.'] : []),
    ...(readsColumns ? ['DELETE VARIABLES diffdx_case.', 'RESTORE.', command(`ECHO ${quote(switchedOff)}`)] : []),
  ].join('\n')}\n`;
}

const switchedOff = 'diffdx scored every case. Any filter, split or weight is now off.';

/** `bare` is the variable without its value labels, and `coded` has its values as labels. */
function copiesOf({ key }: Entry): { bare: string; coded: string } {
  return { bare: `diffdx_bare_${key}`, coded: `diffdx_coded_${key}` };
}

/**
 * No expression takes both string and numeric variables, but AGGREGATE and AUTORECODE do. As procedures, they skip the
 * cases that a filter or a weight leaves out, whose entries would then pass for empty.
 */
function copying(entries: readonly Entry[]): string[] {
  return [
    ...(entries.length > 0
      ? [comment('These may be string or numeric variables. If you lack one, remove the asterisk before its NUMERIC.')]
      : []),
    ...entries.map((entry) => `* NUMERIC ${variableOf(entry)}.`),
    '',
    comment('Every case is scored, so any filter, split or weight is turned off. Turn yours on again afterwards.'),
    ...['FILTER OFF', 'USE ALL', 'SPLIT FILE OFF', 'WEIGHT OFF', 'PRESERVE', 'SET DECIMAL=DOT'].map(command),
    command('COMPUTE diffdx_case = $CASENUM'),
    ...entries.flatMap((entry) => {
      const { bare, coded } = copiesOf(entry);
      return [
        `AGGREGATE OUTFILE=* MODE=ADDVARIABLES /PRESORTED /BREAK=diffdx_case /${bare}=FIRST(${variableOf(entry)})`,
        `VALUE LABELS ${bare}`,
        `AUTORECODE VARIABLES=${bare} /INTO ${coded}`,
      ].map(command);
    }),
  ];
}

/** Whether a case holds a code, and whether any case does. */
function marksOf({ key }: Entry, { code }: YesNoCode): { inCase: string; inAny: string } {
  return { inCase: `diffdx_is${code}_${key}`, inAny: `diffdx_any${code}_${key}` };
}

/** Tells every case which codes each yes/no variable holds. */
function findingCodes(entries: readonly Entry[]): string[] {
  const marks = entries.flatMap((entry) => yesNoCodes.map((code) => ({ entry, ...code, ...marksOf(entry, code) })));
  return [
    'COMPUTE diffdx_all = 1',
    ...marks.flatMap(({ entry, code, evenIfLabelled, inCase }) => {
      if (!entry.levels && !entry.suffixes)
        return [addIfAbsent(entry), `COMPUTE ${inCase} = 0`, `IF (${variableOf(entry)} = ${code}) ${inCase} = 1`];
      const copy = copiesOf(entry).coded;
      const text = `LTRIM(VALUELABEL(${copy}))`;
      const label = `LTRIM(VALUELABEL(${variableOf(entry)}))`;
      const isBare = evenIfLabelled ? '' : ` AND ANY(${label}, '', '${code}')`;
      return [
        `COMPUTE ${inCase} = 0`,
        `IF (NOT MISSING(${copy}) AND (${text} = '${code}' OR ${hasDecimals(text, `${code}`)})${isBare}) ${inCase} = 1`,
      ];
    }),
    `AGGREGATE OUTFILE=* MODE=ADDVARIABLES /PRESORTED /BREAK=diffdx_all ${marks.map(({ inCase, inAny }) => `/${inAny}=MAX(${inCase})`).join(' ')}`,
  ].map(command);
}

/** A numeric variable's copy is labelled in its display format, such as 1.00, or .00 for 0. */
function hasDecimals(text: string, whole: string): string {
  const trimmed = `RTRIM(RTRIM(${text}), '0')`;
  return `(${trimmed} = '${whole}.'${whole === '0' ? ` OR (${trimmed} = '.' AND ${text} <> '.')` : ''})`;
}

function spssDialect(name: PlainDialect['name']): PlainDialect {
  return {
    blank: '$SYSMIS',
    number: String,
    name,
    text: quote,
    spell: (before, whole, after) => `CONCAT(${before}, LTRIM(STRING(${whole}, F20.0)), ${after})`,
    isBlank: (of) => `MISSING(${of})`,
    isEmpty: (key) => `#diffdx_no_${key}`,
    exp: (of) => `EXP(${of})`,
    abs: (of) => `ABS(${of})`,
    round: (of) => `RND(${of})`,
    indicator: (condition) => `(${condition})`,
    operators: { '!=': '<>', and: 'AND', or: 'OR' },
  };
}

/** An IF that never holds adds an absent variable. */
const addIfAbsent = (entry: Entry): string => `IF (1 = 0) ${variableOf(entry)} = $SYSMIS`;

/** Each value starts as empty, so that a command which fails leaves no score. */
function reading(entry: Entry): string[] {
  const { levels, suffixes } = entry;
  const [value, empty] = [`#${entry.value}`, `#diffdx_no_${entry.key}`];
  const start = [`COMPUTE ${value} = $SYSMIS`];
  if (!levels && !suffixes)
    return [
      ...start,
      addIfAbsent(entry),
      `COMPUTE ${value} = ${variableOf(entry)}`,
      `COMPUTE ${empty} = MISSING(${value})`,
    ];
  const [text, copy, label] = [
    '#diffdx_text',
    copiesOf(entry).coded,
    `UPCASE(LTRIM(VALUELABEL(${variableOf(entry)})))`,
  ];
  const number = (of: string): string => `NUMBER(${of}, F40.0)`;
  // NUMBER warns of each text that is no number, so it is given only digits.
  const isDigits = (of: string): string =>
    `${of} <> '' AND ${[...'0123456789.'].reduce((rest, sign) => `REPLACE(${rest}, '${sign}', '')`, of)} = ''`;
  const levelLines = (level: string, at: number): string[] => [
    `IF (${text} = UPCASE(${quote(level)})) ${value} = ${at + 1}`,
    ...(/^-?\d+$/.test(level) ? [`IF ${hasDecimals(text, level)} ${value} = ${at + 1}`] : []),
  ];
  return [
    ...start,
    `COMPUTE ${text} = ''`,
    `IF (NOT MISSING(${copy})) ${text} = UPCASE(LTRIM(VALUELABEL(${copy})))`,
    // As in score, a value's label stands for it where a name is wanted, but not where a number is.
    ...(levels ? [`IF (${text} <> '' AND ${label} <> '') ${text} = ${label}`] : []),
    `COMPUTE ${empty} = ANY(${text}, ${[...missingMarks].map(quote).join(', ')})`,
    ...((levels && levelSpellings(entry).flatMap((own, at) => own.flatMap((level) => levelLines(level, at)))) ?? [
      ...suffixes!.map((suffix) => {
        const ending = `UPCASE(${quote(suffix)})`;
        const at = `RINDEX(${text}, ${ending})`;
        return `IF (${at} > 1 AND SUBSTR(${text}, MAX(1, ${at})) = ${ending}) ${text} = SUBSTR(${text}, 1, ${at} - 1)`;
      }),
      `IF (${isDigits(text)} AND NOT ${empty}) ${value} = ${number(text)}`,
      `IF (SUBSTR(${text}, 1, 1) = '-' AND ${isDigits(`SUBSTR(${text}, 2)`)}) ${value} = ${number(text)}`,
    ]),
  ];
}

/** As in `saysMissing`, a code is empty if its label holds nothing but such words as "Refused". */
function emptyingByLabel(entries: readonly Entry[]): string[] {
  const text = '#diffdx_text';
  const without = (parts: readonly string[]): string[] =>
    parts.map((part) => `COMPUTE ${text} = REPLACE(${text}, ${quote(part)}, '')`);
  const all = (name: (entry: Entry) => string): string => entries.map(name).join(' ');
  return [
    `DO REPEAT diffdx_entry = ${all(variableOf)} /diffdx_value = ${all(({ value }) => `#${value}`)} /diffdx_empty = ${all(({ key }) => `#diffdx_no_${key}`)}`,
    `COMPUTE ${text} = LOWER(VALUELABEL(diffdx_entry))`,
    `DO IF (${text} <> '')`,
    `COMPUTE #diffdx_whole = LENGTH(RTRIM(${text}))`,
    ...without(noAnswers.split(',').sort((a, b) => b.length - a.length)),
    `COMPUTE #diffdx_left = LENGTH(RTRIM(${text}))`,
    ...without([...'0123456789-=:.)/']),
    `DO IF (#diffdx_left < #diffdx_whole AND ${text} = '')`,
    'COMPUTE diffdx_value = $SYSMIS',
    'COMPUTE diffdx_empty = 1',
    'END IF',
    'END IF',
    'END REPEAT',
  ];
}

function computing({ name, cases, otherwise }: Step, dialect: PlainDialect): string[] {
  const assign = (value: Expression | null): string => `COMPUTE ${dialect.name(name)} = ${print(value, dialect)}`;
  return [
    // A scratch variable would otherwise keep the last patient's value where a condition is missing.
    assign(null),
    ...cases.flatMap(([when, then], at) => [`${at === 0 ? 'DO' : 'ELSE'} IF (${print(when, dialect)})`, assign(then)]),
    'ELSE',
    assign(otherwise),
    'END IF',
  ];
}
