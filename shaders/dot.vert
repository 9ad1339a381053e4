layout(location = 0) in vec2 position;
layout(location = 1) in vec2 look;  // radius, shape
layout(location = 2) in vec4 color;

flat out vec4 vLook;  // radius, sprite size and line width, in device pixels; shape
flat out vec4 vColor;

void main() {
  float radius = look.x * pixelRatio;
  // A diamond's corners reach past the radius.
  gl_PointSize = 2.0 * radius * (look.y == 3.0 ? 1.25 : 1.0) + 1.5;
  vLook = vec4(radius, gl_PointSize, clamp(0.4 * look.x, 1.2, 2.0) * pixelRatio, look.y);
  vColor = color;
  gl_Position = toClipSpace(position);
}
