// A meadow's look as a whole. Blades fade to it and the terrain takes it on, so that no line shows between them.
#define ON_TERRAIN
#include <shade>
#include <wind>

// Blades stand up whatever the slope, so a meadow faces the sky more than its ground does.
vec3 canopyNormal(vec3 groundNormal) { return normalize(groundNormal + vec3(0., .6, 0.)); }

// `share` is how much of the surface is grass.
void lightAsCanopy(inout Surface surface, vec3 normal, float share) {
  float facing = dot(normal, u_sunDirection);
  // Light comes through blades only where it does not fall on their fronts.
  surface.translucency = .66 * (1. - max(facing, .2)) * share;
  // Upright blades catch little more sun on a sunny bank than on the flat.
  surface.sunVisibility = 1. / (1. + 1.4 * max(facing - u_sunDirection.y, 0.) * share);
}

// From 0 where the first layer's weight reaches the threshold, to 1 a little way in.
float grassGrowth(float weight, float height) {
  float margin = min((1. - u_canopy.w) * .7, .3) + 1e-3;
  return saturate((weight - u_canopy.w) / margin + 1e-3) * smoothstep(.05, .5, height - u_waterLevel);
}

// Broad drifts of drier and lusher grass: a tint, and a height.
vec2 meadowDrifts(vec3 position) {
  // Height shifts them, so that they are drawn out along the contours and show the land's shape.
  vec4 broad = noiseAt(position.xz / 640. + position.y * .004 + vec2(.06, 0.)), fine = noiseAt(position.xz / 70. + position.y * vec2(.1, .03));
  return vec2(broad.b * .93 + fine.r * .07, broad.r * .4 + fine.g * .6);
}

// `away` is in metres.
vec3 meadowTint(vec2 drifts, float gust, float away) {
  // Fields of lush grass, pasture and hay, each nearly one colour, read as fields where a smooth blend is a mottle.
  float dryness = .36 * smoothstep(.425, .44, drifts.x) + .36 * smoothstep(.56, .575, drifts.x) + .28 * smoothstep(.25, .75, drifts.x);
  vec3 tint = mix(vec3(.56, .78, .85), vec3(1.26, 1.08, .92), dryness) * (1.3 - .6 * drifts.y);
  // Bowed blades show their pale, glossy side. Far off, gusts are too small to read as waves.
  return tint * (1. + vec3(.5, .42, .85) * ((gust * gust - .3) * min(u_windStrength * 1.3, 1.) / (1. + away * away * 1e-4)));
}

// The share of the sky's light that closed crowns keep from the ground. What they let through is green and gold.
const vec3 FOREST_SHADE = vec3(.25, .31, .58);

// From 0 in the open to 1 under closed crowns. systems/scatter/cover-map.ts keeps the map, FOREST_COVER texels a side.
float forestCover(vec2 xz) {
#ifdef FOREST_COVER
  const float FOREST_LAYER = 5.;
  return textureLod(u_landShadow, vec3(terrainUv(xz) * (float(FOREST_COVER) / 512.), FOREST_LAYER), 0.).r;
#else
  return 0.;
#endif
}
