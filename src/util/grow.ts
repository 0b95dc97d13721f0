type NumberArray = Float32Array | Float64Array | Int32Array | Uint32Array | Uint8Array;

/** `array` if it holds `length` numbers, or else a copy with room for twice as many. */
export function withRoom<T extends NumberArray>(array: T, length: number): T {
  if (array.length >= length) return array;
  const larger = new (array.constructor as new (length: number) => T)(length * 2);
  larger.set(array);
  return larger;
}
