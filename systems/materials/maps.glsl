// The glTF material's textures. NAME_UV is defined, as the UV set that it reads, for each that the material has.
#include <normal-map>
#include <tile-tint>
#include "./varyings.glsl"

uniform sampler2D u_baseColorMap, u_metallicRoughnessMap, u_normalMap, u_occlusionMap, u_emissiveMap;
uniform mat3 u_baseColorTransform, u_metallicRoughnessTransform, u_normalTransform, u_occlusionTransform, u_emissiveTransform;
uniform sampler2D u_tilePicture;
uniform vec4 u_tiles; // Tiles along U and V, stagger, strength.
uniform float u_normalScale;
uniform float u_coverageScales[COVERAGE_LEVELS + 2]; // Then the picture's width and height.

vec2 transformed(mat3 transform, vec2 uv) { return (transform * vec3(uv, 1.)).xy; }

// Keeps a cut-out's cover the same in every mip level: see textures/coverage.ts.
float coverageScale() {
#ifdef KEEPS_COVERAGE
  vec2 size = vec2(u_coverageScales[COVERAGE_LEVELS], u_coverageScales[COVERAGE_LEVELS + 1]);
  vec2 texel = transformed(u_baseColorTransform, BASECOLOR_UV) * size, dx = dFdx(texel), dy = dFdy(texel);
  float level = clamp(.5 * log2(max(dot(dx, dx), dot(dy, dy))), 0., float(COVERAGE_LEVELS) - 1.001);
  return mix(u_coverageScales[int(level)], u_coverageScales[int(level) + 1], fract(level));
#else
  return 1.;
#endif
}

// `mask` is where tint and highlights apply.
vec4 readBaseColor(out float mask) {
  vec4 color = vec4(1.);
  vec2 uv = v_uv0;
  mask = 1.;
#ifdef BASECOLOR_UV
  uv = transformed(u_baseColorTransform, BASECOLOR_UV);
  color = texture(u_baseColorMap, uv);
#endif

#ifdef TILE_TINT
  mask = color.a;
  vec2 tile = uv * u_tiles.xy;
  tile.x += mod(floor(tile.y), 2.) * u_tiles.z;
  // Tiles smaller than a pixel would sparkle.
  float resolved = saturate(2. - length(fwidth(uv * u_tiles.xy)));
  // Added to the colour as it is seen, so that dark and pale bricks vary alike, and mid grey takes a picture's colour.
  vec3 visible = pow(color.rgb, vec3(1. / 2.2));
#ifdef MOSAIC
  vec2 size = vec2(textureSize(u_tilePicture, 0));
  vec3 afar = textureGrad(u_tilePicture, tile / size, dFdx(uv) * u_tiles.xy / size, dFdy(uv) * u_tiles.xy / size).rgb;
  visible = max(visible + (afar - .5) * (mask * u_tiles.w * (1. - resolved)), 0.);
#endif
  color.rgb = pow(applyTileTint(visible, u_tilePicture, tile, mask * u_tiles.w * resolved), vec3(2.2));
#endif

#ifndef TEXTURE_ALPHA
  color.a = 1.;
#endif
  return color;
}

// Glass keeps its map of transmission here, since a shader has no sampler to spare.
float readOcclusion() {
#ifdef OCCLUSION_UV
  return texture(u_occlusionMap, transformed(u_occlusionTransform, OCCLUSION_UV)).r;
#else
  return 1.;
#endif
}

#if defined NORMAL_UV && !defined DEPTH
// `side` is -1 on a back face that is lit as one.
vec3 bumped(vec3 normal, float side) {
  vec2 uv = transformed(u_normalTransform, NORMAL_UV);
#ifdef TANGENTS
  vec4 tangent = v_tangent;
#else
  vec4 tangent = tangentFromUvs(normal, v_position, uv);
#endif
  return bumpedNormal(normal, tangent, texture(u_normalMap, uv).xy, u_normalScale) * side;
}
#endif
