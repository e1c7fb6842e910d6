import { version } from '../../../package.json';
import type { Host } from '../../core/replay/host';
import type { Kata } from '../../core/replay/kata';
import { replayKata } from '../../core/replay/replay';
import type { RunResult } from '../../core/replay/result';
import type { Language } from '../../core/session/session';
import type { Judge, Reply, Screen, Work } from '../judge';
import { type SiteKata, kataFileOf } from '../site';
import { Engines } from './engines';
import { fetchBytes, fetchJson } from './fetch';
import { Kept } from './kept';
import { loadScript } from './script';
import { solutionOf } from './solution';

/** The core, on the katas of a site. */
export class SiteJudge implements Judge {
  private readonly engines: Engines;
  private readonly katas = new Kept((name) => this.fetchKata(name));

  constructor(private readonly site: URL) {
    this.engines = new Engines(site);
  }

  async prepare(language: Language, onProgress: (part: number) => void): Promise<void> {
    await this.engines.prepared(language, onProgress);
  }

  async run(work: Work, signal: AbortSignal): Promise<RunResult> {
    const [{ kata, published }] = await Promise.all([this.katas.get(work.kata), this.engines.prepared(work.language)]);
    return replayKata(this.hostFor(published, signal), kata, solutionOf(work, kata), { stopsAtLimit: true });
  }

  say(): Promise<Reply> {
    throw new Error('The prompt is not ready.');
  }

  play(): Promise<Screen> {
    throw new Error('Games are not ready.');
  }

  private async fetchKata(name: string): Promise<{ kata: Kata; published: SiteKata }> {
    const published = await fetchJson<SiteKata>(this.site, kataFileOf(name));
    const files = Object.entries(published.files).map(
      async ([file, address]) => [file, await fetchBytes(this.site, address)] as const,
    );
    return { kata: { ...published.kata, files: new Map(await Promise.all(files)) }, published };
  }

  /** The host of one call, whose sessions end when that is aborted. */
  private hostFor({ scripts }: SiteKata, signal: AbortSignal): Host {
    return {
      version,
      loadScript: async (file) => loadScript(scripts, file),
      open: async (program, language, options) => {
        const engine = await this.engines.prepared(language);
        signal.throwIfAborted();
        const session = await engine.open(program, { ...options, interruptible: true });
        const close = (): void => void session.close();
        if (signal.aborted) close();
        else signal.addEventListener('abort', close);
        return session;
      },
    };
  }
}
