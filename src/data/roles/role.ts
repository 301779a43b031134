export const roleNames = [
  'id',
  'diagnosis',
  'count',
  'site',
  'measure',
  'rating',
  'category',
  'date',
  'bookkeeping',
] as const;

/** What a column is to an analysis. See docs/files.md. */
export type Role = (typeof roleNames)[number];

/** The evidence for a role. */
export type RoleReason =
  | 'user' // an option says so
  | 'format' // the file's format says so
  | 'name'
  | 'serial' // whole numbers that count the rows
  | 'codes' // values that are spelled as codes
  | 'repeats' // rows with one value share a diagnosis
  | 'idPrefix' // each id starts with it
  | 'frequencies' // the other columns list each pattern once
  | 'sameQuestion' // another box of the diagnosis's checkbox set
  | 'numbers'
  | 'yesNo'
  | 'numberedWords' // such as "2 - Rarely"
  | 'orderedWords' // such as mild, moderate and severe
  | 'letteredNumbers' // such as 73T, 65F and 50
  | 'words'
  | 'dates'
  | 'freeText'
  | 'empty';

export interface ColumnRole {
  column: string;
  role: Role;
  reason: RoleReason;
  /** What the format says, such as "the SPSS case weight". */
  stated?: string;
  /** Of a rating in words: its values, from the lowest. */
  order?: readonly string[];
  /** A role that the evidence fits as well. An analysis that hangs on the difference asks. */
  rival?: Role;
}

export type Judgement = Omit<ColumnRole, 'column'>;

/** `PatientID` and `patient_id` are both `patient id`, while `EID` and `paranoid` stay whole. */
export function wordsOf(name: string): string {
  return name
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/[\s_.:-]+/g, ' ')
    .trim();
}
