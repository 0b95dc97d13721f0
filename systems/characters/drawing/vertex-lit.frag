#include <tone-map>

uniform sampler2D u_baseColorMap;

centroid in vec3 v_light;
#ifdef BASECOLOR_UV
centroid in vec3 v_picturedLight;
in vec2 v_uv;
#endif
out vec4 o_color;

void main() {
  vec3 light = v_light;
#ifdef BASECOLOR_UV
  light += v_picturedLight * texture(u_baseColorMap, v_uv).rgb;
#endif
  o_color = vec4(encodeScene(light), 1.);
}
