#include <scene>
#include "./air.glsl"

uniform sampler2D u_shafts;
uniform vec3 u_shaftColor, u_woodHaze;

vec3 effect(vec3 light, vec2 uv) {
  if (u_shaftColor == vec3(0.)) return light;
  vec2 air = textureLod(u_shafts, uv, 0.).rg;
  // Under trees the air is thick with the sky's light too, which sets each rank of trunks off from the next.
  float depth = sceneDepth(uv), far = depth * depth;
  return light + u_woodHaze * (far / (far + 3600.)) + u_shaftColor * (air.r * airWithin(depth * air.g));
}
