import type { Item } from './listing';

export interface Account {
  name: string;
  id?: string;
  /** The platform that gave the id, where it is not the school's. Only that platform's own roster is sure to have it. */
  numberedBy?: string;
  /** What else a roster may call them, the likeliest first. */
  aliases?: string[];
  /** Who it may be, the likeliest first, where the download does not show where a name starts or ends. */
  readings?: Account[];
}

/** What the path of a file in a download tells. */
export interface Origin {
  /** Several for a group, and none for a platform's test student. */
  owners: Account[];
  /** Its path inside the submission, which the student chose. */
  file: string;
  submittedAt?: string;
  /** Of a student's attempts the highest counts. */
  attempt?: number;
  /** The platform's number for the file, which is higher for each upload. */
  upload?: number;
  /** Set where each exercise of a week has attempts of its own. */
  exercise?: string;
  /** Absent where the platform does not say. */
  isLate?: boolean;
  isReceipt?: boolean;
}

/** A file of a download, with its path cut after the first name below any folder around the whole class. */
export interface Entry {
  item: Item;
  top: string;
  /** Absent where `top` is the file itself. */
  below?: string;
}

export interface Download {
  entries: Entry[];
  /** What a platform may call the kata, or the week and its katas. */
  titles: string[];
  katas: { name: string; title: string }[];
}

export type Reader = (entry: Entry) => Origin | undefined;

/** Reads `2026-09-24 21:26:03.12 -07:00`, as Ruby writes a time. */
export function rubyTime(written: string = ''): string | undefined {
  const [, day, time, zone = ''] =
    /^(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d:\d\d)[.\d]* ?(Z|UTC|[-+]\d\d:?\d\d)?$/.exec(written) ?? [];
  return day && `${day}T${time}${zone.replace('UTC', 'Z').replace(/(\d\d)(\d\d)$/, '$1:$2')}`;
}

export const withLocalPart = (email: string | undefined): string[] => (email ? [email, email.replace(/@.*/, '')] : []);
