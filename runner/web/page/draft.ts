import { KataError } from '../../core/fault';
import { LANGUAGES, LANGUAGE_NAMES, type Language } from '../../core/languages';
import { withLineFeeds } from '../../core/text/decode';
import type { Work } from '../judge';
import type { SiteKata } from '../site';
import type { Shelf } from './shelf';

const KEPT_VERSIONS = 10;
const NO_ROOM =
  'Your code is not replaced, since this browser’s storage is full and could not keep a copy of it. ' +
  'Download your file, and then change the code in the editor.';

/** A student's solution of one kata in one language, with the versions that something replaced whole. */
export class Draft {
  readonly starter: string;
  private readonly id: string;

  constructor(
    private readonly shelf: Shelf,
    private readonly source: SiteKata,
    readonly language: Language,
  ) {
    this.id = `${source.kata.name}/${language}`;
    this.starter = withLineFeeds(source.starters[language] ?? '');
  }

  get text(): string {
    return this.shelf.get(`code/${this.id}`) ?? this.starter;
  }

  get isStarted(): boolean {
    return this.text !== this.starter;
  }

  /** There is something in it to hand in, or to lose. */
  get hasWork(): boolean {
    return ![this.starter.trim(), ''].includes(this.text.trim());
  }

  /** The steps that it passes, if it has run here since its last change. */
  get passed(): number | undefined {
    const steps = this.shelf.get(`passed/${this.id}`);
    return steps ? Number(steps) : undefined;
  }

  /** The kata's page opens in its language. */
  get isShown(): boolean {
    return shownLanguage(this.shelf, this.source.kata.name) === this.language;
  }

  /** The student wants it handed in, rather than their work in another language. */
  get isChosen(): boolean {
    return this.shelf.get(this.choiceKey) === this.language;
  }

  get work(): Work {
    const { name } = this.source.kata;
    const { language, text } = this;
    return { kata: name, language, file: `${name}.${LANGUAGES[language].extension}`, text };
  }

  get earlier(): string[] {
    return this.shelf.list(`earlier/${this.id}`, (value) => typeof value === 'string');
  }

  /** Stores an edit of the text `from`. If another tab has stored something else meanwhile, that is kept too. */
  edit(from: string, to: string): void {
    if (this.text !== from && this.text !== to && this.isStarted)
      this.shelf.set(`earlier/${this.id}`, JSON.stringify(this.withPresent));
    // What to hand in was chosen among other texts.
    if (this.text !== to && this.shelf.get(this.choiceKey)) this.shelf.set(this.choiceKey, '');
    this.store(to);
  }

  /** Throws, and changes nothing, where the browser has no room to keep the present version. */
  replace(text: string): void {
    if (text === this.text) return;
    if (this.hasWork) this.exchange(text, this.withPresent);
    else this.store(text);
  }

  /** Brings back the last version that was replaced. The present one goes to the back of the queue. */
  restore(): void {
    const { earlier } = this;
    const text = earlier.pop();
    if (text !== undefined) this.exchange(text, this.isStarted ? [...new Set([this.text, ...earlier])] : earlier);
  }

  show(): void {
    this.shelf.set(`language/${this.source.kata.name}`, this.language);
  }

  choose(): void {
    this.shelf.set(this.choiceKey, this.language);
  }

  notePassed(steps: number): void {
    if (this.shelf.get(`passed/${this.id}`) !== String(steps)) this.shelf.set(`passed/${this.id}`, String(steps));
  }

  private get choiceKey(): string {
    return `hand-in/${this.source.kata.name}`;
  }

  private store(text: string): void {
    this.forgetPassed();
    this.shelf.set(`code/${this.id}`, text);
  }

  /** The earlier versions, once the present one is among them. */
  private get withPresent(): string[] {
    const { text } = this;
    return [...this.earlier.filter((each) => each !== text), text].slice(-KEPT_VERSIONS);
  }

  private exchange(text: string, earlier: string[]): void {
    const isDone = this.shelf.setTogether({
      [`earlier/${this.id}`]: JSON.stringify(earlier),
      [`code/${this.id}`]: text,
    });
    if (!isDone) throw new KataError(NO_ROOM);
    this.forgetPassed();
  }

  /** The steps were passed by another text. */
  private forgetPassed(): void {
    if (this.passed !== undefined) this.shelf.set(`passed/${this.id}`, '');
  }
}

export const shownLanguage = (shelf: Shelf, kata: string): string | undefined =>
  shelf.get(`language/${kata}`) ?? shelf.get('language');

export const isStored = (shelf: Shelf, kata: string, language: Language): boolean =>
  shelf.get(`code/${kata}/${language}`) !== undefined;

/** The most steps of a kata that were passed, in any language. */
export const passedSteps = (shelf: Shelf, kata: string): number =>
  Math.max(...LANGUAGE_NAMES.map((language) => Number(shelf.get(`passed/${kata}/${language}`)) || 0));

/** A kata's drafts, one for each language, and whether each has run here since its last change. */
export const storedDrafts = (shelf: Shelf, kata: string): { hasRun: boolean }[] =>
  LANGUAGE_NAMES.filter((language) => shelf.get(`code/${kata}/${language}`)?.trim()).map((language) => ({
    hasRun: Boolean(shelf.get(`passed/${kata}/${language}`)),
  }));

/** The languages to choose from. JavaScript without a starter of its own is among them once a file in it has been opened. */
export function languagesOf(shelf: Shelf, { starters, hasDerivedStarter, kata }: SiteKata): Language[] {
  const isSecond = (language: Language): boolean =>
    language === 'javascript' && (hasDerivedStarter || !starters.javascript) && 'typescript' in starters;
  return LANGUAGE_NAMES.filter(
    (language) => isStored(shelf, kata.name, language) || (language in starters && !isSecond(language)),
  );
}
