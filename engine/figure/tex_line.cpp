#include "figure/tex_line.h"

#include "core/characters.h"
#include "figure/text.h"

#include <array>
#include <cstdio>
#include <map>

namespace espalier::figure {
namespace {

using Spellings = std::map<char32_t, std::string_view>;

/// What TeX would read as a command or join into a ligature, and the Greek capitals that look like Latin ones.
const Spellings& textSpellings()
{
    // clang-format off
    static const Spellings table{
        {'\\', R"(\textbackslash{})"}, {'#', R"(\#)"}, {'%', R"(\%)"}, {'&', R"(\&)"}, {'_', R"(\_)"}, {' ', R"(\ )"},
        {'<', R"(\textless{})"}, {'>', R"(\textgreater{})"}, {'|', R"(\textbar{})"},
        {'^', R"({\ttfamily\char94})"}, {'"', R"({\ttfamily\char34})"},
        {'-', R"(\mbox{-})"}, {'\'', R"(\mbox{'})"}, {'`', R"(\mbox{`})"}, {',', R"(\mbox{,})"},

        {U'Α', "A"}, {U'Β', "B"}, {U'Ε', "E"}, {U'Ζ', "Z"}, {U'Η', "H"}, {U'Ι', "I"}, {U'Κ', "K"}, {U'Μ', "M"},
        {U'Ν', "N"}, {U'Ο', "O"}, {U'Ρ', "P"}, {U'Τ', "T"}, {U'Χ', "X"},
        {U'Ά', R"(\'A)"}, {U'Έ', R"(\'E)"}, {U'Ή', R"(\'H)"}, {U'Ί', R"(\'I)"}, {U'Ό', R"(\'O)"}, {U'Ύ', R"(\'Y)"},
    };
    // clang-format on
    return table;
}

/// What every TeX has in its fonts for formulas, but not in those for text.
const Spellings& mathSpellings()
{
    // clang-format off
    static const Spellings table{
        {'{', R"(\{)"}, {'}', R"(\})"}, {'$', R"(\mathdollar)"}, {'~', R"(\sim)"},

        {U'¬', R"(\neg)"}, {U'∧', R"(\wedge)"}, {U'∨', R"(\vee)"}, {U'⊕', R"(\oplus)"}, {U'⊗', R"(\otimes)"},
        {U'⊥', R"(\bot)"}, {U'⊤', R"(\top)"}, {U'∀', R"(\forall)"}, {U'∃', R"(\exists)"},
        {U'⊢', R"(\vdash)"}, {U'⊨', R"(\models)"}, {U'⊧', R"(\models)"},
        {U'◇', R"(\diamondsuit)"}, {U'◊', R"(\diamondsuit)"}, {U'⋄', R"(\diamond)"}, {U'○', R"(\bigcirc)"},
        {U'◯', R"(\bigcirc)"}, {U'□', R"(\rlap{$\sqcap$}\sqcup)"}, {U'◻', R"(\rlap{$\sqcap$}\sqcup)"},

        {U'→', R"(\to)"}, {U'←', R"(\gets)"}, {U'↔', R"(\leftrightarrow)"}, {U'↦', R"(\mapsto)"},
        {U'⇒', R"(\Rightarrow)"}, {U'⇐', R"(\Leftarrow)"}, {U'⇔', R"(\Leftrightarrow)"},
        {U'↑', R"(\uparrow)"}, {U'↓', R"(\downarrow)"},

        {U'∈', R"(\in)"}, {U'∉', R"(\notin)"}, {U'∪', R"(\cup)"}, {U'∩', R"(\cap)"}, {U'∖', R"(\setminus)"},
        {U'⊆', R"(\subseteq)"}, {U'⊂', R"(\subset)"}, {U'⊇', R"(\supseteq)"}, {U'⊃', R"(\supset)"},
        {U'∅', R"(\emptyset)"}, {U'⊑', R"(\sqsubseteq)"}, {U'⊔', R"(\sqcup)"}, {U'⊓', R"(\sqcap)"},

        {U'≡', R"(\equiv)"}, {U'≠', R"(\neq)"}, {U'≤', R"(\leq)"}, {U'≥', R"(\geq)"}, {U'≈', R"(\approx)"},
        {U'∞', R"(\infty)"}, {U'×', R"(\times)"}, {U'✗', R"(\times)"}, {U'✓', R"(\surd)"}, {U'−', "-"},
        {U'∘', R"(\circ)"}, {U'⋅', R"(\cdot)"}, {U'∥', R"(\|)"}, {U'′', "'"},
        {U'⟨', R"(\langle)"}, {U'⟩', R"(\rangle)"}, {U'⋯', R"(\cdots)"}, {U'…', R"(\ldots)"}, {U'⋮', R"(\vdots)"},

        {U'₀', "_0"}, {U'₁', "_1"}, {U'₂', "_2"}, {U'₃', "_3"}, {U'₄', "_4"},
        {U'₅', "_5"}, {U'₆', "_6"}, {U'₇', "_7"}, {U'₈', "_8"}, {U'₉', "_9"},

        {U'α', R"(\alpha)"}, {U'β', R"(\beta)"}, {U'γ', R"(\gamma)"}, {U'δ', R"(\delta)"}, {U'ε', R"(\varepsilon)"},
        {U'ζ', R"(\zeta)"}, {U'η', R"(\eta)"}, {U'θ', R"(\theta)"}, {U'ι', R"(\iota)"}, {U'κ', R"(\kappa)"},
        {U'λ', R"(\lambda)"}, {U'μ', R"(\mu)"}, {U'ν', R"(\nu)"}, {U'ξ', R"(\xi)"}, {U'ο', "o"}, {U'π', R"(\pi)"},
        {U'ρ', R"(\rho)"}, {U'ς', R"(\varsigma)"}, {U'σ', R"(\sigma)"}, {U'τ', R"(\tau)"}, {U'υ', R"(\upsilon)"},
        {U'φ', R"(\varphi)"}, {U'χ', R"(\chi)"}, {U'ψ', R"(\psi)"}, {U'ω', R"(\omega)"},
        {U'ϵ', R"(\epsilon)"}, {U'ϑ', R"(\vartheta)"}, {U'ϖ', R"(\varpi)"}, {U'ϱ', R"(\varrho)"}, {U'ϕ', R"(\phi)"},
        {U'\u00B5', R"(\mu)"},
        {U'ά', R"(\acute\alpha)"}, {U'έ', R"(\acute\varepsilon)"}, {U'ή', R"(\acute\eta)"}, {U'ί', R"(\acute\iota)"},
        {U'ό', R"(\acute o)"}, {U'ύ', R"(\acute\upsilon)"}, {U'ώ', R"(\acute\omega)"}, {U'Ώ', R"(\acute\Omega)"},
        {U'ϊ', R"(\ddot\iota)"}, {U'ϋ', R"(\ddot\upsilon)"},
        {U'Γ', R"(\Gamma)"}, {U'Δ', R"(\Delta)"}, {U'Θ', R"(\Theta)"}, {U'Λ', R"(\Lambda)"}, {U'Ξ', R"(\Xi)"},
        {U'Π', R"(\Pi)"}, {U'Σ', R"(\Sigma)"}, {U'Υ', R"(\Upsilon)"}, {U'Φ', R"(\Phi)"}, {U'Ψ', R"(\Psi)"},
        {U'Ω', R"(\Omega)"},
    };
    // clang-format on
    return table;
}

/// "U+0416"
std::string numberOf(char32_t character)
{
    std::array<char, sizeof "U+FFFFFFFF"> number{};
    std::snprintf(number.data(), number.size(), "U+%04X", static_cast<unsigned>(character));
    return number.data();
}

} // namespace

TexLine texLineOf(std::string_view line, double widest)
{
    TexLine tex;
    while (!line.empty()) {
        const std::string_view before = line;
        const char32_t character = takeCodePoint(line);
        const std::string bytes(before.substr(0, before.size() - line.size()));
        if (const auto text = textSpellings().find(character); text != textSpellings().end()) {
            tex.source += text->second;
        } else if (const auto math = mathSpellings().find(character); math != mathSpellings().end()) {
            tex.source += '$' + std::string(math->second) + '$';
        } else if (bytes.size() == 1) {
            tex.source += bytes;
        } else {
            tex.source += "\\other{" + bytes + "}{" + numberOf(character) + '}';
            tex.needsMacros = true;
        }
    }
    if (tex.needsMacros)
        tex.source = "\\fit{" + decimal(widest) + "}{" + tex.source + '}';
    return tex;
}

/// `\fit{WIDTH}{TEXT}` and `\other{CHARACTER}{NUMBER}`. TeX stops at a character that it does not know.
std::string_view texLineMacros()
{
    return R"(\def\fit#1#2{\sbox0{#2}\ifdim\wd0>#1bp\resizebox{#1bp}{!}{#2}\else#2\fi}
\ifdefined\Umathchar
  \def\other#1#2{\iffontchar\font`#1 #1\else[#2]\fi}
\else
  \def\other#1#2{{\def\TextSymbolUnavailable##1{[#2]}\ifcsname u8:\detokenize{#1}\endcsname#1\else[#2]\fi}}
\fi
)";
}

} // namespace espalier::figure
