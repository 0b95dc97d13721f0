// One vertex of a figure, unpacked as src/core/character/packing.ts lays it out. What a variant never reads is not fetched.
layout(location = 0) in uvec4 a_place;
layout(location = 1) in uvec4 a_skin;
layout(location = 2) in uvec4 a_paint;
layout(location = 3) in uvec4 a_extra;

// What blendshapes move.
struct Vertex {
  vec3 position;
  vec3 normal;
  vec3 tangent;
  vec2 uv;
};

// Shifting a field up to the sign bit and back again extends its sign.
vec3 signedFields(uvec3 words, uvec3 above, int bits) { return vec3(ivec3(words << above) >> (32 - bits)); }
vec3 direction(uint word) { return signedFields(uvec3(word), uvec3(22, 12, 2), 10) / 511.; }
vec4 bytes(uint word) { return vec4(uvec4(word) >> uvec4(0, 8, 16, 24) & 255u) / 255.; }

Vertex restingVertex() {
  return Vertex(uintBitsToFloat(a_place.xyz), direction(a_place.w), direction(a_extra.z), uintBitsToFloat(a_paint.xy));
}

ivec4 vertexBones() { return ivec4(a_skin.xxyy >> uvec4(0, 16, 0, 16) & 65535u); }

// Strongest first.
vec4 vertexWeights() {
  vec3 lesser = vec3(a_skin.zzw >> uvec3(0, 16, 0) & 65535u) / 65535.;
  return vec4(1. - lesser.x - lesser.y - lesser.z, lesser);
}

vec4 vertexColor() {
  vec4 stored = bytes(a_paint.z);
  return vec4(stored.rgb * stored.rgb, stored.a);
}

vec2 roughnessAndMetalness() { return bytes(a_skin.w).zw; }
bool takesTint() { return a_place.w >> 30 != 0u; }
uint shapeColumn() { return a_paint.w; }
vec2 secondUv() { return uintBitsToFloat(a_extra.xy); }
float tangentSide() { return a_extra.z >> 30 != 0u ? -1. : 1.; }
