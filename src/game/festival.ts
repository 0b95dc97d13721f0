/** The dance: rings of villagers round the bells. Each ring circles, then dances on the spot. */
import { addComponent, removeComponent } from 'bitecs';
import { vec3 } from 'gl-matrix';
import {
  Animator,
  type App,
  Appearance,
  bytes,
  floats,
  Light,
  playClip,
  type Random,
  readVector,
  resource,
  seededRandom,
  setAppearance,
  setExpression,
  smoothstep,
  TAU,
  Transform,
  usePlayer,
} from 'highmeadow';
import { BELL_NAMES } from './cast.ts';
import { chooseLook, GUESTS, type Look, pick, spawnStranger } from './crowd.ts';
import { eveningOf } from './evening.ts';
import { distanceTo, usePlaces } from './places.ts';
import { isFestival, useStory } from './story.ts';

/** `angle` is its place in the ring, in radians. */
export const Dancer = { ring: bytes(), angle: floats() };

/** Metres from the bells, and dancers: 300 in all. */
const RINGS = [
  { radius: 5.6, count: 30 },
  { radius: 7.6, count: 38 },
  { radius: 9.6, count: 46 },
  { radius: 11.6, count: 54 },
  { radius: 13.6, count: 62 },
  { radius: 15.6, count: 70 },
];
/** Those who are fading in or out take draws of their own, so only a few come or go at once. */
const ARRIVALS_PER_FRAME = 2;
const FADE_SECONDS = 0.5;
/** Metres from the bells within which a lamp shines on dancers. */
const LAMPLIT = 60;
/** Seconds, in whole bars of the tune: for the figure, and for the circling that ends it. */
const [FIGURE, CIRCLING] = [12, 4];
const CIRCLING_SPEED = 1.5;
/** Metres that dancers keep from the player. */
const ELBOW_ROOM = 1.1;

export const useFestival = resource(() => ({ on: false }));

const feet = vec3.create();

/** For a ring in which nobody looks like the two on either side. */
function looksRound(count: number, random: Random): Look[] {
  const looks: Look[] = [];
  for (let i = 0; i < count; i++)
    looks.push(chooseLook(random, GUESTS, [...looks.slice(-2), ...looks.slice(0, Math.max(i + 3 - count, 0))]));
  return looks;
}

function dance(app: App): void {
  const dusk = eveningOf(app);
  const [story, state, player] = [useStory(app), useFestival(app), usePlayer(app)];
  const [centreX, , centreZ] = usePlaces(app).centre;
  const floor = app.ground.heightAt(centreX, centreZ) + 0.02;
  const dancers = app.query(Dancer, Transform);
  const rings = RINGS.map((ring, i) => ({ ...ring, way: i % 2 ? 1 : -1, turned: 0, circling: 0 }));
  const random = seededRandom(app.level.seed + 3);
  const slots = RINGS.flatMap(({ count }, ring) =>
    looksRound(count, random).map((look, i) => ({ ring, angle: (i / count) * TAU, look })),
  );
  const step = { time: 0, speed: 1, fade: 0.4 };

  function fade(entity: number, isComing: boolean): void {
    const onEnd = (): void => (isComing ? removeComponent(app.world, entity, Appearance) : app.despawn(entity));
    setAppearance(app.world, entity, { opacity: Number(!isComing) });
    const show = (share: number): void => {
      Appearance.opacity[entity] = isComing ? share : 1 - share;
    };
    app.tween(FADE_SECONDS, show, { owner: entity, onEnd });
  }

  function leave(entity: number): void {
    removeComponent(app.world, entity, Dancer);
    if (story.phase === 'staged') app.despawn(entity);
    else fade(entity, false);
  }

  function arrive({ ring, angle, look }: (typeof slots)[number]): void {
    const entity = spawnStranger(app, [centreX, floor, centreZ], 0, random, look);
    Dancer.ring[entity] = ring;
    Dancer.angle[entity] = angle + ((random() - 0.5) * 0.3) / RINGS[ring].radius;
    addComponent(app.world, entity, Dancer);
    setExpression(entity, pick(random, ['happy', 'happy', 'laughing']));
    if (story.phase === 'play') fade(entity, true);
  }

  function move(entity: number): void {
    const ring = rings[Dancer.ring[entity]];
    const angle = Dancer.angle[entity] + ring.turned;
    const x = centreX + Math.sin(angle) * ring.radius - feet[0];
    const z = centreZ + Math.cos(angle) * ring.radius - feet[2];
    const gap = Math.sqrt(x * x + z * z) + 1e-3;
    const room = gap < ELBOW_ROOM * 2 ? (ELBOW_ROOM + (gap * gap) / (ELBOW_ROOM * 4)) / gap : 1;
    Transform.position[entity * 3] = feet[0] + x * room;
    Transform.position[entity * 3 + 2] = feet[2] + z * room;
    // On the spot, the rings face each other in pairs. Passing the yaw to setYaw would box 300 numbers a frame.
    const halfYaw = (angle + ((ring.way + 1 - ring.circling) * Math.PI) / 2) / 2;
    Transform.rotation[entity * 4 + 1] = Math.sin(halfYaw);
    Transform.rotation[entity * 4 + 3] = Math.cos(halfYaw);
    Animator.groundSpeed[entity] = ring.circling * CIRCLING_SPEED;
    const clip = ring.circling > 0.5 ? undefined : 'dance';
    if (clip === Animator.clip[entity]) return;
    step.time = (app.time.elapsed + Dancer.ring[entity] * 2 + random() * 0.12) % 4;
    playClip(entity, clip, step);
  }

  app.addSystem('update', 'festival', ({ delta, elapsed }) => {
    if (!state.on) {
      const staying = story.phase === 'staged' ? 0 : Math.max(0, dancers.length - ARRIVALS_PER_FRAME);
      for (let i = dancers.length - 1; i >= staying; i--) leave(dancers[i]);
      return;
    }
    // A staged picture is whole at once. While dusk is still falling they arrive as they do in play.
    const most =
      story.phase === 'staged' && dusk() === 1
        ? slots.length
        : Math.min(slots.length, dancers.length + ARRIVALS_PER_FRAME);
    for (let i = dancers.length; i < most; i++) arrive(slots[i]);
    for (let i = 0; i < rings.length; i++) {
      const ring = rings[i];
      const beat = (elapsed + i * 4 + 2) % FIGURE;
      ring.circling =
        smoothstep(FIGURE - CIRCLING, FIGURE - CIRCLING + 0.5, beat) * smoothstep(FIGURE, FIGURE - 0.5, beat);
      ring.turned += (ring.way * ring.circling * CIRCLING_SPEED * delta) / ring.radius;
    }
    readVector(feet, Transform.position, player);
    for (let i = 0; i < dancers.length; i++) move(dancers[i]);
  });
}

/** A lantern's shadows take six maps, each with the crowd in it, and a pool's only one. So only the pools cast. */
function lanternShadows(app: App): (isCrowded: boolean) => void {
  const centre = usePlaces(app).centre;
  const isLantern = (light: number): boolean => Light.shadows[light] === 1 && !Light.spot[light];
  const lanterns = app.query(Light).filter((light) => isLantern(light) && distanceTo(light, centre) < LAMPLIT);
  return (isCrowded) => {
    for (const light of lanterns) Light.shadows[light] = Number(!isCrowded);
  };
}

export function festival(app: App): void {
  const [story, state, dusk] = [useStory(app), useFestival(app), eveningOf(app)];
  const setCrowded = lanternShadows(app);
  app.addSystem('update', 'festival', () => {
    const isDusk = dusk() > 0.5;
    // A staged page has no story, so there the time of day decides.
    if (story.phase === 'staged' && isDusk !== state.on)
      for (const name of BELL_NAMES) story.progress.bells[name] = isDusk ? 'hung' : 'lost';
    const wasOn = state.on;
    state.on = isDusk && isFestival(story.progress);
    if (state.on !== wasOn) setCrowded(state.on);
  });
  dance(app);
}
