// Blends one image of up to four lighting states, texel for texel.
#include <baked-light>

uniform sampler2D u_states[4];
uniform vec4 u_weights;
uniform bool u_holdsLight;
out vec4 blended;

void add(sampler2D state, float weight) {
  if (weight == 0.) return;
  vec4 texel = texelFetch(state, ivec2(gl_FragCoord.xy), 0);
  blended += vec4(u_holdsLight ? decodeLight(texel.rgb) : texel.rgb, texel.a) * weight;
}

void main() {
  blended = vec4(0.);
  add(u_states[0], u_weights.x);
  add(u_states[1], u_weights.y);
  add(u_states[2], u_weights.z);
  add(u_states[3], u_weights.w);
  if (u_holdsLight) blended.rgb = encodeLight(blended.rgb);
}
