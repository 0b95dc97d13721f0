// The sky, the sun, and one sheet of clouds lit by comparing their depth here with their depth toward the sun.
#include <atmosphere>

uniform mat4 u_clipToWorld;
in vec2 v_uv;
out vec4 o_color;

float billows(vec2 uv) {
  float drift = u_time * .002;
  return cloudDepth(uv) + (noiseAt(uv * 3.7 + drift).g - .5) * .2 + (noiseAt(uv * 13.1 - drift).r - .5) * .07;
}

vec3 addClouds(vec3 sky, vec3 direction) {
  // The sheet curves down to the horizon, so that far clouds keep some height.
  vec2 uv = cloudUv(u_eye.xz + direction.xz * CLOUD_HEIGHT * 1.6 / (direction.y + .16));
  float depth = billows(uv);
  if (depth <= 0.) return sky;
  // Nearer the zenith on the sheet is higher up a cloud's side, so tops catch the light too.
  float lit = smoothstep(-.07, .09, depth - billows(uv + (u_sunDirection.xz - direction.xz * .8) * .022));
  float thin = 1. - smoothstep(0., .2, depth);
  vec3 shadowed = mix(u_zenith, u_horizon, .6) * .85 + u_sunColor * .05;
  vec3 cloud = shadowed + u_sunColor * (lit * .27 + thin * .08) + sunGlow(direction) * (.5 + thin * 1.5);
  return mix(sky, cloud, smoothstep(0., .06, depth) * smoothstep(0., .16, direction.y));
}

void main() {
  vec4 far = u_clipToWorld * vec4(v_uv * 2. - 1., 1., 1.);
  vec3 direction = normalize(far.xyz - u_eye * far.w);
  vec3 light = skyColor(direction);
  float fromSun = distance(direction, u_sunDirection);
  light += u_sunColor * (smoothstep(.024, .018, fromSun) * 4. + .5 * exp(-fromSun * 22.));
  if (u_clouds > 0. && direction.y > 0.) light = addClouds(light, direction);
  // Half a level of dither hides banding.
  float dither = fract(dot(gl_FragCoord.xy, vec2(.7548777, .5698403))) - .5;
  o_color = vec4(toDisplay(light) + dither / 255., 1.);
}
