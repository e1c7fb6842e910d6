import type { Style } from '../../core/render/style';
import type { StepResult } from '../../core/replay/result';
import type { ClassHeader, Gradebook } from '../results';
import type { Week, WeekRow } from '../week';
import type { StudentCopy } from './student-copy';

type Text = string | Uint8Array | Iterable<string>;
type PublicReport = (header: ClassHeader, copies: Iterable<StudentCopy>) => Iterable<string>;

export type Format = {
  /** Its name in an output folder. */
  file: string;
  /** It is written when a folder is given and no format. */
  isUsual?: boolean;
  /** Beside the marks it reads only the mistakes of each step, and no hint for a slip. */
  isTerse?: boolean;
  /** It is not terse, but names no line of a solution either. */
  showsNoLines?: boolean;
  /** It shows the examples that passed, which brief rows lack. */
  showsPassed?: boolean;
  /** It is made of one row after another, and needs nothing that is known of the class as a whole. */
  isRowByRow?: boolean;
  /** What it is for a week. With `same`, its report of a class takes a week's too. Without any, only a kata has it. */
  week?:
    | 'same'
    | { ofClass(): Promise<(week: Week, style: Style) => Text> }
    | { ofStudent(): Promise<(week: Week, row: WeekRow) => string> };
} & (
  | { ofClass(): Promise<(gradebook: Gradebook, style: Style, onNote: (text: string) => void) => Text> }
  /** Students read it. Where the environment names a file in `aside.variable`, that gets a second report. */
  | { forStudents(): Promise<PublicReport>; aside?: { variable: string; load(): Promise<PublicReport> } }
  /** In a folder, such a report is a file for each student. `hidden` is for the parts that a platform keeps from them. */
  | { ofStudent(): Promise<(header: ClassHeader, copy: StudentCopy, hidden: StepResult[]) => string> }
);

/** Each is loaded only when it is asked for. */
export const FORMATS = {
  terminal: {
    file: 'summary.txt',
    isTerse: true,
    ofClass: async () => (await import('./summary')).classSummary,
    week: { ofClass: async () => (await import('./week-summary')).weekSummary },
  },
  json: {
    file: 'results.json',
    isUsual: true,
    isRowByRow: true,
    ofClass: async () => (await import('./json')).jsonReport,
    week: 'same',
  },
  csv: {
    file: 'gradebook.csv',
    isUsual: true,
    isRowByRow: true,
    isTerse: true,
    ofClass: async () => (await import('./csv')).csvReport,
    week: { ofClass: async () => (await import('./totals')).weekTable },
  },
  upload: { file: 'upload.csv', ofClass: async () => (await import('./upload')).uploadReport, week: 'same' },
  junit: {
    file: 'junit.xml',
    isUsual: true,
    isRowByRow: true,
    ofClass: async () => (await import('./junit')).junitReport,
  },
  html: {
    file: 'report.html',
    isUsual: true,
    ofClass: async () => (await import('./html')).htmlReport,
    week: { ofClass: async () => (await import('./week-page')).weekPage },
  },
  similar: {
    file: 'similar.csv',
    showsNoLines: true,
    isUsual: true,
    ofClass: async () => (await import('./similar')).similarReport,
  },
  github: {
    file: 'github.log',
    forStudents: async () => (await import('./github')).githubLog,
    aside: { variable: 'GITHUB_STEP_SUMMARY', load: async () => (await import('./github')).githubSummary },
  },
  feedback: {
    file: 'feedback.txt',
    isUsual: true,
    isRowByRow: true,
    ofStudent: async () => (await import('./feedback')).feedback,
    week: { ofStudent: async () => (await import('./week-feedback')).weekFeedback },
  },
  gradescope: {
    file: 'gradescope.json',
    ofStudent: async () => (await import('./gradescope')).gradescopeResults,
  },
  dodona: { file: 'dodona.jsonl', showsPassed: true, ofStudent: async () => (await import('./dodona')).dodonaStream },
} satisfies Record<string, Format>;

export type FormatName = keyof typeof FORMATS;
export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];
