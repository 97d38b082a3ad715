#pragma once
#include "grader.hpp"

using grader::Color;
using grader::Depth;
using grader::Picture;
using grader::Vec3;
using Triangle = std::array<Vec3, 3>;

const Color BACKGROUND = {24, 26, 30};

inline double edge(Vec3 a, Vec3 b, Vec3 p) { return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x); }

inline void paint(const Triangle& triangle, Color color, bool tested, Picture& picture, Depth& depth) {
    auto [a, b, c] = triangle;
    double whole = edge(a, b, c);
    if (std::abs(whole) < 1e-6) return;
    for (int y = 0; y < picture.height; ++y)
        for (int x = 0; x < picture.width; ++x) {
            Vec3 p = {x + 0.5, y + 0.5, 0};
            double u = edge(b, c, p) / whole, v = edge(c, a, p) / whole, w = edge(a, b, p) / whole;
            double z = u * a.z + v * b.z + w * c.z;
            if (u < 0 || v < 0 || w < 0) continue;
            if (!tested || z < depth.at(x, y)) {
                depth.at(x, y) = z;
                picture.at(x, y) = color;
            }
        }
}
