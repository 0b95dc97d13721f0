// Resamples one layer's pictures, whatever their sizes, into a slice of each array.
uniform sampler2D u_albedo, u_normal, u_roughness, u_height;
uniform bool u_bricks;
in vec2 v_uv;
layout(location = 0) out vec4 o_albedo;
layout(location = 1) out vec4 o_detail;

// One bevelled brick a repeat, in mortar.
void drawBrick() {
  vec2 fromCentre = v_uv - .5, edge = smoothstep(.38, .46, abs(fromCentre));
  float brick = 1. - max(edge.x, edge.y);
  o_albedo = vec4(mix(vec3(.6, .57, .5), vec3(.42, .12, .07), brick), brick);
  o_detail = vec4(.502 + sign(fromCentre) * edge * brick, 1., brick);
}

void main() {
  // Green points up the picture, and v runs down it.
  vec2 normal = texture(u_normal, v_uv).xy;
  o_albedo = texture(u_albedo, v_uv);
  o_detail = vec4(normal.x, 256. / 255. - normal.y, texture(u_roughness, v_uv).g, texture(u_height, v_uv).g);
  if (u_bricks) drawBrick();
}
