import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { createGround } from '../../src/ground/ground.ts';
import { packSplat } from '../../src/ground/packed-splat.ts';
import { readWeights, texelWeight } from '../../src/ground/splat.ts';
import { seededRandom } from '../../src/math/random.ts';

setFlagsFromString('--expose-gc');
const gc = runInNewContext('gc');

const [WIDTH, HEIGHT] = [96, 64];
const RECT = { left: 5, top: 0, right: 5, bottom: 0 };

/** An even first layer, and patches of noise in the others. */
function patchy(seed) {
  const [random, weights] = [seededRandom(seed), new Uint8Array(WIDTH * HEIGHT * 4)];
  for (let at = 0; at < weights.length; at += 4) weights[at] = 200;
  for (let patch = 0; patch < 9; patch++) {
    const corner = Math.floor(random() * WIDTH * (HEIGHT - 8));
    for (let i = 0; i < 49; i++)
      weights[(corner + (i % 7) + Math.floor(i / 7) * WIDTH) * 4 + 1 + (patch % 3)] = random() * 256;
  }
  return { width: WIDTH, height: HEIGHT, weights };
}

const field = { columns: 2, rows: 2, sizeX: 100, sizeZ: 80, heights: new Float32Array(4) };
const patchyGround = () => createGround({ field, splat: [patchy(1), patchy(2)] }, 8);

test('a packed ground answers as a plain one does, and gives back the same bytes', async () => {
  const [plain, packed, random] = [patchyGround(), patchyGround(), seededRandom(3)];
  const original = new WeakRef(packed.splat[1].weights);
  await packSplat(packed);
  await expect.poll(() => gc() ?? original.deref()?.length).toBeUndefined();
  const spots = Array.from({ length: 20_000 }, (_, i) => [i % 8, random() * 110 - 55, random() * 90 - 45]);
  expect(spots.map((spot) => packed.weightAt(...spot))).toEqual(spots.map((spot) => plain.weightAt(...spot)));
  expect(readWeights(packed.splat[1])).toEqual(plain.splat[1].weights);
  packed.splat[1].weights[5 * 4 + 2] = 77;
  expect(texelWeight(packed.splat[1], 2, 5, 0)).toBe(77);
});

test.each(['while', 'after'])('weights that a game holds may be painted %s they are packed', async (when) => {
  const ground = patchyGround();
  const { weights } = ground.splat[0];
  const packing = packSplat(ground);
  if (when === 'after') await packing;
  weights[5 * 4] = 9;
  ground.splatChanged.emit({ map: 0, rect: RECT });
  await packing;
  expect([texelWeight(ground.splat[0], 0, 5, 0), ground.splat[0].weights === weights]).toEqual([9, true]);
});

test('a packed map can be sent to a worker, as the editor does to save it', async () => {
  const ground = patchyGround();
  await packSplat(ground);
  expect(ground.stored.splat[1].weightOf).toBeDefined();
  expect(structuredClone(ground.stored.splat[1])).toEqual(patchy(2));
});
