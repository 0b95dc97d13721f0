import { audio } from '../systems/audio/index.ts';
import { bakedLight } from '../systems/baked-light/index.ts';
import { birds } from '../systems/birds/index.ts';
import { bloom } from '../systems/bloom/index.ts';
import { followCamera } from '../systems/camera/index.ts';
import { characters } from '../systems/characters/index.ts';
import { grass } from '../systems/grass/index.ts';
import { menu } from '../systems/menu/index.ts';
import { particles } from '../systems/particles/index.ts';
import { player } from '../systems/player.ts';
import { props } from '../systems/props/index.ts';
import { sky } from '../systems/sky/index.ts';
import { steering } from '../systems/steering.ts';
import { terrain } from '../systems/terrain/index.ts';
import { triggers } from '../systems/triggers.ts';
import { viewpoint } from '../systems/viewpoint.ts';
import { walker } from '../systems/walker.ts';
import { water } from '../systems/water/index.ts';
import { profiler } from './devtools/profiler/key.ts';
import type { Plugin } from './engine/app.ts';
import { launch } from './engine/launch.ts';
import { ambience } from './game/ambience.ts';
import { game } from './game/index.ts';

/** The frame, top to bottom. Within each stage and each pass, systems and painters run in this order. */
const plugins: Plugin[] = [
  // Playing
  player,
  game,
  steering,
  walker,
  triggers,
  followCamera,
  viewpoint,
  // Drawing, with what hides most first
  bakedLight,
  characters,
  props,
  birds,
  grass,
  terrain,
  sky,
  water,
  particles,
  bloom,
  // Sound, menus and tools
  ambience,
  audio,
  menu,
  profiler,
];

launch(async (options) => {
  const scene = options.get('scene');
  if (scene) return (await import('./devtools/load-scene.ts')).loadScene(scene, options);
  return { level: options.get('level') ?? 'valley', plugins };
});
