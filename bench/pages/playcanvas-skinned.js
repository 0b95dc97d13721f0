// The crowd as PlayCanvas usually draws one: a container asset, then an entity with an anim component for each character.
import {
  AnimComponentSystem,
  Asset,
  Color,
  ContainerHandler,
  Entity,
  LightComponentSystem,
  RenderComponentSystem,
  SORTMODE_MATERIALMESH,
  TextureHandler,
} from 'playcanvas';
import { playCanvasStage } from '../stages/playcanvas.js';
import { drawSkinned } from '../workloads/skinned.js';

const stage = playCanvasStage(document.querySelector('canvas'), {
  systems: [RenderComponentSystem, AnimComponentSystem, LightComponentSystem],
  handlers: [ContainerHandler, TextureHandler],
});
const { root, scene, assets } = stage.app;

function addLights() {
  scene.ambientLight = new Color(0.54, 0.59, 0.67);
  const sun = new Entity();
  sun.addComponent('light', { type: 'directional', color: new Color(1, 0.92, 0.8) });
  sun.setEulerAngles(48.2, 26.6, 0);
  root.addChild(sun);
}

function shapesOf({ morphInstance: face }) {
  const shapeOf = (_, target) => ({ target, setWeight: (weight) => face.setWeight(target, weight) });
  return face?.morph.targets.map(shapeOf) ?? [];
}

function addCharacter(container, position, scale, phase) {
  const [place, model] = [new Entity(), container.instantiateRenderEntity({ castShadows: false })];
  place.setLocalPosition(...position);
  place.setLocalScale(scale, scale, scale);
  place.addChild(model);
  root.addChild(place);
  const clip = container.animations[0]?.resource;
  if (clip) {
    model.addComponent('anim').assignAnimation('clip', clip);
    model.anim.update(0);
    model.anim.baseLayer.activeStateCurrentTime = phase * clip.duration;
  }
  const meshes = model.findComponents('render').flatMap(({ meshInstances }) => meshInstances);
  for (const mesh of meshes) mesh.cull = false;
  return meshes.flatMap(shapesOf);
}

async function load(url) {
  stage.layer.opaqueSortMode = SORTMODE_MATERIALMESH;
  addLights();
  const asset = new Asset('crowd', 'container', { url, filename: 'crowd.glb' });
  assets.add(asset);
  assets.load(asset);
  await new Promise(
    (resolve, reject) => asset.on('error', (cause) => reject(new Error(cause))) && asset.ready(resolve),
  );
  return addCharacter.bind(null, asset.resource);
}

window.ready = drawSkinned(stage, load);
