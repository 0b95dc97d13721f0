/** Things that the player can walk up to and use. */
import { addComponent, observe, onRemove } from 'bitecs';
import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import {
  type App,
  addTrigger,
  countInside,
  positionOf,
  resource,
  spawnAt,
  Transform,
  useInput,
  usePlayer,
} from 'highmeadow';
import { useNotices } from './notices.ts';
import { distanceTo } from './places.ts';
import { isFree } from './story.ts';

interface Use {
  /** Metres. */
  reach: number;
  /** The prompt, or an empty string while it cannot be used. Called each frame that the player is within reach. */
  label(): string;
  use(): void;
  /** Whether it comes before all else, however far it has swung. */
  isInHand?(): boolean;
}

const useUses = resource(() => new Map<number, Use>());
const Usable = {};

export function addUsable(app: App, entity: number, use: Use): void {
  const { world } = app;
  useUses(app).set(entity, use);
  addComponent(world, entity, Usable);
  addTrigger(world, entity, { group: 'player', radius: use.reach, height: 1.5 });
}

export function spawnUsable(app: App, position: ReadonlyVec3, use: Use): void {
  addUsable(app, spawnAt(app, position), use);
}

/** Seconds after a close-up in which nothing can be used, so that hurrying through a talk does not begin it again. */
const COOLDOWN = 0.6;

const position = vec3.create();

export function usables(app: App): void {
  const [input, player, notices] = [useInput(app), usePlayer(app), useNotices(app)];
  const entities = app.query(Usable, Transform);
  const uses = useUses(app);
  observe(app.world, onRemove(Usable), (entity: number) => uses.delete(entity));
  const busy = { until: 0 };

  app.addSystem('update', 'game', ({ elapsed }) => {
    notices.prompt = '';
    if (!isFree(app)) busy.until = elapsed + COOLDOWN;
    if (elapsed < busy.until) return;
    let nearest: Use | undefined;
    let least = Infinity;
    for (let i = 0; i < entities.length; i++) {
      const use = uses.get(entities[i]);
      const isInHand = use?.isInHand?.();
      if (!(isInHand || countInside(entities[i]) > 0) || !use?.label()) continue;
      const share = isInHand ? 0 : distanceTo(player, positionOf(position, entities[i])) / use.reach;
      if (share >= least) continue;
      least = share;
      nearest = use;
    }
    if (!nearest) return;
    notices.prompt = nearest.label();
    if (input.pressed('interact')) nearest.use();
  });
}
