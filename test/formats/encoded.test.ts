import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encode } from '../../src/formats/encode.ts';
import { decoded, loadDecoder, RUN } from '../../src/formats/encoded.ts';
import { seededRandom } from '../../src/math/random.ts';

test('any bytes come back as they were, whether or not they fill their last element or run', async () => {
  await loadDecoder();
  const lengths = fc.oneof(fc.nat(40), fc.integer({ min: RUN * 12 - 13, max: RUN * 12 + 13 }));
  const property = fc.asyncProperty(lengths, fc.constantFrom(4, 12, 48), async (length, stride) => {
    const random = seededRandom(length);
    const bytes = Uint8Array.from({ length: length + 1 }, () => random() * 256).subarray(1);
    expect(Buffer.compare(decoded(await encode(bytes, stride)), bytes)).toBe(0);
  });
  await fc.assert(property, { seed: 1, numRuns: 30, examples: [[0, 4]] });
});
