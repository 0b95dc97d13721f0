/**
 * Animated characters, drawn as instances: a model costs the same few draws for one character or ten thousand.
 *
 *   late     every character's clips, speech and footsteps move on; attachments follow their joints
 *   prepare  those in sight get a record (records.ts), from which a pass makes their bone matrices (pose.frag)
 *   passes   one draw for each batch and level of detail (character.vert blends shapes, then skins)
 */
import { Attachment } from '../../components/attachment.ts';
import { Character } from '../../components/character.ts';
import { Transform } from '../../components/transform.ts';
import { blameFile, InputError, noSuchName } from '../../src/core/errors.ts';
import type { App } from '../../src/engine/app.ts';
import { headStart, useCast } from '../../src/engine/cast.ts';
import { useFigures } from '../../src/engine/models.ts';
import { decodeImage } from '../../src/gl/images.ts';
import { useRenderer } from '../../src/render/renderer.ts';
import { animate } from './animate.ts';
import { followJoint } from './attach.ts';
import { characterPainter } from './painter.ts';
import { createPoser } from './poser.ts';
import { Actor, type Troupe } from './troupe.ts';

async function loadTroupe(app: App, name: string): Promise<Troupe> {
  const figure = await useFigures(app)(name).loaded;
  for (const [index, { model, clip, expression }] of app.level.characters.entries()) {
    if (model !== name) continue;
    const { byName } = figure.animation;
    const { expressionNames } = figure.face;
    if (clip !== undefined && !byName.has(clip))
      throw new InputError(`characters[${index}].clip: ${noSuchName('clip', clip, byName.keys())}`);
    if (expression !== undefined && !expressionNames.includes(expression))
      throw new InputError(`characters[${index}].expression: ${noSuchName('expression', expression, expressionNames)}`);
  }
  const { file } = app.level.characterModels[name];
  const decoded = figure.images.map(({ bytes, name: image }) =>
    app.canvas && bytes.length > 0 ? blameFile(`${file}, image "${image}"`, () => decodeImage(bytes)) : undefined,
  );
  return { name, figure, images: await Promise.all(decoded), actors: [], count: 0, missing: new Set() };
}

export function characters(app: App): void {
  const troupes: Troupe[] = [];
  const troupeNamed = new Map<string | undefined, Troupe | null>();
  const request = (name: string): void => {
    troupeNamed.set(name, null);
    const loading = loadTroupe(app, name).then((troupe) => {
      troupes.push(troupe);
      troupeNamed.set(name, troupe);
    });
    app.assets.track(loading);
  };
  Object.keys(app.level.characterModels).forEach(request);
  useCast(app);

  const actors: (Actor | undefined)[] = [];
  const entities = app.query(Character, Transform);
  const attached = app.query(Attachment, Transform);
  const poser = createPoser(app);

  function cast(entity: number): Actor | undefined {
    const name = Character.model[entity] ?? '';
    const troupe = troupeNamed.get(name);
    if (troupe === undefined) request(name);
    if (!troupe) return undefined;
    const actor = new Actor(entity, troupe);
    actor.playback.idleTime = headStart(entity);
    while (actors.length <= entity) actors.push(undefined);
    actors[entity] = actor;
    Character.fresh[entity] = 0;
    return actor;
  }

  app.addSystem('late', 'characters', (time) => {
    for (let i = 0; i < troupes.length; i++) troupes[i].count = 0;
    for (let i = 0; i < entities.length; i++) {
      const entity = entities[i];
      let actor = actors[entity];
      if (actor && !Character.fresh[entity] && actor.troupe.name === Character.model[entity]) actor.isNew = false;
      else actor = cast(entity);
      if (!actor) continue;
      actor.frame = time.frame;
      actor.troupe.actors[actor.troupe.count++] = actor;
      animate(actor, time);
    }
    for (let i = 0; i < attached.length; i++) {
      const actor = actors[Attachment.character[attached[i]]];
      if (actor?.frame === time.frame) followJoint(attached[i], actor, poser);
    }
  });

  useRenderer(app).addPainter('characters', (gpu) => characterPainter(gpu, app, troupes, poser));
}
