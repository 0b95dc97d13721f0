#include <frame>
#include "./gain.glsl"

vec3 effect(vec3 light, vec2 uv) {
  float stops = gainInStops();
  if (stops == 0. && u_night == 0.) return light;
  // The darks gain most, so that sunshine seen from the shade keeps its colour.
  float luminance = dot(light, EYE_RESPONSE), gain = exp2(stops * (stops > 0. ? .45 + .1 / (luminance + .15) : 1.));
  if (u_night == 0.) return light * gain;
  // Dim light looks blue and drained of colour (Jensen et al., "Night Rendering", 2000). Lamplight is left warm.
  float blueShift = .5 * u_night * smoothstep(.15, .55, light.b / (light.r + 1e-5)) * fadeOut(.06, .3, luminance);
  return mix(light, luminance * vec3(.4, .97, 3.), blueShift) * gain;
}
