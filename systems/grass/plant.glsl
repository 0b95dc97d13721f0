// Where the plants of a tile stand, and what moves them. Blades, flowers and tufts all start here.
//
// A tile's plants are numbered along a sequence whose every prefix is evenly spread. Thinning drops the highest
// numbers first, so a spot always has the same plants, and each one narrows away at a distance of its own.
#include <hash>
#include <canopy>
#include <ground>
#include <ground-light>
#include <splat>

layout(location = 0) in vec4 a_tile; // Column, row and subtile.

uniform int u_stride;        // 16 when subtiles are drawn, 1 when whole tiles are.
uniform vec4 u_scatter;       // Plants a tile, metres to which all are kept, radius, seed.
uniform vec4 u_order;        // From order.ts: the count or 0, the inverse, the axis, and the camera's heading along it.
uniform vec2 u_clipReach;    // How far off screen, in clip space, a root can be and its plant still show.
uniform sampler2D u_clearings, u_trampling;
uniform vec4 u_clearingRect, u_tramplingRect; // uv = xz * zw + xy.

struct Plant {
  vec3 root;
  vec3 groundNormal;
  vec3 up;        // Leans with the ground.
  vec4 random, own;
  float distance;
  float growth;   // Scales its height.
  float presence; // Falls to 0 as it is thinned out.
  float spacing;  // How many plants it stands in for.
  vec2 drifts;
  float gust;
  float cover;    // Of a forest overhead.
  vec2 trampled;
};

const vec4 OFF_SCREEN = vec4(2., 2., 2., 1.);

// From 0 where nothing grows to 1 well inside a meadow.
float growthAt(vec2 xz, float height) {
  vec2 uv = terrainUv(xz);
  if (uv != clamp(uv, 0., 1.)) return 0.;
  float cleared = textureLod(u_clearings, xz * u_clearingRect.zw + u_clearingRect.xy, 0.).r;
  return grassGrowth(textureLod(u_splatA, splatUv(xz), 0.).r, height) * fadeOut(.05, .5, cleared);
}

// From 0 to PATCH_PEAK, with a mean near 1: how strongly a species gathers here.
float patchDensity(vec2 xz, float species, float patchiness) {
  return mix(1., PATCH_PEAK * smoothstep(.48, .62, noiseAt(xz / 130. + species * vec2(.37, .61)).g), patchiness);
}

// `index` counts the plants of the square being drawn. A batch with a `patchiness` of 0 or more is placed PATCH_PEAK
// times too densely, and thinned here.
bool placePlant(int index, float patchiness, inout Plant plant) {
  int number = index * u_stride + int(a_tile.z), subtile = number & 15;
  uint seed = hashInt(hashCell(ivec2(a_tile.xy)) + uint(u_scatter.w) * 0x632be5abu + uint(subtile));
  uvec2 start = uvec2(seed, seed * 0x9e3779b9u);
  if (u_order.x > 0.) {
    uint count = uint(u_order.x), place = u_order.w > 0. ? uint(index) : count - 1u - uint(index);
    place += count - (((u_order.z > 0. ? start.y : start.x) >> 16) * count >> 16);
    number = int(place * uint(u_order.y) % count) * 16 + subtile;
  }
  int inSubtile = number >> 4;
  uint hash = hashInt(seed + uint(inSubtile));
  plant.random = unpackHash(hash);
  // Subtiles take turns in Bayer's order. Within one, Roberts's R2 sequence, shaken by about its spacing to hide its lattice.
  ivec2 bits = ivec2(subtile, subtile ^ (subtile >> 1));
  vec2 spot = vec2((start + uint(inSubtile) * uvec2(0xc13fa9a9u, 0x91e10da6u)) >> 8) / 16777216.;
  spot = fract(spot + plant.random.xy * inversesqrt(float(inSubtile) + 1.) * .7);
  vec2 xz = (a_tile.xy + (vec2((bits & 1) << 1 | (bits >> 2 & 1)) + spot) * .25) * TILE_SIZE;

  // Many of a ring's plants are thinned out, and the distance on the map tells so before any fetch.
  float rank = (float(number) + .5) / u_scatter.x;
  if (rank >= min(1., pow(u_scatter.y / distance(xz, u_detailEye.xz), THINNING))) return false;
  plant.own = unpackHash(hashInt(hash));
  if (patchiness >= 0. && plant.own.x * PATCH_PEAK > patchDensity(xz, u_scatter.w, patchiness)) return false;
  plant.root = vec3(xz.x, groundHeight(xz), xz.y);
  plant.distance = distance(plant.root, u_detailEye);
  float kept = pow(u_scatter.y / plant.distance, THINNING);
  plant.presence = saturate((1. - rank / kept) * 3.);
  vec4 clip = u_viewProjection * vec4(plant.root, 1.);
  if (plant.presence <= 0. || any(greaterThan(abs(clip.xy), clip.w + u_clipReach))) return false;
  plant.spacing = max(1.2 / kept, 1.);

  plant.growth = growthAt(xz, plant.root.y);
  if (plant.growth <= 0. || plant.distance >= u_scatter.z) return false;
  // Toward an edge, grass is short and breaks up into tufts.
  if (plant.growth < 1.) {
    float bare = smoothstep(.3, .7, noiseAt(xz / 3.7).b);
    plant.presence *= saturate((plant.growth * 1.5 - plant.random.y * .35 - bare * .9 + .2) * 6.);
    plant.growth = mix(plant.growth, sqrt(plant.growth), 1. - bare);
    if (plant.presence <= 0.) return false;
  }
  plant.cover = forestCover(xz);
  plant.presence *= saturate((1.1 - plant.cover - plant.random.x) * 10.);
  if (plant.presence <= 0.) return false;
  plant.growth *= 1. - .45 * plant.cover;
  plant.growth = mix(.15, 1., plant.growth) * fadeOut(.7, 1., plant.distance / u_scatter.z);

  plant.groundNormal = unpackNormal(textureLod(u_groundNormals, normalUv(xz), 0.));
  plant.up = canopyNormal(plant.groundNormal);
  plant.drifts = meadowDrifts(plant.root);
  plant.growth *= clamp(.55 + 1.1 * plant.drifts.y, .7, 1.4);
  plant.gust = gustAt(xz);
  vec4 pushes = textureLod(u_trampling, xz * u_tramplingRect.zw + u_tramplingRect.xy, 0.);
  plant.trampled = pushes.xy - pushes.zw;
  return true;
}

// How far the wind and walkers push a plant's tip, in heights of the plant.
vec2 bendOf(Plant plant) {
  float flutter = sin(phaseOf(4. + 3. * plant.random.z) + plant.random.w * 40.) * (.04 + .1 * plant.gust);
  vec2 blown = u_wind * (.12 + plant.gust * 1.05 + flutter) + vec2(-u_wind.y, u_wind.x) * flutter;
  return blown * u_windStrength + plant.trampled * 2.6;
}

// The point `along` a stalk of length 1 that arches by `lean`, and roughly keeps its length.
vec3 stemPoint(Plant plant, vec2 lean, float along) {
  vec2 arch = lean * along;
  return (plant.up + vec3(arch.x, 0., arch.y)) * along * inversesqrt(1. + dot(arch, arch));
}

Surface plantSurface(Plant plant, vec3 position, vec3 normal) {
  Surface surface = surfaceAt(position, normal);
  surface.specular = 0.;
  lightAsCanopy(surface, plant.up, 1.);
  surface.ambient *= 1. - FOREST_SHADE * plant.cover;
  takeGroundLight(surface);
  return surface;
}
