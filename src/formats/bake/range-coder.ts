/**
 * An adaptive binary range coder, as in LZMA: each context learns the probability of its bits as it goes.
 * On a lightmap it leaves a third less than gzip. The output is one long number, most significant byte first.
 */
import { withRoom } from '../../util/grow.ts';

const PROBABILITY_BITS = 12;
const PROBABILITY_ONE = 1 << PROBABILITY_BITS;
/** A probability moves toward each bit seen by the gap shifted right by this. */
const ADAPTATION_SHIFT = 5;
/** A byte is added whenever the range falls below this, which keeps it a small integer. */
const MIN_RANGE = 1 << 22;

/** Writes `bit`, or ignores it and reads one. Either way it returns the bit, so one routine can pack and unpack. */
export interface BitCoder {
  code(probabilities: Uint16Array, context: number, bit: number): number;
}

export function initialProbabilities(contexts: number): Uint16Array {
  return new Uint16Array(contexts).fill(PROBABILITY_ONE / 2);
}

function adapt(probabilities: Uint16Array, context: number, bit: number): number {
  const chance = probabilities[context];
  probabilities[context] = bit
    ? chance - (chance >> ADAPTATION_SHIFT)
    : chance + ((PROBABILITY_ONE - chance) >> ADAPTATION_SHIFT);
  return bit;
}

export class RangeEncoder implements BitCoder {
  /** Typed, since a plain array as long as a large map's code is more than V8 allows. */
  private written = new Uint8Array(0);
  private length = 0;
  private range = 1;

  /** The code so far. */
  get bytes(): Uint8Array {
    return this.written.subarray(0, this.length);
  }

  code(probabilities: Uint16Array, context: number, bit: number): number {
    for (; this.range < MIN_RANGE; this.range <<= 8) this.written = withRoom(this.written, ++this.length);
    const { written } = this;
    const split = (this.range >> PROBABILITY_BITS) * probabilities[context];
    this.range = bit ? this.range - split : split;
    for (let at = this.length - 1, carry = bit ? split : 0; carry > 0; at--, carry >>= 8) {
      carry += written[at];
      written[at] = carry & 255;
    }
    return adapt(probabilities, context, bit);
  }
}

export class RangeDecoder implements BitCoder {
  /** How many bytes it has read. */
  at = 0;
  private range = 1;
  private value = 0;

  constructor(private readonly bytes: Uint8Array) {}

  code(probabilities: Uint16Array, context: number): number {
    for (; this.range < MIN_RANGE; this.range <<= 8) this.value = (this.value << 8) | this.bytes[this.at++];
    const split = (this.range >> PROBABILITY_BITS) * probabilities[context];
    const bit = this.value < split ? 0 : 1;
    this.range = bit ? this.range - split : split;
    this.value -= bit * split;
    return adapt(probabilities, context, bit);
  }
}

/** Contexts for one byte: whether its error is zero, its sign, its length in bits, then those bits as a tree. */
const IS_ZERO = 0;
const SIGN = 1;
const LENGTH = 2;
const DIGITS = 16;
export const ERROR_CONTEXTS = DIGITS + 256;

/** Codes a number from -128 to 127, in the `ERROR_CONTEXTS` from `first` on. */
export function codeError(coder: BitCoder, probabilities: Uint16Array, first: number, error: number): number {
  if (coder.code(probabilities, first + IS_ZERO, +(error === 0))) return 0;
  const isNegative = coder.code(probabilities, first + SIGN, +(error < 0));
  const size = Math.abs(error);
  let length = 0;
  while (length < 7 && coder.code(probabilities, first + LENGTH + isNegative * 7 + length, +(size >> length > 1)))
    length++;
  let value = 1;
  for (let digit = length - 1; digit >= 0; digit--)
    value = value * 2 + coder.code(probabilities, first + DIGITS + (1 << length) + value - 1, (size >> digit) & 1);
  return isNegative ? -value : value;
}
