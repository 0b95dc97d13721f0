/** A raft is moored at each marker "raft-N". A stroke of the paddle drives it the way that the camera looks. */
import { quat, vec3 } from 'gl-matrix';
import {
  type App,
  addAttachment,
  applyForce,
  Character,
  damp,
  FOOTSTEPS,
  Follow,
  NOBODY,
  playGesture,
  positionOf,
  spawnAt,
  spawnMotes,
  Transform,
  useCamera,
  usePlayer,
  useProps,
  useSounds,
  useWater,
  Walker,
  writeVector,
} from 'highmeadow';
import { DROPS, RIPPLE } from '../effects.ts';
import { frameWhile, turnWithCamera } from '../framing.ts';
import { distanceTo, setScale, usePlaces } from '../places.ts';
import { addUsable } from '../usable.ts';
import { useHands } from './handling.ts';
import { putBack, spawnThing } from './thing.ts';

/** Metres from the player at which a raft has been left, and finds its own way back. */
const ABANDONED = 60;
/** `dip` is the seconds into the gesture at which the blade meets the water. */
const STROKE = { seconds: 1.5, newtons: 2600, dip: 0.35 };
/** Metres from the top hand to the middle of the blade. */
const SHAFT = 1.8;

const [point, along, rotation, DOWN] = [vec3.create(), vec3.create(), quat.create(), vec3.fromValues(0, -1, 0)];

/** The shaft runs from the left hand through the right. Returns where its blade is, which it keeps up to date. */
function showPaddle(app: App): vec3 {
  const [player, hands, blade] = [usePlayer(app), useHands(app), vec3.create()];
  const paddle = useProps(app).spawn({ model: 'paddle', position: [0, 0, 0], moves: true });
  const [top, lower] = ['leftHand', 'rightHand'].map((joint) => {
    const hand = spawnAt(app, [0, 0, 0]);
    addAttachment(app.world, hand, player, joint);
    return hand;
  });
  setScale(paddle, 0);
  app.addSystem('late', 'things', ({ delta }) => {
    const [before, isOut] = [Transform.scale[paddle * 3], hands.hasPaddle && !Character.hidden[player]];
    if (!isOut && before === 0) return;
    setScale(paddle, isOut ? damp(before, 1, 10, delta) : 0);
    vec3.normalize(along, vec3.subtract(along, positionOf(along, lower), positionOf(point, top)));
    writeVector(Transform.position, paddle, point);
    writeVector(Transform.rotation, paddle, quat.rotationTo(rotation, DOWN, along));
    vec3.scaleAndAdd(blade, point, along, SHAFT);
  });
  return blade;
}

export function rafts(app: App): void {
  const moorings = usePlaces(app).numbered('raft');
  if (moorings.length === 0) return;
  const [player, camera, hands, blade] = [usePlayer(app), useCamera(app), useHands(app), showPaddle(app)];
  const all = moorings.map((mooring) => spawnThing(app, 'raft', mooring));
  const stroke = { raft: NOBODY, until: 0 };

  function splash(): void {
    vec3.copy(point, blade)[1] = useWater(app).surfaceAt(blade[0], blade[2]) + 0.03;
    if (!Number.isFinite(point[1])) return;
    for (const style of [DROPS, RIPPLE]) spawnMotes(app, point, style);
    useSounds(app).play(FOOTSTEPS.water[0], { volume: 0.6, rate: 0.7 });
  }

  for (const [i, raft] of all.entries()) {
    function use(): void {
      Object.assign(stroke, { raft, until: app.time.elapsed + STROKE.seconds });
      playGesture(player, 'paddle', { time: 0, fade: 0.12, ending: 'hold' });
      app.after(STROKE.dip, splash);
    }
    addUsable(app, raft, { reach: 2, label: () => (Walker.support[player] === raft ? 'Paddle' : ''), use });
    app.every(2, () => {
      const isAdrift = distanceTo(raft, moorings[i].position) > 4;
      if (isAdrift && distanceTo(player, positionOf(point, raft)) > ABANDONED) putBack(raft, moorings[i]);
    });
  }

  frameWhile(app, () => hands.hasPaddle, { pullBack: 1.2, tilt: 0.08 });
  app.addSystem('fixed', 'things', ({ elapsed }) => {
    hands.hasPaddle = hands.item === NOBODY && all.includes(Walker.support[player]);
    if (elapsed >= stroke.until) return;
    if (hands.hasPaddle) turnWithCamera(app);
    vec3.set(point, Math.sin(Follow.yaw[camera]), 0, Math.cos(Follow.yaw[camera]));
    applyForce(stroke.raft, vec3.scale(point, point, STROKE.newtons));
  });
}
