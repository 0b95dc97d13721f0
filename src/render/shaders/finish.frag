// The one pass from the scene to the canvas. src/render/effects.ts places the effects before it, and defines EFFECTS.
#include <scene>

in vec2 v_uv;
out vec4 o_color;

// Samples averaged as light leave rougher edges than samples averaged as display colours. A thirtieth of each of the
// four neighbours makes up for it. It is limited, so that a bright pixel gives no halo to a dark one.
vec3 filteredLight() {
  if (!u_sceneIsLinear) return sceneLight(v_uv);
  vec2 reach = .075 * u_scenePixel;
  vec3 one = textureLod(u_sceneColor, v_uv + reach, 0.).rgb, other = textureLod(u_sceneColor, v_uv - reach, 0.).rgb;
  return min((one + other) * .5, min(one, other) * 1.3);
}

void main() {
  vec3 light = filteredLight();
  EFFECTS
  o_color = vec4(encodeDisplay(toneMap(max(light, 0.))), 1.);
}
