/** The forest, prepared for a peer by Highmeadow's own code: the same trees in the same places, and the same meshes. */
import { parse } from 'valibot';
import { forEachTree } from '../../src/devtools/workloads/forest.ts';
import { decoded, loadDecoder } from '../../src/formats/encoded.ts';
import { flattenModel } from '../../src/formats/gltf/flatten.ts';
import { loadModel } from '../../src/formats/gltf/load.ts';
import { modelSchema } from '../../src/level/props.ts';
import { QUALITIES } from '../../src/render/quality.ts';
import { impostorQuality, planImpostor } from '../../systems/impostors/plan.ts';
import { refinePropMesh } from '../../systems/props/model/refine.ts';
import { VERTEX_WORDS } from '../../systems/props/model/vertices.ts';
import { pixelsOf } from './character-model.js';
import { readFromSite } from './read.js';

/** A level of detail as one mesh, with a group for each part. vertices.ts gives the packing. */
export function mergeParts({ parts }) {
  const [position, uv, color, normal, indices, groups] = [[], [], [], [], [], []];
  for (const { vertices: encoded, indices: own } of parts) {
    const { buffer } = decoded(encoded);
    const [vertices, floats] = [new Uint32Array(buffer), new Float32Array(buffer)];
    groups.push([indices.length, own.length]);
    for (const index of own) indices.push(index + position.length / 3);
    for (let at = 0; at < vertices.length; at += VERTEX_WORDS) {
      position.push(...floats.subarray(at, at + 3));
      uv.push(...floats.subarray(at + 4, at + 6));
      // Square roots, which is the gamma that the peers' shaders work in.
      color.push(...[0, 8, 16].map((shift) => ((vertices[at + 6] >>> shift) & 255) / 255));
      normal.push(...[22, 12, 2].map((above) => ((vertices[at + 7] << above) >> 22) / 511));
    }
  }
  const attributes = Object.entries({ position, uv, color, normal }).map(([name, values]) => [
    name,
    [Float32Array.from(values), name === 'uv' ? 2 : 3],
  ]);
  return { attributes: Object.fromEntries(attributes), indices: Uint32Array.from(indices), groups };
}

async function loadTree(settings) {
  const entry = parse(modelSchema, settings);
  const model = await loadModel(`assets/${entry.file}`, readFromSite);
  const pictures = model.images.map((_, index) => `${index}`);
  const mesh = await refinePropMesh({ entry, model, parts: flattenModel(model), pictures });
  return {
    mesh,
    impostor: planImpostor(mesh, impostorQuality(QUALITIES.high)),
    pictures: await Promise.all(model.images.map(pixelsOf)),
    copies: [],
  };
}

/** For each model: its `mesh`, `pictures` and `impostor`'s plan, and its `copies` as X, Y, Z, scale, yaw and rank. */
export async function loadTrees(forest) {
  await loadDecoder();
  const names = Object.keys(forest.models);
  const trees = await Promise.all(names.map((name) => loadTree(forest.models[name])));
  forEachTree(forest, (model, copy, rank) => trees[names.indexOf(model)].copies.push(...copy, rank));
  return trees;
}
