#include <frame>

in vec2 v_corner;
in vec4 v_color;
in float v_shape;
out vec4 o_color;

float coverage() {
  int shape = int(v_shape + .5);
  vec2 at = abs(v_corner);
  float radius = length(at), inner = max(1. - radius, 0.);
  if (shape == PETAL) return fadeOut(.8, 1., at.x * at.x + at.y);
  if (shape == STAR) return min(inner * inner * inner + fadeOut(.9, 1.05, sqrt(at.x) + sqrt(at.y)), 1.);
  if (shape == PUFF) return fadeOut(.1, 1., radius);
  if (shape == RING || shape == RIPPLE) return fadeOut(0., .07, abs(radius - .92)) + .25 * smoothstep(.5, .92, radius) * step(radius, .92);
  if (shape == STREAK) return smoothstep(0., .8, 1. - at.x * at.x - at.y);
  if (shape == TRAIL) {
    // A comet: round at the head, and thinning toward the tail.
    float ahead = v_corner.x * .5 + .5, width = (.3 + .7 * ahead) * sqrt(clamp((1. - ahead) * 8., 0., 1.));
    return max(ahead, 0.) * smoothstep(0., .6, width - at.y);
  }
  return min(inner * inner * 2.5, 1.);
}

void main() {
  o_color = v_color * min(coverage(), 1.);
  // Blended as light, a faint wisp shows more than its opacity suggests.
  if (u_linear > 0.) o_color *= sqrt(min(o_color.a * 1.4, 1.));
}
