import { addEntity, createWorld } from 'bitecs';
import fc from 'fast-check';
import { mat4, quat } from 'gl-matrix';
import { expect, test } from 'vitest';
import { addTransform, matrixOf, yawOf } from '../../components/transform.ts';

test("a Transform's matrix and yaw agree with gl-matrix", () => {
  const world = createWorld();
  const entity = addEntity(world);
  const triple = fc.array(fc.integer({ min: -80, max: 80 }), { minLength: 3, maxLength: 3 });
  const property = fc.property(triple, triple, triple, (position, degrees, scale) => {
    const rotation = quat.fromEuler([], ...degrees, 'yxz');
    addTransform(world, entity, position, rotation, scale);
    const expected = mat4.fromRotationTranslationScale([], rotation, position, scale);
    for (const [i, value] of matrixOf([], entity).entries()) expect(value).toBeCloseTo(expected[i], 3);
    expect(yawOf(entity)).toBeCloseTo((degrees[1] * Math.PI) / 180, 4);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
