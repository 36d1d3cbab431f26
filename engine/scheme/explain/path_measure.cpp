#include "scheme/explain/path_measure.h"

#include "scheme/evaluate/program.h"
#include "scheme/explain/typed_moves.h"

#include <array>

namespace espalier::scheme {
namespace {

using namespace evidence;
using namespace model;

/// How many arguments a type takes in a typed program, or `none` if one of them is a function.
std::uint32_t treeArguments(const TypeTable& types, TypeId type)
{
    std::uint32_t count = 0;
    for (; types[type].isArrow(); type = types[type].result) {
        for (const TypeId member : types[types[type].argument]) {
            if (types[member].isArrow())
                return none<std::uint32_t>;
            ++count;
        }
    }
    return count;
}

class Measurer {
public:
    /// `length` letters, then the end of the path or a hole.
    struct Word {
        std::uint64_t length;
        std::uint32_t level;  ///< `ending`, `ownHole`, or the call that made the hole, counted from the outside.
        std::uint32_t target; ///< The ProofId of the last terminal, or which of the holes.
    };

    Measurer(const SchemeFile& file, const Typing& typing, Budget& budget)
        : file_(file), program_(file.scheme, typing), typing_(typing), budget_(budget)
    {
    }

    Word run()
    {
        const Item whole = items_.intern(std::array{closureTag, 0U, program_.start()}).id;
        frames_.push_back({whole, 0});
        while (!frames_.empty()) {
            budget_.spend();
            advance();
        }
        return wordOf(results_.at(whole));
    }

private:
    /// A word, or a routine with some of its arguments. Both are interned as a tag, the largest level, and the rest.
    enum class Item : std::uint32_t {};
    static constexpr std::uint32_t wordTag = 0;
    static constexpr std::uint32_t closureTag = 1;
    static constexpr std::uint32_t levelField = 1;
    static constexpr std::uint32_t routineField = 2;
    static constexpr std::uint32_t firstArgument = 3;
    static constexpr std::uint32_t ending = 0;
    static constexpr std::uint32_t ownHole = none<std::uint32_t>;

    struct Frame {
        Item call;
        std::size_t firstValue;
    };

    Item itemOf(Word word)
    {
        word.length = std::min(word.length, longestLength);
        return items_
            .intern(std::array{wordTag, word.level == ownHole ? 0 : word.level, word.level, word.target,
                               static_cast<std::uint32_t>(word.length >> 32), static_cast<std::uint32_t>(word.length)})
            .id;
    }
    Word wordOf(Item item) const
    {
        const auto fields = items_[item];
        return {std::uint64_t{fields[4]} << 32 | fields[5], fields[2], fields[3]};
    }

    bool isWord(Item item) const { return items_[item].front() == wordTag; }
    /// Or a function that ignores its arguments.
    bool isTree(Item item) const { return isWord(item) && wordOf(item).level != ownHole; }

    Item headOf(const Instruction& instruction, Item call)
    {
        if (instruction.kind == HeadKind::Parameter)
            return static_cast<Item>(items_[call][firstArgument + instruction.head]);
        if (instruction.kind == HeadKind::Nonterminal)
            return items_.intern(std::array{closureTag, 0U, instruction.head}).id;
        const auto moves = movesOf(file_, typing_, static_cast<ProofId>(instruction.head), budget_);
        return itemOf(moves.empty() ? Word{1, ending, instruction.head} : Word{1, ownHole, moves.front().argument});
    }

    Item applyWord(Word function)
    {
        if (function.level != ownHole)
            return itemOf(function);
        if (function.target >= arguments_.size())
            return itemOf({function.length, ownHole, function.target - static_cast<std::uint32_t>(arguments_.size())});
        Word rest = wordOf(arguments_[function.target]);
        rest.length += function.length;
        return itemOf(rest);
    }

    /// The result, or `none` after pushing the frame that will find it.
    Item applyClosure(Item closure, std::uint32_t holes)
    {
        spelling_.assign(items_[closure].begin(), items_[closure].end());
        for (const Item argument : arguments_) {
            spelling_[levelField] = std::max(spelling_[levelField], items_[argument][levelField]);
            spelling_.push_back(indexOf(argument));
        }
        if (holes == none<std::uint32_t>)
            return items_.intern(spelling_).id;

        // The trees that are given become holes too, so that one result serves them all. A level above all that is
        // left tells these holes from any that a function has captured.
        given_.assign(spelling_.begin() + firstArgument, spelling_.end());
        spelling_[levelField] = 0;
        for (const std::uint32_t argument : given_)
            if (!isTree(static_cast<Item>(argument)))
                spelling_[levelField] =
                    std::max(spelling_[levelField], items_[static_cast<Item>(argument)][levelField]);
        const std::uint32_t level = spelling_[levelField] + 1;
        for (std::uint32_t index = 0; index < given_.size(); ++index)
            if (isTree(static_cast<Item>(given_[index])))
                spelling_[firstArgument + index] = indexOf(itemOf({0, level, holes + index}));
        for (std::uint32_t hole = 0; hole < holes; ++hole)
            spelling_.push_back(indexOf(itemOf({0, level, hole})));
        const Item call = items_.intern(spelling_).id;
        const auto result = results_.find(call);
        if (result == results_.end()) {
            frames_.push_back({call, values_.size()});
            return none<Item>;
        }
        const Word word = wordOf(result->second);
        if (word.level != level)
            return result->second;
        if (word.target < holes)
            return itemOf({word.length, ownHole, word.target});
        Word rest = wordOf(static_cast<Item>(given_[word.target - holes]));
        rest.length += word.length;
        return itemOf(rest);
    }

    void advance()
    {
        const Frame frame = frames_.back();
        const Routine& routine = program_.routine(items_[frame.call][routineField]);
        const std::size_t done = values_.size() - frame.firstValue;
        if (done == routine.instructions.size()) {
            results_.emplace(frame.call, values_.back());
            values_.resize(frame.firstValue);
            frames_.pop_back();
            return;
        }
        const Instruction& instruction = routine.instructions[done];
        arguments_.clear();
        for (const std::uint32_t argument : routine.arguments[instruction.arguments])
            arguments_.push_back(values_[frame.firstValue + argument]);
        const Item head = headOf(instruction, frame.call);
        const Item value =
            isWord(head) ? applyWord(wordOf(head)) : applyClosure(head, treeArguments(typing_.types, instruction.type));
        if (value != none<Item>)
            values_.push_back(value);
    }

    const SchemeFile& file_;
    Program program_;
    const Typing& typing_;
    Budget& budget_;
    Interner<Item> items_;
    HashMap<Item, Item> results_;
    Vector<Frame> frames_;
    Vector<Item> values_;
    Vector<Item> arguments_;
    Vector<std::uint32_t> spelling_;
    Vector<std::uint32_t> given_;
};

} // namespace

std::optional<PathMeasure> measurePath(const SchemeFile& file, const Typing& typing, std::uint64_t fuel, Budget& budget)
{
    if (typing.justification != Justification::Derivation)
        return std::nullopt;
    PathMeasure measure;
    HashSet<std::uint64_t> faults;
    for (const ProofId id : typing.proofs.ids()) {
        budget.spend();
        const Proof& proof = typing.proofs[id];
        if (file.scheme.terms[proof.term].kind != HeadKind::Terminal)
            continue;
        const std::size_t moves = movesOf(file, typing, id, budget).size();
        if (moves > 1)
            return std::nullopt;
        if (moves == 0 && faults.insert(pairKey(proof.term, typing.types[proof.headType].state)).second)
            measure.ends.push_back(id);
    }
    budget.attempt(fuel, [&] {
        const Measurer::Word path = Measurer(file, typing, budget).run();
        measure.length = path.length;
        measure.ends = {static_cast<ProofId>(path.target)};
    });
    return measure;
}

} // namespace espalier::scheme
