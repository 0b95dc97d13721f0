/** A secret: toadstools stand round "fairy-ring". After dark each glows for a while when it is brushed past. */

import { vec3 } from 'gl-matrix';
import {
  type App,
  Appearance,
  addTrigger,
  FIREFLIES,
  groundNear,
  type MoteStyle,
  Motes,
  positionOf,
  setAppearance,
  spawnMotes,
  TAU,
  Transform,
  useLighting,
  usePlayer,
  writeVector,
} from 'highmeadow';
import { showRing } from '../effects.ts';
import { useNotices } from '../notices.ts';
import { spawnProp, usePlaces } from '../places.ts';
import { useStory } from '../story.ts';
import { addFavour, onceRewarded, playNote } from './favour.ts';
import { FAIRY_RING } from './scripts.ts';

const [COUNT, RADIUS] = [8, 3];
/** Long enough to go round at a walk. */
const GLOW_SECONDS = 11;
const HALO: MoteStyle = {
  count: 24,
  color: FIREFLIES.color,
  glow: 3,
  size: 0.04,
  life: 3,
  box: [0.5, 0.4, 0.5],
  swirl: 0.5,
};

const point = vec3.create();

/** They trail a little behind. */
function followWithFireflies(app: App): void {
  const [player, lighting] = [usePlayer(app), useLighting(app)];
  const at = positionOf(vec3.create(), player);
  const halo = spawnMotes(app, at, HALO);
  app.addSystem('update', 'favours', ({ delta }) => {
    positionOf(point, player)[1] += 1.1;
    writeVector(Transform.position, halo, vec3.lerp(at, point, at, Math.exp(-5 * delta)));
    Motes.amount[halo] = 0.3 + lighting.darkness * 0.7;
  });
}

export function fairyRing(app: App): void {
  const ring = usePlaces(app).all.get('fairy-ring');
  if (!ring) return;
  const [lighting, notices, { time, world }] = [useLighting(app), useNotices(app), app];
  const favour = addFavour(app, FAIRY_RING, [ring.position]);
  const litUntil = new Float64Array(COUNT);

  /** Night does not fall until the bells are home. */
  const whenToCome = (): string =>
    useStory(app).progress.endingSeen ? 'Doze by the inn’s fire until dark' : 'Come back on festival night';

  function brush(index: number): void {
    if (lighting.darkness < 0.5) return void notices.caption.show(`The toadstool snores. ${whenToCome()}`, 4);
    playNote(app, index);
    showRing(app, positionOf(point, toadstools[index]), FAIRY_RING.color, 1.2);
    litUntil[index] = time.elapsed + GLOW_SECONDS;
    if (litUntil.every((until) => until > time.elapsed)) favour.finish();
  }

  const toadstools = Array.from({ length: COUNT }, (_, i) => {
    const position = groundNear(app, ring.position, (i / COUNT) * TAU, RADIUS);
    const entity = spawnProp(app, 'toadstools', { position, yaw: i * 2 }, { moves: false });
    setAppearance(world, entity, { emission: FAIRY_RING.color, emissionStrength: 0 });
    addTrigger(world, entity, { radius: 1.2, height: 2, onEnter: () => brush(i) });
    return entity;
  });

  app.every(0.1, () => {
    for (let i = 0; i < COUNT; i++) {
      const share = Math.max(0, litUntil[i] - time.elapsed) / GLOW_SECONDS;
      Appearance.emissionStrength[toadstools[i]] = lighting.darkness * 0.03 + share * 0.3;
    }
  });
  onceRewarded(app, FAIRY_RING, () => followWithFireflies(app));
}
