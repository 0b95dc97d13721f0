// Writes the share of the sun that thick air sends along each ray, and the ray's metres to each of depth.
#include <scene>

uniform sampler2D u_marched;
uniform float u_shaftSpread;
in vec2 v_uv;
out vec4 o_air;

void main() {
  // Five texels a side, the outer ones at half weight, so that each of the march's sixteen offsets counts alike.
  vec2 texel = 4. / 3. / vec2(WIDTH, HEIGHT), air = vec2(0.);
  for (float x = -1.; x < 2.; x++)
    for (float y = -1.; y < 2.; y++)
      air += textureLod(u_marched, v_uv + vec2(x, y) * texel, 0.).rg * ((2. + abs(x)) * (2. + abs(y)));
  vec3 ray = viewRay(v_uv);
  // Schlick's phase function, scaled to 1 toward the sun, and a share in every direction.
  float stretch = length(ray), forward = .35 / (1. - .65 * dot(ray, u_sunDirection) / stretch);
  // Squared, so that a thin beam stands out from the shade round it.
  float shade = max(1. - air.r / (air.g + 1e-6), 0.);
  o_air = vec4(mix(forward * forward, 1., u_shaftSpread) * (1. - shade * shade), stretch, 0., 0.);
}
