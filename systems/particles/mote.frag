#include <frame>

in vec2 v_corner;
flat in vec4 v_color;
flat in int v_shape;
out vec4 o_color;

float coverage() {
  vec2 at = abs(v_corner);
  float radius = length(at), inner = max(1. - radius, 0.);
  if (v_shape == PETAL) return fadeOut(.8, 1., at.x * at.x + at.y);
  if (v_shape == STAR) return min(inner * inner * inner + fadeOut(.9, 1.05, sqrt(at.x) + sqrt(at.y)), 1.);
  if (v_shape == PUFF) return fadeOut(.1, 1., radius);
  if (v_shape == RING) return fadeOut(0., .07, abs(radius - .92)) + .25 * smoothstep(.5, .92, radius) * step(radius, .92);
  if (v_shape == STREAK) return smoothstep(0., .8, 1. - at.x * at.x - at.y);
  return min(inner * inner * 2.5, 1.);
}

void main() { o_color = v_color * min(coverage(), 1.); }
