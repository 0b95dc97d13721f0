import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import sharp from 'sharp';
import { build, createServer } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { highmeadow } from '../../src/build/plugin.ts';
import { zipFiles } from '../../src/build/zip.ts';
import { starterFiles } from '../../src/cli/create/files.ts';
import { exrFile, tiffFile } from '../support/elevation.ts';
import { prop, withIds } from '../support/entities.ts';
import { binaryFbx, fbxRecords, properties } from '../support/fbx.ts';
import { gltfFile, square } from '../support/gltf.ts';
import { launchBrowser, openPage, SMALL_LEVEL, useBuiltSite } from '../support/page.ts';
import { scratchFolder } from '../support/scratch.ts';

const open = useBuiltSite();
const root = scratchFolder();
const wall = (half) => Buffer.from(gltfFile({ meshes: [{ primitives: [square(half)] }] }));

test('under the dev server, only the models in use load, and one that is saved over changes in place', async () => {
  const server = await createServer({
    logLevel: 'error',
    cacheDir: 'node_modules/.vite/dev-server-test',
    server: { host: '127.0.0.1', port: 0, watch: null },
  });
  const browser = await launchBrowser();
  onTestFinished(() => Promise.all([browser.close(), server.close()]));
  await server.listen();
  const models = { wall: { file: 'wall.gltf' }, spare: { file: 'spare.gltf' } };
  const level = { ...SMALL_LEVEL, models, entities: withIds(prop('wall', [0, 50, 0])) };
  const files = { 'levels/test.json': JSON.stringify(level), 'wall.gltf': wall(1), 'spare.gltf': null };
  const { page, ready, problems } = await openPage(browser, `${server.resolvedUrls.local[0]}?level=test&quality=low`, {
    files,
  });
  await ready();
  expect(problems).toEqual([]);
  await page.evaluate(`import('/src/index.ts').then(({ useColliders, createHit }) => {
    window.isWide = () => useColliders(window.app).raycast(createHit(), [3, 50, 5], [0, 0, -1], 9);
  })`);
  const save = async (body) => {
    await page.route('**/assets/wall.gltf', (route) => route.fulfill({ body }));
    server.watcher.emit('all', 'change', resolve('assets/wall.gltf'));
  };
  expect(await page.evaluate(() => window.isWide())).toBe(false);
  await save(wall(4).subarray(0, 99));
  await page.locator('#problems', { hasText: 'wall.gltf' }).waitFor();
  await save(wall(4));
  await page.waitForFunction(() => window.isWide());
  await page.evaluate(() => window.app.assets.settled());
});

test("the editor's drop takes FBX, OBJ, scenes, GeoTIFF, EXR and JPEG", async () => {
  const { page, ready, problems } = await open('?level=test&quality=low&edit', {
    files: { 'levels/test.json': JSON.stringify(SMALL_LEVEL) },
  });
  await ready();
  const geometry = [
    ['Vertices', [Float64Array.of(0, 0, 0, 100, 0, 0, 0, 100, 0)]],
    ['PolygonVertexIndex', [Int32Array.of(0, 1, ~2)]],
  ];
  const objects = [
    ['Geometry', [1, 'Geometry::a', 'Mesh'], geometry],
    ['Model', [2, 'Model::a', 'Mesh'], [properties({})]],
  ];
  const slope = Array.from({ length: 81 }, (_, i) => i * 2);
  const jpeg = await sharp(Uint8Array.from(slope), { raw: { width: 9, height: 9, channels: 1 } })
    .jpeg()
    .toBuffer();
  const obj = 'mtllib b.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1';
  const room = gltfFile({
    meshes: [{ primitives: [square()] }],
    nodes: [{ name: 'Key', mesh: 0, extras: { Trigger: 1 } }],
  });
  for (const [kind, files] of [
    [
      'prop',
      {
        'a.fbx': binaryFbx(
          fbxRecords(objects, [
            [1, 2],
            [2, 0],
          ]),
        ),
      },
    ],
    ['prop', { 'b.obj': obj, 'b.mtl': 'newmtl m\nmap_d mask.jpg', 'mask.jpg': jpeg }],
    ['scene', { 'c.gltf': room }],
    ['heightmap', { 'd.tif': tiffFile(9, 9, Float32Array.from(slope), { geo: { 1024: 1 }, cell: [30, 30] }) }],
    ['heightmap', { 'e.exr': exrFile(9, 9, ['Y'], slope) }],
    ['heightmap', { 'heights.jpg': jpeg }],
  ]) {
    await page.evaluate(
      async (entries) => {
        await window.ready;
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of entries) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        dispatchEvent(new DragEvent('drop', { dataTransfer, clientX: 120, clientY: 120 }));
      },
      Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]),
    );
    await page
      .getByText(`Imported ${Object.keys(files)[0]} as a ${kind}`)
      .first()
      .waitFor({ state: 'attached', timeout: 60_000 });
  }
  expect(problems.filter((text) => !text.includes('404'))).toEqual([]);
});

test("a starter's build is small, and has the simulation only while its code or a level has a body", async () => {
  for (const [path, data] of await starterFiles()) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), data);
  }
  await writeFile(join(root, 'package.json'), JSON.stringify({ highmeadow: { id: 'a', level: 'pasture' } }));
  const alias = Object.fromEntries(['bitecs', 'gl-matrix'].map((name) => [name, resolve('node_modules', name)]));
  async function built() {
    const plugins = [highmeadow({ editor: false })];
    await build({
      root,
      plugins,
      configFile: false,
      logLevel: 'error',
      resolve: { alias: { ...alias, highmeadow: resolve('src/index.ts') } },
    });
    const entries = await readdir(join(root, 'dist'), { recursive: true, withFileTypes: true });
    const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
    return Object.fromEntries(
      await Promise.all(paths.map(async (path) => [path.slice(root.length), await readFile(path)])),
    );
  }
  const files = await built();
  expect(zipFiles(files).length).toBeLessThan(4e6);
  const first = Object.keys(files).filter((path) => /\/(index|packed-ground-worker)-[\w-]+\.js$/.test(path));
  expect(first).toHaveLength(2);
  expect(first.reduce((sum, path) => sum + gzipSync(files[path]).length, 0)).toBeLessThan(110 * 1024);
  expect(Object.keys(files).join()).not.toMatch(
    /job-worker-|watlas-|ktx2-worker-|tile-worker-|opus-worker-|squoosh_png|theme\.ogg|dance\.ogg|-height\.png(,|$)/,
  );
  for (const name of [/simulation-/, /rapier-\w+\.wasm/, /opening-/, /clips\.glb/])
    expect(Object.keys(files).join()).toMatch(name);

  await rm(join(root, 'src/game'), { recursive: true });
  await writeFile(
    join(root, 'src/main.ts'),
    "import { launch, physics } from 'highmeadow'; launch({ plugins: [physics] });",
  );
  expect(Object.keys(await built()).join()).toMatch(/simulation-/);
  await writeFile(
    join(root, 'assets/levels/pasture.json'),
    JSON.stringify({ version: 2, entities: [{ id: 'a', Agent: {} }] }),
  );
  const withAgent = Object.keys(await built()).join();
  expect(withAgent).not.toMatch(/simulation-/);
  expect(withAgent).toMatch(/tile-worker-/);
});
