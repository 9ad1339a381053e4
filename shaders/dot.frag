flat in vec4 vLook;
flat in vec4 vColor;
out vec4 fragment;

// Signed distance to the outline, in the order of Shape in src/lab/marks.h.
float distanceTo(vec2 p, float radius, float line, float shape) {
  if (shape < 0.5) return length(p) - radius;
  if (shape < 1.5) return abs(length(p) - radius + 0.5 * line) - 0.5 * line;
  if (shape < 2.5) return max(p.x, p.y) - 0.88 * radius;
  if (shape < 3.5) return (p.x + p.y - 1.25 * radius) * 0.7071;
  return max(abs(p.x - p.y) * 0.7071 - 0.5 * line, length(p) - 1.1 * radius);
}

void main() {
  vec2 p = abs(gl_PointCoord - 0.5) * vLook.y;
  float coverage = clamp(0.5 - distanceTo(p, vLook.x, vLook.z, vLook.w), 0.0, 1.0);
  fragment = vec4(vColor.rgb, vColor.a * coverage);
}
