layout(location = 0) in vec2 position;
layout(location = 1) in vec2 place;
layout(location = 2) in vec4 color;

out vec2 vPlace;
out vec4 vColor;

void main() {
  vPlace = place;
  vColor = color;
  gl_Position = toClipSpace(position);
}
