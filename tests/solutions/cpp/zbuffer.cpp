#include "raster.hpp"

std::pair<Picture, Depth> draw(const std::vector<Triangle>& triangles, const std::vector<Color>& colors,
                               int width, int height) {
    Picture picture(width, height, BACKGROUND);
    Depth depth(width, height, 2.0);
    for (std::size_t i = 0; i < triangles.size(); ++i) paint(triangles[i], colors[i], true, picture, depth);
    return {picture, depth};
}

int main() {
    grader::serve({{"draw", draw}});
}
