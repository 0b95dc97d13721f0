#include <noise>
#include <wind>

// Noise that repeats every `size` metres, and moves at `velocity`.
vec2 ripples(vec2 xz, vec2 size, vec2 velocity) { return noiseAt(xz / size - scrollOf(velocity / size)).ba - .5; }

vec3 stillNormal(vec3 position, float distance) {
  vec2 xz = position.xz;
  vec2 slope = ripples(xz, vec2(9., 14.), u_wind * .5) + ripples(xz.yx, vec2(31.), u_wind.yx * -.3);
  if (distance < 40.) slope += ripples(xz, vec2(3.1), u_wind * .8) * (1. - distance / 40.);
  slope *= (.05 + .13 * gustAt(xz) * u_windStrength) / (1. + distance * .04);
  return normalize(vec3(slope.x, 1., slope.y));
}
