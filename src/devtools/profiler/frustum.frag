// A faint gold sheet with bright edges, two pixels wide.
in vec3 v_shares;
out vec4 color;

void main() {
  vec3 pixels = v_shares / fwidth(v_shares);
  float edge = 1. - smoothstep(1., 2., min(pixels.x, min(pixels.y, pixels.z)));
  color = vec4(1., .8, .3, 1.) * mix(.12, 1., edge);
}
