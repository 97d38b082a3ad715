// Filling a triangle in C++. The lesson is README.md, and the whole contract is in fill.py, beside this file.
// Fill in either that file or this one, then check with `grader check fill`.
// This checksum tells the grader whether you have started here: untouched:2a73a7f9
#include "grader.hpp"

using grader::Mask;  // Mask mask(width, height) is all false; mask.at(x, y) is one pixel
using grader::Vec2;  // has x and y

// Which pixels the triangle a, b, c covers: those whose centre, (x + 0.5, y + 0.5), is inside it or exactly on
// its outline. It may wind either way, and may lie partly or wholly outside the picture.
// One with |edge(a, b, c)| < 1e-6 covers nothing.
Mask fill(Vec2 a, Vec2 b, Vec2 c, int width, int height) {
    throw grader::Todo();
}

int main() {
    grader::serve({{"fill", ::fill}});  // yours, and not std::fill
}
