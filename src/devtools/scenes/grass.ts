import { checkLevel } from '../../core/level/level.ts';
import type { Scene } from '../../engine/launch.ts';
import { PEER_LIGHTING, peerCamera } from '../peer-settings.ts';
import { systemsNamed } from '../systems.ts';
import { BLADE, MEADOW_HEADING, meadowEye, meadowSize } from '../workloads/meadow.ts';

/** `?scene=grass&density=100&radius=100` */
export function scene(options: URLSearchParams): Scene {
  const level = checkLevel({
    version: 1,
    terrain: { size: [4000, 4000] },
    grass: { ...meadowSize(options), species: [{ name: 'grass', ...BLADE }] },
    lighting: PEER_LIGHTING,
  });
  return { level, plugins: [peerCamera(meadowEye, MEADOW_HEADING), ...systemsNamed('grass', 'terrain', 'sky')] };
}
