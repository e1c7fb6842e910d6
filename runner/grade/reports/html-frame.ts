import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { escaped } from '../../core/render/markup';
import { counted } from '../../core/text/phrases';
import { builtFile } from '../../system/disk/package';
import type { ClassHeader, Move, Submission } from '../results';
import { tagsHtml } from './html-marks';
import { type Overview, tally } from './overview';

const GRID_HELP =
  'A cell opens that exercise, and a name the whole week. Use the arrow keys, Enter and Escape. ✓ passed, – not attempted, ? needs a person, * adjusted.';

interface RowContent {
  /** In the place of the status. */
  standing?: string;
  cells: string[];
  /** What the search finds, besides the row's text. */
  words: string;
  /** Drawn only once the row is opened. */
  details: string;
}

interface ClassPage extends Pick<ClassHeader, 'title' | 'maxScore'> {
  count: number;
  overview: Overview;
  /** What stands above the table of students. */
  sections: string[];
  /** The table's headings after the student's name, score and status. */
  columns: string[];
  rows: Iterable<string>;
}

export const sectionHtml = (title: string, body: string): string => `<section><h2>${title}</h2>${body}</section>`;

export function rowHtml(
  row: Submission,
  move: Move | undefined,
  { standing, cells, words, details }: RowContent,
): string {
  const { student, status, score, autoScore } = row;
  const unadjusted =
    autoScore === undefined ? '' : ` <s class="quiet" title="Before it was adjusted">${escaped(autoScore)}</s>`;
  return `<tbody data-mistakes="${escaped(words)}"><tr><th scope="row"><button aria-expanded="false">${escaped(student)}</button></th><td data-sort="${escaped(score ?? -1)}">${escaped(score ?? '–')}${unadjusted}</td><td class="${escaped(status)}">${escaped(standing ?? status)}${tagsHtml(row, move)}</td>${cells.join('')}</tr><tr hidden><td colspan="${cells.length + 3}"><template><div class="opened">${details}</div></template></td></tr></tbody>\n`;
}

/** One page with no outside parts. Its policy lets nothing run or load but its own script. */
export function* pageHtml(page: ClassPage): Generator<string> {
  const { title, maxScore, count, overview, sections } = page;
  const { isWeek } = overview;
  const [style, script] = ['page.css', 'page.js'].map((file) => fs.readFileSync(builtFile(file), 'utf8'));
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`;
  const columns = ['Student', 'Score', isWeek ? 'Passed' : 'Status', ...page.columns];
  yield `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${escaped(title)}: class report</title><style>${style}</style>
<main><h1>${escaped(title)}</h1><p>${counted(count, 'student')}: ${tally(overview, maxScore)} <a href="#students">Go to the students</a></p>
${overview.warnings.map((warning) => `<p class="failed" role="alert"><strong>Warning:</strong> ${escaped(warning)}</p>`).join('')}
${sections.join('\n')}
<section id="students"><h2>Students</h2><p><input type="search" placeholder="Search names, statuses, failures" aria-label="Search"> <output class="quiet"></output></p>
${isWeek ? `<p class="quiet">${GRID_HELP}</p>` : ''}<div class="wide${isWeek ? ' grid' : ''}"><table><thead><tr>${columns.map((name) => `<th scope="col"><button>${escaped(name)}</button></th>`).join('')}</tr></thead>\n`;
  yield* page.rows;
  yield `</table></div></section></main><script>${script}</script></html>\n`;
}
