import { expect, test } from 'vitest';
import { setAppearance } from '../../../components/appearance.ts';
import { modelFromGeometry } from '../../../src/formats/gltf/from-geometry.ts';
import { useProps } from '../../../systems/props/props.ts';
import { drawnProps, expectLight, square } from '../../support/props.ts';
import { modelOf, paint, stage } from './stage.ts';

test.each([false, true])(
  'a prop passes through even mixes of its levels, with an Appearance: %s',
  async (isChanged) => {
    const level = (name, ...color) => ({ name, geometry: square(), material: { baseColor: [...color, 1] } });
    const model = modelFromGeometry(level('tree_LOD1', 0, 1, 0), level('tree_LOD0', 1, 0, 0));
    const { app, snap, look, renderer } = await drawnProps({ models: { tree: { model, lodDistances: [3] } } });
    const entity = useProps(app).spawn({ model: 'tree', position: [0, 1.2, 0] });
    if (isChanged) setAppearance(app.world, entity, {});
    function expectShare(green, triangles) {
      const { on } = snap(0.07);
      // Neighbours are alike, as a dither's would not be.
      for (const x of [-0.2, -0.16, -0.12, 0.1])
        expectLight(on([x, 1.2 + x, 0]), [0.4 * (1 - green), 0.4 * green, 0], 3);
      expect(renderer.gpu.counts.triangles).toBe(triangles);
    }
    look([0, 0.6, 3.5], [0, 0.6, 0]);
    expectShare(0, 4);
    look([0, 0.6, 3.9], [0, 0.6, 0]);
    for (const share of [0.25, 0.5, 0.75]) expectShare(share, 8);
    expectShare(1, 4);

    look([0, 0.6, 3.5], [0, 0.6, 0]);
    expectShare(0.75, 8);
    // A cut to another place leaves nothing half done.
    look([0, 0.6, 30], [0, 0.6, 0]);
    snap(0.01);
    look([0, 0.6, 3.5], [0, 0.6, 0]);
    expectShare(0, 4);
  },
);

test("a character's levels are both drawn for a moment, and cover it once between them", async () => {
  const rings = 24;
  const grid = Array.from({ length: (rings + 1) ** 2 }, (_, i) => [i % (rings + 1), Math.floor(i / (rings + 1))]);
  const dome = {
    POSITION: grid.flatMap(([x, y]) => [x / 12 - 1, y / 12 - 1, Math.sin(x / 4) * Math.sin(y / 4) * 0.2]),
    NORMAL: grid.flatMap(() => [0, 0, 1]),
    indices: grid.flatMap((at, i) => (at.includes(rings) ? [] : [i, i + 1, i + 25, i + 1, i + 26, i + 25])),
  };
  const sheet = modelOf([[dome, paint('sheet', [1, 1, 1, 0.5], { alphaMode: 'BLEND' })]]);
  const { spawn, snap, renderer } = await stage({ sheet }, { kinds: ['character'] });
  spawn('character', 'sheet');
  const triangles = () => {
    expectLight(snap(0.07).centre, 0.208, 3);
    // One more is drawn to pose it.
    return renderer.gpu.counts.triangles - 1;
  };
  snap();
  const fine = triangles();
  renderer.detailScale = 0.1;
  const [first, second, third, coarse] = [0, 1, 2, 3].map(triangles);
  expect(coarse).toBeLessThan(fine);
  expect([first, second, third]).toEqual(Array(3).fill(fine + coarse));
});
