/**
 * Reads a bake.
 *
 * The renderer always adds direct sunlight itself, times the lesser of its shadow map and the baked sun visibility, so
 * shadows never double. Everything else is baked: sky, lamps, emission and all bounces, the sun's included. It is
 * stored as irradiance over π, so a surface shows albedo × light.
 */

import { type CellGrid, cellGrid, TILE_SIZE } from '../../src/formats/bake/cells.ts';
import { besideManifest, type Manifest, parseManifest } from '../../src/formats/bake/manifest.ts';
import { type ByteImage, blankImage, readArrays, unpackImage, unpackIntegers } from '../../src/formats/bake/packing.ts';
import { unpackProbes } from '../../src/formats/bake/probe-packing.ts';
import { blankProbes, type Probes } from '../../src/formats/bake/probes.ts';
import type { Geometry, Quad } from '../../src/formats/gltf/model.ts';
import { geometryKey, propKey } from '../../src/level/bake-keys.ts';
import type { Placement } from '../../src/math/placement.ts';
import { blameFile, InputError } from '../../src/util/errors.ts';
import type { ReadFile } from '../../src/util/files.ts';

/** Lightmap UVs are stored in these parts of a texel. */
export const UV_STEPS = 16;

/** One part of a model, with its vertices split along the edges of charts. */
export interface PartUnwrap {
  /** For each new vertex, the old one that it copies. */
  remap: Uint32Array;
  /** The same triangles in the same order. Empty for a part that has no lightmap. */
  indices: Uint32Array;
  /** Two a vertex, from 0 to 1 across the prop's rectangle. */
  uvs: Float32Array;
}

export interface Bake {
  path: string;
  manifest: Manifest;
  grid: CellGrid;
  /** Three packed arrays a part: remap, indices, UVs. */
  unwraps: Uint8Array[];
}

/** One lighting state. Filter the images bilinearly, with no mipmaps. */
export interface BakedState {
  /** The props' atlas: encoded light in RGB, sun visibility in alpha. */
  light: ByteImage;
  /** RGB, signed: the mean direction toward that light in the world. It is longer where the light is more directed. */
  direction: ByteImage;
  /** Tiles of light on the ground, encoded as `light` is. */
  ground: ByteImage;
  /** For `sampleProbes`. */
  probes: Probes;
}

/** A state's images in the order of its file, and whether each starts with a colour. Its probes follow. */
export const STATE_IMAGES = [
  ['light', true],
  ['direction', false],
  ['ground', true],
] as const;

export function blankState([width, height]: Manifest['atlas'], grid: CellGrid): BakedState {
  const groundSize = grid.tilesAcross * TILE_SIZE;
  return {
    light: blankImage(width, height, 4),
    direction: blankImage(width, height, 3),
    ground: blankImage(groundSize, groundSize, 4),
    probes: blankProbes(new Uint8Array(grid.nodeCount)),
  };
}

export async function loadBake(path: string, read: ReadFile, onManifest?: (manifest: Manifest) => void): Promise<Bake> {
  const manifest = await blameFile(path, async () => parseManifest(await read(path)));
  onManifest?.(manifest);
  const file = besideManifest(path, manifest.unwraps);
  const unwraps = await blameFile(file, async () => readArrays(await read(file)));
  if (unwraps.length < manifest.models.reduce((sum, { parts }) => sum + parts * 3, 0))
    throw new InputError(`${file}: It does not match its manifest`);
  return { path, manifest, grid: cellGrid(manifest.cells), unwraps };
}

/** Loads one lighting state, or nothing if the bake has none of that name. */
export async function loadBakedState(bake: Bake, name: string, read: ReadFile): Promise<BakedState | undefined> {
  const entry = bake.manifest.states.find((state) => state.name === name);
  if (!entry) return undefined;
  const file = besideManifest(bake.path, entry.file);
  return blameFile(file, async () => {
    const arrays = await readArrays(await read(file));
    const state = blankState(bake.manifest.atlas, bake.grid);
    for (const [i, [key, isColor]] of STATE_IMAGES.entries()) unpackImage(state[key], arrays[i], isColor);
    return { ...state, probes: unpackProbes(arrays.slice(STATE_IMAGES.length), bake.grid.nodeCount) };
  });
}

/** The packed arrays of a model that the bake has. */
export function packedUnwraps({ manifest: { models }, unwraps }: Bake, name: string): Uint8Array[] {
  const index = models.findIndex((model) => model.name === name);
  const first = models.slice(0, index).reduce((sum, { parts }) => sum + parts, 0);
  return unwraps.slice(first * 3, (first + models[index].parts) * 3);
}

/** What a bake has of one model. It is small enough to send to a worker. */
export interface ModelBake {
  model: Manifest['models'][number];
  packed: Uint8Array[];
}

export function modelBake(bake: Bake, name: string): ModelBake | undefined {
  const model = bake.manifest.models.find((each) => each.name === name);
  return model && { model, packed: packedUnwraps(bake, name).map((array) => array.slice()) };
}

/** An unwrap for each of `flattenModel`'s parts, or nothing if the model is new or has changed shape. */
export function unwrapOf(baked: ModelBake | undefined, parts: Geometry[]): PartUnwrap[] | undefined {
  if (baked?.model.geometry !== geometryKey(parts)) return undefined;
  const { model, packed } = baked;
  return parts.map((_, part) => {
    const [remap, indices, uvs] = [1, 1, 2].map((stride, i) => unpackIntegers(packed[part * 3 + i], stride));
    return { remap, indices, uvs: new Float32Array(uvs).map((value, i) => value / UV_STEPS / model.size[i % 2]) };
  });
}

/** Carries a prop's UVs into the atlas, as uv × [0, 1] + [2, 3]. Nothing if the prop is new or has been moved. */
export function bakedRectangle({ manifest }: Bake, prop: Placement & { model: string }): Quad | undefined {
  const place = manifest.props[propKey(prop)];
  const size = manifest.models.find(({ name }) => name === prop.model)?.size;
  const [width, height] = manifest.atlas;
  return place && size && [size[0] / width, size[1] / height, place[0] / width, place[1] / height];
}
