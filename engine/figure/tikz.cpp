#include "figure/tikz.h"

#include "figure/tex_line.h"
#include "figure/text.h"

#include <cctype>
#include <set>

namespace espalier::figure {
namespace {

constexpr std::string_view opening =
    R"(% Compile this file alone, or \input it in a document that has \usepackage{tikz}.
% A character that the font lacks is shown by its number. XeLaTeX and LuaLaTeX have more of them than pdfLaTeX.
\ifdefined\tikzpicture
  \def\espalierEnd{}
\else
  \RequirePackage{fix-cm}
  \documentclass{article}
  \usepackage{tikz}
  \ifdefined\Umathchar\usepackage{fontspec}\IfFontExistsTF{DejaVu Sans}{\setsansfont{DejaVu Sans}}{}\fi
)";

constexpr std::string_view beginning = R"(  \def\espalierEnd{\end{document}}
  \begin{document}\thispagestyle{empty}\noindent
\fi
\begin{tikzpicture}[x=1bp, y=-1bp, every node/.style={anchor=base, inner sep=0}]
\def\size#1{\sffamily\fontsize{#1}{#1}\selectfont}
)";

class TikzWriter {
public:
    explicit TikzWriter(Point origin) : origin_(origin) {}

    std::string operator()(const Plate& plate)
    {
        const std::string corners = plate.corner > 0 ? ", rounded corners=" + decimal(plate.corner) + "bp" : "";
        return "\\path[" + paint(plate.pen, plate.fill) + corners + "] " + at(plate.box.low) + " rectangle " +
               at(plate.box.high) + ";\n";
    }

    std::string operator()(const Polygon& polygon)
    {
        std::string path = "\\path[" + paint(polygon.pen, polygon.fill) + "] ";
        for (const Point point : polygon.points)
            path += at(point) + " -- ";
        return path + "cycle;\n";
    }

    std::string operator()(const Curve& curve)
    {
        std::string path = "\\path[" + paint(curve.pen, Colour::None) + "] " + at(curve.points.front());
        for (std::size_t i = 1; i < curve.points.size(); i += 3)
            path += " .. controls " + at(curve.points[i]) + " and " + at(curve.points[i + 1]) + " .. " +
                    at(curve.points[i + 2]);
        return path + ";\n";
    }

    std::string operator()(const Text& text)
    {
        return "\\node[text=" + use(text.colour) + ", font=\\size{" + decimal(text.size) + "}] at " +
               at(text.baseline()) + " {" + escaped(text) + "};\n";
    }

    /// Of what the items written so far use.
    std::string definitions(Palette palette) const
    {
        std::string lines(needsMacros_ ? texLineMacros() : "");
        for (const Colour colour : colours_) {
            std::string digits = codeOf(colour, palette) + 1;
            std::ranges::transform(digits, digits.begin(), [](char digit) { return std::toupper(digit); });
            lines += "\\definecolor{" + std::string(nameOf(colour)) + "}{HTML}{" + digits + "}\n";
        }
        return lines;
    }

    std::string at(Point point) const
    {
        return '(' + decimal(point.x - origin_.x) + ',' + decimal(point.y - origin_.y) + ')';
    }

private:
    std::string use(Colour colour)
    {
        colours_.insert(colour);
        return nameOf(colour);
    }

    std::string paint(const Pen& pen, Colour fill)
    {
        std::string options = "fill=" + (fill == Colour::None ? "none" : use(fill));
        if (pen.colour != Colour::None)
            options += ", draw=" + use(pen.colour) + ", line width=" + decimal(pen.width) + "bp";
        if (const auto [dash, gap] = dashesOf(pen.stroke); pen.stroke != Stroke::Solid)
            options += ", dash pattern=on " + decimal(dash) + "bp off " + decimal(gap) + "bp";
        return options;
    }

    std::string escaped(const Text& text)
    {
        constexpr double margin = 6; // of a label, which it may grow into
        const TexLine line = texLineOf(text.line, widthOf(text.line, text.size) + margin);
        needsMacros_ = needsMacros_ || line.needsMacros;
        return line.source;
    }

    Point origin_;
    std::set<Colour> colours_;
    bool needsMacros_ = false;
};

} // namespace

std::string tikzOf(const Drawing& drawing, Palette palette)
{
    TikzWriter write(drawing.frame.low);
    std::string body = "\\useasboundingbox (0,0) rectangle " + write.at(drawing.frame.high) + ";\n";
    for (const Part& part : drawing.parts)
        for (const Item& item : part.items)
            body += std::visit(write, item);
    const Size size = drawing.frame.size();
    const std::string page = "  \\usepackage[papersize={" + decimal(size.width + 0.5) + "bp," +
                             decimal(size.height + 0.5) + "bp}, margin=0bp]{geometry}\n";
    return std::string(opening) + page + std::string(beginning) + write.definitions(palette) + body +
           "\\end{tikzpicture}%\n\\espalierEnd\n";
}

} // namespace espalier::figure
