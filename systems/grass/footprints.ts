/** The trail that Tramplers leave, as stamps that fade while the grass stands up again. */
import { Trampler } from '../../components/trampler.ts';
import { Transform } from '../../components/transform.ts';
import type { App } from '../../src/engine/app.ts';
import { useCamera } from '../../src/render/camera.ts';

/** Centre X and Z, strength, a spare, and the two half-axes. */
export const STAMP_WIDTH = 8;
/** Metres from the camera within which grass parts. */
export const TRAMPLE_RANGE = 20;
const RECOVERY_SECONDS = 1.6;
const SECONDS_BETWEEN_PRINTS = 0.07;
/** Higher above the ground than this, a walker is jumping over the grass or standing on a bridge. */
const CLEARANCE = 0.6;
const CAPACITY = 2048;

export interface Footprints {
  readonly stamps: Float32Array;
  count: number;
}

export function trackFootprints(app: App): Footprints {
  const tramplers = app.query(Trampler, Transform);
  const camera = useCamera(app);
  const { position } = Transform;
  const stamps = new Float32Array(CAPACITY * STAMP_WIDTH);
  const prints = { stamps, count: 0, kept: 0, sincePrint: 0 };

  app.addSystem('late', 'footprints', (time) => {
    // The spare number is each print's remaining life, from 1 to 0. The oldest come first.
    let faded = 0;
    for (let at = 0; at < prints.kept * STAMP_WIDTH; at += STAMP_WIDTH) {
      stamps[at + 3] -= time.delta / RECOVERY_SECONDS;
      stamps[at + 2] = stamps[at + 3] ** 2;
      if (stamps[at + 3] <= 0) faded++;
    }
    stamps.copyWithin(0, faded * STAMP_WIDTH, prints.kept * STAMP_WIDTH);
    prints.count = prints.kept -= faded;

    for (let i = 0; i < tramplers.length && prints.count < CAPACITY; i++) {
      const entity = tramplers[i];
      const x = position[entity * 3];
      const z = position[entity * 3 + 2];
      const near = Math.max(Math.abs(x - position[camera * 3]), Math.abs(z - position[camera * 3 + 2])) < TRAMPLE_RANGE;
      if (
        !near ||
        position[entity * 3 + 1] - app.ground.heightAt(x, z) > CLEARANCE ||
        app.ground.isUnderground(x, position[entity * 3 + 1], z)
      )
        continue;
      const at = prints.count++ * STAMP_WIDTH;
      stamps[at] = x;
      stamps[at + 1] = z;
      stamps[at + 2] = stamps[at + 3] = 1;
      stamps[at + 4] = stamps[at + 7] = Trampler.radius[entity];
    }

    // In a crowd the trail is given up, so that there is always room for where people stand now.
    prints.sincePrint += time.delta;
    if (prints.sincePrint < SECONDS_BETWEEN_PRINTS || prints.count > CAPACITY / 2) return;
    prints.sincePrint = 0;
    prints.kept = prints.count;
  });
  return prints;
}
