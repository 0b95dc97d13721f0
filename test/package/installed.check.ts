/** The tarball, unpacked under node_modules beside only its run-time dependencies, and a starter that it makes. */

import { once } from 'node:events';
import { appendFile, cp, mkdir, mkdtemp, readdir, readFile, stat, symlink, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { publint } from 'publint';
import { expect, onTestFinished, test } from 'vitest';
import { prop, withIds } from '../support/entities.ts';
import { slowFrames } from '../support/every-feature.ts';
import { gltfFile, square } from '../support/gltf.ts';
import { launchBrowser, openPage, SMALL_LEVEL, skipDraws } from '../support/page.ts';
import { scratchFolder } from '../support/scratch.ts';
import { install, manifest, play, run } from './support.ts';

const [home, games] = [scratchFolder(), scratchFolder()];
const starter = join(games, 'Wool and Water');
const tarball = join(games, `highmeadow-${manifest.version}.tgz`);
const bin = `node_modules/highmeadow/${manifest.bin.highmeadow}`;
const highmeadow = (...args) => run(home, 'node', bin, ...args);

await run('.', 'npm', 'pack', '--silent', '--pack-destination', games);
const installed = await install(home, tarball);

/** For `page.evaluate`. */
function dropFile([name, bytes]) {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  dispatchEvent(new DragEvent('drop', { dataTransfer, clientX: 120, clientY: 120 }));
}

async function stamps() {
  const paths = await readdir(installed, { recursive: true });
  return Promise.all(paths.map(async (path) => [path, (await stat(join(installed, path))).mtimeMs]));
}
const untouched = await stamps();

test('publint finds nothing to say', async () => {
  const pack = { tarball: new Uint8Array(await readFile(tarball)).buffer };
  expect((await publint({ pack })).messages).toEqual([]);
});

test.each(['play', 'create', 'import', 'landscape', 'bake', 'blendshapes', 'dds', 'bench', 'zip', 'upgrade'])(
  '%s has help',
  async (name) => {
    expect(await highmeadow(name, '--help')).toContain(`Usage: highmeadow ${name} [options]`);
  },
);

test("play serves the game on loopback, with the working folder's assets over the shipped ones", async () => {
  const temporary = await mkdtemp(join(home, 'tmp-'));
  const { server, url, get } = await play(home, { TMPDIR: temporary, TEMP: temporary });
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
  if (process.platform === 'win32') return;
  server.kill('SIGHUP');
  await once(server, 'exit');
  expect(await builds()).toEqual([]);
});

test('bake reads shipped models, on threads, and writes to the working folder', async () => {
  const props = { models: { crate: { file: 'village/crate.glb' } }, entities: withIds(prop('crate', [0, 0, 0])) };
  await mkdir(join(home, 'assets/levels'), { recursive: true });
  await writeFile(
    join(home, 'assets/levels/a.json'),
    JSON.stringify({ ...SMALL_LEVEL, ...props, bake: { file: 'a' } }),
  );
  expect(await highmeadow('bake', '--level', 'a', '--preview', '--threads', '1')).toContain('Traced 1 of 1 props');
  expect(await readdir(join(home, 'assets'))).toContain('a');
  await expect(highmeadow('bake', '--level', 'a', '--check')).rejects.toThrow('Run: highmeadow bake --level "a"');
});

test('a starter lints, type-checks, passes its own game test and has a fresh bake, with no browser driver', async () => {
  await highmeadow('create', starter);
  const { dependencies, devDependencies } = JSON.parse(await readFile(join(starter, 'package.json'), 'utf8'));
  await install(starter, join(starter, dependencies.highmeadow.replace('file:', '')), Object.keys(devDependencies));
  await run(starter, 'node', 'node_modules/@biomejs/biome/bin/biome', 'check', '.');
  await run(starter, 'node', 'node_modules/typescript/bin/tsc');
  await run(starter, 'node', 'node_modules/vitest/vitest.mjs', 'run');
  expect(await run(starter, 'node', bin, 'bake', '--check')).toContain('bakes/pasture.json is up to date');
  await expect(run(starter, 'node', bin, 'bench')).rejects.toThrow('npm install --save-dev "playwright"');
  await expect(run(starter, 'node', bin, 'upgrade', 'highmeadow')).rejects.toThrow("Expected a release's .tgz file");
});

test('a project that starts from the stealth example lints, type-checks and passes its game test', async () => {
  const project = join(games, 'Lamplight');
  await highmeadow('create', project, '--example', 'stealth');
  await symlink(join(starter, 'node_modules'), join(project, 'node_modules'), 'junction');
  await run(project, 'node', 'node_modules/@biomejs/biome/bin/biome', 'check', '.');
  await run(project, 'node', 'node_modules/typescript/bin/tsc');
  await run(project, 'node', 'node_modules/vitest/vitest.mjs', 'run');
});

test("its dev server runs the tutorial's game from node_modules: its components reach the schema, shaders reload, and the editor saves", async () => {
  await cp('examples/herding', starter, { recursive: true });
  const pickup = `import { defineComponent, field } from 'highmeadow';
    export const Pickup = defineComponent('Pickup', { value: field.number({ default: 7 }) });`;
  await appendFile(join(starter, 'src/game/pen.ts'), pickup);
  const { url } = await play(starter);
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const { page, problems, ready } = await openPage(browser, `${url}?quality=low`, { before: [skipDraws, slowFrames] });
  await ready();
  await page.evaluate(() => Object.assign(window, { survivor: true }));
  expect(await page.locator('.caption-left').textContent()).toBe('0 of 200 sheep');
  expect(problems).toEqual([]);

  const schema = () => readFile(join(starter, 'assets/level.schema.json'), 'utf8');
  await expect.poll(schema, { timeout: 60_000 }).toContain('"Pickup"');

  const shader = join(starter, 'src/game/glow.frag');
  const original = await readFile(shader, 'utf8');
  const mistake = page.getByText(`src/game/glow.frag:${original.split('\n').length}:`);
  await writeFile(shader, `${original}float broken = ;\n`);
  await mistake.waitFor();
  await writeFile(shader, original);
  await mistake.waitFor({ state: 'hidden' });

  await page.keyboard.press('F2');
  await page.getByRole('button', { name: 'Import', exact: true }).waitFor({ state: 'attached' });
  await page.evaluate(dropFile, ['Hut.gltf', [...gltfFile({ meshes: [{ primitives: [square(2)] }] })]]);
  const progress = () => window.app.level.models.Hut?.file ?? document.querySelector('.editor-status')?.textContent;
  await expect.poll(() => page.evaluate(progress), { timeout: 90_000 }).toBe('models/Hut.glb');
  await page.locator('.editor-task').first().waitFor({ state: 'detached' });
  await page.keyboard.press('Control+s');
  await expect
    .poll(() => readFile(join(starter, 'assets/levels/pasture.json'), 'utf8'), { timeout: 60_000 })
    .toContain('models/Hut.glb');
  // A library that Vite finds late would have reloaded the page.
  expect(await page.evaluate(() => window.survivor)).toBe(true);
});

test("with the tutorial's game in it, its zip plays in a sandboxed frame from another origin's sub-folder, as on itch.io", async () => {
  await run(starter, 'node', bin, 'zip');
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
  expect(seen).toEqual(['Wool and Water', '0 of 200 sheep', 0]);
  expect(missing).toEqual([]);
});

test('none of that wrote inside the package', async () => {
  expect(await stamps()).toEqual(untouched);
});
