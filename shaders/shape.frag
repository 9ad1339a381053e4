// Lines and fills. A fill is a line so wide that its edge is never met.
in vec3 vStroke;  // distance from the middle and half the width, in device pixels; dash periods
in vec4 vColor;
out vec4 fragment;

void main() {
  float coverage = clamp(vStroke.y + 0.5 - abs(vStroke.x), 0.0, min(1.0, 2.0 * vStroke.y));
  // A solid line stays at period 0, which is inside a dash.
  float fromDashMiddle = abs(fract(vStroke.z + 0.25) - 0.5);
  coverage *= clamp((0.34 - fromDashMiddle) * 12.0, 0.0, 1.0);
  fragment = vec4(vColor.rgb, vColor.a * coverage);
}
