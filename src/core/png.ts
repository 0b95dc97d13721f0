/** Exact PNG samples. Browsers' own decoders cut 16 bits to 8 and lose colour under low alpha. */
import { decode, hasPngSignature } from 'fast-png';
import { InputError } from './errors.ts';

/** Pixels a side, for heightmaps and splat maps. */
export const MAX_MAP_SIDE = 8193;

export interface Samples {
  width: number;
  height: number;
  /** Grey, grey and alpha, RGB or RGBA. Palettes and depths under 8 bits are expanded. */
  channels: number;
  bitDepth: 8 | 16;
  data: Uint8Array | Uint16Array;
}

export function checkMapSize(width: number, height: number): void {
  if (width > MAX_MAP_SIDE || height > MAX_MAP_SIDE)
    throw new InputError(`${width}×${height} is past the limit of ${MAX_MAP_SIDE} pixels a side`);
}

export function decodePng(bytes: Uint8Array): Samples {
  if (!hasPngSignature(bytes) || bytes.length < 24) throw new InputError('not a PNG file');
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  checkMapSize(header.getUint32(16), header.getUint32(20));
  const { width, height, channels, depth, data, palette } = decodeWhole(bytes);
  if (depth >= 8 && !palette)
    return { width, height, channels, bitDepth: depth as 8 | 16, data: data as Samples['data'] };

  const most = (1 << depth) - 1;
  const colors = palette ?? Array.from({ length: most + 1 }, (_, grey) => [(grey * 255) / most]);
  const outChannels = colors[0].length;
  const out = new Uint8Array(width * height * outChannels);
  const rowBytes = Math.ceil((width * depth) / 8);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) {
      const bit = x * depth;
      const index = (data[y * rowBytes + (bit >> 3)] >> (8 - depth - (bit & 7))) & most;
      out.set(colors[index] ?? colors[0], (y * width + x) * outChannels);
    }
  return { width, height, channels: outChannels, bitDepth: 8, data: out };
}

function decodeWhole(bytes: Uint8Array): ReturnType<typeof decode> {
  try {
    return decode(bytes, { checkCrc: true });
  } catch (cause) {
    throw new InputError('the PNG is damaged or cut short', { cause });
  }
}
