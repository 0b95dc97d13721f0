/**
 * A refined mesh is read again only when the GPU's copy is lost, so its vertices are kept in meshoptimizer's lossless
 * encoding, at about a quarter of their size.
 */
import type { MeshoptDecoder } from 'meshoptimizer/decoder';
import { type PackedMesh, VERTEX_WORDS } from './vertices.ts';

/** Runs of vertices. They are short, since the decoder keeps room for the longest. */
export type EncodedVertices = { count: number; bytes: Uint8Array }[];

let decoder: typeof MeshoptDecoder;

/** Must have resolved before `copyVertices` meets an encoded mesh. */
export async function loadDecoder(): Promise<void> {
  decoder = (await import('meshoptimizer/decoder')).MeshoptDecoder;
  await decoder.ready;
}

export const vertexCount = ({ vertices }: PackedMesh<Uint32Array | EncodedVertices>): number =>
  Array.isArray(vertices) ? vertices.reduce((sum, { count }) => sum + count, 0) : vertices.length / VERTEX_WORDS;

export function copyVertices(mesh: PackedMesh<Uint32Array | EncodedVertices>): Uint32Array {
  if (!Array.isArray(mesh.vertices)) return mesh.vertices.slice();
  const [words, stride] = [new Uint32Array(vertexCount(mesh) * VERTEX_WORDS), VERTEX_WORDS * 4];
  let at = 0;
  for (const { count, bytes } of mesh.vertices) {
    decoder.decodeVertexBuffer(new Uint8Array(words.buffer, at, count * stride), count, stride, bytes);
    at += count * stride;
  }
  return words;
}
