import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { type Encoded, RUN } from './encoded.ts';

const [LEVEL, VERSION] = [2, 1];

/** Each element of `stride` bytes, a multiple of four, is stored as its difference from the one before. */
export async function encode({ buffer, byteOffset, byteLength }: ArrayBufferView, stride: number): Promise<Encoded> {
  await MeshoptEncoder.ready;
  const bytes = new Uint8Array(buffer, byteOffset, byteLength);
  const runs = Array.from({ length: Math.ceil(byteLength / stride / RUN) }, (_, i) => {
    const run = bytes.subarray(i * RUN * stride, (i + 1) * RUN * stride);
    return MeshoptEncoder.encodeVertexBufferLevel(run, Math.ceil(run.length / stride), stride, LEVEL, VERSION);
  });
  return { byteLength, stride, runs };
}
