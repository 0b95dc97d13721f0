import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { encode } from 'fast-png';
import { expect, onTestFinished, test } from 'vitest';
import { openingFiles } from '../../src/build/opening-files.ts';
import { packFiles } from '../../src/build/opening-pack.ts';
import { addPackedCopies, onlyMaps } from '../../src/build/pack-assets.ts';
import { packMap, unpackMap } from '../../src/formats/map-packing.ts';
import { inflate } from '../../src/formats/packed.ts';
import { decodePng } from '../../src/formats/png.ts';
import { readPack } from '../../src/platform/opening-pack.ts';

test('a packed map gives back any samples exactly, and is refused if cut short', () => {
  const side = fc.integer({ min: 1, max: 9 });
  const values = fc.array(fc.oneof(fc.constantFrom(0, 65_535), fc.nat(65_535)), { minLength: 1 });
  fc.assert(
    fc.property(
      side,
      side,
      fc.integer({ min: 1, max: 4 }),
      fc.boolean(),
      values,
      (width, height, channels, deep, some) => {
        const length = width * height * channels;
        const data = (deep ? Uint16Array : Uint8Array).from({ length }, (_, i) => some[i % some.length]);
        const samples = { width, height, channels, bitDepth: deep ? 16 : 8, data };
        const packed = packMap(samples);
        expect(unpackMap(packed)).toEqual(samples);
        expect(() => unpackMap(packed.subarray(0, -1))).toThrow('cut short');
      },
    ),
    { seed: 1 },
  );
});

test('a build packs the maps that it can read, and models only if that saves much', async () => {
  const site = mkdtempSync(join(tmpdir(), 'highmeadow-'));
  onTestFinished(() => rmSync(site, { recursive: true }));
  const write = (path, data) => writeFileSync(join(site, 'assets', path), data);
  const copy = (path) => inflate(readFileSync(join(site, 'packed/assets', path)));
  mkdirSync(join(site, 'assets/levels'), { recursive: true });
  const terrain = { heightmap: 'h.png', splat: ['damaged.png', 'missing.png'], masks: { holes: 'm.png' } };
  const heights = encode({ width: 2, height: 2, channels: 1, depth: 16, data: Uint16Array.of(9, 65_535, 0, 300) });
  write('levels/a.json', JSON.stringify({ terrain }));
  write('levels/damaged.json', '{');
  write('h.png', heights);
  write('m.png', encode({ width: 1, height: 1, channels: 1, data: Uint8Array.of(7) }));
  write('damaged.png', 'x');
  write('a.glb', Buffer.alloc(1000, 'glTF'));
  expect((await addPackedCopies(site)).sort()).toEqual(['h.png.coded', 'm.png.coded']);
  expect(unpackMap(readFileSync(join(site, 'packed/assets/h.png.coded')))).toEqual(decodePng(heights));

  write('b.glb', Buffer.alloc(2e6));
  expect(await addPackedCopies(site)).toEqual(expect.arrayContaining(['a.glb', 'b.glb']));
  expect(Buffer.from(await copy('a.glb'))).toEqual(Buffer.alloc(1000, 'glTF'));
});

test('a pack gives each file that has come whole, however it is split or cut, and nothing for the rest', async () => {
  const bodies = fc.array(fc.uint8Array({ maxLength: 300 }), { maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(bodies, fc.integer({ min: 1, max: 200 }), fc.option(fc.nat(400)), async (files, step, cut) => {
      const whole = packFiles(files.map((bytes, i) => [`assets/${i}%20a`, bytes]));
      const sent = whole.subarray(0, cut ?? undefined);
      const parts = Array.from({ length: Math.ceil(sent.length / step) }, (_, i) =>
        sent.subarray(i * step, (i + 1) * step),
      );
      const pack = readPack(Promise.resolve(ReadableStream.from(parts)), 'http://localhost/game/');
      const taken = await Promise.all(files.map((_, i) => pack.take(`http://localhost/game/assets/${i}%20a`)));
      const count = sent.length === whole.length ? files.length : taken.filter(Boolean).length;
      expect(taken).toEqual(files.map((bytes, i) => (i < count ? bytes : undefined)));
      expect(await pack.take('assets/other')).toBeUndefined();
      pack.forgetTaken();
      expect(await pack.take('assets/0%20a')).toBeUndefined();
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('a level opens with its ground, then the models that it uses from the nearest on, then its first light', async () => {
  const prop = (model, x) => ({ position: [x, 0, 0], Prop: { model } });
  const files = {
    'a.json': {
      terrain: {
        heightmap: 'h.png',
        masks: { holes: 'm.png' },
        layers: [{ albedo: 'grass.png', normal: 'missing.png' }],
      },
      start: { position: [100, 0, 0] },
      lighting: [{ name: 'day' }, { name: 'night' }],
      bake: { file: 'bakes/a.json' },
      models: Object.fromEntries(
        ['far', 'unused', 'near', 'spawned'].map((name) => [name, { file: `m/${name}.gltf` }]),
      ),
      entities: [prop('far', 0), prop('near', 90)],
    },
    'bakes/a.json': { unwraps: 'u.bin', states: ['night', 'day'].map((name) => ({ name, file: `${name}.bin` })) },
    'm/near.gltf': { images: [{ uri: '../old%20wood.png' }] },
  };
  const read = async (path) => Buffer.from(JSON.stringify(files[path] ?? {}));
  const has = (path) => /\.\w+$/.test(path) && path !== 'missing.png';
  expect(await openingFiles('a.json', { read, has, code: ['spawn("spawned")'] })).toEqual({
    ground: ['m.png', 'h.png'],
    layers: ['grass.png'],
    rest: [
      'bakes/a.json',
      'bakes/u.bin',
      'm/spawned.gltf',
      'm/near.gltf',
      'old wood.png',
      'm/far.gltf',
      'bakes/day.bin',
    ],
    hasSplines: false,
  });
});

test("a map's original may go only if no level uses it for anything else, and it is not to be kept", async () => {
  const assets = mkdtempSync(join(tmpdir(), 'highmeadow-'));
  onTestFinished(() => rmSync(assets, { recursive: true }));
  mkdirSync(join(assets, 'levels'));
  const terrain = { heightmap: 'hills.png', splat: ['paint.png'], masks: { holes: 'kept/holes.png' } };
  writeFileSync(join(assets, 'levels/a.json'), JSON.stringify({ terrain }));
  writeFileSync(join(assets, 'levels/b.json'), JSON.stringify({ terrain, materials: { chart: { map: 'paint.png' } } }));
  expect([...(await onlyMaps(assets, ['kept']))]).toEqual(['hills.png']);
  expect([...(await onlyMaps(assets, ['*']))]).toEqual([]);
});
