// How much sun reaches a point past the land, the clouds, and props and characters.
#include <atmosphere>

uniform sampler2D u_landShadow;
uniform sampler2DArrayShadow u_shadowMap;

float landShadow(vec3 position) {
  vec2 edge = textureLod(u_landShadow, terrainUv(position.xz), 0.).rg;
  return smoothstep(-edge.y, edge.y, position.y - u_landShadowBase - edge.x);
}

float cloudShadow(vec3 position) {
  // Smaller than the clouds overhead, so that they drift across a meadow rather than cover the valley.
  return 1. - .55 * smoothstep(.0, .1, cloudDepth(cloudUv(position.xz) * 3. + .5)) * step(.01, u_clouds);
}

// Where a point falls in a cascade, lifted off its surface by about a texel so that the surface does not shade itself.
vec3 inCascade(int cascade, vec3 position, vec3 normal) {
  return (u_cascades[cascade] * vec4(position + normal * u_cascadeTexels[cascade] * 1.5, 1.)).xyz;
}

// 1 well inside a cascade, falling to 0 at its edge.
float cascadeShare(vec3 at) {
  vec3 off = abs(at - .5);
  return saturate((.495 - max(off.x, max(off.y, off.z))) * 16.);
}

float shadowTap(int cascade, vec3 at, vec2 offset) {
  return textureGrad(u_shadowMap, vec4(at.xy + offset, cascade, at.z), vec2(0.), vec2(0.));
}

float softShadow(int cascade, vec3 at) {
  vec2 a = vec2(.9, .35) / float(textureSize(u_shadowMap, 0).x), b = vec2(-a.y, a.x);
  return .25 * (shadowTap(cascade, at, a) + shadowTap(cascade, at, -a) + shadowTap(cascade, at, b) + shadowTap(cascade, at, -b));
}

float castShadow(vec3 position, vec3 normal) {
  vec3 at = inCascade(0, position, normal);
  float share = cascadeShare(at), left = 1. - share;
  float light = share > 0. ? softShadow(0, at) * share : 0.;
  if (left <= 0.) return light;

  at = inCascade(1, position, normal);
  share = cascadeShare(at) * left;
  if (share > 0.) light += shadowTap(1, at, vec2(0.)) * share;
  left -= share;
  if (left <= 0.) return light;

  at = inCascade(2, position, normal);
  return light + left * mix(1., shadowTap(2, at, vec2(0.)), cascadeShare(at));
}

// `baked` is a lightmap's own sun visibility. The darker of two answers to one question is taken, never their product.
float sunlightAt(vec3 position, vec3 normal, float baked) {
#ifdef SUN_SHADOWS
  float light = min(baked, landShadow(position));
  return light > 0. ? min(light, castShadow(position, normal)) * cloudShadow(position) : 0.;
#else
  return baked;
#endif
}
