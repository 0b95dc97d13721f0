// Blends shapes, skins, and then places the vertex by its character's Transform.
#include <probe-light>
#include "./blendshapes.glsl"

uniform usampler2DArray u_posed, u_bakedPoses;
uniform sampler2D u_instances, u_transforms;
uniform int u_firstInstance, u_instanceStep, u_boneCount;
uniform float u_swell; // See model/swell.ts.

struct Instance {
  vec3 position; // These four are from transforms.ts.
  vec4 rotation;
  vec3 scale;
  vec3 tint;
  float pose;    // visibility-record.ts describes the rest.
  int firstShape;
  int shapeCount;
  bool hidesNodes;
  bool hasProbe;
};

Instance thisInstance() {
  vec4 entry = fetch(u_instances, u_firstInstance + gl_InstanceID * u_instanceStep);
  int at = int(entry.x) * 6;
  int listed = int(entry.w);
  return Instance(
    fetch(u_transforms, at).xyz,
    fetch(u_transforms, at + 1),
    fetch(u_transforms, at + 2).xyz,
    fetch(u_transforms, at + 2 + vertexTint()).rgb,
    entry.y, int(entry.z), listed >> 2, (listed & 2) == 2, (listed & 1) == 1);
}

// See model/hidden-nodes.ts.
bool isHidden(Instance character) {
  bool more = character.hidesNodes;
  for (int at = character.firstShape + character.shapeCount; more; at++) {
    ivec3 run = ivec3(fetch(u_lists, at).xyz);
    if (gl_VertexID >= run.x && gl_VertexID < run.y) return true;
    more = run.z > 0;
  }
  return false;
}

mat3x4 boneRows(usampler2DArray matrices, int bone) {
  ivec2 at = wrapped(bone);
  return mat3x4(
    uintBitsToFloat(texelFetch(matrices, ivec3(at, 0), 0)),
    uintBitsToFloat(texelFetch(matrices, ivec3(at, 1), 0)),
    uintBitsToFloat(texelFetch(matrices, ivec3(at, 2), 0)));
}

mat3x4 skinRows(usampler2DArray matrices, int firstBone) {
  ivec4 bones = firstBone + vertexBones();
  vec4 weights = vertexWeights();
  mat3x4 rows = boneRows(matrices, bones.x) * weights.x;
  if (weights.y > 0.) rows += boneRows(matrices, bones.y) * weights.y;
  if (weights.z > 0.) rows += boneRows(matrices, bones.z) * weights.z;
  if (weights.w > 0.) rows += boneRows(matrices, bones.w) * weights.w;
  return rows;
}

mat3x4 skinIn(float pose) {
  if (pose < 0.) return skinRows(u_posed, -1 - int(pose));
#ifdef DEPTH
  // The nearest is at most a 240th of a second off, which no shadow shows.
  return skinRows(u_bakedPoses, int(pose + .5) * u_boneCount);
#else
  mat3x4 rows = skinRows(u_bakedPoses, int(pose) * u_boneCount);
  if (fract(pose) > 0.) rows += (skinRows(u_bakedPoses, (int(pose) + 1) * u_boneCount) - rows) * fract(pose);
  return rows;
#endif
}

vec3 turned(vec3 v, vec4 q) { return v + 2. * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

// The vertex in the world, and where it is drawn. `side` is -1 in a mirror. What a variant never reads is compiled away.
Vertex placeVertex(Instance character, out float side) {
  Vertex vertex = restingVertex();
  vertex.position += vertex.normal * u_swell;
#ifdef SHAPES
  addShapes(vertex, character.firstShape, character.shapeCount);
#endif
  mat3x4 skin = skinIn(character.pose);
  skin = mat3x4(skin[0] * character.scale.x, skin[1] * character.scale.y, skin[2] * character.scale.z);
  vertex.position = turned(vec4(vertex.position, 1.) * skin, character.rotation) + character.position;
  gl_Position = isHidden(character) ? vec4(2., 2., 2., 1.) : u_viewProjection * vec4(vertex.position, 1.);

  // The cofactor matrix turns normals rightly under any scale, but for its sign in a mirror.
  mat3 rows = mat3(skin), cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
  side = dot(rows[0], cofactors[0]) < 0. ? -1. : 1.;
  vertex.normal = turned(normalize(vertex.normal * cofactors) * side, character.rotation);
  vertex.tangent = turned(vertex.tangent * rows, character.rotation);
  return vertex;
}

vec3 tintOf(Instance character) { return vertexTint() > 0 ? character.tint : vec3(1.); }

// As v_light holds it.
vec4 ambientOn(Instance character, vec3 normal) {
#ifndef SKY_LIT
  if (character.hasProbe) {
    int at = character.firstShape - 4;
    mat4 probe = mat4(fetch(u_lists, at), fetch(u_lists, at + 1), fetch(u_lists, at + 2), fetch(u_lists, at + 3));
    return probeLight(probe, normal);
  }
#endif
  return vec4(skyAmbient(normal), 2.);
}
