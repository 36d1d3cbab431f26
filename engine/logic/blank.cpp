#include "logic/blank.h"

#include "core/wording.h"
#include "logic/reader/token.h"

#include <algorithm>
#include <vector>

namespace espalier::logic {
namespace {

struct LabelList {
    bool negated;
    std::vector<std::string_view> labels; ///< Never empty, though a label may be.
};

std::string_view trimmed(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

bool isActionFormula(std::string_view blank)
{
    blank = trimmed(blank);
    return blank == "true" || blank == "false" || blank.starts_with('\'') || blank.starts_with("not '") ||
           blank.find('"') != std::string_view::npos;
}

LabelList split(std::string_view blank)
{
    constexpr std::string_view negation = "not ";
    blank.remove_prefix(std::min(blank.find_first_not_of(" \t"), blank.size()));
    LabelList list{.negated = blank.starts_with(negation), .labels = {}};
    std::size_t start = list.negated ? negation.size() : 0;
    int depth = 0;
    for (std::size_t at = start; at < blank.size(); ++at) {
        const char letter = blank[at];
        depth += (letter == '(' || letter == '[' || letter == '{') - (letter == ')' || letter == ']' || letter == '}');
        if (letter == ',' && depth <= 0) {
            list.labels.push_back(trimmed(blank.substr(start, at - start)));
            start = at + 1;
        }
    }
    list.labels.push_back(trimmed(blank.substr(start)));
    return list;
}

/// The list's labels, and then `extra` if there is one, as alternatives.
std::string actionOf(const LabelList& list, const std::string& extra = {})
{
    std::string choice;
    for (const std::string_view label : list.labels)
        if (!label.empty())
            appendListed(choice, inQuotes(label, label.find('*') == std::string_view::npos ? '"' : '\''), " or ");
    if (!extra.empty())
        appendListed(choice, extra, " or ");
    if (!list.negated || choice.empty())
        return choice;
    return list.labels.size() + !extra.empty() > 1 ? "not (" + choice + ")" : "not " + choice;
}

} // namespace

std::string predicateOf(std::string_view blank)
{
    return isActionFormula(blank) ? std::string(trimmed(blank)) : actionOf(split(blank));
}

std::string_view lastLabelOf(std::string_view blank)
{
    return isActionFormula(blank) ? trimmed(blank) : split(blank).labels.back();
}

std::string withLastLabel(std::string_view blank, std::string_view label)
{
    LabelList earlier = split(isActionFormula(blank) ? blank.substr(0, 0) : blank);
    const std::string plain = std::string(blank.substr(0, earlier.labels.back().data() - blank.data())).append(label);
    earlier.labels.pop_back();
    const std::string exact = actionOf(earlier, inQuotes(label, '"'));
    return predicateOf(plain) == exact ? plain : exact;
}

} // namespace espalier::logic
