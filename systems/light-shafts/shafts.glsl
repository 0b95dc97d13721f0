#include <scene>
#include "./air.glsl"

uniform sampler2D u_shafts;
uniform vec3 u_shaftColor, u_woodHaze;
uniform float u_shaftSpread;

vec3 effect(vec3 light, vec2 uv) {
  if (u_shaftColor == vec3(0.)) return light;
  vec2 air = textureLod(u_shafts, uv, 0.).rg;
  // Under trees the air is thick with the sky's light too, which sets each rank of trunks off from the next.
  float depth = sceneDepth(uv), far = depth * depth;
  light += u_woodHaze * (far / (far + 3600.));
  if (air.r <= 0.) return light;
  vec3 ray = viewRay(uv);
  // Schlick's phase function, scaled to 1 toward the sun, and a share in every direction.
  float stretch = length(ray), forward = .35 / (1. - .65 * dot(ray, u_sunDirection) / stretch);
  // Squared, so that a thin beam stands out from the shade round it.
  float shade = max(1. - air.r / air.g, 0.);
  return light + u_shaftColor * (mix(forward * forward, 1., u_shaftSpread) * (1. - shade * shade) * airWithin(depth * stretch));
}
