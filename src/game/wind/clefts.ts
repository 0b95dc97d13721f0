/** A cleft between a rock and a cliff can be too deep to jump from. The wind lifts the player out, and back to firm ground. */
import { vec3 } from 'gl-matrix';
import { type App, groundNear, positionOf, TAU, usePlayer, Walker } from 'highmeadow';
import { useNotices } from '../notices.ts';
import { nearestOf, usePlaces } from '../places.ts';
import { isFree } from '../story.ts';
import { useRescue } from './rescue.ts';

/** One is stuck who has pushed in vain for so many seconds toward each of four sides, within so many metres. */
const PATIENCE = 0.5;
const REACH = 8;
/** The share of the wished speed below which a push is in vain. */
const HEADWAY = 0.4;
/** The ground must rise so high, so near, which a small room's does not. */
const CLIFF = { rise: 3, run: 4 };
/** The markers that are on open ground. */
const LANDINGS = /^(way-cliff|updraught|bell-meadow|square)/;

function isByCliff(app: App, feet: vec3): boolean {
  if (app.ground.isUnderground(feet[0], feet[1] + 1, feet[2])) return false;
  const around = Array.from({ length: 8 }, (_, i) => groundNear(app, feet, (i * TAU) / 8, CLIFF.run)[1]);
  return Math.max(...around) - app.ground.heightAt(feet[0], feet[2]) > CLIFF.rise;
}

export function clefts(app: App): void {
  const [player, notices, places, rescue] = [usePlayer(app), useNotices(app), usePlaces(app), useRescue(app)];
  const landings = [...places.all].filter(([name]) => LANDINGS.test(name)).map(([, { position }]) => position);
  const [feet, centre] = [vec3.create(), vec3.create()];
  /** Seconds, toward -X, +X, -Z and +Z. */
  const pushed = new Float64Array(4);

  function fishOut(): void {
    // None higher up, or a cleft would be a short cut along the ledge.
    const lower = [app.level.start.position, ...landings.filter((point) => point[1] <= feet[1])];
    notices.caption.show('The wind fishes you out', 3);
    rescue(lower[nearestOf(player, lower)]);
  }

  app.addSystem('fixed', 'wind', ({ delta }) => {
    positionOf(feet, player);
    if ((feet[0] - centre[0]) ** 2 + (feet[2] - centre[2]) ** 2 > REACH ** 2) {
      vec3.copy(centre, feet);
      pushed.fill(0);
    }
    const x = Walker.wish[player * 2];
    const z = Walker.wish[player * 2 + 1];
    if (Walker.groundSpeed[player] >= Math.sqrt(x * x + z * z) * HEADWAY || !isFree(app)) return;
    pushed[Math.abs(x) > Math.abs(z) ? Number(x > 0) : 2 + Number(z > 0)] += delta;
    if (Math.min(pushed[0], pushed[1], pushed[2], pushed[3]) < PATIENCE) return;
    pushed.fill(0);
    if (isByCliff(app, feet)) fishOut();
  });
}
