import type { VariableRecord } from './records.js';

/** SPSS counts seconds from 14 October 1582. */
const secondsBefore1970 = 12_219_379_200;

/** DATE, DATETIME, ADATE, JDATE, MOYR, QYR, WKYR, EDATE, SDATE and YMDHMS. */
const dateTypes = [20, 22, 23, 24, 28, 29, 30, 38, 39, 41];
/** TIME, DTIME and MTIME. */
const timeTypes = [21, 25, 40];
/** N, which shows an id as 007. */
const paddedType = 16;

const twoDigits = (value: number): string => String(Math.floor(value)).padStart(2, '0');

/** Turns a stored number into what it stands for, where its format shows that to be a date, a time or an id. */
export function numberStyle({
  type,
  width,
}: VariableRecord['format']): ((value: number) => string | number) | undefined {
  if (dateTypes.includes(type)) return isoDate;
  if (timeTypes.includes(type)) return clockTime;
  if (type === paddedType)
    return (value) => (Number.isSafeInteger(value) && value >= 0 ? String(value).padStart(width, '0') : value);
  return undefined;
}

function isoDate(seconds: number): string | number {
  const date = new Date(Math.round(1000 * (seconds - secondsBefore1970)));
  return Number.isNaN(date.getTime()) ? seconds : date.toISOString().replace(/(T00:00:00)?\.000Z$|Z$/, '');
}

function clockTime(seconds: number): string {
  const whole = Math.round(Math.abs(seconds));
  return `${seconds < 0 ? '-' : ''}${[whole / 3600, (whole / 60) % 60, whole % 60].map(twoDigits).join(':')}`;
}
