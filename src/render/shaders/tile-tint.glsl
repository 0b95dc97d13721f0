// Gives each repeat of a texture, such as a brick, a colour of its own.
uniform sampler2D u_tileNoise;

// The texel of `picture` that the whole part of `uv` picks, less a half. Pass u_tileNoise, or a picture for a mosaic.
vec3 tileTint(sampler2D picture, vec2 uv) {
  vec2 size = vec2(textureSize(picture, 0));
  return texelFetch(picture, ivec2(mod(floor(uv) + .5, size)), 0).rgb - .5;
}

// `mask` is the albedo's alpha times the artist's strength, so that mortar stays as it is.
vec3 applyTileTint(vec3 albedo, sampler2D picture, vec2 uv, float mask) {
  return max(albedo + tileTint(picture, uv) * mask, 0.);
}
