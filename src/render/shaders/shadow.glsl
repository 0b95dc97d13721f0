// How much sun reaches a point past the land, the clouds, and props and characters.
// src/render/land-shadow.ts and cascades.ts say what the layers hold.
#include <atmosphere>
#include <cave>

uniform sampler2DArrayShadow u_shadowMap;

const float CONTACT_LAYER = 3.;

float landShadow(vec3 position) {
  float through = sunThroughHoles(position);
  vec2 uv = terrainUv(position.xz), edge = textureLod(u_landShadow, vec3(uv, u_landShadowLayers.x), 0.).rg;
  if (u_landShadowLayers.z > 0.)
    edge = mix(edge, textureLod(u_landShadow, vec3(uv, u_landShadowLayers.y), 0.).rg, u_landShadowLayers.z);
  return through * smoothstep(-edge.y, edge.y, position.y - u_landShadowBase - edge.x);
}

float cloudShadow(vec3 position) {
  // Smaller than the clouds overhead, so that they drift across a meadow rather than cover the valley.
  float depth = noiseAt(cloudUv(position.xz) * 3. + .5).r + u_clouds * .5 - .825;
  return 1. - .55 * smoothstep(.0, .1, depth) * step(.01, u_clouds);
}

// Give these functions constant indices: a matrix that is picked at run time costs more to read than the map does.

// Where a point falls in a map, lifted off its surface by about a texel so that the surface does not shade itself.
vec3 inCascade(int map, float texel, vec3 position, vec3 normal) {
  return (u_cascades[map] * vec4(position + normal * (texel * 1.5), 1.)).xyz;
}

// 1 well inside a cascade, falling to 0 at its edge.
float cascadeShare(vec3 at) {
  vec3 off = abs(at - .5);
  return saturate(7.92 - 16. * max(off.x, max(off.y, off.z)));
}

float shadowTap(float layer, vec3 at, vec2 offset) {
  return SHADOW_TAP(u_shadowMap, vec4(at.xy + offset, layer, at.z));
}

float softShadow(vec3 at) {
  vec2 a = vec2(.9, .35) * u_cascadeTexels.z, b = vec2(-a.y, a.x);
  return .25 * (shadowTap(0., at, a) + shadowTap(0., at, -a) + shadowTap(0., at, b) + shadowTap(0., at, -b));
}

// The light that one map lets through, and how much that counts.
vec2 mapShadow(int map, float layer, float texel, vec3 position, vec3 normal) {
  vec3 at = inCascade(map, texel, position, normal);
  float share = cascadeShare(at);
  return vec2(share > 0. ? shadowTap(layer, at, vec2(0.)) * share : 0., share);
}

// The same for the middle, far or horizon cascade: 0, 1 or 2.
vec2 keptShadow(int cascade, vec3 position, vec3 normal) {
  vec4 kept = u_keptCascades[cascade];
  vec2 newer = mapShadow(2 + cascade * 2, kept.x, kept.w, position, normal);
  if (kept.z == 0.) return newer;
  return mix(newer, mapShadow(3 + cascade * 2, kept.y, kept.w, position, normal), kept.z);
}

// Metres from the eye past which the near cascade, and the two middling ones, are not looked at. Their corners lie within these.
const float NEAR_REACH = 64., MIDDLE_REACH = 270.;

float farShadow(vec3 position, vec3 normal, float away) {
  vec2 middle = vec2(0.);
  float moving = 1.;
  if (away < MIDDLE_REACH) {
    middle = keptShadow(0, position, normal) * saturate((MIDDLE_REACH - away) * .05);
    if (u_cascadeTexels.y > 0.) {
      vec2 seen = mapShadow(1, 1., u_cascadeTexels.y, position, normal);
      moving = seen.x + 1. - seen.y;
    }
  }
  float light = middle.x;
  if (middle.y < 1.) {
    vec2 far = keptShadow(1, position, normal);
#ifdef HORIZON_SHADOWS
    if (far.y < 1.) far += (1. - far.y) * keptShadow(2, position, normal);
#endif
    light += (1. - middle.y) * (far.x + 1. - far.y);
  }
  return min(light, moving);
}

float castShadow(vec3 position, vec3 normal) {
  float away = rayTo(position).w, share = 0., light = 0.;
  if (away < NEAR_REACH) {
    vec3 at = inCascade(0, u_cascadeTexels.x, position, normal);
    share = cascadeShare(at) * saturate((NEAR_REACH - away) * .2);
    if (share > 0.) light = softShadow(at) * share;
  }
  return share < 1. ? light + (1. - share) * farShadow(position, normal, away) : light;
}

// The share of ambient light that gets past things standing close by. systems/contact-shadows draws the map.
float contactShadow(vec3 position) {
#if defined VERTEX && !defined VERTEX_LIT
  // Grass hides the ground, and is dark enough at its roots.
  return 1.;
#else
  if (u_contactMap.w == 0.) return 1.;
  vec2 at = (position.xz - u_contactMap.xz) * u_contactMap.w;
  float inside = 1. - max(abs(at.x), abs(at.y));
  if (inside <= 0.) return 1.;
  vec2 sums = textureLod(u_landShadow, vec3(at * .5 + .5, CONTACT_LAYER), 0.).rg;
  if (sums.r <= 0.) return 1.;
  float below = u_contactMap.y + sums.g / (sums.r + 1e-4) - position.y;
  // A pile hides no more of the sky than one thing in its place.
  return exp(-1.7 * min(sums.r, 1.) * smoothstep(0., .6, below) * fadeOut(1., 1.7, below) * saturate(inside * 5.));
#endif
}

// The sun that gets past the land, and past the clouds. A shader with OWN_BROAD_SHADOWS puts both into `sunVisibility`.
vec2 broadShadows(vec3 position) {
#ifdef SUN_SHADOWS
  return vec2(landShadow(position), cloudShadow(position));
#else
  return vec2(1.);
#endif
}

// `baked` is a lightmap's own sun visibility. The darker of two answers to one question is taken, never their product.
float sunlightAt(vec3 position, vec3 normal, float baked) {
#if defined SUN_SHADOWS && defined OWN_BROAD_SHADOWS
  return baked > 0. ? min(baked, castShadow(position, normal)) : 0.;
#elif defined SUN_SHADOWS
  if (baked <= 0.) return 0.;
  float cloud = cloudShadow(position), light = min(baked, landShadow(position));
  return light > 0. ? min(light, castShadow(position, normal)) * cloud : 0.;
#else
  return baked * sunThroughHoles(position);
#endif
}
