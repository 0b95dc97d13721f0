#include <shade>

uniform float u_share;
in vec3 v_position;
in vec2 v_uv;
out vec4 o_color;

void main() {
  vec3 light = v_uv.x < u_share ? vec3(3., 1.1, .05) : vec3(.6, 1.1, 1.6);
  float rays = .75 + .25 * sin(v_uv.x * 80. * PI + u_time * 2.);
  float opacity = .7 * pow(rays * saturate(1. - v_uv.y), 2.5);
  o_color = vec4(present(light, v_position), 1.) * opacity;
}
