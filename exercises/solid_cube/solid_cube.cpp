// A whole renderer in C++. The lesson is README.md, and the whole contract is in solid_cube.py, beside this file.
// Fill in either that file or this one, then check with `grader check solid_cube`.
// This checksum tells the grader whether you have started here: untouched:a9bb2bf2
#include "grader.hpp"

using grader::Color;    // has r, g and b, from 0 to 255
using grader::Picture;  // Picture picture(width, height, color); picture.at(x, y) is a Color
using grader::Vec3;     // has x, y and z

const Vec3 CORNERS[8] = {{-1, -1, -1}, {1, -1, -1}, {1, 1, -1}, {-1, 1, -1},
                         {-1, -1, 1},  {1, -1, 1},  {1, 1, 1},  {-1, 1, 1}};
// Front, back, right, left, top and bottom, each counterclockwise seen from outside.
const int FACES[6][4] = {{4, 5, 6, 7}, {1, 0, 3, 2}, {5, 1, 2, 6}, {0, 4, 7, 3}, {7, 6, 2, 3}, {0, 1, 5, 4}};

const Color CUBE_COLOR = {90, 150, 240};
const Color BAR_COLOR = {235, 140, 60};
const Color BACKGROUND = {24, 26, 30};

const double FOV_Y = 55 * std::acos(-1.0) / 180;
const double NEAR_PLANE = 0.1, FAR_PLANE = 100.0;
const double AMBIENT = 0.25;
const Vec3 LIGHT = {-0.4, 0.7, 0.6};  // toward the light, in the world; not yet of length 1

// A blue cube with an orange bar through it, on BACKGROUND. `method` is "zbuffer", "painter" or "none".
// If `cull` is true, the triangles that face away from the eye are left out.
Picture render(double spin, double yaw, double pitch, double dist, const std::string& method, bool cull,
               int width, int height) {
    throw grader::Todo();
}

int main() {
    grader::serve({{"render", render}});
}
