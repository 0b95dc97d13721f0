import { expect, onTestFinished, test, vi } from 'vitest';
import { planBake } from '../../src/bake/plan.ts';
import { pieceKey, staleLight } from '../../src/bake/stale.ts';
import { checkLevel } from '../../src/level/level.ts';
import { propsOf } from '../../src/level/props.ts';
import { bakedRectangle, modelBake, unwrapOf } from '../../systems/baked-light/bake.ts';
import { useBakedLight } from '../../systems/baked-light/baked-light.ts';
import { testApp } from '../support/app.ts';
import { BAKE_FILE, bakeTestLevel, box, memoryFiles, testLevel } from '../support/bake.ts';
import { mapFile } from '../support/editor.ts';
import { light, marker, prop, withIds } from '../support/entities.ts';

const crate = (color, top = 1) => [{ quads: box([0, 0, 0], [1, top, 1]), color }];
const models = { crate: crate([0.8, 0.2, 0.2]), chest: crate([0.2, 0.2, 0.8], 2), tree: crate([0, 0.5, 0], 3) };
const props = [prop('crate', [3, 0, 3]), prop('chest', [203, 0, 3]), prop('tree', [5, 0, 3])];
const fields = { entities: withIds(props), models: { tree: { lightmap: false } }, lighting: [{ name: 'day' }] };
const moved = { ...fields, entities: withIds(props.with(0, prop('crate', [3.5, 0, 3]))) };
const preview = { quality: 'preview' };

const first = await bakeTestLevel(models, fields, preview);

test('a seed gives the same bytes with any number of workers and order of props, and another seed does not', async () => {
  const again = await bakeTestLevel(
    models,
    { ...fields, entities: withIds(props.toReversed()) },
    { ...preview, workers: 3 },
  );
  expect(again.output.manifest).toEqual(first.output.manifest);
  for (const [i, { bytes }] of again.output.files.entries())
    expect(Buffer.compare(bytes, first.output.files[i].bytes)).toBe(0);
  const other = await bakeTestLevel(models, fields, { ...preview, seed: 2, files: first.files });
  expect(other.output.manifest.states).not.toEqual(first.output.manifest.states);
});

test('only what changed is traced again, to the result of a full bake', async () => {
  const same = await bakeTestLevel(models, fields, { ...preview, files: first.files });
  expect(same.output.traced).toEqual({ props: 0, cells: 0 });
  expect(same.output.manifest).toEqual(first.output.manifest);

  const partial = await bakeTestLevel(models, moved, { ...preview, files: first.files });
  expect(partial.output.traced.props).toBe(1);
  expect(partial.output.traced.cells).toBeLessThanOrEqual(first.output.traced.cells / 2);
  const full = await bakeTestLevel(models, moved, preview);
  expect(partial.output.manifest.unwraps).toBe(full.output.manifest.unwraps);
  expect(Buffer.compare(partial.states[0].light.data, full.states[0].light.data)).toBe(0);
  expect(partial.onGround(204.2, 3.5)).toEqual(full.onGround(204.2, 3.5));
  expect(partial.inAir([205, 1, 3])).toEqual(full.inAir([205, 1, 3]));
});

test('a final bake redoes a preview, and a preview keeps a final bake', async () => {
  const one = { ...fields, entities: withIds(props[0]) };
  const final = await bakeTestLevel(models, one, { files: first.files });
  expect(final.output.traced.props).toBe(1);
  const kept = await bakeTestLevel(models, one, { ...preview, files: final.files });
  expect(kept.output).toMatchObject({ traced: { props: 0 }, manifest: { quality: 'final' } });
  const grown = await bakeTestLevel(
    models,
    { ...fields, entities: withIds(props.slice(0, 2)) },
    { ...preview, files: final.files },
  );
  expect(grown.output).toMatchObject({ traced: { props: 1 }, manifest: { quality: 'preview' } });
});

test('a moved or reshaped prop has no lightmap, and probes light it instead', () => {
  const { stored, level, shapes } = first;
  expect(bakedRectangle(stored, { ...propsOf(level)[0], name: 'renamed', scale: [1, 1, 1] })).toBeDefined();
  expect(bakedRectangle(stored, { ...propsOf(level)[0], position: [3.5, 0, 3] })).toBeUndefined();
  expect(unwrapOf(modelBake(stored, 'crate'), shapes.get('chest').parts)).toBeUndefined();
  expect(unwrapOf(modelBake(stored, 'tree'), shapes.get('tree').parts)).toBeUndefined();
  expect(first.inAir([3.5, 0.5, 3.5])).toMatchObject({ coverage: 1, light: expect.toSatisfy((light) => light > 0.1) });
  expect(first.inAir([100, 1, 0])).toMatchObject({ coverage: 0, sun: 1 });
});

async function inputsWith(change, changedModels = {}) {
  const level = checkLevel(testLevel(Object.keys(models), { ...fields, ...change }));
  return (await planBake(level, level.bake.texelsPerMetre, (await memoryFiles({ ...models, ...changedModels })).read))
    .inputs;
}

test.each([
  [
    'markers and views',
    { entities: withIds(props, marker('a', [0, 0, 0])), views: { a: { eye: [0, 1, 0], target: [1, 1, 1] } } },
  ],
  ['grass and wind', { grass: { density: 3 }, wind: { strength: 2 } }],
  ['exposure, haze and clouds', { lighting: [{ name: 'day', exposure: 2, visibility: 50, sky: { clouds: 1 } }] }],
  ['a far tree', { entities: withIds(props, prop('tree', [100, 0, 100])) }],
  ['a prop that moves', { entities: withIds(props, prop('crate', [1, 0, 3], { moves: true })) }],
  ['collision', { models: { ...fields.models, crate: { collide: 'none' } } }],
])('%s leave the bake fresh', async (_, change) => {
  expect(await inputsWith(change)).toBe(first.output.manifest.inputs);
});

test.each([
  ['a moved prop', moved],
  ['a near tree', { entities: withIds(props, prop('tree', [0, 0, 0])) }],
  ['a lamp', { entities: withIds(props, light([3, 2, 3], { intensity: 0.1 })) }],
  ['the sun', { lighting: [{ name: 'day', sun: { elevation: 26 } }] }],
  ['a renamed state', { lighting: [{ name: 'noon' }] }],
  ['the ground', { terrain: {} }],
  ['density', { bake: { file: 'a.json', texelsPerMetre: 4 } }],
  ['an overridden colour', { models: { ...fields.models, crate: { materials: { paint: { color: '#00ff00' } } } } }],
  ['a repainted model', {}, { tree: crate([1, 0, 0], 3) }],
])('%s makes the bake stale', async (_, change, changedModels) => {
  expect(await inputsWith(change, changedModels)).not.toBe(first.output.manifest.inputs);
});

test('props and lamps are baked where their parents and prefabs put them, unless those move', async () => {
  const spot = (direction) => ({ intensity: 0.1, spot: { direction, inner: 10, outer: 40 } });
  const prefabs = {
    stall: [
      { id: 'root' },
      prop('crate', [1, 0, 0], { id: 'crate' }),
      { id: 'lamp', ...light([0, 2, 0], spot([0, 0, 1])) },
    ],
  };
  const { read } = await memoryFiles(models);
  const planOf = (...entities) =>
    planBake(checkLevel(testLevel(['crate'], { prefabs, entities: withIds(entities) })), 4, read);
  const stall = { prefab: 'stall', position: [3, 0, 3], rotation: [0, 90, 0] };

  const [nested, plain] = [await planOf(stall), await planOf(prop('crate', [3, 0, 2], { rotation: [0, 90, 0] }))];
  expect(nested.lit[0].copies[0].key).toBe(plain.lit[0].copies[0].key);
  expect(nested.lamps).toMatchObject([
    { position: [3, 2, 3], spot: { axis: [1, 0, 0].map((k) => expect.closeTo(k)) } },
  ]);
  for (const carrier of [{ Prop: { model: 'crate', moves: true } }, { Walker: {} }, { Attachment: {} }])
    expect(await planOf({ id: 'cart', ...carrier }, { ...stall, parent: 'cart' })).toMatchObject({
      lit: [],
      lamps: [],
    });
});

test('a level with no props bakes to nothing, and one too far out or too large is refused', async () => {
  expect((await bakeTestLevel({}, {}, preview)).output.manifest.cells).toEqual([]);
  await expect(inputsWith({ entities: withIds(prop('crate', [1e9, 0, 0])) })).rejects.toThrow(/"crate".*too far/);
  const giant = { entities: withIds(prop('crate', [0, 0, 0], { scale: [300, 1e6, 300] })) };
  await expect(bakeTestLevel(models, giant)).rejects.toThrow(/limit is 4096/);
});

test('a lighting state that the bake lacks is named, and leaves no prop on an empty lightmap', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const bakedWith = async (...names) => {
    const level = { ...first.level, lighting: names.map((name) => ({ name })) };
    const app = await testApp({ level, files: Object.fromEntries(first.files) });
    const baked = useBakedLight(app);
    await baked.loaded;
    app.step(0);
    return baked;
  };
  expect((await bakedWith('sunset')).bake).toBeUndefined();
  expect(warn).toHaveBeenCalledWith(expect.stringMatching(/no state called "sunset"[\s\S]*npm run bake/));
  expect([...(await bakedWith('sunset', 'day')).weights]).toEqual([0, 1]);
});

test('a stroke of terrain makes stale the cells near it and those in its shadow, and no others', async () => {
  const lighting = [{ name: 'day', sun: { azimuth: 270, elevation: 20 } }];
  const terrain = { size: [512, 512], heightmap: 'h.png', heightRange: [0, 65.535] };
  const { read } = await memoryFiles(models);
  const planWith = (hill = [0, 0], metres = 0) => {
    const map = mapFile(257, (x, y) =>
      Math.hypot(x * 2 - 256 - hill[0], y * 2 - 256 - hill[1]) < 8 ? metres * 1000 : 0,
    );
    const level = checkLevel(testLevel(Object.keys(models), { ...fields, lighting, terrain }));
    return planBake(level, 4, async (path) => (path === 'h.png' ? map : read(path)));
  };
  const flat = await planWith();
  const changedBy = async (hill, metres) => {
    const { lit } = await planWith(hill, metres);
    return lit
      .filter(({ copies }, i) => copies[0].inputHash !== flat.lit[i].copies[0].inputHash)
      .map(({ name }) => name);
  };
  expect(await changedBy([3, 14], 0.1)).toEqual(['crate']);
  expect(await changedBy([100, 100], 2)).toEqual([]);
  expect(await changedBy([150, 3], 20)).toContain('chest');
  expect(await changedBy([150, 3], 1)).toEqual([]);
});

test('the stale pieces are those that a bake would trace, and the cells that it would drop', async () => {
  const staleWith = async (change) => {
    const level = checkLevel(testLevel(Object.keys(models), change));
    return staleLight(
      await planBake(level, level.bake.texelsPerMetre, (await memoryFiles(models)).read),
      first.output.manifest,
    );
  };
  expect(await staleWith(fields)).toBeUndefined();
  const { traced } = (await bakeTestLevel(models, moved, { ...preview, files: first.files })).output;
  expect(await staleWith(moved)).toMatchObject({ props: traced.props, cells: { length: traced.cells } });
  const { cells, props: count } = await staleWith({ ...fields, entities: withIds(props.toSpliced(1, 1)) });
  expect([count, cells.length > 0, cells.every(([column]) => column > 20)]).toEqual([0, true, true]);
  expect((await staleWith({ ...fields, lighting: [{ name: 'day', sun: { elevation: 9 } }] })).share).toBe(1);
});

test('too many props are refused with advice by the plan, before anything is unwrapped', async () => {
  const entities = Array.from({ length: 20_000 }, (_, i) =>
    prop('crate', [i % 200, 0, i / 200], { id: `${i}`, scale: 9 }),
  );
  const level = checkLevel(testLevel(['crate'], { entities }));
  await expect(planBake(level, 5, (await memoryFiles(models)).read)).rejects.toThrow(/"lightmap": false/);
});

test('a bake of the first release is up to date, and an edit redoes only what it touches', async () => {
  const planOf = (level) => planBake(level, level.bake.texelsPerMetre, async (path) => first.files.get(path));
  const plan = await planOf(first.level);
  // That release gave this level these inputs, which are a hash of every piece's.
  const manifest = { ...structuredClone(first.output.manifest), inputs: '453140c98f276203' };
  const keyOf = ({ formerHash }) => pieceKey(formerHash, 'preview', manifest.seed);
  for (const [i, cell] of plan.cells.entries()) manifest.cells[i][4] = keyOf(cell);
  for (const copy of plan.lit.flatMap(({ copies }) => copies)) manifest.props[copy.key][2] = keyOf(copy);
  expect(staleLight(plan, manifest)).toBeUndefined();

  const files = new Map([...first.files, [BAKE_FILE, new TextEncoder().encode(JSON.stringify(manifest))]]);
  const same = await bakeTestLevel(models, fields, { ...preview, files });
  expect(same.output).toMatchObject({ traced: { props: 0, cells: 0 }, manifest: first.output.manifest });
  expect(
    staleLight(await planOf(checkLevel({ ...first.level, ...moved, models: first.level.models })), manifest),
  ).toMatchObject({ props: 1, share: 0.5 });
});
