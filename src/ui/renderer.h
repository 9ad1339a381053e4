#pragma once

#include <GLES3/gl3.h>
#include <imgui.h>

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "ui/screen_painter.h"

namespace converge {

// Draws a frame with WebGL 2. It stands in for ImGui's OpenGL backend too, which reads the GL
// state back on every frame: in a browser that makes the main thread wait for the GPU.
// A renderer belongs to one context, and its resources go with that context.
class Renderer {
 public:
  Renderer();

  void draw(const DisplayList& marks, const ImDrawData& interface, Vec2 size, double pixelRatio,
            Color paper);

 private:
  // A program with the buffers that feed it.
  struct Pipeline {
    GLuint program = 0, vertexArray = 0, vertices = 0, indices = 0;
    GLint canvasSize = 0, pixelRatio = 0;

    // A vertex is a position, so many further floats, and a colour.
    Pipeline(const char* vertexShader, const char* fragmentShader, int extraFloats);
  };

  struct Texture {
    GLuint name = 0;
    bool used = false;
    // Of a picture, as it was last coloured.
    std::optional<Palette> palette;
    bool hasMipmaps = false;
  };

  void use(const Pipeline& pipeline) const;
  void scissor(const Rect& clip) const;
  Texture& bindTexture(const Raster& raster);
  void bindCoverage(const Raster& raster);
  void bindPicture(const DisplayList::Picture& picture);
  void drawMarks(const DisplayList& marks);
  void drawPicture(const DisplayList::Picture& picture);
  void drawInterface(const ImDrawList& list);
  void dropUnusedTextures();

  Pipeline shapes_, dots_, rasters_, interface_;
  std::vector<Color> colors_;
  std::map<std::uint32_t, Texture> textures_;
  Vec2 size_;
  double pixelRatio_ = 1;
};

}  // namespace converge
