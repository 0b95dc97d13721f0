#include <cutout>
#include <frame>

in vec3 v_color, v_heartColor;
in vec2 v_petal;
out vec4 o_color;

void main() {
  float radius = length(v_petal), blur = fwidth(radius) + 1e-4;
  // Five petals: Chebyshev's polynomial gives the cosine of five times the angle.
  float cosine = v_petal.x / (radius + 1e-5), squared = cosine * cosine;
  float rim = .6 + .4 * sqrt(sqrt(saturate(.5 + cosine * (2.5 + squared * (8. * squared - 10.)))));
  // A head of a few pixels is all petal colour.
  float heart = saturate((.24 - radius) / blur) * saturate(1. - blur * 2.);
  vec3 petals = v_color * (.86 + .14 * saturate(radius * 1.5 + blur));
  o_color = vec4(mix(petals, v_heartColor, heart), cutOut((rim - radius) / blur + .5));
}
