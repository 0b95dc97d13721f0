/** The tarball, unpacked under node_modules beside only its run-time dependencies, and a starter that it makes. */
import { once } from 'node:events';
import { cp, mkdir, mkdtemp, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { launchBrowser, SMALL_LEVEL } from '../support/page.ts';
import { scratchFolder } from '../support/scratch.ts';
import { linkLibraries, manifest, play, run } from './support.ts';

const home = scratchFolder();
const installed = join(home, 'node_modules/highmeadow');
const starter = join(home, 'Wool & Water');
const bin = join(installed, manifest.bin.highmeadow);
const highmeadow = (...args) => run(home, 'node', bin, ...args);

await mkdir(installed, { recursive: true });
await run('.', 'npm', 'pack', '--silent', '--pack-destination', home);
await run(home, 'tar', '-xzf', `highmeadow-${manifest.version}.tgz`, '-C', installed, '--strip-components=1');
await linkLibraries(home, Object.keys(manifest.dependencies));

async function stamps() {
  const paths = await readdir(installed, { recursive: true });
  return Promise.all(paths.map(async (path) => [path, (await stat(join(installed, path))).mtimeMs]));
}
const untouched = await stamps();

test.each(['play', 'create', 'import', 'bake', 'blendshapes', 'dds', 'bench'])('%s has help', async (name) => {
  expect(await highmeadow(name, '--help')).toContain(`Usage: highmeadow ${name} [options]`);
});

test("play serves the game on loopback, with the working folder's assets over the shipped ones", async () => {
  const temporary = await mkdtemp(join(home, 'tmp-'));
  const { server, url, get } = await play(home, bin, { ...process.env, TMPDIR: temporary });
  const [, script] = (await get('')).match(/src="\.\/(js\/.*?\.js)"/);
  expect(await get(script)).toContain('webgl2');

  // As the editor saves.
  const body = zipSync({ 'levels/mine.json': strToU8('{"version":1}') });
  await fetch(`${url}save-assets`, { method: 'POST', body, headers: { origin: new URL(url).origin } });
  expect(await readdir(join(home, 'assets/levels'))).toEqual(['mine.json']);
  expect(await get('assets/levels/mine.json')).toBe('{"version":1}');
  expect(JSON.parse(await get('assets/levels/valley.json')).name).toBe('Highmeadow');
  await expect(highmeadow('play', '--port', new URL(url).port)).rejects.toThrow('Another program is using it');

  // Closing its terminal leaves no build behind.
  const builds = async () => (await readdir(temporary)).filter((name) => name.startsWith('highmeadow-'));
  expect(await builds()).toHaveLength(1);
  server.kill('SIGHUP');
  await once(server, 'exit');
  expect(await builds()).toEqual([]);
});

test('bake reads shipped models, on threads, and writes to the working folder', async () => {
  const props = { models: { crate: { file: 'village/crate.glb' } }, props: [{ model: 'crate', position: [0, 0, 0] }] };
  await mkdir(join(home, 'assets/levels'), { recursive: true });
  await writeFile(
    join(home, 'assets/levels/a.json'),
    JSON.stringify({ ...SMALL_LEVEL, ...props, bake: { file: 'a' } }),
  );
  expect(await highmeadow('bake', '--level', 'a', '--preview', '--threads', '1')).toContain('Traced 1 of 1 props');
  expect(await readdir(join(home, 'assets'))).toContain('a');
  await expect(highmeadow('bake', '--level', 'a', '--check')).rejects.toThrow('Run: highmeadow bake --level "a"');
});

test('a starter lints, type-checks, passes its own game test and has a fresh bake', async () => {
  await highmeadow('create', 'Wool & Water');
  await linkLibraries(starter);
  await run(starter, 'npm', 'run', 'lint');
  await run(starter, 'npm', 'run', 'typecheck');
  await run(starter, 'npm', 'test', '--', '--project=node', 'test/game');
  expect(await run(starter, 'npm', 'run', 'bake', '--', '--check')).toContain('bakes/pasture.json is up to date');
});

test("with the tutorial's game in it, its zip plays in a sandboxed frame from another origin's sub-folder, as on itch.io", async () => {
  await cp('src/tutorial', join(starter, 'src/game'), { recursive: true });
  await run(starter, 'npm', 'run', 'zip');
  const files = unzipSync(await readFile(join(starter, 'game.zip')));
  expect(Object.keys(files).length).toBeLessThan(1000);
  const types = { html: 'text/html', js: 'text/javascript', css: 'text/css' };
  const missing = [];
  const host = createServer(({ url }, response) => {
    const path = url.split('?')[0].replace('/html/1234567/', '');
    if (files[path]) response.writeHead(200, { 'content-type': types[path.split('.').at(-1)] ?? '' }).end(files[path]);
    else response.writeHead(404).end(void missing.push(path));
  }).listen(0, '127.0.0.1');
  const source = () => `http://127.0.0.1:${host.address().port}/html/1234567/index.html?quality=low`;
  const sandbox = 'allow-scripts allow-same-origin allow-pointer-lock';
  const storefront = createServer((_, response) => {
    response.writeHead(200, { 'content-type': 'text/html' });
    response.end(`<iframe width=160 height=100 sandbox="${sandbox}" src="${source()}">`);
  }).listen(0, '127.0.0.1');
  const browser = await launchBrowser();
  onTestFinished(() => Promise.all([browser.close(), host.close(), storefront.close()]));

  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${storefront.address().port}/`);
  const seen = await page.frames()[1].evaluate(async () => {
    await window.ready;
    // Software rendering is slow: from here on, only the one frame is drawn.
    window.requestAnimationFrame = () => 0;
    await window.app.assets.settled();
    window.app.step(0.05);
    const glError = window.app.canvas.getContext('webgl2').getError();
    return [document.title, document.querySelector('.caption-left').textContent, glError];
  });
  expect(seen).toEqual(['Wool & Water', '0 of 200 sheep', 0]);
  expect(missing).toEqual([]);
});

test('none of that wrote inside the package', async () => {
  expect(await stamps()).toEqual(untouched);
});
