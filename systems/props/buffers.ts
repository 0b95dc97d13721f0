/** The props' data on the GPU: all meshes in one vertex array, and the two textures that hold instance data and the visible list. */

import { decoded } from '../../src/formats/encoded.ts';
import { createBuffer, createVertexArray, pointAtWords } from '../../src/gl/geometry.ts';
import { type Gpu, gpuResource } from '../../src/gl/gpu.ts';
import { atOnce, type Steps } from '../../src/gl/spread.ts';
import { createTexture } from '../../src/gl/texture.ts';
import { InputError } from '../../src/util/errors.ts';
import type { Instances } from './instances.ts';
import type { LodLevel, Submesh } from './model/prop-mesh.ts';
import type { SlotList } from './model/slot-list.ts';
import { LEVEL_WORD, MAX_LEVELS, VERTEX_ATTRIBUTES, VERTEX_WORDS } from './model/vertices.ts';
import { INSTANCE_TEXELS, INSTANCES_ACROSS, LIST_WIDTH, ROW } from './rows.ts';

export interface MeshBuffers {
  vertexArray: WebGLVertexArrayObject;
  /** Where each part's indices start, in bytes. */
  offsets: Map<Submesh, number>;
  /** Whether these are the buffers for those levels. */
  hold(levels: LodLevel[]): boolean;
  release(): void;
}

/** Words of vertices that are sent in one step. */
const STEP_WORDS = 500_000;

const partsOf = (levels: LodLevel[]): { part: Submesh; level: number }[] =>
  levels.flatMap(({ parts }, level) => parts.map((part) => ({ part, level })));

/** Every vertex carries the number of its level, by which it finds its instances. So one call can draw many levels. */
export function* uploadMeshes(gpu: Gpu, levels: LodLevel[]): Steps<MeshBuffers> {
  const { gl } = gpu;
  if (levels.length > MAX_LEVELS)
    throw new InputError(`The models have more than ${MAX_LEVELS} levels of detail in all`);
  const all = partsOf(levels);
  const bytesOf = (key: 'indices' | 'vertices'): number => all.reduce((sum, { part }) => sum + part[key].byteLength, 0);
  const vertexArray = createVertexArray(gpu);
  const indexBuffer = createBuffer(gpu, gl.ELEMENT_ARRAY_BUFFER, bytesOf('indices'), gl.STATIC_DRAW);
  const vertexBuffer = createBuffer(gpu, gl.ARRAY_BUFFER, bytesOf('vertices'), gl.STATIC_DRAW);
  pointAtWords(gpu, VERTEX_ATTRIBUTES);
  gl.bindVertexArray(null);

  function send(buffer: WebGLBuffer, word: number, data: Uint32Array): void {
    gl.bindBuffer(gl.COPY_WRITE_BUFFER, buffer);
    gl.bufferSubData(gl.COPY_WRITE_BUFFER, word * 4, data);
  }

  const offsets: MeshBuffers['offsets'] = new Map();
  let [word, index, pausedAt] = [0, 0, 0];
  for (const { part, level } of all) {
    const [vertices, indices] = [new Uint32Array(decoded(part.vertices).buffer), new Uint32Array(part.indices)];
    for (let i = 0; i < indices.length; i++) indices[i] += word / VERTEX_WORDS;
    for (let at = LEVEL_WORD; at < vertices.length; at += VERTEX_WORDS) vertices[at] |= level;
    send(vertexBuffer, word, vertices);
    send(indexBuffer, index, indices);
    offsets.set(part, index * 4);
    word += vertices.length;
    index += indices.length;
    if (word - pausedAt < STEP_WORDS) continue;
    pausedAt = word;
    yield;
  }
  gl.bindBuffer(gl.COPY_WRITE_BUFFER, null);
  return {
    vertexArray,
    offsets,
    hold(others) {
      const theirs = partsOf(others);
      return (
        theirs.length === all.length &&
        theirs.every(({ part, level }, i) => part === all[i].part && level === all[i].level)
      );
    },
    release: () => [vertexArray, indexBuffer, vertexBuffer].forEach(gpu.release),
  };
}

const useSpare = gpuResource((): { buffers?: MeshBuffers } => ({}));

/** Uploads meshes that are about to be shown, for `buffersFor` to find. */
export function* uploadAhead(gpu: Gpu, levels: LodLevel[]): Steps {
  const [spare, buffers] = [useSpare(gpu), yield* uploadMeshes(gpu, levels)];
  spare.buffers?.release();
  spare.buffers = buffers;
}

/** Releases `old`, unless those still serve. */
export function buffersFor(gpu: Gpu, levels: LodLevel[], old?: MeshBuffers): MeshBuffers {
  const spare = useSpare(gpu);
  const found = [spare.buffers, old].find((buffers) => buffers?.hold(levels));
  if (found === spare.buffers) spare.buffers = undefined;
  if (found !== old) old?.release();
  return found ?? atOnce(uploadMeshes(gpu, levels));
}

/** A texture that is made again, twice as tall, whenever it is too short. */
class GrowingTexture {
  texture: WebGLTexture | null = null;
  private height = 0;
  private readonly gpu: Gpu;
  private readonly format: GLenum;
  private readonly width: number;

  constructor(gpu: Gpu, format: GLenum, width: number) {
    this.gpu = gpu;
    this.format = format;
    this.width = width;
  }

  /** Binds it, and returns whether it is new and empty. */
  bind(lines: number): boolean {
    const { gpu, format, width } = this;
    const grows = lines > this.height;
    if (grows) {
      gpu.release(this.texture);
      this.height = lines * 2;
      this.texture = createTexture(gpu, { format, width, height: this.height, filter: gpu.gl.NEAREST });
    }
    gpu.gl.bindTexture(gpu.gl.TEXTURE_2D, this.texture);
    return grows;
  }
}

/** Returns the function that uploads a list. */
export function listUploader(gpu: Gpu): (list: SlotList) => WebGLTexture | null {
  const { gl } = gpu;
  const store = new GrowingTexture(gpu, gl.R32UI, LIST_WIDTH);
  return ({ list, length }) => {
    const lines = Math.ceil(length / LIST_WIDTH);
    store.bind(lines);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, LIST_WIDTH, lines, gl.RED_INTEGER, gl.UNSIGNED_INT, list, 0);
    return store.texture;
  };
}

/** Returns the function that uploads the lines of rows that have changed. */
export function rowUploader(gpu: Gpu): (instances: Instances) => WebGLTexture | null {
  const { gl } = gpu;
  const width = INSTANCES_ACROSS * INSTANCE_TEXELS;
  const store = new GrowingTexture(gpu, gl.RGBA32F, width);
  return ({ rows, end, staleLines }) => {
    const lines = Math.ceil(end / INSTANCES_ACROSS);
    if (store.bind(lines)) staleLines.fill(1);
    for (let first = 0, next = 0; first < lines; first = next + 1) {
      for (next = first; next < lines && staleLines[next]; next++) staleLines[next] = 0;
      const from = first * INSTANCES_ACROSS * ROW.length;
      if (next > first)
        gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, first, width, next - first, gl.RGBA, gl.FLOAT, rows, from);
    }
    return store.texture;
  };
}
