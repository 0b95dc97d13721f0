import { decode } from 'fast-png';
import { validateBytes } from 'gltf-validator';
import { describe, expect, test } from 'vitest';
import { paintLayer } from '../../assets/generators/layers/paintings.ts';
import { buildModel } from '../../assets/generators/nature/generate.ts';
import { NATURE_MODELS } from '../../assets/generators/nature/models.ts';
import { readAsset } from '../../assets/generators/shared/files.ts';
import { normalMap, paint, sample, stroke, tileCells, tileNoise } from '../../assets/generators/shared/images.ts';
import { paintSplats } from '../../assets/generators/splat/cover.ts';
import { encodeHeightmap } from '../../assets/generators/terrain/heightmap.ts';
import { shapeValley } from '../../assets/generators/terrain/valley.ts';
import { loadModel } from '../../src/formats/gltf/load.ts';
import { erodeByHeat, erodeByWater } from '../../src/import/landscape/erosion.ts';
import { sampleSurface } from '../../src/import/landscape/surface.ts';
import { seededRandom } from '../../src/math/random.ts';
import { authoredLevels } from '../../systems/props/model/authored-levels.ts';

const ground = shapeValley(33, 1);
const sum = (values) => values.reduce((a, b) => a + b, 0);

test.each([
  ['the ground', (seed) => shapeValley(33, seed).heights],
  ['the splat maps', (seed) => paintSplats(ground, 64, seed)],
  ['a layer', (seed) => paintLayer('path', 32, seed).albedo.data],
])('the seed alone decides %s', (_, make) => {
  expect(make(5)).toEqual(make(5));
  expect(make(6)).not.toEqual(make(5));
});

test('the generator makes the committed bush, byte for byte', async () => {
  expect(Buffer.compare(await buildModel('bush'), await readAsset('nature/bush.glb'))).toBe(0);
});

test.each([
  ['lupin', 'lupin'],
  ['lupins-violet', 'lupin'],
  ['lupins-rose', 'roseLupin'],
])('%s.glb has the material that released levels name', async (file, material) => {
  const { materials } = await loadModel(`nature/${file}.glb`, readAsset);
  expect(materials.map(({ name }) => name)).toEqual([material]);
});

test('the heightmap keeps every centimetre of the valley, and the mountains to within eight', async () => {
  const { depth, channels, data } = decode(await encodeHeightmap(ground));
  expect([depth, channels]).toEqual([16, 1]);
  const errors = [...ground.heights].map((y, at) => Math.abs(data[at] - Math.round(y * 100)));
  const metresOut = (at) =>
    Math.hypot(
      (at % ground.columns) / (ground.columns - 1) - 0.5,
      Math.floor(at / ground.columns) / (ground.rows - 1) - 0.5,
    ) * ground.sizeX;
  expect(Math.max(...errors)).toBeLessThanOrEqual(8);
  expect(Math.max(...errors.filter((_, at) => metresOut(at) < 400))).toBe(0);
});

describe('erosion', () => {
  const cone = () => sampleSurface(2048, 33, (x, z) => Math.max(0, 900 - 1.5 * Math.hypot(x, z)));

  test('water cuts the flanks, spares the summit and raises nothing', () => {
    const [before, after] = [cone(), cone()];
    erodeByWater(after, new Float32Array(33 * 33).fill(1), 0.5, seededRandom(1));
    expect(after.heights.every((y, i) => y <= before.heights[i])).toBe(true);
    expect(Math.max(...after.heights)).toBe(900);
    expect(sum(after.heights)).toBeLessThan(sum(before.heights) * 0.97);
  });

  test('heat brings slopes to rest and loses no rock', () => {
    const field = cone();
    for (let age = 0; age < 800; age++) erodeByHeat(field, 1);
    const steps = [...field.heights].slice(1).map((y, i) => Math.abs(y - field.heights[i]));
    expect(Math.max(...steps) / 64).toBeLessThan(1.02);
    expect(sum(field.heights) / sum(cone().heights)).toBeCloseTo(1, 4);
  });
});

describe('painting', () => {
  test('noise and cells repeat every unit', () => {
    const [noise, cells] = [tileNoise(1, 3, 5), tileCells(1, 3, 5)];
    expect(noise(1.3, -0.6)).toBeCloseTo(noise(0.3, 0.4));
    expect(cells(1.3, -0.6).border).toBeCloseTo(cells(0.3, 0.4).border);
    expect(noise(0.7, 0.4)).not.toBeCloseTo(noise(0.3, 0.4));
  });

  test('a stroke wraps round the edges', () => {
    const picture = paint(16, 1, () => [0]);
    stroke(picture, { u: 0, v: 0, length: 0.5, width: 0.5, angle: 0, color: [1] });
    expect([sample(picture, 0.99, 0.99), sample(picture, 0.5, 0.5)]).toEqual([1, 0]);
  });

  test('a bump’s normals are red on its right and green on its top', () => {
    const normals = normalMap(
      paint(16, 1, (u, v) => [1 - Math.hypot(u - 0.5, v - 0.5)]),
      1,
    );
    expect(sample(normals, 0.75, 0.5, 0)).toBeGreaterThan(0.8);
    expect(sample(normals, 0.5, 0.25, 1)).toBeGreaterThan(0.8);
  });
});

test.each(Object.entries(NATURE_MODELS))('%s is valid glTF within its triangle budget', async (_, entry) => {
  const externalResourceFunction = (uri) => readAsset(`nature/${uri}`);
  const { issues } = await validateBytes(await readAsset(entry.file), { externalResourceFunction });
  expect(issues.messages.filter(({ severity }) => severity === 0)).toEqual([]);

  const levels = authoredLevels(await loadModel(entry.file, readAsset));
  expect(levels).toHaveLength(1 + (entry.lodDistances?.length ?? 0));
  for (const [i, parts] of levels.entries())
    expect(sum(parts.map(({ indices }) => indices.length / 3))).toBeLessThanOrEqual([2500, 600, 90][i]);
});
