// The live lights that reach a point. systems/lights fills the blocks in block.ts, and the cells in grid.ts.
#include <frame>

#ifdef LIVE_LIGHTS
// One array to a block, which Direct3D reads as a buffer rather than unrolling it.
layout(std140) uniform LightPlaces { vec4 u_lightPlaces[1024]; }; // Position, and 1 / range², which is negative with a cone or a shadow.
layout(std140) uniform LightColors { vec4 u_lightColors[1024]; }; // Colour, 1 / radius².
layout(std140) uniform LightCones { vec4 u_lightCones[1024]; };   // Dotted with (toLight, 1): 0 to 1 across a spot's edge.
layout(std140) uniform LightGrid {
  vec4 u_gridOrigin;       // And the metres at which cells are four times as long as there.
  vec4 u_gridScale;        // And the share of a shadow map's side that spans 90°.
  vec4 u_gridOffset;       // And the side of a shadow map's texel.
  uvec4 u_gridSize;        // Zero when no light is in view. Then how many lights, from the first, cast shadows.
  vec4 u_lightShadows[8];  // Depth is x + y / metres. Then the first layer, and the strength.
};
uniform usampler2D u_lightCells;
uniform sampler2DArrayShadow u_lightShadowMaps;

// A shadow's edge is filtered where one of its texels covers more pixels than this.
const float SOFT_PIXELS = 2.5;

uint cellWord(uint at) { return texelFetch(u_lightCells, ivec2(at & 1023u, at >> 10), 0).r; }

// The first entry of the list for a point's cell, and the one after its last. A word holds two entries.
uvec2 lightListAt(vec3 position) {
  if (u_gridSize.x == 0u) return uvec2(0u);
  vec3 offset = position - u_gridOrigin.xyz;
  // A point just before the grid is rounded into its first cell, whose lights do not reach it.
  uvec3 cell = uvec3(ivec3(offset / (abs(offset) + u_gridOrigin.w) * u_gridScale.xyz + u_gridOffset.xyz));
  if (any(greaterThanEqual(cell, u_gridSize.xyz))) return uvec2(0u);
  uint word = cellWord(cell.x + u_gridSize.x * (cell.y + u_gridSize.y * cell.z));
  return uvec2(word >> 11) + uvec2(0u, word & 2047u);
}

int lightAt(uint entry) { return int(cellWord(entry >> 1) >> (entry << 4 & 16u) & 1023u); }

float lightShadowTap(vec4 at, vec2 offset) {
  return SHADOW_TAP(u_lightShadowMaps, vec4(at.xy + offset, at.zw));
}

// A light's six layers are the faces of a cube: +X, -X, +Y, -Y, +Z, -Z.
float lightShadow(int light, vec3 fromLight, bool isSoft) {
  vec3 size = abs(fromLight);
  vec4 face = size.x > max(size.y, size.z) ? vec4(fromLight.yzx, 0.) : size.y > size.z ? vec4(fromLight.zxy, 2.) : vec4(fromLight, 4.);
  vec4 map = u_lightShadows[light];
  float nearness = 1. / abs(face.z);
  vec4 at = vec4(face.xy * (nearness * u_gridScale.w * .5) + .5, map.z + face.w + step(face.z, 0.), map.x + map.y * nearness);
#ifdef VERTEX
  float lit = lightShadowTap(at, vec2(0.));
#else
  vec2 a = vec2(.65, .25) * (isSoft ? u_gridOffset.w : 0.), b = vec2(-a.y, a.x);
  float lit = lightShadowTap(at, a);
  if (isSoft) lit = .25 * (lit + lightShadowTap(at, -a) + lightShadowTap(at, b) + lightShadowTap(at, -b));
#endif
  return mix(1., lit, map.w);
}

// The share of a light that gets past its cone and its shadow. `offset` leads to the light, and is 1 / `nearness` long.
float lightPassed(int light, vec3 position, vec3 normal, vec3 offset, float nearness) {
  vec4 edge = u_lightCones[light];
  float cone = saturate(dot(edge.xyz, offset) * nearness + edge.w), share = cone * cone * (3. - 2. * cone);
  if (cone == 0. || uint(light) >= u_gridSize.w) return share;
  // Lifted off the surface by over a texel, so that it does not shade itself.
  float texel = dot(offset, offset) * nearness * u_gridOffset.w * 2.;
  bool isSoft = texel * u_pixelsPerMetre > distance(position, u_eye) * SOFT_PIXELS;
  return share * lightShadow(light, normal * (texel * 1.5 + .02) - offset, isSoft);
}
#endif
