import type { Figure } from '../../src/core/character/figure.ts';
import { createBuffer, createVertexArray, pointAtInstances } from '../../src/gl/geometry.ts';
import type { Gpu } from '../../src/gl/gpu.ts';
import { INSTANCE_VEC4S } from './instances.ts';

/** The location of the first instance attribute, which follows the mesh's own. */
export const INSTANCE_LOCATION = 9;

/** A coarse level uses vertices from all over the mesh, so each one's attributes are kept together. */
export function uploadMesh(gpu: Gpu, { vertices, atlas, indices }: Figure): WebGLVertexArrayObject {
  const { gl } = gpu;
  const { position, normal, tangent, uv, color, finish, bones, weights } = vertices;
  const columns = Uint32Array.from(atlas.columns);
  const attributes = [position, normal, tangent, uv, color, finish, bones, weights, columns];
  const count = columns.length;
  const stride = attributes.reduce((sum, values) => sum + values.byteLength / count, 0);
  const types: Record<number, GLenum> = { 1: gl.UNSIGNED_BYTE, 2: gl.UNSIGNED_SHORT, 4: gl.UNSIGNED_INT };
  const packed = new Uint32Array((count * stride) / 4);

  const vertexArray = createVertexArray(gpu);
  createBuffer(gpu, gl.ARRAY_BUFFER, packed);
  let offset = 0;
  for (const [location, values] of attributes.entries()) {
    const words = new Uint32Array(values.buffer, values.byteOffset, values.byteLength / 4);
    const width = words.length / count;
    for (let i = 0; i < count; i++)
      for (let k = 0; k < width; k++) packed[(i * stride + offset) / 4 + k] = words[i * width + k];
    const size = values.length / count;
    const type = values instanceof Float32Array ? gl.FLOAT : types[values.BYTES_PER_ELEMENT];
    gl.enableVertexAttribArray(location);
    if (values === bones || values === columns) gl.vertexAttribIPointer(location, size, type, stride, offset);
    else gl.vertexAttribPointer(location, size, type, type !== gl.FLOAT, stride, offset);
    offset += width * 4;
  }
  gl.bufferSubData(gl.ARRAY_BUFFER, 0, packed);
  pointAtInstances(gpu, INSTANCE_LOCATION, INSTANCE_VEC4S);
  createBuffer(gpu, gl.ELEMENT_ARRAY_BUFFER, indices);
  return vertexArray;
}
