#include "support/random_system.h"

namespace espalier::support {
namespace {

std::string worldName(std::size_t world)
{
    return 'w' + std::to_string(world);
}

std::string propositionText(const std::string& name, const std::vector<bool>& holds)
{
    std::string text = "<prop-sym label='" + name + "' truth-assignments='";
    for (std::size_t world = 0; world < holds.size(); ++world)
        if (holds[world])
            text += worldName(world) + ' ';
    return text + "'/>\n";
}

} // namespace

std::string RandomSystem::kripkeText() const
{
    std::string text = "<hl-kripke-struct name='random'>\n";
    for (std::size_t world = 0; world < size; ++world)
        text += "<world label='" + worldName(world) + "'/>\n";
    for (const char modality : {'a', 'b', 'c'}) {
        text += std::string("<modality label='") + modality + "'>\n";
        for (const auto& [from, label, to] : transitions)
            if (label == modality)
                text +=
                    "<acc-pair from-world-label='" + worldName(from) + "' to-world-label='" + worldName(to) + "'/>\n";
        text += "</modality>\n";
    }
    return text + propositionText("p", p) + propositionText("q", q) + "<nominal label='i' truth-assignment='" +
           worldName(i) + "'/>\n<nominal label='j' truth-assignment='" + worldName(j) + "'/>\n</hl-kripke-struct>\n";
}

std::string RandomSystem::aldebaranText() const
{
    std::string text = "des (0, " + std::to_string(transitions.size()) + ", " + std::to_string(size) + ")\n";
    for (const auto& [from, label, to] : transitions)
        text += '(' + std::to_string(from) + ", \"" + label + "\", " + std::to_string(to) + ")\n";
    return text;
}

RandomSystem randomSystem(std::mt19937& random, std::size_t mostWorlds)
{
    const std::size_t size = 1 + random() % mostWorlds;
    RandomSystem system{size, {}, {}, {}, random() % size, random() % size};
    const std::size_t labels = 1 + random() % 3;
    for (std::size_t left = random() % (3 * size + 2); left > 0; --left)
        system.transitions.push_back({random() % size, static_cast<char>('a' + random() % labels), random() % size});
    for (std::size_t world = 0; world < size; ++world) {
        system.p.push_back(random() % 2 == 0);
        system.q.push_back(random() % 3 == 0);
    }
    return system;
}

void addHubs(RandomSystem& system, std::mt19937& random)
{
    const std::size_t source = random() % 2 == 0 ? system.i : random() % system.size;
    const std::size_t target = random() % system.size;
    const auto label = static_cast<char>('a' + random() % 2);
    const bool isRare = random() % 2 == 0;
    for (std::size_t world = 0; world < system.size; ++world) {
        if (random() % 4 != 0)
            system.transitions.push_back({source, label, world});
        if (random() % 3 == 0)
            system.transitions.push_back({world, 'a', target});
        if (isRare && random() % 8 != 0)
            system.q[world] = false;
    }
}

RandomSystem randomCover(const RandomSystem& system, std::size_t copies, std::mt19937& random)
{
    RandomSystem cover{system.size * copies, {}, {}, {}, system.i, system.j};
    for (std::size_t copy = 0; copy < copies; ++copy) {
        for (const auto& [from, label, to] : system.transitions)
            cover.transitions.push_back({copy * system.size + from, label, random() % copies * system.size + to});
        cover.p.insert(cover.p.end(), system.p.begin(), system.p.end());
        cover.q.insert(cover.q.end(), system.q.begin(), system.q.end());
    }
    return cover;
}

} // namespace espalier::support
