/**
 * The bake's binary files: a gzipped list of byte arrays, each after its length.
 *
 * Arrays are stored as differences from a prediction, one channel after another, which is what lets gzip shrink them.
 * Nothing is lost: a lossy image format would smear light from one chart into the next. The code is the same in Node
 * and in a browser, and so are the bytes.
 */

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

/** Packs `image` into `packed` or, with `unpack`, the other way. */
function filter({ width, height, channels, data }: ByteImage, packed: Uint8Array, unpack: boolean): void {
  const row = width * channels;
  for (let channel = 0, i = 0; channel < channels; channel++) {
    for (let y = 0, at = channel; y < height; y++) {
      for (let x = 0, left = 0, corner = 0; x < width; x++, at += channels, i++) {
        const above = y > 0 ? data[at - row] : 0;
        const guess = above === corner ? left : predict(left, above, corner);
        if (unpack) data[at] = packed[i] + guess;
        else packed[i] = data[at] - guess;
        left = data[at];
        corner = above;
      }
    }
  }
}

export function packImage(image: ByteImage, isColor: boolean): Uint8Array {
  const [data, packed] = [image.data.slice(), new Uint8Array(image.data.length)];
  if (isColor) shiftByGreen(data, image.channels, -1);
  filter({ ...image, data }, packed, false);
  return packed;
}

/** Fills `image`, whose size the caller knows. */
export function unpackImage(image: ByteImage, packed: Uint8Array | undefined, isColor: boolean): void {
  if (packed?.length !== image.data.length) throw new Error('It does not match its manifest');
  filter(image, packed, true);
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

export async function readArrays(file: Uint8Array<ArrayBuffer>): Promise<Uint8Array[]> {
  const stream = new Blob([file]).stream().pipeThrough(new DecompressionStream('gzip'));
  const buffer = await new Response(stream).arrayBuffer();
  const arrays: Uint8Array[] = [];
  for (let at = 0; at < buffer.byteLength; ) {
    const length = new DataView(buffer).getUint32(at, true);
    arrays.push(new Uint8Array(buffer, at + 4, length));
    at += 4 + length;
  }
  return arrays;
}
