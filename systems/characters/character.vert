#include <probe-light>
#include "./blendshapes.glsl"
#include "./varyings.glsl"

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_tangent;
layout(location = 3) in vec4 a_uv;
layout(location = 4) in vec4 a_color;
layout(location = 5) in vec4 a_finish;
layout(location = 6) in uvec4 a_bones;
layout(location = 7) in vec4 a_weights;
layout(location = 8) in uint a_column;
// The character's Transform and tint, from instances.ts.
layout(location = 9) in vec4 a_place;     // w: where its bones start in u_bones.
layout(location = 10) in vec4 a_rotation;
layout(location = 11) in vec4 a_scale;    // w: where its shapes start in u_lists.
layout(location = 12) in vec4 a_tint;     // w: twice the number of its shapes, plus 1 if a light probe lies before them.

uniform usampler2DArray u_bones;

mat3x4 boneRows(uint bone) {
  ivec2 at = wrapped(int(a_place.w) + int(bone));
  return mat3x4(
    uintBitsToFloat(texelFetch(u_bones, ivec3(at, 0), 0)),
    uintBitsToFloat(texelFetch(u_bones, ivec3(at, 1), 0)),
    uintBitsToFloat(texelFetch(u_bones, ivec3(at, 2), 0)));
}

// Weights come strongest first.
mat3x4 skinRows() {
  mat3x4 rows = boneRows(a_bones.x) * a_weights.x;
  if (a_weights.y > 0.) rows += boneRows(a_bones.y) * a_weights.y;
  if (a_weights.z > 0.) rows += boneRows(a_bones.z) * a_weights.z;
  if (a_weights.w > 0.) rows += boneRows(a_bones.w) * a_weights.w;
  return rows;
}

vec3 turned(vec3 v) { return v + 2. * cross(a_rotation.xyz, cross(a_rotation.xyz, v) + a_rotation.w * v); }

#ifdef BAKED
vec4 lightAt(vec3 normal) {
  if (int(a_tint.w) % 2 == 0) return vec4(skyAmbient(normal), 1.);
  int probe = int(a_scale.w) - 4;
  return probeLight(mat4(fetch(u_lists, probe), fetch(u_lists, probe + 1), fetch(u_lists, probe + 2), fetch(u_lists, probe + 3)), normal);
}
#endif

void main() {
  Vertex vertex = Vertex(a_position, a_normal, a_tangent.xyz, a_uv.xy);
#ifdef SHAPES
  addShapes(vertex, int(a_scale.w), int(a_tint.w) / 2, a_column);
#endif
  mat3x4 skin = skinRows();
  skin = mat3x4(skin[0] * a_scale.x, skin[1] * a_scale.y, skin[2] * a_scale.z);
  vec3 position = turned(vec4(vertex.position, 1.) * skin) + a_place.xyz;
  gl_Position = u_viewProjection * vec4(position, 1.);
  v_color = a_color;
#ifdef TEXTURED
  v_uv = vec4(vertex.uv, a_uv.zw);
#endif

#ifndef SHADOW
  // The cofactor matrix turns normals rightly under any scale, but for its sign in a mirror.
  mat3 rows = mat3(skin), cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
  float mirror = dot(rows[0], cofactors[0]) < 0. ? -1. : 1.;
  v_position = position;
  v_normal = turned(normalize(vertex.normal * cofactors) * mirror);
  v_finish = a_finish.xy;
  v_color.rgb *= mix(vec3(1.), a_tint.rgb, a_finish.z);
#ifdef BAKED
  v_light = lightAt(v_normal);
#endif
#ifdef NORMAL_MAP
  v_tangent = a_tangent.w == 0. ? vec4(0.) : vec4(turned(normalize(vertex.tangent * rows)), a_tangent.w * mirror);
#endif
#endif
}
