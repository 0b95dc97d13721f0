/** The glTF specification's rules for animation, morphing and skinning, applied to a description for `gltfFile`. */
import { mat3, mat4, quat, vec3 } from 'gl-matrix';

const mix = (...terms) => terms[0][0].map((_, k) => terms.reduce((sum, [values, share]) => sum + values[k] * share, 0));

function valueAt({ times, values, path, interpolation = 'LINEAR' }, time) {
  const key = (i) => (interpolation === 'CUBICSPLINE' ? values[i * 3 + 1] : values[i]);
  const i = times.findLastIndex((keyTime) => keyTime <= time);
  if (i < 0 || i === times.length - 1 || interpolation === 'STEP') return key(Math.max(i, 0));
  const span = times[i + 1] - times[i];
  const t = (time - times[i]) / span;
  if (interpolation === 'LINEAR')
    return path === 'rotation' ? quat.slerp([], key(i), key(i + 1), t) : mix([key(i), 1 - t], [key(i + 1), t]);
  const value = mix(
    [key(i), 2 * t ** 3 - 3 * t ** 2 + 1],
    [values[i * 3 + 2], span * (t ** 3 - 2 * t ** 2 + t)],
    [key(i + 1), -2 * t ** 3 + 3 * t ** 2],
    [values[i * 3 + 3], span * (t ** 3 - t ** 2)],
  );
  return path === 'rotation' ? quat.normalize([], value) : value;
}

/** The nodes, with a clip's values at `time`. */
export function nodesAt({ nodes, clips = [] }, clip, time) {
  const posed = nodes.map((node) => ({ translation: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1], ...node }));
  for (const channel of clips.find(({ name }) => name === clip)?.channels ?? [])
    posed[channel.node][channel.path] = valueAt(channel, time);
  return posed;
}

export function worldMatrix(nodes, index, root = mat4.identity([])) {
  const { parent, rotation, translation, scale } = nodes[index];
  const local = mat4.fromRotationTranslationScale([], rotation, translation, scale);
  return mat4.multiply([], parent === undefined ? root : worldMatrix(nodes, parent, root), local);
}

/** Every vertex of every node: its colour, which tells it from the others, and where it ends up. */
export function deform({ meshes, skins }, nodes, root) {
  return nodes.flatMap((node, index) =>
    (meshes[node.mesh]?.primitives ?? []).flatMap((primitive) =>
      Array.from({ length: primitive.POSITION.length / 3 }, (_, vertex) => {
        const read = (values, size) => values?.slice(vertex * size, (vertex + 1) * size) ?? Array(size).fill(0);
        const morph = (name, size, storedSize = size) =>
          mix(
            [read(primitive[name], storedSize).slice(0, size), 1],
            ...(primitive.targets ?? []).map((target, i) => [
              read(target[name], size),
              (node.weights?.[i] ?? 0) * (target._MASK?.[vertex] ?? 1),
            ]),
          );
        const skin = skins?.[node.skin];
        const jointMatrix = (joint) =>
          mat4.multiply([], worldMatrix(nodes, skin.joints[joint], root), skin.binds[joint]);
        const matrix = skin
          ? mix(...read(primitive.JOINTS_0, 4).map((joint, k) => [jointMatrix(joint), read(primitive.WEIGHTS_0, 4)[k]]))
          : worldMatrix(nodes, index, root);
        const turned = (direction, by) => vec3.normalize([], vec3.transformMat3([], direction, by));
        return {
          color: read(primitive.COLOR_0, 4),
          position: vec3.transformMat4([], morph('POSITION', 3), matrix),
          normal: turned(morph('NORMAL', 3), mat3.normalFromMat4([], matrix)),
          tangent: turned(morph('TANGENT', 3, 4), mat3.fromMat4([], matrix)),
          uv: morph('TEXCOORD_0', 2),
        };
      }),
    ),
  );
}
