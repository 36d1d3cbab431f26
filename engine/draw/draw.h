// Lays out and exports pictures through Graphviz.
//
// Graphviz cannot be interrupted and may end the process, so every call to it is made in a forked child. Call these
// only while no other thread works. All throw `figure::DrawError`, and those with a budget `BudgetExhausted`.
#pragma once

#include "core/budget.h"
#include "figure/wire.h"

namespace espalier::draw {

/// Gives dot a deadline, then a quicker dot if the figure has levels, then sfdp.
[[nodiscard]] figure::Layout layOut(const figure::Figure& figure, Budget& budget);

/// The bytes of a file. A PNG has 96 pixels an inch at scale 1; the other formats ignore the scale.
[[nodiscard]] std::string render(const figure::Figure& figure, const figure::Rendering& rendering, Budget& budget);

struct Export {
    figure::Format format = figure::Format::Svg;
    double scale = 1;
    figure::Palette palette = figure::Palette::Light;
    bool eachStep = false;
};

/// The same from scratch, arranged for a page: one file, or one for each step.
[[nodiscard]] std::vector<std::string> render(evidence::Picture picture, const Export& wanted, Budget& budget);

/// The reply to an encoded `figure::Request`, within its limit on memory.
[[nodiscard]] std::string answer(const std::string& request);

} // namespace espalier::draw
