import { expect, test } from 'vitest';
import { RangeEncoder } from '../../src/formats/bake/range-coder.ts';

test("a code may be longer than V8's longest plain array, as that of the largest maps is", () => {
  const [encoder, probabilities] = [new RangeEncoder(), new Uint16Array(1)];
  // Each is a chance in 4,096, and so takes 12 bits.
  for (let i = 0; i < 80e6; i++) encoder.code(probabilities.fill(1), 0, 0);
  expect(encoder.bytes.length / 120e6).toBeCloseTo(1, 5);
});
