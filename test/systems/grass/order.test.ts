import { expect, test } from 'vitest';
import { orderPlants } from '../../../systems/grass/order.ts';

test('every plant of a subtile is drawn once, in its order along the axis that the camera faces, with few extra', () => {
  const order = new Float32Array(4);
  for (const [forward, step] of [
    [[1, 0, 0.5], 0.7548776662],
    [[0.5, 0, 1], 0.569840291],
  ])
    for (let plants = 24; plants < 1700; plants += 37) {
      const count = orderPlants(order, plants, forward);
      const drawn = Array.from({ length: count }, (_, k) => (k * order[1]) % count);
      expect(new Set(drawn).size).toBe(count);
      expect(count - plants).toBeGreaterThanOrEqual(0);
      expect(count - plants).toBeLessThan(60);
      const strays = drawn.map((plant, k) => plant * step - k / count);
      expect(Math.max(...strays.map((stray) => Math.abs(stray - Math.round(stray))))).toBeLessThan(0.121);
    }
});
