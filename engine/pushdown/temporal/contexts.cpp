#include "pushdown/temporal/contexts.h"

namespace espalier::pushdown {

GameInContext::GameInContext(Space& space, const Board& board, Solver& whole, const BitSet& inside, Budget& budget)
    : words_(space.words()), whole_(whole), game_(space, board, budget), beyond_(inside.size())
{
    std::vector<EquationId> waiting;
    inside.forEach<EquationId>([&](EquationId id) {
        std::ranges::copy_if(board.equations().operandsOf(id), std::back_inserter(waiting),
                             [&](EquationId operand) { return !inside.contains(operand); });
    });
    while (!waiting.empty()) {
        const EquationId id = waiting.back();
        waiting.pop_back();
        if (!beyond_.contains(id))
            std::ranges::copy(board.equations().operandsOf(id), std::back_inserter(waiting));
        beyond_.insert(id);
    }
    game_.cutTo({inside, [this](EquationId id, Budget& allowed) {
                     return whole_.winnerFrom({place_.control, indexOf(id), place_.word}, allowed);
                 }});
}

Machine::Traits GameInContext::expand(Head head, Vector<Move>& moves, Budget& budget)
{
    const WordId context = pairs_[head.word][1];
    const Traits traits = game_.expand(turnTo(head), moves, budget);
    for (Move& move : moves) {
        if (move.below != none<WordId>) {
            move.to.word = inContext(move.to.word, contextOf(move.to, stackOf(move.below, context), budget));
            move.below = inContext(move.below, context);
        } else if (move.to.word != none<WordId>) {
            move.to.word = inContext(move.to.word, context);
        }
    }
    return traits;
}

Head GameInContext::turnTo(Head head)
{
    const WordId word = pairs_[head.word][0];
    if (words_.isSingle(word))
        place_ = {head.control, head.state, stackOf(word, pairs_[head.word][1])};
    return {head.control, head.state, word};
}

WordId GameInContext::stackOf(WordId word, WordId context)
{
    if (context == none<WordId>)
        return word;
    Vector<WordId> unjoined;
    for (; !words_.isSingle(word) && !stacks_.contains(pairKey(word, context)); word = words_.restOf(word))
        unjoined.push_back(word);
    WordId stack =
        words_.isSingle(word) ? words_.push(words_.topOf(word), context) : stacks_.at(pairKey(word, context));
    for (; !unjoined.empty(); unjoined.pop_back()) {
        stack = words_.push(words_.topOf(unjoined.back()), stack);
        stacks_.emplace(pairKey(unjoined.back(), context), stack);
    }
    return stack;
}

WordId GameInContext::contextOf(Head pushed, WordId stack, Budget& budget)
{
    const Summaries& summaries = whole_.summaries();
    std::vector<ExitId> exits;
    summaries.forEachExit(whole_.explore(pushed, budget), [&](ExitId exit, Level) {
        if (beyond_.contains(equationOf(summaries.headOf(exit))))
            exits.push_back(exit);
    });
    std::ranges::sort(exits);
    Vector<std::uint32_t> winners;
    for (const ExitId exit : exits) {
        const Head shown{summaries.headOf(exit).control, summaries.headOf(exit).state, stack};
        winners.insert(winners.end(), {indexOf(exit), indexOf(whole_.winnerFrom(shown, budget))});
    }
    const auto [kind, isNew] = kinds_.intern(winners);
    if (isNew)
        representatives_.push_back(stack);
    return representatives_[kind];
}

} // namespace espalier::pushdown
