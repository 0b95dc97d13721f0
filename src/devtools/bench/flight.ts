import { aimCamera, Camera } from '../../../components/camera.ts';
import { useShots } from '../../../systems/camera/shots.ts';
import { createHit, useColliders } from '../../../systems/collision/colliders.ts';
import type { App } from '../../engine/app.ts';
import { useInput } from '../../engine/input.ts';
import type { Triple } from '../../math/scalar.ts';
import { useCamera } from '../../render/camera.ts';
import { useLighting } from '../../render/lighting.ts';
import type { Seek } from './measure.ts';
import { lightingOf, planRoute, type Route, type View } from './results/route.ts';

/** Metres above a view within which something solid counts as a roof. */
const HEADROOM = 8;
const FADE_SECONDS = 1.5;

/** Takes the camera from the game, and ignores the player's input. The shot that it returns is the camera from now on. */
function takeCamera(app: App, move?: (shot: View) => void): View {
  const camera = useCamera(app);
  const shot: View = { eye: [0, 0, 0], target: [0, 0, 0], fov: 50 };
  useInput(app).enter('benchmark');
  useShots(app).take(shot, 0);
  app.addSystem('update', 'route', () => {
    move?.(shot);
    // The follow camera obeys the shot; this is for a game that has none.
    aimCamera(camera, shot.eye, shot.target);
    Camera.fov[camera] = shot.fov;
  });
  return shot;
}

/** Returns the function that cuts to a view, and to its lighting. */
export function holdCamera(app: App): (view: View) => void {
  const shot = takeCamera(app);
  let shown = app.level.lighting[0].name;
  return (view) => {
    const { eye, target, fov } = view;
    const lighting = lightingOf(view, app.level);
    Object.assign(shot, { eye, target, fov });
    if (lighting !== shown) useLighting(app).fadeTo(lighting);
    shown = lighting;
  };
}

/** Takes the camera along the level's route, and ignores the player's input. */
export function flyRoute(app: App): { seek: Seek; stops: Route['stops'] } {
  const [lighting, colliders] = [useLighting(app), useColliders(app)];
  const isIndoors = (eye: Triple): boolean => colliders.raycast(createHit(), eye, [0, 1, 0], HEADROOM);
  const route = planRoute(app.level, (x, z) => app.ground.heightAt(x, z), isIndoors);
  const flight = { progress: 0, step: 0, lighting: '' };
  const shot = takeCamera(app, (shot) => {
    const state = route.aim(shot, flight.progress);
    if (state !== flight.lighting) lighting.fadeTo(state, FADE_SECONDS);
    flight.lighting = state;
    flight.progress += flight.step;
  });
  function seek(progress: number, frames: number): void {
    Object.assign(flight, { progress, step: 1 / (frames - 1), lighting: route.aim(shot, progress) });
    lighting.fadeTo(flight.lighting);
  }
  return { seek, stops: route.stops };
}
