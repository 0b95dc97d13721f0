/**
 * Exact PNG samples. Browsers' own decoders cut 16 bits to 8 and lose colour under low alpha, and fast-png inflates
 * whatever it is given, however little the header declares. The first frame waits for this, so it inflates once, into
 * one buffer, and the usual file is then unfiltered where it lies.
 *
 *   chunks ─ inflate ─► rows, each led by its filter's number ─ unfilter ─► bytes ─ spread passes, palette ─► samples
 */
import { Unzlib } from 'fflate';
import { InputError } from '../errors.ts';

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

interface PngHeader {
  width: number;
  height: number;
  depth: number;
  channels: number;
  isGrey: boolean;
  hasPalette: boolean;
  isInterlaced: boolean;
}

/** A grid of pixels that is stored as a picture of its own. */
interface Pass {
  left: number;
  top: number;
  stepX: number;
  stepY: number;
  columns: number;
  rows: number;
  rowBytes: number;
}

const SIGNATURE = '\x89PNG\r\n\x1a\n';
const CHANNELS_BY_COLOR_TYPE = [1, 0, 3, 1, 2, 0, 4];
const DAMAGED = 'the PNG is damaged or cut short';
/** Bytes inflated at a time. Deflate makes at most 1,032 of one. */
const SLICE = 1 << 15;
/** Left, top, and steps across and down. */
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];
const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

const letters = (bytes: Uint8Array): string => String.fromCharCode(...bytes);

export function readPngHeader(bytes: Uint8Array): PngHeader {
  if (letters(bytes.subarray(0, 8)) !== SIGNATURE) throw new InputError('not a PNG file');
  if (bytes.length < 24) throw new InputError(DAMAGED);
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const [depth, type, , , interlace] = bytes.subarray(24);
  const [width, height, channels] = [view.getUint32(16), view.getUint32(20), CHANNELS_BY_COLOR_TYPE[type]];
  return { width, height, depth, channels, isGrey: !(type & 2), hasPalette: type === 3, isInterlaced: interlace === 1 };
}

function crcOf(bytes: Uint8Array): number {
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = CRC_TABLE[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
  return ~crc;
}

/** The contents of the chunks that make up the pixels, by type. */
function chunksOf(bytes: Uint8Array): Record<'IHDR' | 'PLTE' | 'tRNS' | 'IDAT', Uint8Array[]> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const chunks: ReturnType<typeof chunksOf> = { IHDR: [], PLTE: [], tRNS: [], IDAT: [] };
  for (let at = SIGNATURE.length; ; ) {
    const [end, type] = [at + 8 + view.getUint32(at), letters(bytes.subarray(at + 4, at + 8))];
    const crc = view.getInt32(end);
    if (type === 'IEND') return chunks;
    const kept = chunks[type as keyof typeof chunks];
    if (kept && crcOf(bytes.subarray(at + 4, end)) !== crc) throw new InputError(DAMAGED);
    kept?.push(bytes.subarray(at + 8, end));
    at = end + 4;
  }
}

function passesOf({ width, height, depth, channels, isInterlaced }: PngHeader): Pass[] {
  return (isInterlaced ? ADAM7 : [[0, 0, 1, 1]]).flatMap(([left, top, stepX, stepY]) => {
    const [columns, rows] = [Math.ceil((width - left) / stepX), Math.ceil((height - top) / stepY)];
    const rowBytes = Math.ceil((columns * depth * channels) / 8);
    return columns > 0 && rows > 0 ? { left, top, stepX, stepY, columns, rows, rowBytes } : [];
  });
}

/** A slice at a time, so that a small file cannot ask for more than `size` bytes or their time. */
function inflate(chunks: Uint8Array[], size: number, { width, height }: PngHeader): Uint8Array {
  // Some encoders leave a little over.
  const out = new Uint8Array(size + height + 8);
  let length = 0;
  const inflater = new Unzlib((part) => {
    if (length + part.length > out.length)
      throw new InputError(`the PNG holds more data than ${width}×${height} pixels take`);
    out.set(part, length);
    length += part.length;
  });
  for (const chunk of chunks)
    for (let at = 0; at < chunk.length; at += SLICE) inflater.push(chunk.subarray(at, at + SLICE));
  inflater.push(new Uint8Array(), true);
  if (length < size) throw new InputError(DAMAGED);
  return out;
}

function paeth(left: number, above: number, corner: number): number {
  const toLeft = Math.abs(above - corner);
  const toAbove = Math.abs(left - corner);
  const toCorner = Math.abs(left + above - 2 * corner);
  return toLeft <= toAbove && toLeft <= toCorner ? left : toAbove <= toCorner ? above : corner;
}

/** Adds to each byte of a row what its filter predicted from the pixel before, `back` bytes away, and the row above. */
function unfilterRow(filter: number, row: Uint8Array, above: Uint8Array, back: number): void {
  const { length } = row;
  if (filter === 1) for (let i = back; i < length; i++) row[i] += row[i - back];
  else if (filter === 2) for (let i = 0; i < length; i++) row[i] += above[i];
  else if (filter === 3) for (let i = 0; i < length; i++) row[i] += ((i < back ? 0 : row[i - back]) + above[i]) >> 1;
  else if (filter === 4)
    for (let i = 0; i < length; i++) row[i] += i < back ? above[i] : paeth(row[i - back], above[i], above[i - back]);
  else if (filter !== 0) throw new InputError(DAMAGED);
}

/** In place. Returns the pass's rows end to end, without the numbers of their filters. */
function unfilter(bytes: Uint8Array, { rows, rowBytes }: Pass, pixelBytes: number): Uint8Array {
  let above: Uint8Array = new Uint8Array(rowBytes);
  for (let y = 0; y < rows; y++) {
    const from = y * (rowBytes + 1) + 1;
    const filter = bytes[from - 1];
    const row = bytes.copyWithin(y * rowBytes, from, from + rowBytes).subarray(y * rowBytes, (y + 1) * rowBytes);
    unfilterRow(filter, row, above, pixelBytes);
    above = row;
  }
  return bytes.subarray(0, rows * rowBytes);
}

/** Puts a pass's pixels in their places. Those of under 8 bits get a byte each. */
function spread(out: Uint8Array, bytes: Uint8Array, pass: Pass, { width, depth }: PngHeader, pixelBytes: number): void {
  const { left, top, stepX, stepY, columns, rows, rowBytes } = pass;
  for (let y = 0; y < rows; y++)
    for (let x = 0; x < columns; x++) {
      const to = ((top + y * stepY) * width + left + x * stepX) * pixelBytes;
      const bit = x * depth;
      if (depth < 8) out[to] = (bytes[y * rowBytes + (bit >> 3)] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
      else for (let k = 0; k < pixelBytes; k++) out[to + k] = bytes[y * rowBytes + x * pixelBytes + k];
    }
}

function pixelsOf(compressed: Uint8Array[], header: PngHeader): Uint8Array {
  const { width, height, depth, channels, isInterlaced } = header;
  const [passes, pixelBytes] = [passesOf(header), Math.ceil((depth * channels) / 8)];
  const sizeOf = ({ rows, rowBytes }: Pass): number => rows * (rowBytes + 1);
  let bytes = inflate(
    compressed,
    passes.reduce((sum, pass) => sum + sizeOf(pass), 0),
    header,
  );
  if (!isInterlaced && depth >= 8) return unfilter(bytes, passes[0], pixelBytes);
  const pixels = new Uint8Array(width * height * pixelBytes);
  for (const pass of passes) {
    spread(pixels, unfilter(bytes, pass, pixelBytes), pass, header, pixelBytes);
    bytes = bytes.subarray(sizeOf(pass));
  }
  return pixels;
}

function lookUp(indices: Uint8Array, colors: Uint8Array, alphas: Uint8Array | undefined): Uint8Array {
  const channels = alphas ? 4 : 3;
  const out = new Uint8Array(indices.length * channels);
  for (let i = 0; i < indices.length; i++)
    for (let k = 0; k < channels; k++)
      out[i * channels + k] = k < 3 ? colors[indices[i] * 3 + k] : (alphas?.[indices[i]] ?? 255);
  return out;
}

function samplesOf(bytes: Uint8Array, header: PngHeader): Samples {
  const { width, height, depth, channels, hasPalette } = header;
  const isKnown = (channels > 1 ? [8, 16] : hasPalette ? [1, 2, 4, 8] : [1, 2, 4, 8, 16]).includes(depth);
  if (!isKnown || !(channels * width * height > 0)) throw new InputError(DAMAGED);
  const { PLTE, tRNS, IDAT } = chunksOf(bytes);
  const pixels = pixelsOf(IDAT, header);
  if (depth === 16) {
    const data = new Uint16Array(pixels.buffer, 0, pixels.length / 2);
    for (let i = 0; i < data.length; i++) data[i] = (pixels[i * 2] << 8) | pixels[i * 2 + 1];
    return { width, height, channels, bitDepth: 16, data };
  }
  if (hasPalette)
    return { width, height, channels: tRNS[0] ? 4 : 3, bitDepth: 8, data: lookUp(pixels, PLTE[0], tRNS[0]) };
  const data = depth < 8 ? pixels.map((grey) => (grey * 255) / (2 ** depth - 1)) : pixels;
  return { width, height, channels, bitDepth: 8, data };
}

/** The samples start their buffer, which may be a little longer. */
export function decodePng(bytes: Uint8Array): Samples {
  const header = readPngHeader(bytes);
  checkMapSize(header.width, header.height);
  try {
    return samplesOf(bytes, header);
  } catch (cause) {
    throw cause instanceof InputError ? cause : new InputError(DAMAGED, { cause });
  }
}
