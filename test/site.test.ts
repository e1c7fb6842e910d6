import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { unzipSync } from 'fflate';
import { BIN, OFFLINE_ENV, ROOT, allowed, filesIn, filesWith, folder, kata, node, put, read } from './harness';

const config = (more = {}) => JSON.stringify({ formatVersion: 1, title: 'K', ...more });
const REFERENCE = 'export function twice(n: number): string {\n  return "twice: " + n * 2;\n}\n';
const EXAM = ">>> twice(123456)\n'twice: 246912'\n";
const ODD = allowed('a b#?é');
const KIT = {
  'kata/k/kata.json': config({
    steps: [
      { id: 'first', hints: ['A public hint'] },
      {
        id: 'exam',
        hidden: true,
        points: 8,
        hints: ['A private hint'],
        errata: [{ line: 2, was: '246912', now: '246912', why: 'A private erratum' }],
      },
    ],
  }),
  'kata/k/hidden/key.txt': 'the-secret-answer-is-here',
  'kata/k/starter.ts': '// Write twice.\n',
  'solutions/k/reference.ts': REFERENCE,
  'transcripts/k/first.txt': ">>> twice(1)\n'twice: 2'\n",
  'transcripts/k/exam.txt': EXAM,
};
const CHECKED = { ...KIT, 'transcripts/k/first.txt': ">>> twice(1)  # kata: check=fine\n'twice: 2'\n" };
const FINE = 'export const fine = () => undefined;\n';
const OTHER = { [`kata/${ODD}/kata.json`]: config({ title: 'Other' }), [`transcripts/${ODD}/s.txt`]: '>>> 1\n1\n' };

const parsed = (...parts) => JSON.parse(read(...parts));
const names = (site) => parsed(site, 'katas.json').katas.map(({ name }) => name);

function released(files, flags = '') {
  const dir = folder(files);
  return { dir, site: path.join(dir, 'site'), ...kata(`release --for web -o site ${flags}`, dir) };
}

describe('a site', () => {
  test('has the shipped katas in order, the page, the dictionary for the game that asks for it, and the licences', () => {
    const site = path.join(folder(), 'site');
    expect(kata(['release', '--for', 'web', '-o', site]).stdout).toContain('Wrote 5 katas and the page');
    expect(names(site)[0]).toBe('hangman');
    const page = filesIn(path.join(ROOT, 'dist/web'));
    expect(filesIn(site)).toEqual(
      expect.arrayContaining([...page, '.nojekyll', 'LICENSE.txt', 'THIRD-PARTY-LICENSES.txt', 'words-LICENSE.txt']),
    );
    const python = fs.readdirSync(path.join(site, 'python')).map((file) => `python/${file}`);
    expect(python).toContain('python/python.wasm');
    expect(parsed(site, 'katas.json').python ?? {}).toEqual(
      Object.fromEntries(python.map((file) => [file, fs.statSync(path.join(site, file)).size])),
    );
    const withWords = names(site).filter((name) => parsed(site, 'katas', name, 'kata.json').words);
    expect(withWords).toEqual(['cheating-hangman']);
    const boggle = parsed(site, 'katas/boggle/kata.json');
    expect(boggle.scripts[boggle.gameFile].imports).toEqual({ './board': 'kata/boggle/board.ts' });
    expect(Object.keys(boggle.scripts)).toContain(boggle.kata.checksFile);
    expect(filesWith(ROOT + path.sep, site)).toEqual([]);
  });

  test('says how many steps are hidden, and nothing else of them or of this machine', () => {
    const kit = folder({ ...KIT, 'kata/k/checks.ts': `// private\n${FINE}` });
    const site = path.join(folder(), 'site');
    expect(kata(['release', '--for', 'web', '-o', site, '--kit', kit], '/').status).toBe(0);
    const { kata: served, starters } = parsed(site, 'katas/k/kata.json');
    expect(served).toMatchObject({
      config: { withheld: { steps: 1, points: 8 } },
      steps: [{ id: 'first', hints: ['A public hint'], transcript: { file: 'transcripts/k/first.txt' } }],
      secrets: [],
    });
    expect(starters).toEqual({ typescript: '// Write twice.\n', javascript: '// Write twice.\n', python: '' });
    const secrets = ['"exam"', 'private', '246912', 'secret-answer', path.basename(kit)];
    expect(secrets.flatMap((text) => filesWith(text, site)).filter((file) => file.startsWith('katas'))).toEqual([]);
  });

  test('is without Python and the dictionary where no kata needs them', () => {
    const { site } = released({ ...KIT, 'kata/k/kata.json': config({ languages: ['typescript'] }) });
    expect(filesIn(site).filter((file) => /^(python\/|words)/.test(file))).toEqual([]);
    expect(parsed(site, 'katas.json')).toEqual({
      katas: [{ name: 'k', title: 'K', steps: 2, traits: expect.arrayContaining([expect.stringMatching(/^\w{8}$/)]) }],
    });
  });

  test('gives any file an address that a host can serve and a browser will not run', () => {
    const odd = ['a b.txt', allowed('c#d?.html'), 'é/100%.svg', '__proto__'];
    const { site } = released({
      ...OTHER,
      ...Object.fromEntries(odd.map((name) => [`kata/${ODD}/files/${name}`, name])),
      [`kata/${ODD}/README.md`]: '![](<my pic.PNG>) ![](my%20pic.PNG) [x](page.html#top) ![](d.svg)',
      [`kata/${ODD}/my pic.PNG`]: 'picture',
      [`kata/${ODD}/page.html`]: '<script></script>',
      [`kata/${ODD}/d.svg`]: '<svg/>',
    });
    const { files, attachments } = parsed(site, `katas/${ODD}/kata.json`);
    const fetched = (address) => read(site + decodeURIComponent(new URL(address, 'http://host/').pathname));
    expect(Object.keys(files).sort()).toEqual([...odd].sort());
    for (const [name, address] of Object.entries(files)) expect(fetched(address)).toBe(name);
    for (const address of Object.values(files)) expect(address).toMatch(/\/[\da-f]+\.txt$/);
    expect(attachments).toEqual({
      'my pic.PNG': expect.stringMatching(/\.png$/),
      'my%20pic.PNG': attachments['my pic.PNG'],
      'page.html#top': expect.stringMatching(/\.txt$/),
      'd.svg': `data:image/svg+xml;base64,${btoa('<svg/>')}`,
    });
    expect(fetched(attachments['my pic.PNG'])).toBe('picture');
  });

  test('attaches nothing private, whatever the assignment links to', () => {
    const links = ['hidden/key.txt', 'kata.json', '../../transcripts/k/exam.txt', '../../marks.csv', '.env'];
    const dir = folder({
      ...KIT,
      'marks.csv': 'a,b',
      'kata/k/.env': 'a=b',
      'kata/k/README.md': links.map((link) => `[x](${link})`).join(' '),
    });
    expect(kata('release --for web -o site', dir).status).toBe(0);
    expect(parsed(dir, 'site/katas/k/kata.json').attachments).toEqual({});
  });

  test.each([
    ['kata/k/README.md', REFERENCE, 'solutions/k/reference.ts'],
    ['kata/k/starter.ts', REFERENCE, 'solutions/k/reference.ts'],
    ['kata/k/checks.ts', FINE + REFERENCE, 'solutions/k/reference.ts'],
    ['kata/k/checks.ts', `${FINE}export const text = ${JSON.stringify(REFERENCE)};`, 'solutions/k/reference.ts'],
    ['kata/k/files/exam.json', JSON.stringify(EXAM).replaceAll("'", '\\u0027'), 'the hidden step exam'],
  ])('is refused where %s gives a secret away', (file, text, secret) => {
    const { status, stderr, site } = released({ ...CHECKED, 'kata/k/checks.ts': FINE, [file]: text });
    expect(stderr).toContain(`${file} holds the text of ${secret}`);
    expect([status, fs.existsSync(site)]).toEqual([2, false]);
  });

  test('is refused where a hint quotes the reference', () => {
    const { stderr } = released({
      ...KIT,
      'kata/k/kata.json': config({ steps: [{ id: 'first', hints: [REFERENCE] }] }),
    });
    expect(stderr).toContain('katas/k/kata.json holds the text of solutions/k/reference.ts');
  });

  test.each([
    ["export { twice } from '../../solutions/k/reference';", 'would publish solutions/k/reference.ts'],
    ["export { steps } from './kata.json';", 'would publish kata/k/kata.json'],
    ["export const key = () => import('./hidden/key.txt');", 'would publish kata/k/hidden/key.txt'],
    ["export { readFileSync } from 'node:fs';", 'a browser has no "node:fs"'],
    ["export const later = () => require('diff');", 'a browser has no "diff"'],
    ['export const any = (name) => require(name);', 'an import must name its file in plain quotes'],
    ['export const home = process.env.HOME;', 'a browser has no "process"'],
    ["export { x } from './missing';", 'there is no file "./missing"'],
    ['export const = 1;', 'the file does not load'],
  ])('is refused for a script with %s', (line, cause) => {
    const { status, stderr } = released({
      ...CHECKED,
      'kata/k/checks.ts': "export { fine } from './more';\n",
      'kata/k/more.ts': `${FINE}${line}\n`,
    });
    expect(stderr).toMatch(/^kata: kata\/k\/more\.ts:2: /);
    expect(stderr).toContain(cause);
    expect(status).toBe(2);
  });

  test('takes a script that only looks as if it needed Node', () => {
    const { stderr, site } = released({
      ...CHECKED,
      'kata/k/data.json': '\ufeff[1]',
      'kata/k/checks.ts': `import { Check } from 'kata';
import data from './data.json';
// require('fs')
const process = (text: string) => ({ global: text.length, data, text: "require('fs')" }).global;
class Rules { require(name: string) { return this.Buffer(name); } Buffer(name: string) { return name; } }
export const fine: Check = () => void process(new Rules().require('a'));`,
    });
    expect(stderr).toBe('');
    expect(Object.keys(parsed(site, 'katas/k/kata.json').scripts)).toEqual(['kata/k/checks.ts', 'kata/k/data.json']);
  });

  test("is never written over a user's files or a handout, nor a handout over it", () => {
    const { dir, stderr } = released({ ...KIT, 'site/index.html': 'mine' });
    expect(stderr).toContain('site is not empty, and is left as it is');
    expect(kata('release --for web -o site --update', dir).stderr).toContain('was not written by "kata release"');
    expect(filesIn(path.join(dir, 'site'))).toEqual(['index.html']);
    kata('release -o handout', dir);
    kata('release --for web -o web', dir);
    expect(kata('release --for web -o handout --update', dir).stderr).toContain('handout is a handout and no site');
    expect(kata('release -o web --update', dir).stderr).toContain('web is a site and no handout');
  });

  test('is updated, kata by kata or as a whole, around the files that are not its own', () => {
    const { dir, site } = released({ ...KIT, ...OTHER, 'kata/k/files/old.txt': 'old' }, 'k');
    put(site, { CNAME: 'mine' });
    expect(kata('release k --for web -o site --update', dir).stdout).toContain('site/ is up to date.');
    fs.rmSync(path.join(dir, 'kata/k/files'), { recursive: true });
    expect(kata(['release', ODD, '--for', 'web', '-o', 'site', '--update'], dir).status).toBe(0);
    expect(names(site)).toEqual([ODD, 'k']);
    expect(filesIn(path.join(site, 'katas'))).toEqual([`${ODD}/kata.json`, 'k/kata.json']);
    fs.rmSync(path.join(dir, 'kata/k'), { recursive: true });
    expect(kata('release --for web -o site --update', dir).stdout).toContain('Removed:\n  katas/k/kata.json\n');
    expect(read(site, 'CNAME')).toBe('mine');
  });
});

test('the copies for the terminal are without the page, and kata web there says what to do', () => {
  const dir = folder(KIT);
  for (const flags of ['-o handout', '--for dodona -o judge', '--for gradescope -o k.zip'])
    kata(`release ${flags}`, dir);
  const all = [...filesIn(dir), ...Object.keys(unzipSync(fs.readFileSync(path.join(dir, 'k.zip'))))];
  expect(all.filter((file) => file.endsWith('dist/kata.js'))).toHaveLength(3);
  expect(all.filter((file) => file.includes('dist/web/'))).toEqual([]);
  expect(node(['kata-tool/bin/kata.js', 'web', '--port', '0'], path.join(dir, 'handout'))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('is made for the terminal, and has no web page. Use "kata watch"'),
  });
});

describe('kata web', () => {
  let dir, server, port;
  beforeAll(async () => {
    dir = folder({ ...KIT, ...OTHER });
    server = spawn(process.execPath, [BIN, 'web', '--port', '0'], { cwd: dir, env: OFFLINE_ENV });
    const [said] = await once(server.stdout, 'data');
    port = /^Open http:\/\/127\.0\.0\.1:(\d+)\/ /.exec(String(said))[1];
  });
  afterAll(() => server.kill() && once(server, 'exit'));

  async function get(address, headers = {}, method = 'GET') {
    const request = http.request({ host: '127.0.0.1', port, path: address, headers, method, agent: false }).end();
    const [response] = await once(request, 'response');
    return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
  }

  test('serves what release writes', async () => {
    const site = path.join(folder(), 'site');
    kata(['release', '--for', 'web', '-o', site], dir);
    for (const file of filesIn(site).filter((each) => !each.startsWith('.'))) {
      const { body } = await get(`/${file.split('/').map(encodeURIComponent).join('/')}`);
      expect([file, body.equals(fs.readFileSync(path.join(site, file)))]).toEqual([file, true]);
    }
  });

  test('names the type, and has a browser ask again after an edit', async () => {
    const { headers, body } = await get('/offline.js?x');
    expect(headers).toMatchObject({ 'content-type': 'text/javascript; charset=utf-8', 'cache-control': 'no-cache' });
    expect(String(body)).toBe(read('dist/web/offline.js'));
  });

  test('refuses other hosts, other methods and all that is not of the site', async () => {
    expect((await get('/katas.json', { host: `localhost:${port}` })).status).toBe(200);
    expect((await get('/katas.json', { host: `localhost.example:${port}` })).status).toBe(403);
    expect((await get('/katas.json', {}, 'POST')).status).toBe(405);
    for (const address of [
      '/solutions/k/reference.ts',
      '/../kata/k/kata.json',
      '/%2e%2e/package.json',
      '/%',
      '/katas/',
    ])
      expect((await get(address)).status).toBe(404);
  });

  test('says that its port is taken', () => {
    expect(kata(`web --port ${port}`, dir, { cold: true })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`Port ${port} is taken`),
    });
  });

  test('shows an edit of the kit on the next load, and a fault until it is mended', async () => {
    put(dir, { 'kata/k/kata.json': '{' });
    const broken = await get('/');
    expect([broken.status, String(broken.body)]).toEqual([500, expect.stringContaining('kata/k/kata.json:1')]);
    put(dir, { 'kata/k/kata.json': config({ title: 'Edited' }) });
    await get('/');
    expect(JSON.parse(String((await get('/katas.json')).body)).katas[1].title).toBe('Edited');
  });
});
