// Resamples one layer's pictures, whatever their sizes, into a slice of one of the arrays.
uniform sampler2D u_albedo, u_normal, u_roughness, u_height;
uniform bool u_bricks, u_isDetail;
in vec2 v_uv;
out vec4 o_texel;

// One bevelled brick a repeat, in mortar.
vec4 brickTexel() {
  vec2 fromCentre = v_uv - .5, edge = smoothstep(.38, .46, abs(fromCentre));
  float brick = 1. - max(edge.x, edge.y);
  if (u_isDetail) return vec4(.502 + sign(fromCentre) * edge * brick, 1., brick);
  return vec4(mix(vec3(.6, .57, .5), vec3(.42, .12, .07), brick), brick);
}

void main() {
  // Green points up the picture, and v runs down it.
  vec2 normal = texture(u_normal, v_uv).xy;
  vec4 detail = vec4(normal.x, 256. / 255. - normal.y, texture(u_roughness, v_uv).g, texture(u_height, v_uv).g);
  o_texel = u_bricks ? brickTexel() : u_isDetail ? detail : texture(u_albedo, v_uv);
}
