// The lake. Its depth comes from the heightmap.
#include "./water.glsl"

in vec3 v_position;
out vec4 o_color;

void main() { o_color = shadeWater(stillWater(v_position, u_waterLevel - groundHeight(v_position.xz))); }
