import { encode } from 'fast-png';
import { expect, onTestFinished, test, vi } from 'vitest';
import { hashOf } from '../../../src/level/bake-keys.ts';
import { QUALITIES } from '../../../src/render/quality.ts';
import { useTextureLibrary } from '../../../systems/materials/textures/library.ts';
import { terrain } from '../../../systems/terrain/index.ts';
import { drawnApp, expectColor } from '../../support/browser.ts';
import { prop, withIds } from '../../support/entities.ts';
import { dataUri, square } from '../../support/gltf.ts';
import { KTX2, QUADRANTS, quadrantAt } from '../../support/ktx2.ts';
import { drawnProps, expectLight } from '../../support/props.ts';
import { countTextures } from '../../support/texture-memory.ts';
import { lit, modelOf, paint, stage } from './stage.ts';

const linear = (texel) => texel.slice(0, 3).map((byte) => ((byte / 255 + 0.055) / 1.055) ** 2.4);
const CORNERS = [
  [-0.25, 0.25],
  [0.25, 0.25],
  [-0.25, -0.25],
  [0.25, -0.25],
];
const budgetOf = (bytes) => (app) => {
  useTextureLibrary(app).budget = bytes;
};

function png(side, texelAt) {
  const data = new Uint8Array(side * side * 4);
  for (let i = 0; i < side * side; i++) data.set(texelAt(i % side, Math.floor(i / side)), i * 4);
  return encode({ width: side, height: side, channels: 4, data }, { zlib: { level: 1 } });
}

function hideExtensions(pattern) {
  const { getExtension } = WebGL2RenderingContext.prototype;
  const spy = vi.spyOn(WebGL2RenderingContext.prototype, 'getExtension').mockImplementation(function (name) {
    return pattern.test(name) ? null : getExtension.call(this, name);
  });
  onTestFinished(() => spy.mockRestore());
}

test.each([
  ['BC7', /^$/, 1],
  ['ASTC', /bptc/, 1],
  ['ETC2', /bptc|astc/, 1],
  ['BC3', /bptc|astc|_etc/, 1],
  ['plain bytes', /compress/, 4],
])("a level's KTX2 files become %s, with the colour under their alpha", async (_, hidden, texelBytes) => {
  hideExtensions(hidden);
  const textures = countTextures();
  const material = (albedo) => ({ material: { albedo, unlit: true } });
  const models = { uastc: material('uastc'), etc1s: material('etc1s') };
  const { of } = (await drawnProps({ files: KTX2, models })).snap();
  for (const name of Object.keys(models))
    for (const [i, corner] of CORNERS.entries()) expectLight(of(name, ...corner), linear(QUADRANTS[i]), 10);
  expect(textures.live().filter(({ width }) => width === 16)).toMatchObject([{ texelBytes }, { texelBytes }]);
});

test('a model that requires KHR_texture_basisu is drawn, as a prop and as a character', async () => {
  const card = modelOf([[square(1), paint('card', [1, 1, 1], {}, { baseColorTexture: { index: 0 } })]], {
    extensionsUsed: ['KHR_texture_basisu'],
    extensionsRequired: ['KHR_texture_basisu'],
    textures: [{ extensions: { KHR_texture_basisu: { source: 0 } } }],
    images: [{ uri: dataUri(KTX2.uastc, 'image/ktx2') }],
  });
  const { app, spawn, snap } = await stage({ card });
  for (const kind of ['prop', 'character']) {
    const entity = spawn(kind, 'card');
    expectLight(snap().at(22, 22), lit(linear(QUADRANTS[0])), 4);
    app.despawn(entity);
  }
});

test('a terrain layer reads KTX2', async () => {
  const draw = async (file) => {
    const level = { terrain: { layers: [{ name: 'a', albedo: 'a' }] } };
    const { look, snap } = await drawnApp({ level, files: { a: file }, plugins: [terrain], query: 'debug=albedo' });
    look([0.5, 3, 0.6], [0.5, 0, 0.5]);
    return snap().centre;
  };
  expectColor(await draw(KTX2.uastc), await draw(png(16, (x, y) => quadrantAt(x, y, 16))), 6);
});

test('a damaged KTX2 file is named in one line', async () => {
  const damaged = KTX2.uastc.slice().fill(7, -40);
  await expect(
    drawnProps({ files: { 'a.ktx2': damaged }, models: { a: { material: { albedo: 'a.ktx2' } } } }),
  ).rejects.toThrow(/^a\.ktx2: the KTX2 file is damaged or cut short$/);
});

/** Steps the app until the textures have stopped changing. */
async function settle({ app, snap }) {
  const { entries } = useTextureLibrary(app);
  for (let frame = 0; frame < 12; frame++) snap(0.1);
  await vi.waitFor(
    () => {
      snap();
      expect([...entries.values()].some((entry) => entry.isStale)).toBe(false);
    },
    { timeout: 30_000 },
  );
  await new Promise((resolve) => setTimeout(resolve));
  return snap();
}

test('over budget, the nearer model keeps the larger texture, and both keep their colours', async () => {
  const SIDE = 1024;
  const files = {
    a: png(SIDE, (x, y) => quadrantAt(x, y, SIDE)),
    // Black and white lines, whose true mean is half the light.
    b: png(SIDE, (x) => (x % 2 ? [255, 255, 255, 255] : [0, 0, 0, 255])),
  };
  const textures = countTextures();
  const drawn = await drawnProps({
    files,
    models: { a: { material: { albedo: 'a', unlit: true } }, b: { material: { albedo: 'b', unlit: true } } },
    level: { entities: withIds(prop('a', [0, 0, 0]), prop('b', [40, 0, 0])) },
    before: budgetOf(2e6),
  });
  const sides = () => textures.live().flatMap(({ width, levels, isSrgb }) => (isSrgb && levels > 1 ? width : []));
  const sizeOf = (name) => SIDE >> useTextureLibrary(drawn.app).entries.get(name).level;

  let { of } = await settle(drawn);
  expect([sizeOf('a'), sizeOf('b')]).toEqual([512, 64]);
  expect(sides().sort()).toEqual([512, 64]);
  for (const [i, corner] of CORNERS.entries()) expectLight(of('a', ...corner), linear(QUADRANTS[i]), 3);

  drawn.look([40, 0, 4], [40, 0, 0]);
  ({ of } = await settle(drawn));
  expect([sizeOf('a'), sizeOf('b')]).toEqual([64, 512]);
  expectLight(of('b'), 0.5, 3);
  expect(textures.peak(({ isSrgb, levels }) => isSrgb && levels > 1)).toBeLessThanOrEqual(2e6);
  expect([...useTextureLibrary(drawn.app).entries.values()].filter(({ decoded }) => decoded)).toEqual([]);

  // What was freed is decoded again, and its thumbnail shows meanwhile.
  await drawn.loseAndRestoreContext();
  expect(drawn.snap().of('b')[0]).toBeGreaterThan(100);
  expectLight((await settle(drawn)).of('b'), 0.5, 3);
});

test('low quality halves a large normal map and no other picture', async () => {
  const files = { paint: png(512, () => [200, 100, 50, 255]), relief: png(512, () => [128, 128, 255, 255]) };
  const drawn = await drawnProps({ files, models: { wall: { material: { albedo: 'paint', normal: 'relief' } } } });
  const { entries } = useTextureLibrary(drawn.app);
  const state = () => ['paint', 'relief'].map((name) => entries.get(name).decoded.width);
  await settle(drawn);
  expect(state()).toEqual([512, 512]);
  drawn.renderer.quality = QUALITIES.low;
  drawn.snap();
  await expect.poll(state, { timeout: 30_000 }).toEqual([512, 256]);
});

test('a picture that scatter may draw impostors from stays decoded when room is short', async () => {
  const files = { a: png(64, () => [200, 100, 50, 255]) };
  const drawn = await drawnProps({ files, models: { a: { material: { albedo: 'a' } } }, before: budgetOf(1) });
  const library = useTextureLibrary(drawn.app);
  const entry = library.entries.get('a');
  await settle(drawn);
  expect(entry.decoded).toBeUndefined();
  await library.add([...entry.uses.values()], { file: '', images: [], names: [] });
  await drawn.app.assets.settled();
  await settle(drawn);
  expect(entry.decoded).toBeDefined();
});

test.each([
  ['is taken when memory is short', 1000, true, linear(QUADRANTS[0])],
  ['is not while there is room', 1e9, true, [0.4, 0.4, 0.4]],
  ['that is missing gives way to the picture', 1000, false, [0.4, 0.4, 0.4]],
])("the build's copy %s", async (_, budget, isThere, light) => {
  const canvas = new OffscreenCanvas(2048, 2048);
  const context = canvas.getContext('2d');
  context.fillStyle = '#aaaaaa';
  context.fillRect(0, 0, 2048, 2048);
  const grey = new Uint8Array(await (await canvas.convertToBlob({ type: 'image/jpeg' })).arrayBuffer());
  const index = new TextEncoder().encode(JSON.stringify({ [hashOf(grey)]: { srgb: true, levels: [7] } }));
  const files = {
    grey,
    'compressed/index.json': index,
    ...(isThere && { [`compressed/${hashOf(grey)}-7.ktx2`]: KTX2.uastc }),
  };
  const models = { a: { material: { albedo: 'grey', unlit: true } } };
  const { snap } = await drawnProps({ files, models, before: budgetOf(budget) });
  expectLight(snap().of('a', -0.25, 0.25), light, 4);
});
