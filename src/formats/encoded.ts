/**
 * Data that is read again only when the GPU's copy is lost is kept in meshoptimizer's vertex encoding. That loses nothing,
 * and decodes quickly enough for a painter's set-up. encode.ts makes it, in a worker.
 */
import type { MeshoptDecoder } from 'meshoptimizer/decoder';

export interface Encoded {
  /** As it was before. */
  byteLength: number;
  stride: number;
  runs: Uint8Array[];
}

/** Elements in a run. Runs are short, since the decoder keeps room for the longest. */
export const RUN = 8192;

let decoder: typeof MeshoptDecoder;

/** Must have resolved before `decoded` is given anything encoded. */
export async function loadDecoder(): Promise<void> {
  decoder = (await import('meshoptimizer/decoder')).MeshoptDecoder;
  await decoder.ready;
}

/** A copy of its bytes, at the start of a new buffer. */
export function decoded(data: Encoded | Uint8Array | Uint32Array): Uint8Array {
  if (!('runs' in data)) return new Uint8Array(data.slice().buffer);
  const { byteLength, stride, runs } = data;
  const bytes = new Uint8Array(Math.ceil(byteLength / stride) * stride);
  for (const [i, run] of runs.entries()) {
    const target = bytes.subarray(i * RUN * stride, (i + 1) * RUN * stride);
    decoder.decodeVertexBuffer(target, target.length / stride, stride, run);
  }
  return bytes.subarray(0, byteLength);
}
