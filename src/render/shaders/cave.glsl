// Light under the terrain, in a level with holes. systems/terrain/cave-map.ts makes the map.
#include <frame>

uniform sampler2DArray u_landShadow;

#if defined HOLES && !defined ON_TERRAIN
const float CAVE_LAYER = 4.;

// From -1 to 1 across the map.
vec2 inCaveMap(vec3 position) { return (position.xz - u_caveMap.xz) * u_caveMap.w; }

bool isNearCaves(vec3 position) {
  vec2 at = abs(inCaveMap(position));
  return all(bvec3(at.x < .99, at.y < .99, u_caveMap.w > 0.));
}

// Metres under the terrain, and metres from a hole, which are negative within one.
vec2 caveAt(vec3 position) {
  if (!isNearCaves(position)) return vec2(-2., 1.);
  // It takes a quarter of its layer.
  vec2 texel = textureLod(u_landShadow, vec3(inCaveMap(position) * .25 + .25, CAVE_LAYER), 0.).rg;
  // Far terrain is coarse, and bares what lies just under it, which must not show as black.
  float slack = u_caveSlack * max(distance(position, u_eye) - 50., 0.);
  return vec2(texel.r + u_caveMap.y - position.y - slack, texel.g);
}

// The twin of daylightShare in src/ground/holes.ts.
float daylightAt(vec3 position) {
  if (!isNearCaves(position)) return 1.;
  vec2 cave = max(caveAt(position), 0.);
  float inside = inversesqrt(1. + (cave.y * cave.y + cave.x * cave.x * .15) / 16.);
  return mix(1., inside * inside * inside, smoothstep(.05, .35, cave.x));
}

// Whether the sun gets to a point through a hole. One under the terrain is moved to where that ray comes out.
float sunThroughHoles(inout vec3 position) {
  if (!isNearCaves(position)) return 1.;
  float depth = caveAt(position).x;
  if (depth < .1) return 1.;
  // Each step takes the terrain for an even slope between the point and the last guess.
  float along = min(depth / max(u_sunDirection.y, .01), 4.);
  vec2 cave = caveAt(position + u_sunDirection * along);
  for (int i = 0; i < 2; i++) {
    along = min(along * depth / max(depth - cave.x, .01), 60.);
    cave = caveAt(position + u_sunDirection * along);
  }
  position += u_sunDirection * along;
  return fadeOut(-.2, .1, cave.y) * fadeOut(.5, 1.5, abs(cave.x));
}
#else
bool isNearCaves(vec3 position) { return false; }
float daylightAt(vec3 position) { return 1.; }
float sunThroughHoles(inout vec3 position) { return 1.; }
#endif
