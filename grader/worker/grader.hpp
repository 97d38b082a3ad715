// The C++ end of the grader's protocol: reads each case, calls your function and writes its answer.
// The grader puts this file beside yours when it builds. It needs C++17.
#pragma once

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace grader {

// Throw this from a function that is not written yet.
struct Todo {};

struct Vec2 { double x, y; };
struct Vec3 { double x, y, z; };
struct Color { unsigned char r, g, b; };

// width * height values. at(x, y) throws std::out_of_range outside them; y runs down.
template <class T>
struct Grid {
    int width, height;
    std::vector<T> values;  // row by row, from the top

    Grid(int columns, int rows, T value = T())
        : width(columns), height(rows), values(std::size_t(columns) * rows, value) {}
    decltype(auto) at(int x, int y) { return values[index(x, y)]; }
    decltype(auto) at(int x, int y) const { return values[index(x, y)]; }

private:
    std::size_t index(int x, int y) const {
        if (x < 0 || x >= width || y < 0 || y >= height)
            throw std::out_of_range("pixel (" + std::to_string(x) + ", " + std::to_string(y) + ") is outside a grid " +
                                    std::to_string(width) + " wide and " + std::to_string(height) + " high");
        return std::size_t(y) * width + x;
    }
};
using Mask = Grid<bool>;
using Picture = Grid<Color>;
using Depth = Grid<double>;

namespace detail {

// Reads a request from left to right, as the types of a function's parameters direct.
struct Reader {
    struct Misfit {};
    const char* at;

    char peek() {
        while (*at == ' ' || *at == ',') ++at;
        return *at;
    }
    void expect(char wanted) {
        if (peek() != wanted) throw Misfit{};
        ++at;
    }
    template <class... T>
    void list(T&... items) { expect('['), (read(items), ...), expect(']'); }

    void read(double& value) {
        char* end;
        peek(), value = std::strtod(at, &end);
        if (end == at) throw Misfit{};
        at = end;
    }
    template <class T, std::enable_if_t<std::is_arithmetic_v<T>, int> = 0>
    void read(T& value) {
        double number;
        read(number), value = T(number);
    }
    void read(bool& value) {
        value = peek() == 't';
        for (const char* letter = value ? "true" : "false"; *letter; ++letter) expect(*letter);
    }
    void read(std::string& text) {  // as UTF-8
        for (expect('"'); *at != '"'; ++at) {
            if (*at != '\\') text += *at;
            else if (*++at == 'u') text += char(std::stoi(std::string(at + 1, 4), nullptr, 16)), at += 4;
            else text += *at == 'n' ? '\n' : *at == 'r' ? '\r' : *at == 't' ? '\t' : *at == 'f' ? '\f' : *at == 'b' ? '\b' : *at;
        }
        ++at;
    }
    void read(Vec2& v) { list(v.x, v.y); }
    void read(Vec3& v) { list(v.x, v.y, v.z); }
    void read(Color& c) { list(c.r, c.g, c.b); }
    template <class T, std::size_t N>
    void read(std::array<T, N>& items) { std::apply([&](auto&... item) { list(item...); }, items); }
    template <class T>
    void read(std::vector<T>& items) {
        for (expect('['); peek() != ']';) read(items.emplace_back());
        ++at;
    }
};

// Writes an answer as JSON, and its frames as files.
struct Writer {
    std::string text;
    int files = 0;

    template <class... T>
    void list(const T&... items) { text += '[', ((write(items), text += ','), ...), text.back() = ']'; }

    template <class T, std::enable_if_t<std::is_arithmetic_v<T>, int> = 0>
    void write(T value) {
        char digits[32];
        std::snprintf(digits, sizeof digits, "%.17g", double(value));
        text += digits;
    }
    void write(bool value) { text += value ? "true" : "false"; }
    void write(const std::string& words) {
        text += '"';
        for (unsigned char letter : words) {
            char escape[8];
            std::snprintf(escape, sizeof escape, letter < ' ' || letter == '"' || letter == '\\' ? "\\u%04x" : "%c", letter);
            text += escape;
        }
        text += '"';
    }
    void write(const Vec2& v) { list(v.x, v.y); }
    void write(const Vec3& v) { list(v.x, v.y, v.z); }
    void write(const Color& c) { list(c.r, c.g, c.b); }
    template <class A, class B>
    void write(const std::pair<A, B>& both) { list(both.first, both.second); }
    template <class T, std::size_t N>
    void write(const std::array<T, N>& items) { std::apply([&](auto&... item) { list(item...); }, items); }
    template <class T>
    void write(const std::vector<T>& items) {
        text += '[';
        for (std::size_t i = 0; i < items.size(); ++i) text += i ? "," : "", write(items[i]);
        text += ']';
    }
    void write(const Picture& picture) { file(picture, "P6", "255", ".ppm", picture.values.data(), 3); }
    void write(const Mask& mask) {
        std::string bytes;
        for (bool covered : mask.values) bytes += covered ? '\xff' : '\0';
        file(mask, "P5", "255", ".pgm", bytes.data(), 1);
    }
    void write(const Depth& depth) {  // PFM: floats from the bottom row up, and -1 for little-endian
        std::vector<float> floats;
        for (int y = depth.height - 1; y >= 0; --y)
            for (int x = 0; x < depth.width; ++x) floats.push_back(float(depth.at(x, y)));
        file(depth, "Pf", "-1", ".pfm", floats.data(), 4);
    }

    template <class T>
    void file(const Grid<T>& grid, const char* kind, const char* scale, const char* suffix, const void* data, int bytes) {
        std::string name = "answer-" + std::to_string(++files) + suffix;
        std::FILE* out = std::fopen(name.c_str(), "wb");
        if (!out) throw std::runtime_error("cannot write " + name);
        std::fprintf(out, "%s\n%d %d\n%s\n", kind, grid.width, grid.height, scale);
        std::fwrite(data, bytes, grid.values.size(), out);
        std::fclose(out);
        text += "{\"file\": \"" + name + "\"}";
    }
};

inline std::string error(const char* kind, const std::string& message) {
    Writer out;
    out.write(message);
    return std::string("\"error\": \"") + kind + "\", \"message\": " + out.text;
}

}  // namespace detail

// One of the exercise's functions, and yours for it. Of several with one name, the first whose parameters fit is called.
struct Function {
    template <class Result, class... Parameters>
    Function(const char* called, Result (*yours)(Parameters...)) : name(called), function((void (*)())yours) {
        call = [](void (*erased)(), detail::Reader in) {
            std::tuple<std::decay_t<Parameters>...> arguments;
            std::apply([&](auto&... argument) { in.list(argument...); }, arguments);
            detail::Writer out;
            out.write(std::apply((Result (*)(Parameters...))erased, arguments));
            return "\"answer\": " + out.text;
        };
    }
    const char* name;
    void (*function)();
    std::string (*call)(void (*)(), detail::Reader);
};

namespace detail {

inline std::string reply(const std::string& request, std::initializer_list<Function> functions) {
    std::string name;
    Reader{&request[request.find("\"function\":") + 11]}.read(name);
    for (const Function& function : functions) {
        try {
            if (name == function.name) return function.call(function.function, {&request[request.find('[')]});
        } catch (const Reader::Misfit&) {
        } catch (const Todo&) {
            return "\"todo\": true";
        } catch (const std::invalid_argument& fault) {
            return error("ValueError", fault.what());
        } catch (const std::out_of_range& fault) {
            return error("IndexError", fault.what());
        } catch (const std::bad_alloc&) {
            return error("MemoryError", "it went past the memory limit");
        } catch (const std::exception& fault) {
            return error("RuntimeError", fault.what());
        }
    }
    return error("TypeError", "serve() has no `" + name + "` that takes these arguments. Keep the starter's types.");
}

}  // namespace detail

// Answers requests until the input ends. Call it from main.
inline void serve(std::initializer_list<Function> functions) {
    std::setvbuf(stdout, nullptr, _IONBF, 0);  // so that what you print just before a crash is not lost
    std::string request;
    for (int letter; (letter = std::getchar()) != EOF;) {
        request += char(letter);
        if (letter != '\n') continue;
        std::string line = request.substr(0, request.find(',')) + ", " + detail::reply(request, functions) + "}\n";
        std::fputs(line.c_str(), stdout);
        std::fflush(stdout);
        request.clear();
    }
}

}  // namespace grader
