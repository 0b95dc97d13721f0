// Unpacks the vertex that src/core/props/vertices.ts describes. An attribute that a variant does not ask for is not fetched.
layout(location = 0) in uvec4 a_place;
layout(location = 1) in uvec4 a_paint;
layout(location = 2) in uvec4 a_extra;

vec4 unpackBytes(uint word) { return vec4((uvec4(word) >> uvec4(0, 8, 16, 24)) & 255u) / 255.; }

// Not of unit length.
vec3 unpackDirection(uint word) { return vec3(ivec3(uvec3(word) << uvec3(22, 12, 2)) >> 22); }

vec3 vertexPosition() { return uintBitsToFloat(a_place.xyz); }

int vertexLevel() { return int(a_place.w & 0xffffu); }

// Metres of sway, and of flutter.
vec2 vertexLooseness() {
  vec2 roots = unpackBytes(a_place.w).zw;
  return roots * roots * vec2(MAX_SWAY, MAX_FLUTTER);
}

vec2 vertexUv0() { return uintBitsToFloat(a_paint.xy); }

vec4 vertexColor() {
  vec4 stored = unpackBytes(a_paint.z);
  return vec4(stored.rgb * stored.rgb, stored.a);
}

vec3 vertexNormal() { return unpackDirection(a_paint.w); }

vec2 vertexUv1() { return uintBitsToFloat(a_extra.xy); }

vec2 vertexLightmap() { return unpackSnorm2x16(a_extra.z); }

vec4 vertexTangent() { return vec4(unpackDirection(a_extra.w), a_extra.w >> 30 == 0u ? 1. : -1.); }
