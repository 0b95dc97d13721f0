/** Keeps a map of the Clearings and holes round the camera, redrawn when one changes or the camera has moved far. */
import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import type { App } from '../../src/engine/app.ts';
import type { Gpu } from '../../src/gl/gpu.ts';
import type { HoleRect } from '../../src/ground/holes.ts';
import { Throttle } from '../../src/util/throttle.ts';
import { type ClearingStamps, useClearingStamps } from './clearing-stamps.ts';
import { STAMP_WIDTH } from './footprints.ts';
import { createStampMap, type StampMap } from './stamp-map.ts';

const TEXEL = 0.4;
/** Metres that the camera may stray from the map's centre. */
const RECENTRE_DISTANCE = 24;
/** While clearings keep changing, the map is drawn again at a rate of so many a frame. */
const STAMPS_PER_FRAME = 8192;

/** The stamps, followed by one for each hole. */
function withHoles({ data, count }: ClearingStamps, holes: readonly HoleRect[]): Float32Array {
  if (holes.length === 0) return data;
  const all = new Float32Array((count + holes.length) * STAMP_WIDTH);
  all.set(data.subarray(0, count * STAMP_WIDTH));
  for (const [i, { west, north, east, south }] of holes.entries()) {
    const [halfX, halfZ] = [(east - west + TEXEL) / 2, (south - north + TEXEL) / 2];
    all.set([(west + east) / 2, (north + south) / 2, 0, 0, halfX, 0, 0, halfZ], (count + i) * STAMP_WIDTH);
  }
  return all;
}

export function createClearings(gpu: Gpu, app: App): StampMap & { update(eye: ReadonlyVec3): void } {
  const map = createStampMap(
    gpu,
    'mask',
    Math.ceil((app.level.grass.radius + RECENTRE_DISTANCE + 1) / TEXEL) * 2,
    TEXEL,
  );
  const stamps = useClearingStamps(app);
  const centre = vec3.fromValues(Infinity, 0, 0);
  const redraws = new Throttle(STAMPS_PER_FRAME);
  let version = 0;
  gpu.onDispose(app.ground.holesChanged.listen(() => redraws.request()));

  return {
    ...map,
    update(eye) {
      stamps.update();
      if (version !== stamps.version) redraws.request();
      version = stamps.version;
      if (redraws.isDue(stamps.count) || vec3.distance(eye, centre) > RECENTRE_DISTANCE)
        map.draw(vec3.copy(centre, eye), withHoles(stamps, app.ground.holes), stamps.count + app.ground.holes.length);
    },
  };
}
