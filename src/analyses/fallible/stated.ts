import type { ReferenceOptions } from '../../accuracy/fallible/options.js';
import { counted, listed, significant } from '../../core/wording.js';

/** A stated figure as it was typed, such as `.875`. */
export function statedText(value: number, digits = 6): string {
  return significant(value, digits).replace(/^0\./, '.');
}

function withSource(value: number, n: number | undefined, one: string, many?: string): string {
  return `${statedText(value)}${n === undefined ? '' : ` (from ${counted(n, one, many)})`}`;
}

/** `sensitivity .85 (from 120 cases) and specificity .9`. */
export function referenceText(stated: ReferenceOptions): string {
  const sensitivity = withSource(stated.referenceSensitivity, stated.referenceSensitivityN, 'case');
  return `sensitivity ${sensitivity} and specificity ${withSource(stated.referenceSpecificity, stated.referenceSpecificityN, 'noncase')}`;
}

/** `.3 (from 400 people), as stated`. `estimated` stands in where none was stated. */
export function prevalenceText({ prevalence, prevalenceN }: ReferenceOptions, estimated: string): string {
  return prevalence === undefined
    ? `${estimated}, estimated from this consecutive sample`
    : `${withSource(prevalence, prevalenceN, 'person', 'people')}, as stated`;
}

/** Which uncertainty the confidence limits leave out. */
export function exactText({
  referenceSensitivityN,
  referenceSpecificityN,
  prevalence,
  prevalenceN,
}: ReferenceOptions): string {
  const accuracy = [
    referenceSensitivityN === undefined && 'sensitivity',
    referenceSpecificityN === undefined && 'specificity',
  ];
  const exact = [prevalence !== undefined && prevalenceN === undefined && 'prevalence', ...accuracy].filter(
    (figure) => figure !== false,
  );
  return exact.length === 0
    ? 'They carry the uncertainty of the prevalence and of the stated accuracy.'
    : `They take the stated ${listed(exact)} as exact.`;
}
