// The z-buffer in C++. The lesson is README.md, and the whole contract is in zbuffer.py, beside this file.
// Fill in either that file or this one, then check with `grader check zbuffer`.
// This checksum tells the grader whether you have started here: untouched:1f9d9f7d
#include "grader.hpp"

using grader::Color;    // has r, g and b, from 0 to 255
using grader::Depth;    // Depth depth(width, height, value); depth.at(x, y) is a double
using grader::Picture;  // Picture picture(width, height, color); picture.at(x, y) is a Color
using grader::Vec3;     // has x, y and z

using Triangle = std::array<Vec3, 3>;  // each corner is pixel x, pixel y and NDC z

const Color BACKGROUND = {24, 26, 30};
const double CLEAR_DEPTH = 2.0;

// Draw the triangles so that each pixel shows the nearest one, which has the least z, and return {picture, depth}.
// At equal z the earlier triangle keeps the pixel. Where nothing is drawn there is BACKGROUND and CLEAR_DEPTH.
std::pair<Picture, Depth> draw(const std::vector<Triangle>& triangles, const std::vector<Color>& colors,
                               int width, int height) {
    throw grader::Todo();
}

int main() {
    grader::serve({{"draw", draw}});
}
