// The crowd as three.js usually draws one: GLTFLoader, then a copy of the model and an AnimationMixer for each character.
// The parts of a character share their skeleton, and only nodes that the clip moves work out their matrix again.
import { AnimationMixer, PropertyBinding } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { threeStage } from '../stages/three.js';
import { drawSkinned } from '../workloads/skinned.js';

const stage = threeStage(document.querySelector('canvas'));
const mixers = [];

function nodesOf(root) {
  const nodes = [];
  root.traverse((node) => nodes.push(node));
  return nodes;
}

function copyOf(model) {
  const copy = clone(model);
  const [originals, skeletons] = [nodesOf(model), new Map()];
  for (const [i, node] of nodesOf(copy).entries()) {
    if (!node.isSkinnedMesh) continue;
    if (!skeletons.has(originals[i].skeleton)) skeletons.set(originals[i].skeleton, node.skeleton);
    node.skeleton = skeletons.get(originals[i].skeleton);
  }
  return copy;
}

function addCharacter(model, clip, position, scale, phase) {
  const root = copyOf(model);
  root.position.fromArray(position);
  root.scale.setScalar(scale);
  root.updateMatrix();
  stage.scene.add(root);
  if (clip) {
    mixers.push(new AnimationMixer(root));
    mixers.at(-1).clipAction(clip).play().time = phase * clip.duration;
  }
  return nodesOf(root).flatMap(({ morphTargetInfluences: face = [] }) =>
    face.map((_, target) => ({
      target,
      setWeight(weight) {
        face[target] = weight;
      },
    })),
  );
}

async function load(url) {
  const { scene: model, animations } = await new GLTFLoader().loadAsync(url);
  const [clip] = animations;
  const moved = new Set(clip?.tracks.map(({ name }) => PropertyBinding.parseTrackName(name).nodeName));
  model.updateMatrixWorld();
  for (const node of nodesOf(model)) {
    Object.assign(node, { matrixAutoUpdate: moved.has(node.name), frustumCulled: false });
    // The renderer then skips the bones that hold no mesh.
    node.visible = nodesOf(node).some(({ isMesh }) => isMesh);
    // Sorting needs bounds. Copies take these, rather than each skinning its vertices to find its own.
    if (node.isSkinnedMesh) node.computeBoundingSphere();
  }
  stage.addLights();
  stage.scene.matrixWorldAutoUpdate = true;
  return addCharacter.bind(null, model, clip);
}

window.ready = drawSkinned(stage, load, () => {
  for (const mixer of mixers) mixer.update(1 / 60);
});
