layout(location = 0) in vec2 position;
layout(location = 1) in vec3 stroke;
layout(location = 2) in vec4 color;

out vec3 vStroke;
out vec4 vColor;

void main() {
  vStroke = vec3(stroke.xy * pixelRatio, stroke.z);
  vColor = color;
  gl_Position = toClipSpace(position);
}
