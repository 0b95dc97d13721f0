import { addComponent, type World } from 'bitecs';
import { bytes, floats, ints } from '../../components/growing.ts';

/** Metres a side. */
export const TILE_SIZE = 8;
/** Near the camera, a tile is drawn as 4×4 subtiles, which cull and sort more finely. Plant n stands in subtile n % 16. */
export const SUBTILES = 16;

/**
 * One square of the pool. It holds no blades: the vertex shader derives them from `cell`.
 * `bounds` is a box round its ground, its blades and their sway; `grows` is whether any blade stands in it.
 */
export const GrassTile = { cell: ints(2), bounds: floats(6), grows: bytes(), stale: bytes() };

export function addGrassTile(world: World, entity: number): void {
  GrassTile.cell.fill(0, entity * 2, entity * 2 + 2);
  GrassTile.bounds.fill(0, entity * 6, entity * 6 + 6);
  GrassTile.grows[entity] = 0;
  GrassTile.stale[entity] = 1;
  addComponent(world, entity, GrassTile);
}
