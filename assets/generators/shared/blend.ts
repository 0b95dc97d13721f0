/** Joins heights or distance fields without a crease. */

/** The lesser of two values, with the corner rounded over `radius`: Quilez's quadratic smooth minimum. */
export function smoothMin(a: number, b: number, radius: number): number {
  const overlap = Math.max(radius - Math.abs(a - b), 0);
  return Math.min(a, b) - (overlap * overlap) / (4 * radius);
}

export const smoothMax = (a: number, b: number, radius: number): number => -smoothMin(-a, -b, radius);
