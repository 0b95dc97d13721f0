import { vec3 } from 'gl-matrix';
import { expect, test } from 'vitest';
import { readVector } from '../../components/store.ts';
import { Transform } from '../../components/transform.ts';
import { flyRoute } from '../../src/devtools/bench/flight.ts';
import { useCamera } from '../../src/render/camera.ts';
import { createHit, useColliders } from '../../systems/collision/colliders.ts';
import { useProps } from '../../systems/props/props.ts';
import { openValley, valley } from './valley.ts';

test("the benchmark's route through the valley hits nothing solid, and ends at the festival", async () => {
  const { app } = await openValley({ query: 'bench' });
  const frames = 720;
  flyRoute(app).seek(0, frames);
  const eyes = Array.from({ length: frames }, () => {
    app.step(1 / 60);
    return readVector([0, 0, 0], Transform.position, useCamera(app));
  });
  const hit = createHit();
  const struck = eyes.slice(1).flatMap((to, i) => {
    const [direction, reach] = [vec3.normalize([], vec3.subtract([], to, eyes[i])), vec3.distance(to, eyes[i])];
    if (reach === 0 || !useColliders(app).raycast(hit, eyes[i], direction, reach)) return [];
    return `frame ${i}: ${useProps(app).entries.get(hit.entity)?.model ?? 'ground'}`;
  });
  expect(struck).toEqual([]);
  expect(vec3.distance(eyes.at(-1), valley.views.festival.eye)).toBeLessThan(0.01);
});
