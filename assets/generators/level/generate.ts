/** Gathers what the other generators made into levels/valley.json. */

import { type Heightfield, heightAt } from '../../../src/ground/heightfield.ts';
import { formatLevel } from '../../../src/level/format.ts';
import { checkLevel, LEVEL_SCHEMA, LEVEL_VERSION, type LevelFile, levelPath } from '../../../src/level/level.ts';
import type { Triple } from '../../../src/math/scalar.ts';
import { toThousandths } from '../../../src/math/scalar.ts';
import { blocksCave, caveEntities, caveModels, caveViews } from '../cave/layout.ts';
import { HOLE_MASK } from '../cave/plan.ts';
import { LAYERS } from '../layers/layers.ts';
import { NATURE_MODELS } from '../nature/models.ts';
import { writeAsset } from '../shared/files.ts';
import { SITES, type Site, VALLEY_SIZE } from '../sites.ts';
import { SPLAT_MAPS } from '../splat/generate.ts';
import { HEIGHT_RANGE, HEIGHTMAP, readGround } from '../terrain/heightmap.ts';
import { villageLayout } from '../village/layout.ts';
import { gardenTrees } from '../village/placements.ts';
import { ACTIONS_FILE, characterModels, playerModel } from '../villager/cast.ts';
import { courseEntities, courseMarkers, shapedLand } from './courses.ts';
import { entitiesOf } from './entities.ts';
import { needsRoom } from './favours.ts';
import { herdMarkers } from './herds.ts';
import { look } from './look.ts';
import { writeMasks } from './masks.ts';
import { questLayout } from './quest.ts';
import { SCATTER, sharesAt } from './scatter.ts';
import { landscapeViews } from './views.ts';
import { plantWilds } from './wilds.ts';

const SEED = 100;
const MASK_SIDE = 512;
/** North-north-west, over the village. */
const START_YAW = -150;

const toMillimetres = <T>(data: T): T =>
  JSON.parse(JSON.stringify(data, (_, value) => (typeof value === 'number' ? toThousandths(value) : value)));

async function composeLevel(stored: Heightfield): Promise<LevelFile> {
  const splines = toMillimetres(courseEntities(stored));
  const { ground, courses } = shapedLand(stored, splines);
  const standAt = ({ x, z }: Site): Triple => [x, heightAt(ground, x, z), z];
  const sites = Object.entries(SITES).map(([name, site]) => ({
    name,
    position: standAt(site),
    radius: site.flat || 4,
  }));
  const village = villageLayout((x, z) => heightAt(ground, x, z));
  const quest = questLayout(ground);
  const wilds = plantWilds(
    { ground, courses },
    gardenTrees,
    [...village.props, ...quest.markers.filter(needsRoom)],
    SEED,
  );
  const layout = toMillimetres({
    markers: [...sites, ...village.markers, ...quest.markers, ...herdMarkers(ground), ...courseMarkers(ground)],
    lights: village.lights,
    props: [...village.props, ...quest.props, ...wilds.props.filter((prop) => !blocksCave(prop))],
  });
  return {
    $schema: `../${LEVEL_SCHEMA}`,
    version: LEVEL_VERSION,
    name: 'Highmeadow',
    terrain: {
      heightmap: HEIGHTMAP,
      size: [VALLEY_SIZE, VALLEY_SIZE],
      heightRange: HEIGHT_RANGE,
      splat: SPLAT_MAPS,
      masks: {
        holes: HOLE_MASK,
        ...(await writeMasks('valley', VALLEY_SIZE, MASK_SIDE, (x, z) => sharesAt(wilds, courses, x, z))),
      },
      layers: LAYERS,
    },
    ...look,
    characterModels: {
      ...characterModels,
      [playerModel]: { ...characterModels[playerModel], clipFiles: [ACTIONS_FILE] },
    },
    start: { position: standAt(SITES.start), yaw: START_YAW, model: playerModel, walker: { swims: true } },
    views: { ...landscapeViews(ground), ...caveViews, ...village.views },
    bake: { file: 'bakes/valley.json', texelsPerMetre: 4 },
    models: { ...village.models, ...NATURE_MODELS, ...caveModels },
    scatter: SCATTER,
    entities: [...entitiesOf(layout), ...splines, ...caveEntities()],
  };
}

export async function generate(): Promise<void> {
  const level = toMillimetres(await composeLevel(await readGround()));
  checkLevel(level);
  await writeAsset(levelPath('valley'), formatLevel(level));
}
