/** What the pages that keep one skinned object a character have in common. The engine loads, animates and draws. */
import { crowdOf, faceWeight } from '../../src/devtools/workloads/crowd.ts';
import { createChooser } from './levels.js';
import { plainModel } from './plain-model.js';
import { BLACK } from './settings.js';

/** Metres from a character's feet that hold all of it. */
const REACH = 2;

/**
 * `load(url)` resolves to `add(position, scale, phase)`, which makes a character and returns its blendshapes, each
 * as `{ target, setWeight }`. `advance()` is for an engine that does not move its own clips on.
 */
export async function drawSkinned(stage, load, advance) {
  const options = new URLSearchParams(location.search);
  const work = crowdOf(options);
  const add = await load(await plainModel(work, options));
  const chooser = createChooser();
  chooser.aim(work.eye, work.target);
  // The camera is still, so those out of view are left out once and for all, and the engine need cull nothing.
  const shapes = Array.from({ length: work.count }, (_, i) =>
    chooser.sees(...work.position(i), REACH) ? add(work.position(i), work.scale, work.phase(i)) : [],
  );
  await stage.run(BLACK, (eye, target, frame) => {
    Object.assign(eye, work.eye);
    Object.assign(target, work.target);
    advance?.();
    for (let i = 0; i < shapes.length; i++)
      for (const shape of shapes[i]) shape.setWeight(faceWeight(i, shape.target, frame / 60));
  });
}
