/** A cleft between a rock and a cliff can be too deep to jump from. The wind lifts the player back to where they were. */
import { vec3 } from 'gl-matrix';
import { positionOf } from '../../components/transform.ts';
import { Walker } from '../../components/walker.ts';
import { NO_SUPPORT } from '../core/collision/footing.ts';
import type { App } from '../engine/app.ts';
import { usePlayer } from '../engine/player.ts';
import { useNotices } from './notices.ts';
import { isFree } from './story.ts';
import { useRescue } from './wind.ts';

/** Seconds in all for which the player is held on steep ground before the wind comes. */
const PATIENCE = 2.5;
/** Metres between the spots that are remembered. The last but one is used, since the last may be at the brink. */
const SPACING = 3;

export function clefts(app: App): void {
  const [player, notices, rescue] = [usePlayer(app), useNotices(app), useRescue(app)];
  const [feet, last, refuge] = [0, 1, 2].map(() => vec3.clone(app.level.start.position));
  const held = { seconds: 0 };

  app.addSystem('fixed', 'wind', ({ delta }) => {
    if (!Walker.grounded[player] || Walker.airTime[player] > 0 || !isFree(app)) return;
    if (Walker.steep[player]) held.seconds += delta;
    else if (Walker.support[player] === NO_SUPPORT && vec3.distance(positionOf(feet, player), last) > SPACING) {
      vec3.copy(refuge, last);
      vec3.copy(last, feet);
      held.seconds = 0;
    }
    if (held.seconds < PATIENCE) return;
    held.seconds = 0;
    notices.caption.show('The wind fishes you out', 3);
    rescue(refuge);
  });
}
