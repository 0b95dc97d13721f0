/** Small levels for the baker, and a reader that samples a bake as a GPU would. */

import { Document, NodeIO } from '@gltf-transform/core';
import { KHRMaterialsEmissiveStrength } from '@gltf-transform/extensions';
import { mat4, vec3 } from 'gl-matrix';
import { bake } from '../../src/bake/bake.ts';
import { planBake } from '../../src/bake/plan.ts';
import { loadPreviousBake, loadWholeBake } from '../../src/bake/store.ts';
import { BakeWorker } from '../../src/bake/worker.ts';
import { decodeImage } from '../../src/cli/bake/node.ts';
import { CELL_SIZE, TILE_SIZE } from '../../src/formats/bake/cells.ts';
import { decodeSigned, LIGHT_STOPS, LIGHT_TOE } from '../../src/formats/bake/encoding.ts';
import { PROBE_SAMPLE } from '../../src/formats/bake/probe-sample.ts';
import { sampleProbes } from '../../src/formats/bake/probes.ts';
import { flattenModel } from '../../src/formats/gltf/flatten.ts';
import { loadModel } from '../../src/formats/gltf/load.ts';
import { checkLevel } from '../../src/level/level.ts';
import { propsOf } from '../../src/level/props.ts';
import { placementMatrix } from '../../src/math/placement.ts';
import { bakedRectangle, modelBake, unwrapOf } from '../../systems/baked-light/bake.ts';
import { prop, withIds } from './entities.ts';

export const BAKE_FILE = 'bakes/test.json';
export const NO_SUN = { intensity: 0 };
const WHITE_SKY = { zenith: '#ffffff', horizon: '#ffffff', ground: '#ffffff' };
export const NIGHT = { name: 'night', sun: NO_SUN, sky: { intensity: 0 } };
export const OVERCAST = { name: 'overcast', sun: NO_SUN, sky: WHITE_SKY };

/** Four corners; it faces along cross(u, v). */
export const quad = (corner, u, v) =>
  [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ].map(([a, b]) => corner.map((value, k) => value + u[k] * a + v[k] * b));

export const floor = (size, y = 0) => quad([-size / 2, y, -size / 2], [0, 0, size], [size, 0, 0]);
export const flipped = (quads) => quads.map((corners) => corners.toReversed());

/** The faces toward -X, +X, -Y, +Y, -Z and +Z. */
export function box(low, high) {
  const edge = (axis) => low.map((value, k) => (k === axis % 3 ? high[k] - value : 0));
  return [0, 1, 2].flatMap((axis) => [
    quad(low, edge(axis + 2), edge(axis + 1)),
    quad(vec3.add([], low, edge(axis)), edge(axis + 1), edge(axis + 2)),
  ]);
}

/** A part is { quads, color?, emission?, alphaMode?, doubleSided?, png?, uv1?, normalAt? }. */
export function glb(...parts) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const mesh = document.createMesh();
  for (const { quads, color = [0, 0, 0], emission, alphaMode = 'OPAQUE', doubleSided, png, uv1, normalAt } of parts) {
    const material = document.createMaterial('paint').setBaseColorFactor([...color, 1]);
    material.setAlphaMode(alphaMode).setDoubleSided(!!doubleSided);
    if (png) material.setBaseColorTexture(document.createTexture().setImage(png).setMimeType('image/png'));
    if (emission) {
      const strength = document.createExtension(KHRMaterialsEmissiveStrength).createEmissiveStrength();
      material.setEmissiveFactor(emission.map((value) => value / Math.max(...emission)));
      material.setExtension(strength.extensionName, strength.setEmissiveStrength(Math.max(...emission)));
    }
    const flatNormal = ([a, b, c]) => vec3.normalize([], vec3.cross([], vec3.sub([], b, a), vec3.sub([], c, a)));
    const normals = quads.flatMap((corners) => corners.flatMap((at) => normalAt?.(at) ?? flatNormal(corners)));
    const indices = quads.flatMap((_, i) => [0, 1, 2, 0, 2, 3].map((corner) => i * 4 + corner));
    const primitive = document
      .createPrimitive()
      .setMaterial(material)
      .setIndices(accessor('SCALAR', Uint32Array.from(indices)))
      .setAttribute('POSITION', accessor('VEC3', Float32Array.from(quads.flat(2))))
      .setAttribute('NORMAL', accessor('VEC3', Float32Array.from(normals)))
      .setAttribute('TEXCOORD_0', accessor('VEC2', Float32Array.from(quads.flatMap(() => [0, 0, 1, 0, 1, 1, 0, 1]))));
    if (uv1) primitive.setAttribute('TEXCOORD_1', accessor('VEC2', Float32Array.from(uv1)));
    mesh.addPrimitive(primitive);
  }
  document.createScene().addChild(document.createNode().setMesh(mesh));
  return new NodeIO().registerExtensions([KHRMaterialsEmissiveStrength]).writeBinary(document);
}

/** A level over black ground. Each model stands once, at (0, 1, 0), unless `entities` says otherwise. */
export function testLevel(modelNames, fields = {}) {
  return {
    version: 2,
    terrain: { layers: [{ name: 'soot', color: '#000000' }] },
    lighting: [OVERCAST],
    bake: { file: BAKE_FILE },
    entities: withIds(modelNames.map((model) => prop(model, [0, 1, 0]))),
    ...fields,
    models: Object.fromEntries(modelNames.map((name) => [name, { file: `${name}.glb`, ...fields.models?.[name] }])),
  };
}

export async function memoryFiles(models, files = new Map()) {
  for (const [name, parts] of Object.entries(models)) files.set(`${name}.glb`, await glb(...parts));
  const read = async (path) => files.get(path) ?? Promise.reject(new Error('No such file'));
  return { files, read };
}

function bilinear({ width, height, channels, data }, x, y) {
  const sum = new Array(channels).fill(0);
  for (let corner = 0; corner < 4; corner++) {
    const [column, row] = [Math.floor(x - 0.5) + (corner & 1), Math.floor(y - 0.5) + (corner >> 1)];
    const weight = (1 - Math.abs(x - 0.5 - column)) * (1 - Math.abs(y - 0.5 - row));
    const at = (Math.min(Math.max(row, 0), height - 1) * width + Math.min(Math.max(column, 0), width - 1)) * channels;
    for (let k = 0; k < channels; k++) sum[k] += data[at + k] * weight;
  }
  return sum;
}

function decoded(texel) {
  const rgb = texel.slice(0, 3).map((level) => LIGHT_TOE * (2 ** ((level / 255) * LIGHT_STOPS) - 1));
  return { rgb, light: rgb[1], sun: texel[3] / 255 };
}

/** The UV of the point on a triangle that faces along `normal`. */
function uvAt(parts, unwraps, point, normal) {
  for (const [i, { remap, indices, uvs }] of unwraps.entries()) {
    for (let at = 0; at < indices.length; at += 3) {
      const vertices = [...indices.subarray(at, at + 3)];
      const corners = vertices.map((v) => vec3.sub([], parts[i].positions.subarray(remap[v] * 3), point));
      const areas = [0, 1, 2].map((k) => vec3.cross([], corners[(k + 1) % 3], corners[(k + 2) % 3]));
      const whole = areas.reduce((sum, area) => vec3.add([], sum, area));
      const shares = areas.map((area) => vec3.dot(area, whole) / vec3.dot(whole, whole));
      const face = vec3.normalize([], whole);
      if (vec3.dot(face, normal) < 0.99 || Math.abs(vec3.dot(face, corners[0])) > 1e-4) continue;
      if (shares.some((share) => share < -1e-6)) continue;
      return [0, 1].map((axis) => vertices.reduce((sum, v, k) => sum + uvs[v * 2 + axis] * shares[k], 0));
    }
  }
  throw new Error(`No surface at ${point}`);
}

async function bakeSampler(level, read) {
  const { bake: stored, states } = await loadWholeBake(level.bake.file, read);
  const shapes = new Map();
  for (const [name, { file }] of Object.entries(level.models)) {
    const parts = flattenModel(await loadModel(file, read));
    shapes.set(name, { parts, unwraps: unwrapOf(modelBake(stored, name), parts) });
  }
  return {
    stored,
    states,
    shapes,
    /** `point` is in the world, and `normal` in the model. */
    onProp(point, normal = [0, 1, 0], { prop = 0, state = 0 } = {}) {
      const entry = propsOf(level)[prop];
      const { parts, unwraps } = shapes.get(entry.model);
      const local = vec3.transformMat4([], point, mat4.invert([], placementMatrix(entry)));
      const [uv, rectangle] = [uvAt(parts, unwraps, local, normal), bakedRectangle(stored, entry)];
      const [x, y] = [0, 1].map((k) => (uv[k] * rectangle[k] + rectangle[k + 2]) * stored.manifest.atlas[k]);
      const direction = bilinear(states[state].direction, x, y).map(decodeSigned);
      return { ...decoded(bilinear(states[state].light, x, y)), direction };
    },
    onGround(x, z, state = 0) {
      const { origin, table } = stored.grid;
      const cell = [x / CELL_SIZE - origin[0], z / CELL_SIZE - origin[1]];
      const weight = bilinear(table, cell[0] + 0.5, cell[1] + 0.5)[2] / 255;
      if (weight === 0) return { weight };
      const tile = table.data.subarray((Math.floor(cell[1]) * table.width + Math.floor(cell[0])) * 4);
      const [u, v] = [0, 1].map((k) => tile[k] * TILE_SIZE + 0.5 + (cell[k] % 1) * (TILE_SIZE - 1));
      return { ...decoded(bilinear(states[state].ground, u, v)), weight };
    },
    inAir(point, normal = [0, 1, 0], state = 0) {
      const out = new Float32Array(PROBE_SAMPLE.length);
      sampleProbes(out, 0, stored.grid, states[state].probes, point);
      const light = vec3.dot(out.subarray(PROBE_SAMPLE.green), normal) + out[PROBE_SAMPLE.green + 3];
      return { light, sun: out[PROBE_SAMPLE.sun], coverage: out[PROBE_SAMPLE.coverage] };
    },
  };
}

/** Bakes in this thread. Pass an earlier result's `files` to bake over it. */
export async function bakeTestLevel(models, fields = {}, { files: given, workers = 1, ...options } = {}) {
  const { files, read } = await memoryFiles(models, new Map(given));
  const level = checkLevel(testLevel(Object.keys(models), fields));
  const output = await bake(await planBake(level, level.bake.texelsPerMetre, read), {
    path: BAKE_FILE,
    quality: 'final',
    seed: 1,
    workers: Array.from({ length: workers }, () => new BakeWorker()),
    decodeImage,
    previous: await loadPreviousBake(BAKE_FILE, read),
    ...options,
  });
  for (const { name, bytes } of output.files) files.set(`bakes/${name}`, bytes);
  files.set(BAKE_FILE, new TextEncoder().encode(JSON.stringify(output.manifest)));
  return { ...(await bakeSampler(level, read)), output, files, level };
}
