/** A model at rest, with its node transforms, skins and resting morph weights applied. */
import { mat3, mat4 } from 'gl-matrix';
import type { Geometry, Model, ModelNode, Primitive } from './model.ts';
import { flipWinding } from './vertices.ts';

/** One primitive of one node, in the model's space. */
export interface FlatPart extends Geometry {
  node: number;
}

/** Each node's transform to the model's space. */
export function restMatrices(nodes: ModelNode[]): mat4[] {
  const matrices: mat4[] = [];
  for (const { parent, rotation, translation, scale } of nodes) {
    const local = mat4.fromRotationTranslationScale(mat4.create(), rotation, translation, scale);
    matrices.push(parent < 0 ? local : mat4.multiply(local, matrices[parent], local));
  }
  return matrices;
}

function morphed(base: Float32Array, offsets: (Float32Array | undefined)[], weights: number[]): Float32Array {
  const out = base.slice();
  for (const [target, values] of offsets.entries()) {
    if (values && weights[target]) for (let i = 0; i < out.length; i++) out[i] += values[i] * weights[target];
  }
  return out;
}

/** These two work in place on the numbers from `at`. gl-matrix's would need a view or a copy of each. */
function movePoint(values: Float32Array, at: number, m: mat4): void {
  const x = values[at];
  const y = values[at + 1];
  const z = values[at + 2];
  const w = m[3] * x + m[7] * y + m[11] * z + m[15] || 1;
  for (let k = 0; k < 3; k++) values[at + k] = (m[k] * x + m[k + 4] * y + m[k + 8] * z + m[k + 12]) / w;
}

function turnDirection(values: Float32Array, at: number, m: mat3): void {
  const x = values[at];
  const y = values[at + 1];
  const z = values[at + 2];
  for (let k = 0; k < 3; k++) values[at + k] = x * m[k] + y * m[k + 3] + z * m[k + 6];
  const squared = values[at] ** 2 + values[at + 1] ** 2 + values[at + 2] ** 2;
  const scale = squared > 0 ? 1 / Math.sqrt(squared) : 0;
  for (let k = 0; k < 3; k++) values[at + k] *= scale;
}

/** Moves each vertex by its own matrix, keeping the surface's outside out where the matrices mirror. It owns the positions and normals. */
function transformGeometry(geometry: Geometry, matrixOf: (vertex: number) => mat4, isSkinned: boolean): Geometry {
  const { indices, positions, normals, uv0, uv1, uv2, colors, material } = geometry;
  const tangents = geometry.tangents?.slice();
  const [linear, forNormals] = [mat3.create(), mat3.create()];
  const count = positions.length / 3;
  let [mirrored, side, turnsNormals] = [0, 1, false];
  for (let i = 0; i < count; i++) {
    const matrix = matrixOf(i);
    if (i === 0 || isSkinned) {
      side = mat3.determinant(mat3.fromMat4(linear, matrix)) < 0 ? -1 : 1;
      turnsNormals = mat3.normalFromMat4(forNormals, matrix) !== null;
    }
    if (side < 0) mirrored++;
    movePoint(positions, i * 3, matrix);
    if (turnsNormals) turnDirection(normals, i * 3, forNormals);
    if (!tangents) continue;
    turnDirection(tangents, i * 4, linear);
    tangents[i * 4 + 3] *= side;
  }
  const facing = mirrored > count / 2 ? flipWinding(indices) : indices;
  return { indices: facing, positions, normals, tangents, uv0, uv1, uv2, colors, material };
}

/** The matrix that carries each vertex of a node's primitive to the model's space. It is reused between calls. */
export function vertexMatrices(
  model: Model,
  matrices: mat4[],
  node: number,
  { joints, weights }: Primitive,
): (vertex: number) => mat4 {
  const skin = model.skins[model.nodes[node].skin];
  if (!skin || !joints || !weights) return () => matrices[node];
  const palette = skin.joints.map((joint, i) =>
    mat4.multiply(mat4.create(), matrices[joint], skin.inverseBinds.subarray(i * 16, i * 16 + 16)),
  );
  const sum = mat4.create();
  return (vertex) => {
    mat4.multiplyScalar(sum, palette[joints[vertex * 4]], weights[vertex * 4]);
    for (let i = vertex * 4 + 1; i < vertex * 4 + 4; i++)
      mat4.multiplyScalarAndAdd(sum, sum, palette[joints[i]], weights[i]);
    return sum;
  };
}

export function flattenModel(model: Model): FlatPart[] {
  const matrices = restMatrices(model.nodes);
  return model.nodes.flatMap(({ mesh, weights }, node) =>
    (model.meshes[mesh]?.primitives ?? []).map((primitive) => {
      const [positions, normals] = (['positions', 'normals'] as const).map((field) =>
        morphed(
          primitive[field],
          primitive.targets.map((target) => target[field]),
          weights,
        ),
      );
      const matrixOf = vertexMatrices(model, matrices, node, primitive);
      return {
        ...transformGeometry({ ...primitive, positions, normals }, matrixOf, primitive.joints !== undefined),
        node,
      };
    }),
  );
}
