#include "grader.hpp"

using namespace std;
using grader::Mask;
using grader::Vec2;

double edge(Vec2 a, Vec2 b, Vec2 p) { return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x); }

Mask fill(Vec2 a, Vec2 b, Vec2 c, int width, int height) {
    Mask mask(width, height);
    if (std::abs(edge(a, b, c)) < 1e-6) return mask;
    int left = std::fmax(std::floor(std::fmin(a.x, std::fmin(b.x, c.x))), 0);
    int right = std::fmin(std::ceil(std::fmax(a.x, std::fmax(b.x, c.x))), width);
    for (int y = 0; y < height; ++y)
        for (int x = left; x < right; ++x) {
            Vec2 p = {x + 0.5, y + 0.5};
            double u = edge(b, c, p), v = edge(c, a, p), w = edge(a, b, p);
            mask.at(x, y) = (u >= 0 && v >= 0 && w >= 0) || (u <= 0 && v <= 0 && w <= 0);
        }
    return mask;
}

int main() {
    grader::serve({{"fill", ::fill}});
}
