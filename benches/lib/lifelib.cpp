// Times an installed lifelib, whose tile engine has no Python interface.
// Usage: lifelib tiles|hashlife FILE.mc GENERATIONS STEP. Prints the seconds and the population.

#include <chrono>

#include "pattern2.h"
#include "upattern.h"

template <typename Work> double seconds(Work work) {
    auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

int main(int, char **arguments) {
    const uint64_t generations = std::stoull(arguments[3]), step = std::stoull(arguments[4]);
    apg::lifetree<uint32_t, 1> tree(4000);
    apg::pattern pattern(&tree, std::string(arguments[2]));
    if (std::string(arguments[1]) == "tiles") {
        apg::upattern<apg::VTile28, 28> tiles;
        std::vector<apg::bitworld> layers{pattern.flatlayer(0)};
        tiles.insertPattern(layers);
        double taken = seconds([&] { tiles.advance(0, 0, generations); });
        std::cout << taken << " " << tiles.totalPopulation() << std::endl;
    } else {
        double taken = seconds([&] {
            for (uint64_t done = 0; done < generations; done += step) pattern = pattern.advance(step);
        });
        std::cout << taken << " " << pattern.totalPopulation() << std::endl;
    }
}
