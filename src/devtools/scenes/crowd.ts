import { playClip } from '../../../components/animator.ts';
import { aimCamera, Camera } from '../../../components/camera.ts';
import { addCharacter } from '../../../components/character.ts';
import { Face, setShape } from '../../../components/face.ts';
import { addTransform } from '../../../components/transform.ts';
import { useCharacterFiles, useCharacterModels } from '../../../systems/models/models.ts';
import type { App } from '../../engine/app.ts';
import type { Scene } from '../../engine/launch.ts';
import { checkLevel, LEVEL_VERSION } from '../../level/level.ts';
import { useCamera } from '../../render/camera.ts';
import { useRenderer } from '../../render/renderer.ts';
import { InputError, noSuchName } from '../../util/errors.ts';
import type { ReadFile } from '../../util/files.ts';
import { PEER_LIGHTING, systemsNamed } from '../peer-settings.ts';
import { crowdClip, crowdOf, faceWeight } from '../workloads/crowd.ts';
import { numberOption } from '../workloads/setting.ts';

const readUrl: ReadFile = async (url) => {
  const response = await fetch(url);
  if (!response.ok) throw new InputError(`HTTP ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
};

async function crowd(app: App): Promise<void> {
  const { options, world } = app;
  const work = crowdOf(options);
  const { count, scale, targets } = work;
  useRenderer(app).shadows = numberOption(options, 'shadows', 0, 1) > 0;
  useCharacterFiles(app).read = readUrl;
  const { animation, face } = await useCharacterModels(app)('crowd').loaded;

  const clip = crowdClip(options, animation.byName);
  const index = animation.byName.get(clip);
  if (index === undefined) throw new InputError(`clip: ${noSuchName('clip', clip, animation.byName.keys())}`);
  const active = [
    ...new Map(face.all.filter(({ target }) => target < targets).map((shape) => [shape.name, shape])).values(),
  ];

  const faces = Array.from({ length: count }, (_, i) => {
    const entity = app.spawn();
    addTransform(world, entity, work.position(i), undefined, [scale, scale, scale]);
    addCharacter(world, entity, 'crowd');
    playClip(entity, clip, { time: work.phase(i) * animation.clips[index].duration });
    Face.blinks[entity] = 0;
    return active.map(({ name }) => setShape(entity, name, 0));
  });

  const camera = useCamera(app);
  aimCamera(camera, work.eye, work.target);
  Camera.fov[camera] = 60;
  app.addSystem('update', 'crowd faces', ({ elapsed }) => {
    for (let i = 0; i < count; i++)
      for (let k = 0; k < active.length; k++) faces[i][k].weight = faceWeight(i, active[k].target, elapsed);
  });
}

/** `?scene=crowd&model=URL&count=N&scale=S&clip=NAME&camera=close` */
export function scene(options: URLSearchParams): Scene {
  const level = checkLevel({
    version: LEVEL_VERSION,
    lighting: PEER_LIGHTING,
    // As the peers draw it.
    characterModels: { crowd: { file: 'crowd.glb', yaw: 0, usualClips: false } },
  });
  // A level's own files stay inside assets/; this one may be anywhere.
  level.characterModels.crowd.file = crowdOf(options).model;
  return { level, plugins: [crowd, ...systemsNamed('viewpoint', 'characters')] };
}
