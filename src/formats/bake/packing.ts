/**
 * The bake's binary files: a gzipped list of byte arrays, each after its length.
 *
 * Arrays are stored as differences from a prediction, one channel after another, and images are range coded.
 * Nothing is lost: a lossy image format would smear light from one chart into the next. The code is the same in Node
 * and in a browser, and so are the bytes.
 */
import {
  type BitCoder,
  codeError,
  ERROR_CONTEXTS,
  initialProbabilities,
  RangeDecoder,
  RangeEncoder,
} from './range-coder.ts';

/** Bytes, a texel after another and row by row, as WebGL takes them. */
export interface ByteImage {
  width: number;
  height: number;
  channels: number;
  data: Uint8Array<ArrayBuffer>;
}

export function blankImage(width: number, height: number, channels: number): ByteImage {
  return { width, height, channels, data: new Uint8Array(width * height * channels) };
}

/** Predicts a byte from those to its left and above, by the median rule of LOCO-I (Weinberger and others, 1996). */
export function predict(left: number, above: number, corner: number): number {
  return Math.max(Math.min(left, above), Math.min(Math.max(left, above), left + above - corner));
}

/** Red and blue mostly follow green, so they are stored as differences from it. */
function shiftByGreen(data: Uint8Array, channels: number, sign: number): void {
  for (let at = 0; at < data.length; at += channels) {
    data[at] += sign * (data[at + 1] + 128);
    data[at + 2] += sign * (data[at + 1] + 128);
  }
}

const BUSY_LEVELS = 8;
const HINT_LEVELS = 9;

/**
 * Writes the image to an encoder, or fills it from a decoder. A byte's context is how busy the picture is round it,
 * and how wrong the prediction was for the same texel's previous channel.
 */
function codeImage(coder: BitCoder, { width, height, channels, data }: ByteImage): void {
  const row = width * channels;
  // Each texel's latest error: this channel's behind and above the cursor, the previous channel's from it on.
  const errors = new Int8Array(width * (height + 1));
  for (let channel = 0; channel < channels; channel++) {
    const probabilities = initialProbabilities(BUSY_LEVELS * HINT_LEVELS * ERROR_CONTEXTS);
    for (let y = 0, at = channel, i = width; y < height; y++) {
      for (let x = 0, left = 0, corner = 0; x < width; x++, at += channels, i++) {
        const above = y > 0 ? data[at - row] : 0;
        const guess = above === corner ? left : predict(left, above, corner);
        const busy = 32 - Math.clz32(Math.abs(errors[i - 1]) + Math.abs(errors[i - width]) + Math.abs(left - above));
        const hint = ((errors[i] >> 31) | 1) * ((33 - Math.clz32(Math.abs(errors[i]))) >> 1) + (HINT_LEVELS >> 1);
        const first = (Math.min(busy, BUSY_LEVELS - 1) * HINT_LEVELS + hint) * ERROR_CONTEXTS;
        errors[i] = codeError(coder, probabilities, first, ((data[at] - guess) << 24) >> 24);
        data[at] = guess + errors[i];
        left = data[at];
        corner = above;
      }
    }
  }
}

export function packImage(image: ByteImage, isColor: boolean): Uint8Array {
  const [data, encoder] = [image.data.slice(), new RangeEncoder()];
  if (isColor) shiftByGreen(data, image.channels, -1);
  codeImage(encoder, { ...image, data });
  return encoder.bytes.slice();
}

/** Fills `image`, whose size the caller knows. */
export function unpackImage(image: ByteImage, packed: Uint8Array | undefined, isColor: boolean): void {
  const decoder = new RangeDecoder(packed ?? new Uint8Array());
  codeImage(decoder, image);
  if (decoder.at !== packed?.length) throw new Error('It does not match its manifest');
  if (isColor) shiftByGreen(image.data, image.channels, 1);
}

/** Stores each integer's difference from the one `stride` before it, with its sign in the lowest bit. */
export function packIntegers(values: ArrayLike<number>, stride: number): Uint8Array {
  const packed = new Uint8Array(values.length * 4);
  for (let i = 0; i < values.length; i++) {
    const step = values[i] - (i < stride ? 0 : values[i - stride]);
    for (let byte = 0; byte < 4; byte++) packed[byte * values.length + i] = ((step << 1) ^ (step >> 31)) >> (byte * 8);
  }
  return packed;
}

export function unpackIntegers(packed: Uint8Array, stride: number): Uint32Array {
  const count = packed.length / 4;
  const values = new Uint32Array(count);
  for (let i = 0; i < count; i++) {
    const code = packed[i] | (packed[count + i] << 8) | (packed[2 * count + i] << 16) | (packed[3 * count + i] << 24);
    values[i] = (i < stride ? 0 : values[i - stride]) + ((code >>> 1) ^ -(code & 1));
  }
  return values;
}

/** Undefined unless the lengths add up to the whole. */
function splitArrays(bytes: Uint8Array): Uint8Array[] | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const arrays: Uint8Array[] = [];
  let at = 0;
  while (at + 4 <= bytes.length) {
    const start = at + 4;
    at = start + view.getUint32(at, true);
    arrays.push(bytes.subarray(start, at));
  }
  return at === bytes.length ? arrays : undefined;
}

export async function readArrays(file: Uint8Array<ArrayBuffer>): Promise<Uint8Array[]> {
  // Hosts such as itch.io mark any gzip file as encoded, and the browser has then unpacked it already.
  const unpacked = splitArrays(file);
  if (unpacked) return unpacked;
  const stream = new Blob([file]).stream().pipeThrough(new DecompressionStream('gzip'));
  const arrays = splitArrays(new Uint8Array(await new Response(stream).arrayBuffer()));
  if (!arrays) throw new Error('It is cut short');
  return arrays;
}
