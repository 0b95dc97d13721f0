import { expect, test } from 'vitest';
import { positionOf } from '../../components/transform.ts';
import { createGround } from '../../src/core/terrain/ground.ts';
import { Mirror } from '../../src/editor/mirror.ts';
import { movedTo, thingAt, withThing } from '../../src/editor/things.ts';
import { createApp } from '../../src/engine/app.ts';
import { createAssets } from '../../src/engine/assets.ts';
import { useProps } from '../../src/engine/props.ts';
import { bytesOf, openOn } from '../support/editor.ts';

test('after the game has removed a prop, edits reach the right ones, and an edit to that one reopens the level', async () => {
  const coins = [1, 2, 3].map((x) => ({ model: 'coin', position: [x, 0, 0] }));
  const file = { version: 1, terrain: { size: [16, 16] }, models: { coin: { file: 'coin.glb' } }, props: coins };
  const project = await openOn({ 'levels/test.json': bytesOf(file) });
  const { document } = project;
  const level = { ...document.level, lighting: [...document.level.lighting] };
  const ground = createGround(document.state.land, level.terrain.layers.length);
  const app = await createApp(
    { level, ground, assets: createAssets(project.read), options: new URLSearchParams() },
    [],
  );
  const [first, ...rest] = useProps(app).entries.keys();
  app.despawn(first);

  const mirror = new Mirror(app, project, document.state);
  function move(index, position) {
    const ref = { kind: 'props', index };
    document.edit('Move', { level: withThing(document.level, ref, movedTo(thingAt(document.level, ref), position)) });
    return mirror.update();
  }
  expect([move(1, [2, 0, 4]), move(1, [2, 0, 5])]).toEqual([true, true]);
  expect(rest.map((entity) => positionOf([0, 0, 0], entity)[2])).toEqual([5, 0]);
  expect(move(0, [1, 0, 5])).toBe(false);
});
