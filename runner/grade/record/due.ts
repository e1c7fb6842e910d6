import { KataError } from '../../core/fault';

const TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d?:\d\d)(:\d\d)? ?(Z|[-+]\d\d:?\d\d)?)?$/;

/** The last moment that is in time: a day or a minute counts to its end. Without a zone, the time is local. */
export function dueOf(given: string): number {
  const [, day, minute = '23:59', second = ':59', zone = ''] = TIME.exec(given.trim()) ?? [];
  const due = Date.parse(`${day}T${minute.padStart(5, '0')}${second}.999${zone}`);
  // `Date` reads February 30 as a day in March.
  if (day === undefined || Number.isNaN(due) || !new Date(day).toISOString().startsWith(day))
    throw new KataError(`--due takes a time such as "2026-09-24 23:59" or "2026-09-24T23:59+02:00", not "${given}".`);
  return due;
}
