import { InputError } from '../../src/core/errors.ts';
import { checkLevel } from '../../src/core/level/level.ts';
import { createGround } from '../../src/core/terrain/ground.ts';
import { flatGround } from '../../src/core/terrain/ground-files.ts';
import { createApp } from '../../src/engine/app.ts';
import { createAssets } from '../../src/engine/assets.ts';

/** Reads from `files`, a map of paths to bytes. */
export const readFrom = (files) => async (path) => {
  if (!files[path]) throw new InputError(`${path}: no such file in assets/`);
  return files[path];
};

/** An app on flat ground, or on the `ground` data given. Works in Node, where it has no canvas. */
export function testApp({ level = {}, plugins = [], files = {}, read = readFrom(files), query = '', ...rest } = {}) {
  const checked = checkLevel({ version: 1, ...level });
  const ground = createGround(rest.ground ?? flatGround(checked.terrain), checked.terrain.layers.length);
  const setup = { level: checked, ground, assets: createAssets(read), options: new URLSearchParams(query) };
  return createApp({ ...setup, canvas: rest.canvas }, plugins);
}

/** A heightfield `size` metres square, sampled from a function of x and z. */
export function fieldOf(height, columns, rows = columns, size = 256) {
  const heights = new Float32Array(columns * rows).map((_, i) =>
    height(((i % columns) / (columns - 1) - 0.5) * size, (Math.floor(i / columns) / (rows - 1) - 0.5) * size),
  );
  return { columns, rows, sizeX: size, sizeZ: size, heights };
}
