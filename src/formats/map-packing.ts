/**
 * A map's samples, range coded with nothing lost: about 60% of a PNG of heights, and 40% of a painted one.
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

const sizeOf = (change: number): number => 3 + Math.sign(change) * Math.min(3, ((Math.abs(change) + 19) / 20) | 0);

/** Each of these writes the map to an encoder, or fills it from a decoder. This one guesses from the slope of three neighbours. */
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

function areEqual({ channels, data }: Samples, a: number, b: number): number {
  for (let i = 0; i < channels; i++) if (data[a + i] !== (data[b + i] ?? 0)) return 0;
  return 1;
}

/** Painted maps are mostly flat, so a bit first says whether a texel repeats the one before. */
function codePaint(coder: BitCoder, samples: Samples): void {
  const { width, channels, data } = samples;
  const [row, isWriting] = [width * channels, coder instanceof RangeEncoder];
  const probabilities = initialProbabilities(SURROUNDINGS * ERROR_CONTEXTS);
  const repeats = initialProbabilities(64);
  /** Those bits, for the row above from the cursor on. */
  const repeated = new Uint8Array(width + 1);
  for (let at = 0, x = 0, recent = 0, overhead = 0; at < data.length; at += channels, x = x + 1 === width ? 0 : x + 1) {
    overhead = ((overhead << 1) | repeated[x + 1]) & 7;
    const isLevel = at < row + channels ? 1 : areEqual(samples, at - channels, at - row);
    const context = (recent << 4) | (overhead << 1) | isLevel;
    repeated[x] = coder.code(repeats, context, isWriting ? areEqual(samples, at, at - channels) : 0);
    recent = ((recent << 1) | repeated[x]) & 3;
    if (repeated[x]) for (let i = at; i < at + channels && at > 0; i++) data[i] = data[i - channels];
    else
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
