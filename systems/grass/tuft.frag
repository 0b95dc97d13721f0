#include <shade>

uniform sampler2D u_albedo;
uniform float u_cutoff;
in vec3 v_position, v_light;
in vec2 v_uv;
in float v_alpha;
out vec4 o_color;

void main() {
  vec4 texel = texture(u_albedo, v_uv);
  float alpha = texel.a * v_alpha, coverage = (alpha - u_cutoff) / max(fwidth(alpha), 1e-3) + .5;
  // Alpha to coverage does nothing where the canvas has no multisampling.
  if (coverage <= 0.) discard;
  o_color = vec4(present(texel.rgb * v_light, v_position), saturate(coverage));
}
