import { vec2 } from 'gl-matrix';
import type { Plugin } from '../../engine/app.ts';
import type { Scene } from '../../engine/launch.ts';
import { checkLevel, LEVEL_VERSION, type LevelFile } from '../../level/level.ts';
import { RADIANS_PER_DEGREE, type Triple } from '../../math/scalar.ts';
import { useRenderer } from '../../render/renderer.ts';
import { flatSky, PEER_LIGHTING, peerCamera, systemsNamed } from '../peer-settings.ts';
import { FOREST_FLOOR, type Forest, forEachTree, forestOf } from '../workloads/forest.ts';
import { numberOption } from '../workloads/setting.ts';

/** The cosine of the widest bearing in the picture, and the metres that a tree may reach into it from outside. */
const [WIDEST, REACH] = [0.5, 15];

/** The trees that may be in the picture, as props. */
function asEntities(forest: Forest): LevelFile['entities'] {
  const [eye, target]: Triple[] = [0, 1].map(() => [0, 0, 0]);
  forest.aim(eye, target, 0);
  const ahead = vec2.normalize([0, 0], [target[0] - eye[0], target[2] - eye[2]]);
  const entities: LevelFile['entities'] = [];
  forEachTree(forest, (model, [x, y, z, scale, yaw]) => {
    const offset: vec2 = [x - eye[0], z - eye[2]];
    if (vec2.dot(offset, ahead) + REACH < vec2.length(offset) * WIDEST) return;
    const rotation: Triple = [0, yaw / RADIANS_PER_DEGREE, 0];
    entities.push({ id: `${entities.length}`, position: [x, y, z], rotation, scale, Prop: { model } });
  });
  return entities;
}

/**
 * `?scene=forest&count=200000&camera=ground|air|flight&shadows=0|1`. Shadows are on for over 500,000 trees.
 * With `still&reference`, every tree is its finest mesh: the picture that the others stand for.
 */
export function scene(options: URLSearchParams): Scene {
  const forest = forestOf(options);
  const { count, size, models, scatter, field, splat, aim } = forest;
  const hasShadows = numberOption(options, 'shadows', Number(count > 500_000), 1) > 0;
  const shadows: Plugin = (app) => {
    useRenderer(app).shadows = hasShadows;
  };
  const terrain = { size: [size, size], layers: [{ name: 'floor', color: FOREST_FLOOR }] };
  const isReference = options.has('reference');
  const trees = isReference ? { entities: asEntities(forest) } : { scatter };
  return {
    level: checkLevel({ version: LEVEL_VERSION, terrain, models, ...trees, lighting: PEER_LIGHTING }),
    ground: { field, splat },
    plugins: [peerCamera(aim), shadows, ...systemsNamed(isReference ? 'props' : 'scatter', 'terrain'), flatSky],
  };
}
