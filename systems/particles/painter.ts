/**
 * Emitters that follow each other in the blend queue take one draw. An instance is a batch of motes from one emitter, and mote.vert moves them.
 * They have no state, so they move with their emitter, collide with nothing, and are sorted only by their emitter.
 */
import { vec3 } from 'gl-matrix';
import { MOTE_SHAPES, Motes } from '../../components/motes.ts';
import { MAX_ENTITIES, readVector } from '../../components/store.ts';
import { Transform } from '../../components/transform.ts';
import type { App } from '../../src/engine/app.ts';
import {
  createBuffer,
  createVertexArray,
  drawTriangles,
  moveToInstance,
  pointAtInstances,
} from '../../src/gl/geometry.ts';
import { createProgram } from '../../src/gl/program.ts';
import { seesSphere } from '../../src/math/frustum.ts';
import { easeIn } from '../../src/render/ease-in.ts';
import { shareGroundTextures } from '../../src/render/ground-textures.ts';
import type { PainterSetup } from '../../src/render/painter.ts';
import type { View } from '../../src/render/view.ts';
import { withRoom } from '../../src/util/grow.ts';
import fragment from './mote.frag';
import vertex from './mote.vert';

const BATCH = 32;
const MAX_BATCHES = 1024;
/** Lifetimes after which an emitter's pattern repeats. */
const GENERATIONS = 4096;
/** Quads in a trail. Any other mote is one. */
const LINKS = 8;
const VEC4S = 7;
const WIDTH = VEC4S * 4;

const centre = vec3.create();

/** A sort key is a distance, then an entity. */
const entityOf = (key: number): number => key & (MAX_ENTITIES - 1);

const batchesOf = (entity: number): number =>
  Math.ceil((Motes.count[entity] * (Motes.shape[entity] === 'trail' ? LINKS : 1)) / BATCH);

/** Metres from its emitter that a mote can get. */
function reachOf(entity: number): number {
  let reach =
    Motes.scatter[entity] +
    Motes.fall[entity] +
    Motes.swirl[entity] * 2 +
    Motes.size[entity] * Math.max(Motes.growth[entity], 1) * 2;
  reach += Motes.drift[entity] * Motes.life[entity] * 2;
  for (let k = 0; k < 3; k++)
    reach += Motes.box[entity * 3 + k] + Math.abs(Motes.velocity[entity * 3 + k]) * (Motes.life[entity] + 0.2);
  return reach;
}

function isInView(entity: number, { frustum }: View): boolean {
  if (Motes.amount[entity] <= 0) return false;
  if (Motes.everywhere[entity] || Motes.onGround[entity]) return true;
  readVector(centre, Transform.position, entity);
  return seesSphere(frustum, centre[0], centre[1], centre[2], reachOf(entity));
}

/** Where an emitter is sorted. One that lies on the ground or water is kept on the eye's side of both. */
function centreOf(entity: number, { eye }: View): vec3 {
  if (Motes.everywhere[entity]) return vec3.copy(centre, eye);
  readVector(centre, Transform.position, entity);
  if (Motes.onGround[entity]) centre[1] = eye[1];
  return centre;
}

/** Writes an emitter's batches after the first `count`, and returns how many there now are. */
function pack(out: Float32Array, count: number, entity: number, shown: number): number {
  const at = count * WIDTH;
  for (let k = 0; k < 3; k++) {
    out[at + k] = Transform.position[entity * 3 + k];
    out[at + 4 + k] = Motes.box[entity * 3 + k];
    out[at + 8 + k] = Motes.velocity[entity * 3 + k];
    out[at + 12 + k] = Motes.color[entity * 3 + k];
  }
  // Split here, since a 32-bit float would soon be too coarse for the whole age.
  const lives = Motes.age[entity] / Motes.life[entity];
  const past = Motes.once[entity] ? 0 : Math.floor(lives);
  out[at + 3] = lives - past;
  out[at + 27] = past % GENERATIONS;
  out[at + 7] = Motes.life[entity];
  out[at + 11] = Motes.drift[entity];
  out[at + 15] = Motes.opacity[entity] * Motes.amount[entity] * shown;
  out[at + 16] = Motes.size[entity];
  out[at + 17] = Motes.growth[entity];
  out[at + 18] = Motes.glow[entity];
  out[at + 19] = MOTE_SHAPES.indexOf(Motes.shape[entity]);
  out[at + 20] = Motes.swirl[entity];
  out[at + 21] = Motes.scatter[entity];
  out[at + 22] = Motes.fall[entity];
  out[at + 23] = Motes.once[entity] + Motes.onGround[entity] * 2 + Motes.everywhere[entity] * 4;
  out[at + 25] = Motes.count[entity];
  out[at + 26] = entity;
  const batches = Math.min(batchesOf(entity), MAX_BATCHES - count);
  for (let batch = 0; batch < batches; batch++) {
    out.copyWithin(at + batch * WIDTH, at, at + WIDTH);
    out[at + batch * WIDTH + 24] = batch * BATCH;
  }
  return count + batches;
}

export function motePainter(app: App): PainterSetup {
  const shown = easeIn(app);
  const emitters = app.query(Motes, Transform);
  const batches = new Float32Array(MAX_BATCHES * WIDTH);

  return (gpu) => {
    const { gl } = gpu;
    shareGroundTextures(gpu, app.ground);
    const defines = Object.fromEntries(MOTE_SHAPES.map((shape, index) => [shape.toUpperCase(), index]));
    const program = createProgram(gpu, { vertex, fragment, defines: { ...defines, GENERATIONS, LINKS } });
    const vertexArray = createVertexArray(gpu);
    const buffer = createBuffer(gpu, gl.ARRAY_BUFFER, batches.byteLength);
    pointAtInstances(gpu, 0, VEC4S);

    let keys = new Float64Array(0);
    /** Where each item's batches start, and the last one's end. */
    const starts = new Int32Array(MAX_BATCHES + 1);

    /** Far to near, as the queue will have them, so that its runs lie together in the buffer. */
    function sortEmitters(view: View): Float64Array {
      keys = withRoom(keys, emitters.length);
      let count = 0;
      for (let i = 0; i < emitters.length; i++) {
        if (!isInView(emitters[i], view)) continue;
        const millimetres = Math.round(vec3.distance(centreOf(emitters[i], view), view.eye) * 1000) || 0;
        keys[count++] = millimetres * MAX_ENTITIES + emitters[i];
      }
      return keys.subarray(0, count).sort().reverse();
    }

    return {
      listBlended(view, queue) {
        const sorted = sortEmitters(view);
        // If there are too many, the farthest are left out.
        let first = sorted.length;
        for (let room = MAX_BATCHES; first > 0; first--) {
          room -= Math.max(batchesOf(entityOf(sorted[first - 1])), 1);
          if (room < 0 && first < sorted.length) break;
        }
        const items = sorted.length - first;
        for (let item = 0; item < items; item++) {
          const entity = entityOf(sorted[first + item]);
          starts[item + 1] = pack(batches, starts[item], entity, shown());
          const isFree = !Motes.everywhere[entity] && !Motes.onGround[entity];
          queue.add(item, centreOf(entity, view), isFree ? reachOf(entity) : 0);
        }
        if (starts[items] === 0) return;
        gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
        gl.bufferSubData(gl.ARRAY_BUFFER, 0, batches, 0, starts[items] * WIDTH);
      },
      drawBlended(items, count) {
        program.use();
        gl.disable(gl.CULL_FACE);
        gl.bindVertexArray(vertexArray);
        gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
        for (let from = 0, to = 1; from < count; from = to++) {
          while (to < count && items[to] === items[to - 1] + 1) to++;
          moveToInstance(gpu, 0, VEC4S, starts[items[from]]);
          drawTriangles(gpu, BATCH * 6, starts[items[to - 1] + 1] - starts[items[from]]);
        }
      },
    };
  };
}
