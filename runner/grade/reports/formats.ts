import type { Style } from '../../core/render/style';
import type { Gradebook, Submission } from '../results';

export type Format = {
  /** Its name in an output folder. */
  file: string;
  /** It is written when a folder is given and no format. */
  isUsual?: boolean;
} & (
  | { ofClass(): Promise<(gradebook: Gradebook, style: Style) => string | Iterable<string>> }
  /** In a folder, such a report is a file for each student. */
  | { ofStudent(): Promise<(gradebook: Gradebook, submission: Submission) => string> }
);

/** Each is loaded only when it is asked for. */
export const FORMATS = {
  terminal: { file: 'summary.txt', ofClass: async () => (await import('./summary')).classSummary },
  json: { file: 'results.json', isUsual: true, ofClass: async () => (await import('./json')).jsonReport },
  csv: { file: 'gradebook.csv', isUsual: true, ofClass: async () => (await import('./csv')).csvReport },
  junit: { file: 'junit.xml', isUsual: true, ofClass: async () => (await import('./junit')).junitReport },
  html: { file: 'report.html', isUsual: true, ofClass: async () => (await import('./html')).htmlReport },
  github: { file: 'github.log', ofClass: async () => (await import('./github')).githubReport },
  feedback: { file: 'feedback.txt', isUsual: true, ofStudent: async () => (await import('./summary')).feedback },
  gradescope: {
    file: 'gradescope.json',
    ofStudent: async () => (await import('./gradescope')).gradescopeResults,
  },
  dodona: { file: 'dodona.jsonl', ofStudent: async () => (await import('./dodona')).dodonaStream },
} satisfies Record<string, Format>;

export type FormatName = keyof typeof FORMATS;
export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];
