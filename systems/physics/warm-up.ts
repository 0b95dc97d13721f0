import { ColliderDesc, HeightFieldFlags, RigidBodyDesc, TriMeshFlags, World } from '@dimforge/rapier3d-simd-compat';
import { sleep } from '../../src/util/deferred.ts';

const CORNERS = Float32Array.of(-1, 0, -1, 0, 0, 1, 1, 0, -1, 0, 0.5, 0);

/** Browsers compile each WebAssembly function as it is first called. A toy world has that done a little at a time, between frames. */
export async function warmUpRapier(): Promise<void> {
  const world = new World({ x: 0, y: -1, z: 0 });
  const grounds = [
    ColliderDesc.heightfield(1, 1, new Float32Array(4), { x: 4, y: 1, z: 4 }, HeightFieldFlags.FIX_INTERNAL_EDGES),
    ColliderDesc.trimesh(CORNERS, Uint32Array.of(0, 1, 2, 0, 3, 1), TriMeshFlags.FIX_INTERNAL_EDGES_TWO_SIDED),
  ];
  const things = [
    ColliderDesc.ball(0.5),
    ColliderDesc.cuboid(0.5, 0.5, 0.5),
    ColliderDesc.convexHull(CORNERS) as ColliderDesc,
  ];
  for (const shape of [...grounds, ...things]) {
    await sleep(0);
    world.createCollider(shape, things.includes(shape) ? world.createRigidBody(RigidBodyDesc.dynamic()) : undefined);
    await sleep(0);
    world.step();
  }
  world.free();
}
