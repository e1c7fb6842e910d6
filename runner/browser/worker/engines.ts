import type { Engine, Language } from '../../core/session/session';
import { Kept } from './kept';
import { BrowserSandbox } from './sandbox';

/** A site's engines. Each is fetched when it is first needed. */
export class Engines {
  private readonly sandbox = new Kept(() => BrowserSandbox.start(this.site));

  constructor(private readonly site: URL) {}

  async prepared(language: Language, onProgress: (part: number) => void = () => undefined): Promise<Engine> {
    if (language === 'python') throw new Error('This site has no Python.');
    const engine = await this.sandbox.get();
    onProgress(1);
    return engine;
  }
}
