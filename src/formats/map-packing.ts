/**
 * A map's samples, range coded with nothing lost: about 60% of a PNG's size.
 * The code follows the width, height, channels and bit depth, in two bytes each.
 */
import { InputError } from '../util/errors.ts';
import {
  type BitCoder,
  codeError,
  ERROR_CONTEXTS,
  initialProbabilities,
  RangeDecoder,
  RangeEncoder,
} from './bake/range-coder.ts';
import type { Samples } from './png.ts';

const HEADER_BYTES = 8;
/** A height's context is how wrong its neighbours' guesses were, and in how many low bits they agree with zero. */
const ROUGHNESSES = 20;
const STEPS = 5;
/** A painted sample's is the sizes of three nearby changes, whether its neighbour is zero, and its channel. */
const SIZES = 7;
const SURROUNDINGS = SIZES ** 3 * 2 * 4;
/** Texels. */
const SPAN = 16;

const sizeOf = (change: number): number => 3 + Math.sign(change) * Math.min(3, ((Math.abs(change) + 19) / 20) | 0);

/** Writes the map to an encoder, or fills it from a decoder, as `codePaint` does. It guesses from three neighbours' slope. */
function codeHeights(coder: BitCoder, { width, channels, data }: Samples): void {
  const row = width * channels;
  const probabilities = initialProbabilities((ROUGHNESSES * (STEPS + 1) + 1) * ERROR_CONTEXTS);
  const sizes = new Int32Array(row + channels);
  for (let at = 0, slot = 0, last = 0; at < data.length; at++, slot = slot + 1 === row ? 0 : slot + 1) {
    const isInside = at >= row + channels;
    const left = isInside ? data[at - channels] : 0;
    const above = isInside ? data[at - row] : 0;
    const corner = isInside ? data[at - row - channels] : 0;
    const guess = left + above - corner;
    const near = last + sizes[slot] + sizes[slot + channels];
    const roughness = Math.min(32 - Math.clz32(Math.min(near, 1000) ** 2), ROUGHNESSES - 1);
    const bits = left | above | corner | (1 << (STEPS - 1));
    const step = 31 - Math.clz32(bits & -bits);
    const error = ((data[at] - guess) << 16) >> 16;
    const high = codeError(coder, probabilities, roughness * ERROR_CONTEXTS, ((error + 128) << 16) >> 24);
    const context = ROUGHNESSES + (high === 0 ? 1 + roughness * STEPS + step : 0);
    const whole = high * 256 + codeError(coder, probabilities, context * ERROR_CONTEXTS, (error << 24) >> 24);
    data[at] = guess + whole;
    sizes[slot] = last = Math.abs(whole);
  }
}

/** A texel's channels as one number. */
function texelAt({ channels, data }: Samples, at: number): number {
  let texel = 0;
  for (let i = 0; i < channels; i++) texel |= data[at + i] << (i * 8);
  return texel;
}

/** Codes the channels of a texel that differs from the one before it. */
function codeChange(coder: BitCoder, probabilities: Uint16Array, { width, channels, data }: Samples, at: number): void {
  const row = width * channels;
  for (let i = at, sum = 0; i < at + channels; i++) {
    const left = at > 0 ? data[i - channels] : 0;
    const above = at > row ? data[i - row] : 0;
    const ahead = at > row && width > 1 ? data[i - row + channels] : 0;
    const around = (sizeOf(above - left) * SIZES + sizeOf(ahead - left)) * SIZES + sizeOf(sum);
    const first = ((around * 2 + +(left === 0)) * 4 + i - at) * ERROR_CONTEXTS;
    data[i] = left + codeError(coder, probabilities, first, ((data[i] - left) << 24) >> 24);
    sum += data[i] - left;
  }
}

/** Painted maps are mostly flat. So a bit says whether a whole span repeats the texel before it, and if not, a bit for each texel. */
function codePaint(coder: BitCoder, samples: Samples): void {
  const { width, height, channels, data } = samples;
  const isWriting = coder instanceof RangeEncoder;
  const probabilities = initialProbabilities(SURROUNDINGS * ERROR_CONTEXTS);
  const [spanOdds, texelOdds] = [initialProbabilities(4), initialProbabilities(64)];
  /** The latest of each column and each span: of this row behind the cursor, and of the row above from it on. */
  const [texels, repeated, flat] = [new Int32Array(width), new Uint8Array(width + 1), new Uint8Array(width)];
  let [last, recent, overhead] = [0, 0, 0];
  for (let y = 0; y < height; y++)
    for (let left = 0; left < width; left += SPAN) {
      const [right, row] = [Math.min(left + SPAN, width), y * width];
      let isFlat = 1;
      for (let x = left; isWriting && x < right; x++) if (texelAt(samples, (row + x) * channels) !== last) isFlat = 0;
      isFlat = flat[left] = coder.code(spanOdds, flat[left] * 2 + +(texels[left] === last), isFlat);
      for (let x = left, at = (row + left) * channels; x < right; x++, at += channels) {
        overhead = ((overhead << 1) | repeated[x + 1]) & 7;
        const context = (recent << 4) | (overhead << 1) | +(texels[x] === last);
        repeated[x] = isFlat || coder.code(texelOdds, context, +(isWriting && texelAt(samples, at) === last));
        recent = ((recent << 1) | repeated[x]) & 3;
        if (repeated[x]) for (let i = at, rest = last; rest !== 0; i++, rest >>>= 8) data[i] = rest;
        else {
          codeChange(coder, probabilities, samples, at);
          last = texelAt(samples, at);
        }
        texels[x] = last;
      }
    }
}

export function packMap(samples: Samples): Uint8Array {
  const { width, height, channels, bitDepth } = samples;
  const encoder = new RangeEncoder();
  (bitDepth === 16 ? codeHeights : codePaint)(encoder, samples);
  const packed = new Uint8Array(HEADER_BYTES + encoder.bytes.length);
  new Uint16Array(packed.buffer, 0, 4).set([width, height, channels, bitDepth]);
  packed.set(encoder.bytes, HEADER_BYTES);
  return packed;
}

export function unpackMap(packed: Uint8Array): Samples {
  const [width, height, channels, bitDepth] = new Uint16Array(Uint8Array.from(packed.subarray(0, HEADER_BYTES)).buffer);
  const damaged = new InputError('the file is damaged or cut short');
  if ((bitDepth !== 8 && bitDepth !== 16) || channels > 4) throw damaged;
  const data = new (bitDepth === 16 ? Uint16Array : Uint8Array)(width * height * channels);
  const samples: Samples = { width, height, channels, bitDepth, data };
  const decoder = new RangeDecoder(packed.subarray(HEADER_BYTES));
  (bitDepth === 16 ? codeHeights : codePaint)(decoder, samples);
  if (HEADER_BYTES + decoder.at !== packed.length) throw damaged;
  return samples;
}
