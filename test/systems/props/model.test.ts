import fc from 'fast-check';
import { mat4, vec3 } from 'gl-matrix';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { potMesh } from '../../../src/devtools/workloads/pottery.ts';
import { decoded, loadDecoder } from '../../../src/formats/encoded.ts';
import { flattenModel } from '../../../src/formats/gltf/flatten.ts';
import { modelFromGeometry } from '../../../src/formats/gltf/from-geometry.ts';
import { buildLods, orderForCache } from '../../../src/formats/gltf/lods.ts';
import { modelSchema } from '../../../src/level/props.ts';
import { createFrustum, seesSphere, setFrustum } from '../../../src/math/frustum.ts';
import { seededRandom } from '../../../src/math/random.ts';
import { authoredLevels } from '../../../systems/props/model/authored-levels.ts';
import { CLUSTER_CAPACITY, Clusters, SPHERE } from '../../../systems/props/model/clusters.ts';
import { buildPropMesh, mergeLods } from '../../../systems/props/model/prop-mesh.ts';
import { refinePropMesh } from '../../../systems/props/model/refine.ts';
import { Selection } from '../../../systems/props/model/selection.ts';
import { compactMesh, VERTEX_WORDS } from '../../../systems/props/model/vertices.ts';

const triangle = (...positions) => ({
  indices: Uint32Array.of(0, 1, 2),
  positions: Float32Array.from(positions),
  normals: new Float32Array(9),
});
const named = (...names) =>
  modelFromGeometry(...names.map((name) => ({ name, geometry: triangle(0, 0, 0, 1, 0, 0, 0, 1, 0) })));

test('untagged nodes join every level, and a short list keeps its last', () => {
  const model = named('crown_LOD2', 'sign', 'crown_LOD0', 'trunk_LOD0', 'crown_LOD1', 'trunk_LOD1');
  expect(authoredLevels(model).map((parts) => parts.map(({ node }) => model.nodes[node].name).join(' '))).toEqual([
    'sign crown_LOD0 trunk_LOD0',
    'sign crown_LOD1 trunk_LOD1',
    'crown_LOD2 sign trunk_LOD1',
  ]);
});

test("a model's level keeps every part within its error, and levels that save little are dropped", () => {
  const chain = (...lods) => lods.map(([length, error]) => ({ indices: new Uint32Array(length), error }));
  const levels = mergeLods([chain([900, 0], [300, 0.1], [90, 0.5]), chain([90, 0], [30, 0.01], [0, 2])]);
  expect(levels.map(({ error, indices }) => [error, ...indices.map(({ length }) => length)])).toEqual([
    [0, 900, 90],
    [0.1, 300, 30],
    [0.5, 90, 30],
    [2, 90, 0],
  ]);
});

test('a lightmapped mesh simplifies across its charts, and each triangle reads one that faces its way', async () => {
  // A tube of 64 staves, each a chart with a strip of the lightmap to itself.
  const STAVES = 64;
  const corners = [...Array(STAVES * 4).keys()].map((i) => ({ stave: i >> 2, side: i & 1, top: (i >> 1) & 1 }));
  const round = (staves) => [Math.sin((staves / STAVES) * 2 * Math.PI), Math.cos((staves / STAVES) * 2 * Math.PI)];
  const at = (staves, y) => [round(staves % STAVES)[0], y, round(staves % STAVES)[1]];
  const geometry = {
    positions: Float32Array.from(corners.flatMap(({ stave, side, top }) => at(stave + side, top * 3))),
    normals: Float32Array.from(corners.flatMap(({ stave }) => at(stave + 0.5, 0))),
    indices: Uint32Array.from(
      [...Array(STAVES).keys()].flatMap((stave) => [0, 1, 3, 0, 3, 2].map((k) => stave * 4 + k)),
    ),
  };
  const uvs = Float32Array.from(corners.flatMap(({ stave, side, top }) => [(stave + 0.25 + side / 2) / STAVES, top]));
  const model = modelFromGeometry({ geometry });
  const source = { entry: v.parse(modelSchema, { file: 'a' }), model, parts: flattenModel(model), pictures: [] };
  const unwrap = { remap: Uint32Array.from(corners.keys()), indices: geometry.indices, uvs };
  const { levels } = await buildPropMesh(source, [unwrap], buildLods);
  const [{ vertices, indices }] = levels.findLast(({ error }) => error < 0.15).parts;
  expect(indices.length).toBeLessThan(geometry.indices.length / 2);
  const floats = new Float32Array(vertices.buffer);
  for (let i = 0; i < indices.length; i += 3) {
    const triangle = [...indices.subarray(i, i + 3)].map((vertex) => vertex * VERTEX_WORDS);
    const staves = triangle.map((word) => Math.floor(((vertices[word + 10] & 0xffff) / 0x7fff) * STAVES));
    expect(new Set(staves).size).toBe(1);
    const [a, b, c] = triangle.map((word) => floats.subarray(word, word + 3));
    const normal = vec3.normalize([], vec3.cross([], vec3.sub([], b, a), vec3.sub([], c, a)));
    expect(vec3.dot(normal, at(staves[0] + 0.5, 0))).toBeGreaterThan(0.85);
  }
});

test('a footprint holds the walls and not the eaves', async () => {
  const model = modelFromGeometry({ geometry: triangle(-1, 0, -2, 3, 0.1, 4, 9, 3, 9) });
  const mesh = await buildPropMesh({
    entry: v.parse(modelSchema, { file: 'a' }),
    model,
    parts: flattenModel(model),
    pictures: [],
  });
  expect(mesh.footprint).toEqual([-1, -2, 3, 4]);
});

test('a refined mesh keeps every bit of its vertices, in under half the room', async () => {
  const pot = potMesh(0);
  // Enough for several runs.
  const count = pot.positions.length / 3;
  const copies = [...Array(Math.ceil(9000 / count)).keys()];
  const geometry = {
    positions: Float32Array.from(copies.flatMap((copy) => [...pot.positions].map((each) => each + copy))),
    normals: Float32Array.from(copies.flatMap(() => [...pot.normals])),
    indices: Uint32Array.from(copies.flatMap((copy) => [...pot.indices].map((each) => each + copy * count))),
  };
  const model = modelFromGeometry({ geometry });
  const source = { entry: v.parse(modelSchema, { file: 'a' }), model, parts: flattenModel(model), pictures: [] };
  const [plain, refined] = [await buildPropMesh(source), await refinePropMesh(source)].map(
    ({ levels }) => levels[0].parts[0],
  );
  await loadDecoder();
  const expected = compactMesh(plain.vertices, await orderForCache(plain.indices)).vertices;
  expect(Buffer.from(decoded(refined.vertices)).equals(Buffer.from(expected.buffer))).toBe(true);
  expect(refined.vertices.runs.length).toBeGreaterThan(1);
  expect(refined.vertices.runs.reduce((sum, run) => sum + run.length, 0)).toBeLessThan(expected.byteLength / 2);
});

const membersOf = ({ end, sizes, members }) =>
  Array.from({ length: end }, (_, i) => [...members.subarray(i * CLUSTER_CAPACITY).subarray(0, sizes[i])]);

test('the clusters of a field of props are as few and as compact after every prop has been replaced ten times', () => {
  const [count, random] = [3600, seededRandom(1)];
  const spheres = new Float32Array(count * SPHERE.length);
  const scatter = (i) => spheres.set([random() * 60 - 30, 0, random() * 60 - 30], i * SPHERE.length);
  const clusters = new Clusters(spheres);
  const radii = () => membersOf(clusters).flatMap((members, i) => (members.length ? clusters.bounds[i * 4 + 3] : []));
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  const props = Array.from({ length: count }, (_, i) => i);
  props.forEach(scatter);
  clusters.rebuild(props);
  const fresh = radii();
  // A square of 32 of them reaches 4 m from its centre.
  expect(mean(fresh)).toBeLessThan(5.5);

  for (let turn = 0; turn < count * 10; turn++) {
    const i = Math.floor(random() * count);
    clusters.remove(i);
    scatter(i);
    clusters.add(i);
  }
  expect(mean(radii())).toBeLessThan(mean(fresh) * 1.1);
  expect(radii().length).toBeLessThan(fresh.length * 1.2);
  for (const i of props) clusters.remove(i);
  expect([clusters.count, radii()]).toEqual([0, []]);
});

test('as the eye moves and props come and go, a selection lists exactly the props in view, each at its level, near to far', () => {
  const levels = [0, 0.02, 0.1].map((error) => ({ error, distance: 0, parts: [] }));
  const meshes = [undefined, { levels, radius: 1, entry: { drawDistance: 150 } }];
  const view = { frustum: createFrustum(), eye: [0, 0, 0], pixelsPerMetre: 1000, texelSize: 0, staticOnly: false };
  const projection = mat4.perspective(mat4.create(), 2, 1, 0.1, 1000);
  const metres = (most) => fc.integer({ min: -most, max: most });
  const prop = fc.record({
    at: fc.tuple(metres(200), metres(10), metres(200)),
    scale: fc.constantFrom(0.51, 1.01, 4.01),
    model: fc.nat(1),
    mirrored: fc.nat(1),
    moves: fc.integer({ min: 0, max: 19 }).map((n) => Number(n === 0)),
  });
  const step = fc.record({
    by: fc.tuple(metres(3), metres(1), metres(3)),
    detail: fc.constantFrom(1, 1, 1, 1, 0.5),
    replaced: fc.array(fc.tuple(fc.nat(499), prop), { maxLength: 80, size: 'max' }),
  });

  fc.assert(
    fc.property(
      fc.array(prop, { minLength: 500, maxLength: 600 }),
      fc.array(step, { minLength: 12 }),
      (props, steps) => {
        const spheres = new Float32Array(props.length * SPHERE.length);
        const write = ({ at, scale, model, mirrored, moves }, entity) =>
          spheres.set([...at, scale, scale, model, mirrored, moves], entity * SPHERE.length);
        props.forEach(write);
        const clusters = new Clusters(spheres);
        clusters.rebuild([...props.keys()]);
        const selection = new Selection(meshes);
        const gapOf = (entity) => Math.max(vec3.distance(props[entity].at, view.eye) - props[entity].scale, 0);
        const band = (entity) => Math.floor(Math.sqrt(gapOf(entity)));

        for (const { by, detail, replaced } of steps) {
          vec3.add(view.eye, view.eye, by);
          setFrustum(view.frustum, mat4.translate([], projection, vec3.negate([], view.eye)));
          for (const { at, moves } of props) at[2] -= moves * 17;
          for (const [entity, newcomer] of replaced) {
            clusters.remove(entity);
            props[entity] = structuredClone(newcomer);
            write(newcomer, entity);
            clusters.add(entity);
          }
          props.forEach(write);
          for (const [entity, { moves }] of props.entries()) if (moves) clusters.follow(entity);
          const wanted = Array.from({ length: 10 }, () => []);
          for (const entity of membersOf(clusters).flat()) {
            const { at, scale, model, mirrored } = props[entity];
            const level = [20 * detail, 100 * detail, 150].findIndex((reach) => gapOf(entity) <= reach * scale);
            if (model === 1 && level >= 0 && seesSphere(view.frustum, ...at, scale))
              wanted[(1 + level) * 2 + mirrored].push(entity);
          }
          expect(membersOf(clusters).flat().sort()).toEqual([...props.keys()].sort());
          expect(selection.select(clusters, view, detail)).toBe(wanted.flat().length);
          const listed = wanted.map((_, slot) => [
            ...selection.list.subarray(selection.list[slot]).subarray(0, selection.counts[slot]),
          ]);
          expect(listed).toEqual(wanted.map((entities) => entities.sort((a, b) => band(a) - band(b))));
        }
      },
    ),
    { seed: 1, numRuns: 10 },
  );
});
