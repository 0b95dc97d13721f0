/** The player's lantern, lit after dark and in the cave. On a staged page, the camera carries its light into the cave. */
import { set } from 'bitecs';
import { quat, vec3 } from 'gl-matrix';
import {
  type App,
  addAttachment,
  clamp,
  Light,
  positionOf,
  setAppearance,
  setOffset,
  setParent,
  spawnAt,
  Transform,
  useCamera,
  useLighting,
  usePlayer,
  useProps,
  writeVector,
} from 'highmeadow';
import { owns } from '../items.ts';
import { distanceTo, setScale, usePlaces } from '../places.ts';
import { useStory } from '../story.ts';

const FLAME = { color: '#ffc078', intensity: 4.5, range: 12, radius: 1.3, housing: 1.1 };
const CRYSTAL = { ...FLAME, color: '#8fd8ff', intensity: 9, range: 22, radius: 1.9 };
/** The light is higher and steadier than the hand, and far enough back to show its bearer. */
const HELD = { byPlayer: [-0.65, 1.4, -0.3], byCamera: [0.7, -0.2, -1.5] } as const;
/** Metres from the square within which the village's own lamps are enough. */
const LAMPLIT = 27;
const KINDLING_SECONDS = 0.6;

const [point, UPRIGHT] = [vec3.create(), quat.create()];

export function lantern(app: App): void {
  if (!Object.hasOwn(app.level.models, 'hand-lantern')) return;
  const [{ world, ground }, story, lighting] = [app, useStory(app), useLighting(app)];
  const [isStaged, square] = [story.phase === 'staged', usePlaces(app).centre];
  const bearer = isStaged ? useCamera(app) : usePlayer(app);
  const lamp = (): typeof FLAME => (owns(story.progress, 'crystal') ? CRYSTAL : FLAME);
  let lit: { light: number; hand: number; model?: number } | undefined;
  const flame = { share: 0 };

  function takeOut(): typeof lit {
    const [light, hand] = [app.spawn(set(Transform, {}), set(Light, lamp())), spawnAt(app, point)];
    setParent(world, light, bearer);
    setOffset(world, light, { position: [...(isStaged ? HELD.byCamera : HELD.byPlayer)] });
    if (isStaged) return { light, hand };
    const model = useProps(app).spawn({ model: 'hand-lantern', position: [point[0], point[1], point[2]], moves: true });
    if (lamp() === CRYSTAL) setAppearance(world, model, { color: '#60b8ff', emission: '#60b8ff' }, 'flame');
    setParent(world, model, hand);
    addAttachment(world, hand, bearer, 'rightHand', [-0.04, -0.03, 0]);
    return { light, hand, model };
  }

  app.addSystem('update', 'lantern', ({ delta, elapsed }) => {
    positionOf(point, bearer);
    const isInCave = ground.isUnderground(point[0], point[1] + Number(!isStaged), point[2]);
    const isOutLate = story.phase === 'play' && lighting.darkness > 0.9 && distanceTo(bearer, square) > LAMPLIT;
    const step = isStaged ? 1 : delta / KINDLING_SECONDS;
    flame.share = clamp(flame.share + (isInCave || isOutLate ? step : -step), 0, 1);
    if (flame.share > 0) lit ??= takeOut();
    if (!lit) return;
    Light.intensity[lit.light] =
      lamp().intensity * flame.share * (1 + Math.sin(elapsed * 11) * Math.sin(elapsed * 4.3) * 0.06);
    // A light that moves draws its shadows afresh in each frame. Outdoors, the moon's will do.
    Light.shadows[lit.light] = Number(isInCave);
    if (lit.model !== undefined) {
      writeVector(Transform.rotation, lit.model, UPRIGHT);
      setScale(lit.model, Math.min(1, flame.share * 2));
    }
    if (flame.share > 0) return;
    app.despawn(lit.light);
    app.despawn(lit.hand);
    lit = undefined;
  });
}
