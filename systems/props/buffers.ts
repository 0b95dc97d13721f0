/** The props' data on the GPU: all meshes in one vertex array, and the two textures that say where copies stand. */
import type { Selection } from '../../src/core/props/selection.ts';
import type { ShapeLevel, ShapePart } from '../../src/core/props/shape.ts';
import { ATTRIBUTE_SIZES, type AttributeName } from '../../src/core/props/vertices.ts';
import { createBuffer, createVertexArray } from '../../src/gl/geometry.ts';
import type { Gpu } from '../../src/gl/gpu.ts';
import { createTexture } from '../../src/gl/texture.ts';
import { INSTANCE_TEXELS, INSTANCES_ACROSS, type Instances, LIST_WIDTH, ROW } from './instances.ts';

export interface Meshes {
  vertexArray: WebGLVertexArrayObject;
  /** Where each part's indices start, in bytes. */
  offsets: Map<ShapePart, number>;
  release(): void;
}

/** Every vertex carries the number of its level, by which it finds its copies. So one call can draw many levels. */
export function uploadMeshes(gpu: Gpu, levels: ShapeLevel[]): Meshes {
  const { gl } = gpu;
  const placed: { part: ShapePart; level: number; firstVertex: number; firstIndex: number }[] = [];
  let [vertexCount, indexCount] = [0, 0];
  for (const [level, { parts }] of levels.entries()) {
    for (const part of parts) {
      placed.push({ part, level, firstVertex: vertexCount, firstIndex: indexCount });
      vertexCount += part.vertices.position.length / ATTRIBUTE_SIZES.position;
      indexCount += part.indices.length;
    }
  }

  const indices = new Uint32Array(indexCount);
  const levelNumbers = new Float32Array(vertexCount);
  for (const { part, level, firstVertex, firstIndex } of placed) {
    for (let i = 0; i < part.indices.length; i++) indices[firstIndex + i] = part.indices[i] + firstVertex;
    levelNumbers.fill(level, firstVertex, firstVertex + part.vertices.position.length / ATTRIBUTE_SIZES.position);
  }
  const vertexArray = createVertexArray(gpu);
  const buffers = [createBuffer(gpu, gl.ELEMENT_ARRAY_BUFFER, indices)];

  function addAttribute(location: number, size: number, values: Float32Array | Int16Array | Uint16Array): void {
    const type =
      values instanceof Float32Array ? gl.FLOAT : values instanceof Int16Array ? gl.SHORT : gl.UNSIGNED_SHORT;
    buffers.push(createBuffer(gpu, gl.ARRAY_BUFFER, values));
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, size, type, type !== gl.FLOAT, 0, 0);
  }

  const names = Object.keys(ATTRIBUTE_SIZES) as AttributeName[];
  for (const [location, name] of names.entries()) {
    const example = placed.find(({ part }) => part.vertices[name])?.part.vertices[name];
    if (!example) continue;
    const size = ATTRIBUTE_SIZES[name];
    const values = new (example.constructor as Float32ArrayConstructor)(vertexCount * size);
    for (const { part, firstVertex } of placed) values.set(part.vertices[name] ?? [], firstVertex * size);
    addAttribute(location, size, values);
  }
  addAttribute(names.length, 1, levelNumbers);
  gl.bindVertexArray(null);

  return {
    vertexArray,
    offsets: new Map(placed.map(({ part, firstIndex }) => [part, firstIndex * indices.BYTES_PER_ELEMENT])),
    release: () => [vertexArray, ...buffers].forEach(gpu.release),
  };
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

/** Returns the function that uploads a selection's list. */
export function listUploader(gpu: Gpu): (selection: Selection) => WebGLTexture | null {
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
