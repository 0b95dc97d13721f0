// The lake. Its depth comes from the heightmap.
#include "./water.glsl"

in vec3 v_position;
out vec4 o_color;

void main() {
  float depth = u_waterLevel - groundHeight(v_position.xz), distance = length(v_position - u_eye);
  float foam = shoreFoam(v_position, depth, distance);
  o_color = shadeWater(v_position, vec3(0., 1., 0.), stillNormal(v_position, distance), depth, foam, .55, 0.);
}
