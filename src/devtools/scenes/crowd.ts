/** `?scene=crowd&model=URL&count=N&scale=S&clip=NAME`: a grid of characters, each at its own time with its own face. */
import { playClip } from '../../../components/animator.ts';
import { aimCamera, Camera } from '../../../components/camera.ts';
import { addCharacter } from '../../../components/character.ts';
import { Face, setShape } from '../../../components/face.ts';
import { addTransform } from '../../../components/transform.ts';
import { noSuchName } from '../../core/character/names.ts';
import { InputError } from '../../core/errors.ts';
import type { ReadFile } from '../../core/files.ts';
import { checkLevel } from '../../core/level/level.ts';
import { numberOption } from '../../core/options.ts';
import type { App } from '../../engine/app.ts';
import { useCamera } from '../../engine/camera.ts';
import type { Scene } from '../../engine/launch.ts';
import { useFigureFiles, useFigures } from '../../engine/models.ts';
import { useRenderer } from '../../render/renderer.ts';
import { PEER_LIGHTING } from '../peer-settings.ts';
import { systemsNamed } from '../systems.ts';

const SPACING = 1.5;

const readUrl: ReadFile = async (url) => {
  const response = await fetch(url);
  if (!response.ok) throw new InputError(`HTTP ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
};

async function crowd(app: App): Promise<void> {
  const { options, world } = app;
  const count = Math.floor(numberOption(options, 'count', 1000, 100_000));
  const scale = numberOption(options, 'scale', 1, 1e6);
  const targets = numberOption(options, 'targets', 3, 1000);
  useRenderer(app).shadows = numberOption(options, 'shadows', 0, 1) > 0;
  useFigureFiles(app).read = readUrl;
  const { animation, face } = await useFigures(app)('crowd').loaded;

  const clip = options.get('clip') ?? [...animation.byName].find(([, index]) => index === 0)?.[0] ?? 'idle';
  const index = animation.byName.get(clip);
  if (index === undefined) throw new InputError(`clip: ${noSuchName('clip', clip, animation.byName.keys())}`);
  // The first few targets of every mesh are active.
  const active = [
    ...new Map(face.all.filter(({ target }) => target < targets).map((shape) => [shape.name, shape])).values(),
  ];

  const side = Math.ceil(Math.sqrt(count));
  const span = side * SPACING;
  const place = (cell: number): number => (cell + 0.5) * SPACING - span / 2;
  const faces = Array.from({ length: count }, (_, i) => {
    const entity = app.spawn();
    addTransform(world, entity, [place(i % side), 0, place(Math.floor(i / side))], undefined, [scale, scale, scale]);
    addCharacter(world, entity, 'crowd');
    playClip(entity, clip, { time: ((i * 0.618034) % 1) * animation.clips[index].duration });
    Face.blinks[entity] = 0;
    return active.map(({ name }) => setShape(entity, name, 0));
  });

  const camera = useCamera(app);
  aimCamera(camera, [0, span * 0.3, span * 1.05], [0, 0, span * 0.1]);
  Camera.fov[camera] = 60;
  app.addSystem('update', 'crowd faces', ({ elapsed }) => {
    for (let k = 0; k < active.length; k++)
      for (let i = 0; i < count; i++)
        faces[i][k].weight = 0.5 + 0.5 * Math.sin(elapsed * 2 + i + active[k].target * 2.1);
  });
}

export function scene(options: URLSearchParams): Scene {
  const level = checkLevel({
    version: 1,
    lighting: PEER_LIGHTING,
    characterModels: { crowd: { file: 'characters/wanderer.glb' } },
  });
  // A level's own files stay inside assets/; this one may be anywhere.
  level.characterModels.crowd.file = options.get('model') ?? `assets/${level.characterModels.crowd.file}`;
  return { level, plugins: [crowd, ...systemsNamed('viewpoint', 'characters')] };
}
