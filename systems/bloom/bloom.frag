// One step down or up the chain of ever smaller pictures, after Bjørge's dual filter.
uniform sampler2D u_source;
uniform vec2 u_reach;
in vec2 v_uv;
out vec4 o_color;

vec3 tap(float x, float y) {
  vec3 color = textureLod(u_source, v_uv + vec2(x, y) * u_reach, 0.).rgb;
#ifdef BRIGHT_PASS
  // The picture is already tone mapped, so nearness to white stands for brightness. Lanterns are warm; skies are not.
  color *= color * smoothstep(.68, .95, dot(color, vec3(.9, .3, -.3)));
#endif
  return color;
}

void main() {
#ifdef COMPOSITE
  vec2 fromCentre = v_uv - .5;
  float vignette = dot(fromCentre, fromCentre);
  o_color = vec4(tap(0., 0.) * 1.7, vignette * vignette * .4);
#else
  o_color = vec4((tap(1., 1.) + tap(-1., 1.) + tap(1., -1.) + tap(-1., -1.)) * .25, 1.);
#endif
}
