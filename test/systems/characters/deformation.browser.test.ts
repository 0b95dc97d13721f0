/** Captures what the game's own vertex shader puts out, and compares it with a plain evaluation of glTF's rules. */

import { mat4, quat, vec3 } from 'gl-matrix';
import { expect, onTestFinished, test, vi } from 'vitest';
import { playClip, playGesture } from '../../../components/animator.ts';
import { addCharacter } from '../../../components/character.ts';
import { lookAt } from '../../../components/gaze.ts';
import { addTransform, matrixOf } from '../../../components/transform.ts';
import { seededRandom } from '../../../src/math/random.ts';
import { characters } from '../../../systems/characters/index.ts';
import { drawnApp } from '../../support/browser.ts';
import { loadCharacterModels } from '../../support/characters.ts';
import { withSmallTileMemory } from '../../support/devices.ts';
import { dataUri, gltfFile } from '../../support/gltf.ts';
import { deform, nodesAt, worldMatrix } from '../../support/gltf-reference.ts';

const [JOINTS, TARGETS] = [300, 52];

/** A vertex is known by its red and green. */
const colorOf = (id) => [((id >> 4) / 255) ** 2, ((id & 15) / 255) ** 2, 1, 1];
const idOf = ([red, green]) => Math.round(Math.sqrt(red) * 255) * 16 + Math.round(Math.sqrt(green) * 255);

/** Two skins in centimetres over 300 joints, a mirrored rigid part, 52 targets and every kind of curve. */
function creature(wide, normalMap) {
  const random = seededRandom(5);
  const noise = (count, size) => Array.from({ length: count }, () => (random() * 2 - 1) * size);
  const many = (length, make) => Array.from({ length }, (_, i) => make(i));
  const direction = () => vec3.normalize([], noise(3, 1));
  const turn = (size) => quat.normalize([], [...noise(3, size), 1]);
  let id = 0;
  const primitive = (count, jointCount, targetCount) => ({
    POSITION: noise(count * 3, 50),
    NORMAL: many(count, direction).flat(),
    TANGENT: many(count, () => [...direction(), 1]).flat(),
    TEXCOORD_0: noise(count * 2, 1),
    COLOR_0: many(count, () => colorOf(id++)).flat(),
    JOINTS_0: many(count * 4, () => Math.floor(random() * jointCount)),
    WEIGHTS_0: many(count, () => [0.1, 0.65, 0.05, 0.2]).flat(),
    targets: many(targetCount, () => {
      const moved = many(count, (vertex) => vertex % 5 > 0 && random() < 0.4);
      const offsets = (size, reach) => moved.flatMap((moves) => noise(size, moves ? reach : 0));
      const more = {
        TANGENT: offsets(3, 0.08),
        TEXCOORD_0: offsets(2, 0.1),
        _MASK: many(count, (i) => ((i * 17) % 256) / 255),
      };
      return { POSITION: offsets(3, 3), NORMAL: offsets(3, 0.08), ...(wide && more) };
    }),
    material: 0,
  });
  const nodes = [
    { scale: [0.01, 0.01, 0.01], rotation: turn(1) },
    ...many(JOINTS, (i) => ({
      name: `j${i + 1}`,
      parent: Math.floor(i / 3),
      translation: noise(3, 20),
      rotation: turn(0.4),
    })),
    { mesh: 0, skin: 0, translation: [9, 9, 9] },
    { mesh: 1, skin: 1 },
    { mesh: 2, parent: 7, scale: [-1, 2, 0.5], weights: [0.3, -0.6] },
  ];
  const skin = (joints) => ({ joints, binds: joints.map((joint) => bindOf(joint)) });
  const bindOf = (joint) => mat4.scale([], mat4.invert([], worldMatrix(nodesAt({ nodes }), joint)), [0.01, 0.01, 0.01]);
  const channel = (node, path, interpolation, value, slope) => {
    const times = [0.125, 0.375 + (node % 3) / 8, 1];
    const values = times.flatMap(() => (interpolation === 'CUBICSPLINE' ? [slope(), value(), slope()] : [value()]));
    return { node, path, interpolation, times, values };
  };
  const clip = (name) => ({
    name,
    channels: [
      ...['STEP', 'LINEAR', 'CUBICSPLINE'].flatMap((kind, i) => [
        channel(
          1 + i,
          'rotation',
          kind,
          () => turn(0.35),
          () => noise(4, 0.4),
        ),
        channel(
          4 + i,
          'translation',
          kind,
          () => noise(3, 20),
          () => noise(3, 20),
        ),
        channel(
          7 + i,
          'scale',
          kind,
          () => noise(3, 0.2).map((x) => x + 1),
          () => noise(3, 0.3),
        ),
      ]),
      channel(JOINTS + 1, 'weights', 'LINEAR', () => many(TARGETS, () => 0.1 + random() * 0.9)),
    ],
  });
  return {
    nodes,
    meshes: [
      { primitives: [primitive(240, JOINTS, TARGETS), primitive(30, JOINTS, TARGETS)] },
      { primitives: [primitive(30, 5, 0)] },
      { primitives: [primitive(12, 1, 2)] },
    ],
    skins: [skin(many(JOINTS, (i) => i + 1)), skin([40, 2, 13, 299, 5])],
    clips: [clip('one'), clip('two'), { name: 'smooth', channels: clip().channels.slice(3) }],
    materials: [{ normalTexture: { index: 0 } }],
    textures: [{ source: 0 }],
    images: [{ uri: normalMap, mimeType: 'image/webp' }],
  };
}

const CAPTURED = ['v_position', 'v_normal', 'v_tangent', 'v_uv0', 'v_color'];
const FLOATS = 16;

/** Has each instanced draw repeated as points into a transform feedback buffer. Returns the instances' vertices. */
function captureVertices(vertexCount) {
  const { prototype } = WebGL2RenderingContext;
  const { linkProgram } = prototype;
  const instances = [];
  vi.spyOn(prototype, 'linkProgram').mockImplementation(function (program) {
    const sources = this.getAttachedShaders(program).map((shader) => this.getShaderSource(shader));
    if (sources.some((source) => source.includes('a_skin') && source.includes('v_tangent')))
      this.transformFeedbackVaryings(program, CAPTURED, this.INTERLEAVED_ATTRIBS);
    linkProgram.call(this, program);
  });
  vi.spyOn(prototype, 'drawElementsInstanced').mockImplementation(function (_mode, _count, _type, _offset, count) {
    const data = new Float32Array(vertexCount * FLOATS * count);
    this.bindBufferBase(this.TRANSFORM_FEEDBACK_BUFFER, 0, this.createBuffer());
    this.bufferData(this.TRANSFORM_FEEDBACK_BUFFER, data, this.STREAM_READ);
    this.beginTransformFeedback(this.POINTS);
    this.drawArraysInstanced(this.POINTS, 0, vertexCount, count);
    this.endTransformFeedback();
    this.getBufferSubData(this.TRANSFORM_FEEDBACK_BUFFER, 0, data);
    this.bindBufferBase(this.TRANSFORM_FEEDBACK_BUFFER, 0, null);
    for (let at = 0; at < data.length; at += FLOATS) {
      if (at % (vertexCount * FLOATS) === 0) instances.push([]);
      const [position, normal, tangent, uv] = [0, 3, 6, 10].map((start) => data.subarray(at + start));
      instances.at(-1)[idOf(data.subarray(at + 12))] = { position, normal, tangent, uv };
    }
  });
  onTestFinished(() => vi.restoreAllMocks());
  return instances;
}

async function stage(wide) {
  const picture = new OffscreenCanvas(1, 1);
  picture.getContext('2d');
  const webp = await (await picture.convertToBlob({ type: 'image/webp' })).arrayBuffer();
  const spec = creature(wide, dataUri(new Uint8Array(webp), 'image/webp'));
  const instances = captureVertices(312);
  const { app, look, snap, renderer } = await drawnApp({
    level: { characterModels: { creature: { file: 'c.gltf', joints: { upperBody: 'j2', head: 'j5' } } } },
    files: { 'c.gltf': gltfFile(spec) },
    plugins: [characters],
    width: 16,
    height: 16,
  });
  await loadCharacterModels(app);
  renderer.detailScale = 1e6;
  // Debug views never light vertices, so the captured shader draws them at any size.
  renderer.debugView = 'normals';
  look([0, 0, 12], [0, 0, 0]);
  const spawn = (...placement) => {
    const entity = app.spawn();
    addTransform(app.world, entity, ...placement);
    addCharacter(app.world, entity, 'creature');
    return entity;
  };
  const draw = (seconds) => {
    instances.length = 0;
    snap(seconds);
  };
  /** How far a character is from the reference. They are drawn in any order, so it is the nearest instance. */
  const errorOf = (entity, nodes) => {
    const expected = deform(spec, nodes, matrixOf([], entity));
    const gap = (instance) => vec3.distance(instance[idOf(expected[0].color)].position, expected[0].position);
    const instance = instances.reduce((nearest, other) => (gap(other) < gap(nearest) ? other : nearest));
    const worst = { metres: 0, degrees: 0, uv: 0 };
    for (const vertex of expected) {
      const { position, normal, tangent, uv } = vertex;
      const drawn = instance[idOf(vertex.color)];
      const radians = Math.max(vec3.angle(drawn.normal, normal), vec3.angle(drawn.tangent, tangent));
      worst.metres = Math.max(worst.metres, vec3.distance(drawn.position, position));
      worst.degrees = Math.max(worst.degrees, (radians * 180) / Math.PI);
      worst.uv = Math.max(worst.uv, Math.hypot(drawn.uv[0] - uv[0], drawn.uv[1] - uv[1]));
    }
    return worst;
  };
  return { spec, spawn, draw, errorOf, renderer };
}

function expectWithin(worst, metres, degrees) {
  expect(worst.metres).toBeLessThan(metres);
  expect(worst.degrees).toBeLessThan(degrees);
  expect(worst.uv).toBeLessThan(2e-4);
}

test.each([
  [64, false],
  [128, true],
])('with %i-bit texels, each of a crowd is deformed as glTF says', async (_, wide) => {
  const { spec, spawn, draw, errorOf } = await stage(wide);
  const times = [0, 0.2, 0.45, 0.499, 0.5, 0.62, 0.77, 0.93, 1];
  const crowd = times.map((time, i) => {
    const entity = spawn([i - 4, 0.5, 0], quat.fromEuler([], 10, i * 40, 0), [i === 8 ? -1 : 1, 1.1, 0.9]);
    playClip(entity, 'one', { time, ending: 'hold' });
    return entity;
  });
  draw(0);
  for (const [i, time] of times.entries()) {
    // Clips are exact at the ends; between keys, curves are followed to a tenth of a degree.
    const exact = time === 0 || time === 1;
    expectWithin(errorOf(crowd[i], nodesAt(spec, 'one', time)), exact ? 1e-4 : 3e-3, 0.6);
  }
});

test('a clip with no jump in it is blended from two baked poses, and one with a jump is not', async () => {
  const { spec, spawn, draw, errorOf, renderer } = await stage(false);
  renderer.detailScale = 12;
  draw(0);
  const entity = spawn([0, 0, 0]);
  for (const [clip, time, draws] of [
    ['smooth', 0.3125, 1],
    ['one', 0.497, 2],
  ]) {
    playClip(entity, clip, { time, fade: 0 });
    draw(0);
    expect(renderer.gpu.counts.draws).toBe(draws);
    expectWithin(errorOf(entity, nodesAt(spec, clip, time)), 3e-3, 0.6);
  }
});

test.each([512, 256])(
  'a cross-fade under a gesture is the same on the CPU and a GPU that writes %i bits',
  async (bits) => {
    if (bits === 256) withSmallTileMemory();
    const { spec, spawn, draw, errorOf } = await stage(false);
    const pair = [spawn([-1, 0, 0]), spawn([1, 0, 0])];
    // A faint gaze has the second posed on the CPU, without turning its head.
    lookAt(pair[1], [0, 0, 9], 1e-6);
    for (const entity of pair) playClip(entity, 'one', { time: 0.3, speed: 0 });
    draw(0);
    for (const entity of pair) {
      playClip(entity, 'two', { time: 0.7, speed: 0, fade: 0.4 });
      playGesture(entity, 'two', { time: 0.2, speed: 0, fade: 0.2 });
    }
    draw(0.1);

    const poses = [nodesAt(spec, 'one', 0.3), nodesAt(spec, 'two', 0.7), nodesAt(spec, 'two', 0.2)];
    const inUpperBody = (node) => node === 2 || (node !== undefined && inUpperBody(spec.nodes[node].parent));
    const blended = poses[0].map((node, i) => {
      const blend = (path, gesture) => {
        const shares = [0.75 * (1 - gesture), 0.25 * (1 - gesture), gesture];
        return node[path]?.map((_, k) => poses.reduce((sum, pose, p) => sum + pose[i][path][k] * shares[p], 0));
      };
      const [translation, rotation, scale] = ['translation', 'rotation', 'scale'].map((path) =>
        blend(path, inUpperBody(i) ? 0.5 : 0),
      );
      return { ...node, translation, scale, rotation: quat.normalize([], rotation), weights: blend('weights', 0.5) };
    });
    for (const entity of pair) expectWithin(errorOf(entity, blended), 3e-3, 0.6);
  },
);
