// Baked light on the ground round props, for terrain and grass. src/formats/bake/cells.ts describes the two maps.
#include <shade>
#include <baked-light>

uniform sampler2D u_groundCells;
uniform sampler2D u_groundLight;
// Cells a side, and the size of a texel of u_groundLight.
uniform vec2 u_groundCellCount, u_groundLightTexel;

const float GROUND_TILE_SIZE = 25.;

void takeGroundLight(inout Surface surface) {
  vec2 uv = surface.position.xz * u_groundLightRect.zw + u_groundLightRect.xy;
  if (min(uv.x, uv.y) <= 0. || max(uv.x, uv.y) >= 1.) return;
  vec2 cell = uv * u_groundCellCount;
  float share = textureLod(u_groundCells, uv + .5 / u_groundCellCount, 0.).b;
  if (share <= 0.) return;
  vec2 tile = round(texelFetch(u_groundCells, ivec2(cell), 0).rg * 255.);
  vec2 texel = tile * GROUND_TILE_SIZE + .5 + fract(cell) * (GROUND_TILE_SIZE - 1.);
  vec4 baked = textureLod(u_groundLight, texel * u_groundLightTexel, 0.);
  surface.ambient = mix(surface.ambient, decodeLight(baked.rgb), share);
  surface.sunVisibility = min(surface.sunVisibility, mix(1., baked.a, share));
}
