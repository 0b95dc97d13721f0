/** The five bells: ringing where they are lost, floating at the player's shoulder, and hanging on their hooks. */
import { quat, type ReadonlyVec3, vec3 } from 'gl-matrix';
import {
  type App,
  addMotes,
  BELLS,
  CUES,
  damp,
  Follow,
  Motes,
  positionOf,
  resource,
  SPARKLES,
  spawnMotes,
  Transform,
  useCamera,
  usePlayer,
  useProps,
  useSounds,
  Walker,
  wrapAngle,
  writeVector,
  yawOf,
} from 'highmeadow';
import { BELL_NAMES, type BellName } from './cast.ts';
import { useConversation } from './conversation.ts';
import { BEACON, showBurst, showRing } from './effects.ts';
import { useNotices } from './notices.ts';
import { bearingTo, distanceTo, setScale, usePlaces } from './places.ts';
import { useGestures } from './player/gestures.ts';
import { BELL_DETAILS } from './script.ts';
import { type BellState, countBells, isFestival, isFree, isMissing, useStory } from './story.ts';
import { spawnUsable } from './usable.ts';

export interface Bell {
  readonly name: BellName;
  readonly entity: number;
  readonly beacon: number;
  readonly sound: string;
  readonly hook: ReadonlyVec3;
  /** Where it hangs while it is missing. Its challenge may move it. */
  readonly perch: vec3;
  /** How far it is from where it belongs. This dies away, which makes it fly there. */
  readonly slack: vec3;
  /** Radians that ringing adds to its swing. */
  swing: number;
  shown: BellState;
  untilRing: number;
}

/** Metres: to which a missing bell is heard, and within which hearing it puts it on the compass. */
const EARSHOT = 110;
const DISCOVERY = 60;
const RING_EVERY = 6;
/** Metres from the hook down to the middle of a bell. */
const DROP = 0.3;
const CARRIED_SCALE = 0.55;
/** Metres to the player's left, up and back, for each bell. */
// biome-ignore format: a bell a column
const SHOULDER = [[0.55, 1.55, 0.3], [-0.55, 1.5, 0.3], [0.85, 1.25, 0.5], [-0.85, 1.2, 0.5], [0.3, 1.05, 0.7]];
const DIRECTIONS = ['ahead', 'to your left', 'behind you', 'to your right'].map((way) => `♪ A bell rings, ${way}`);

export const useBells = resource((app): Record<BellName, Bell> => {
  const places = usePlaces(app);
  const bells = BELL_NAMES.map((name, i): Bell => {
    const hook = places.at(`hook-${i + 1}`);
    const position = places.all.get(`bell-${name}`)?.position ?? hook;
    const entity = useProps(app).spawn({ model: 'wind-bell', position, moves: true });
    addMotes(app.world, entity, {
      ...SPARKLES,
      color: BELL_DETAILS[name].color,
      box: [0.5, 0.4, 0.5],
      velocity: [0, -0.5, 0],
    });
    const beacon = spawnMotes(app, position, { ...BEACON, color: BELL_DETAILS[name].color });
    const [perch, slack] = [vec3.clone(position), vec3.create()];
    return { name, entity, beacon, sound: BELLS[i], hook, perch, slack, swing: 0, shown: 'lost', untilRing: 1 + i };
  });
  return Object.fromEntries(bells.map((bell) => [bell.name, bell])) as Record<BellName, Bell>;
});

const [target, middle] = [vec3.create(), vec3.create()];
const rotation = quat.create();

function middleOf({ entity }: Bell): vec3 {
  positionOf(middle, entity)[1] -= DROP;
  return middle;
}

export function ring(app: App, bell: Bell, volume = 0.8): void {
  const position = middleOf(bell);
  useSounds(app).play(bell.sound, { position, range: EARSHOT * 1.2, volume });
  // Larger from afar, so that it can be seen as far as it is heard.
  showRing(
    app,
    position,
    BELL_DETAILS[bell.name].color,
    0.9 + (bell.shown === 'hung' ? 0 : distanceTo(useCamera(app), position) * 0.07),
  );
  bell.swing = 0.5;
}

/** Whether the player's hands are within `reach` metres of a missing bell. */
export function touches(app: App, bell: Bell, reach: number): boolean {
  positionOf(target, usePlayer(app))[1] += 1;
  const isNear = vec3.squaredDistance(target, middleOf(bell)) < reach * reach;
  return isNear && isMissing(useStory(app).progress, bell.name) && isFree(app);
}

export function take(app: App, bell: Bell): void {
  const [story, notices] = [useStory(app), useNotices(app)];
  story.progress.bells[bell.name] = 'carried';
  ring(app, bell);
  showBurst(app, middleOf(bell), BELL_DETAILS[bell.name].color);
  useSounds(app).play(CUES.pickup, { volume: 0.6 });
  useGestures(app).play('cheer');
  notices.banner.show(`You found ${BELL_DETAILS[bell.name].title}`);
  notices.advice.show('Hang it in the square. With a bell, the wind runs at your heels', 6);
  story.changed.emit();
}

function hang(app: App, bell: Bell): void {
  const story = useStory(app);
  story.progress.bells[bell.name] = 'hung';
  bell.untilRing = 0.6;
  const left = ['', 'One', 'Two', 'Three', 'Four'][BELL_NAMES.length - countBells(story.progress, 'hung')];
  useNotices(app).banner.show(`${BELL_DETAILS[bell.name].title} is home${left && `. ${left} to go`}`);
  story.changed.emit();
}

function ringNowAndThen(app: App, bell: Bell): void {
  const [story, player, notices] = [useStory(app), usePlayer(app), useNotices(app)];
  const state = story.progress.bells[bell.name];
  bell.untilRing = RING_EVERY;
  if (state === 'hung') {
    // Out of step with each other, as the wind finds them.
    bell.untilRing = 11 + BELL_NAMES.indexOf(bell.name) * 1.7;
    if (distanceTo(useCamera(app), bell.hook) < EARSHOT && !isFestival(story.progress)) ring(app, bell, 0.4);
    return;
  }
  const distance = distanceTo(player, bell.perch);
  if (state === 'carried' || distance > EARSHOT || !isFree(app)) return;
  ring(app, bell);
  const turn = wrapAngle(bearingTo(player, bell.perch) - Follow.yaw[useCamera(app)]);
  if (distance > 20 && !notices.caption.text) notices.caption.show(DIRECTIONS[Math.round(turn / (Math.PI / 2)) & 3], 2);
  if (state === 'heard' || distance > DISCOVERY) return;
  story.progress.bells[bell.name] = 'heard';
  story.changed.emit();
}

/** Moves each bell to where its state puts it, and swings it. */
function poseBells(app: App): void {
  const [{ progress }, player, talk, { time }] = [useStory(app), usePlayer(app), useConversation(app), app];
  const all = Object.values(useBells(app));
  const shoulders = { yaw: 0 };

  function findShoulder(slot: number): void {
    const sine = Math.sin(shoulders.yaw);
    const cosine = Math.cos(shoulders.yaw);
    const offset = SHOULDER[slot];
    positionOf(target, player);
    target[0] += offset[0] * cosine - offset[2] * sine;
    target[1] += offset[1] + Math.sin(time.elapsed * 2.2 + slot * 2) * 0.05;
    target[2] -= offset[0] * sine + offset[2] * cosine;
  }

  function flyToTarget(bell: Bell, state: BellState): void {
    const { entity, slack } = bell;
    if (state !== bell.shown) {
      vec3.subtract(slack, positionOf(slack, entity), target);
      // From further off, it is a save being loaded.
      if (vec3.length(slack) > 10) vec3.zero(slack);
      bell.shown = state;
    }
    vec3.scale(slack, slack, Math.exp(-4 * time.delta));
    writeVector(Transform.position, entity, vec3.add(target, target, slack));
  }

  function show({ entity, beacon, perch, name, shown }: Bell): void {
    // Carried bells would get between a close-up and its face.
    const size = shown !== 'carried' ? 1 : talk.text ? 0 : CARRIED_SCALE;
    setScale(entity, damp(Transform.scale[entity * 3], size, 5, time.delta));
    Motes.amount[entity] = Number(isMissing(progress, name));
    Motes.amount[beacon] = Number(shown === 'heard');
    writeVector(Transform.position, beacon, perch);
  }

  function swing(bell: Bell, index: number): void {
    const carried = bell.shown === 'carried';
    bell.swing = damp(bell.swing, 0.07, 1.2, time.delta);
    const trailing = carried ? Math.min(Walker.groundSpeed[player] * 0.09, 0.7) : 0;
    quat.rotateY(rotation, quat.identity(rotation), carried ? shoulders.yaw : 0);
    quat.rotateX(rotation, rotation, trailing + Math.sin(time.elapsed * (5 + index * 0.4)) * bell.swing);
    writeVector(Transform.rotation, bell.entity, rotation);
  }

  app.addSystem('update', 'bells', ({ delta }) => {
    shoulders.yaw += damp(0, wrapAngle(yawOf(player) - shoulders.yaw), 5, delta);
    let slot = 0;
    for (let i = 0; i < all.length; i++) {
      const bell = all[i];
      const state = progress.bells[bell.name];
      if (state === 'carried') findShoulder(slot++);
      else vec3.copy(target, state === 'hung' ? bell.hook : bell.perch);
      flyToTarget(bell, state);
      show(bell);
      swing(bell, i);
    }
  });
}

export function bells(app: App): void {
  const story = useStory(app);
  const all = Object.values(useBells(app));
  const [x, , z] = usePlaces(app).centre;
  const labels = BELL_NAMES.map((name) => `Hang ${BELL_DETAILS[name].title}`);
  const firstCarried = (): number => BELL_NAMES.findIndex((name) => story.progress.bells[name] === 'carried');
  spawnUsable(app, [x, app.ground.heightAt(x, z), z], {
    reach: 4,
    label: () => labels[firstCarried()] ?? '',
    use: () => hang(app, all[firstCarried()]),
  });

  poseBells(app);
  if (story.phase === 'staged') return;
  app.addSystem('update', 'bells', ({ delta }) => {
    for (let i = 0; i < all.length; i++) {
      all[i].untilRing -= delta;
      if (all[i].untilRing <= 0) ringNowAndThen(app, all[i]);
    }
  });
}
