/** The last bell is hung: a peal, a look at the sky while it turns to night and the dancers gather, and a card. */
import { vec3 } from 'gl-matrix';
import {
  type App,
  CUES,
  Follow,
  lerp,
  placeWalker,
  smoothstep,
  useCamera,
  useLighting,
  usePlayer,
  useSettings,
  useShots,
  useSounds,
} from 'highmeadow';
import { ring, useBells } from './bells.ts';
import { useCards } from './cards.ts';
import { NIGHTFALL } from './evening.ts';
import { tellDeeds } from './favours/journal.ts';
import { useNotices } from './notices.ts';
import { usePlaces } from './places.ts';
import { isFestival, useStory } from './story.ts';

/** Seconds in, and the camera's eye and target then, in metres from the middle hook. */
const MOVES = [
  { at: 0, eye: [0.4, -0.9, 4.4], target: [0, -0.4, 0] },
  { at: 3.5, eye: [-0.4, -0.9, 3.7], target: [0, -0.4, 0] },
  { at: 6, eye: [-3.4, 0.7, 8.5], target: [-1, 10, -10] },
  { at: 10.5, eye: [-4, 0.9, 9.5], target: [1, 10, -10] },
  { at: 14.5, eye: [-7, 0.3, 13], target: [1, -0.2, -2] },
  { at: 60, eye: [7, 0.3, 13], target: [-1, -0.2, -2] },
];
const PEAL = [0, 1, 2, 3, 4, 3, 4];
/** The dancers come as it grows dark, while the camera is on the sky. */
const DUSK = { at: 3.5, seconds: 7 };
const CARD_AT = 17.5;
/** Where the player joins the dance, in metres from the middle hook, while the camera is on the sky. */
const DANCE_PLACE = { at: 7, x: -4.2, z: -1.6 };

export function ending(app: App): void {
  const [story, settings, cards] = [useStory(app), useSettings(app).values, useCards(app)];
  const [hook, bells] = [usePlaces(app).centre, Object.values(useBells(app))];
  const shot = { eye: vec3.create(), target: vec3.create(), fov: 52 };
  const clock = { seconds: 0 };
  let giveBack = (): void => {};
  let cues: { at: number; run: () => void }[] = [];

  function roam(): void {
    cards.show();
    giveBack();
    story.phase = 'play';
    useNotices(app).advice.show('The valley is yours. Your friends have something new to say', 7);
  }

  function showCard(): void {
    story.progress.endingSeen = true;
    story.changed.emit();
    const minutes = Math.max(1, Math.round(story.progress.secondsPlayed / 60));
    cards.show({
      look: 'ending',
      heading: 'The bells are home',
      text: 'They danced until the lanterns burned low, and the wind, forgiven, danced too.',
      note: `Five bells in ${minutes} minute${minutes > 1 ? 's' : ''}. ${tellDeeds(app)}Thank you for playing.`,
      choices: [{ label: 'Join the dance', run: roam }],
      onBack: roam,
    });
  }

  /** Facing the fireworks, and with no bells or dancers in the camera's way. */
  function joinDance(): void {
    const [x, z, camera] = [hook[0] + DANCE_PLACE.x, hook[2] + DANCE_PLACE.z, useCamera(app)];
    placeWalker(usePlayer(app), [x, app.ground.heightAt(x, z) + 0.3, z], 0);
    [Follow.yaw[camera], Follow.pitch[camera]] = [Math.PI, 0];
  }

  function begin(): void {
    story.phase = 'ending';
    giveBack = useShots(app).take(shot);
    cues = [
      ...PEAL.map((bell, i) => ({ at: 1 + i * 0.33, run: () => ring(app, bells[bell]) })),
      { at: DUSK.at, run: () => useLighting(app).fadeTo(NIGHTFALL, DUSK.seconds) },
      { at: DUSK.at + 0.6, run: () => useSounds(app).play(CUES.fanfare, { volume: 0.7, bus: 'music' }) },
      { at: DANCE_PLACE.at, run: joinDance },
      { at: CARD_AT, run: showCard },
    ].sort((a, b) => a.at - b.at);
  }

  function moveCamera(): void {
    let next = 1;
    while (next < MOVES.length - 1 && MOVES[next].at < clock.seconds) next++;
    const from = MOVES[next - 1];
    const to = MOVES[next];
    const share = settings.reducedMotion ? Number(next < MOVES.length - 1) : smoothstep(from.at, to.at, clock.seconds);
    for (let k = 0; k < 3; k++) {
      shot.eye[k] = hook[k] + lerp(from.eye[k], to.eye[k], share);
      shot.target[k] = hook[k] + lerp(from.target[k], to.target[k], share);
    }
  }

  // An ending that a reload cut short starts again.
  story.changed.listen(() => {
    if (story.phase === 'play' && isFestival(story.progress) && !story.progress.endingSeen) begin();
  });
  app.addSystem('update', 'game', ({ delta }) => {
    if (story.phase !== 'ending') return;
    clock.seconds += delta;
    while (cues.length > 0 && cues[0].at <= clock.seconds) cues.shift()?.run();
    moveCamera();
  });
}
