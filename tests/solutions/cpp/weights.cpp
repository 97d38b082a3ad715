#include "grader.hpp"

using grader::Vec2;
using Weights = std::array<double, 3>;
using Vector = std::vector<double>;

double edge(Vec2 a, Vec2 b, Vec2 p) { return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x); }

Weights weights(Vec2 a, Vec2 b, Vec2 c, Vec2 p) {
    double whole = edge(a, b, c);
    return {edge(b, c, p) / whole, edge(c, a, p) / whole, edge(a, b, p) / whole};
}

double blend_numbers(Weights w, std::array<double, 3> values) {
    return w[0] * values[0] + w[1] * values[1] + w[2] * values[2];
}

Vector blend_vectors(Weights w, std::array<Vector, 3> values) {
    Vector blended;
    for (std::size_t i = 0; i < values[0].size(); ++i)
        blended.push_back(blend_numbers(w, {values[0][i], values[1][i], values[2][i]}));
    return blended;
}

int main() {
    grader::serve({{"weights", weights}, {"blend", blend_numbers}, {"blend", blend_vectors}});
}
