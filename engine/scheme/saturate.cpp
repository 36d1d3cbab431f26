#include "scheme/saturate.h"

#include "scheme/saturation/extract.h"
#include "scheme/saturation/solver.h"

namespace espalier::scheme {

using namespace saturation;

namespace {

constexpr std::uint64_t turn = 5'000;
constexpr std::uint64_t headStartPerTerm = 30;

/// How many turns the first strategy gets for one of another's, after `spent` steps. That grows, since a strategy that
/// keeps more closures and does not end soon is likely to fill the memory with them.
std::uint64_t leadersWeight(std::uint64_t spent)
{
    constexpr std::uint64_t atFirst = 2;
    constexpr std::uint64_t atMost = 16;
    constexpr std::uint64_t stepsToGainOne = 50 * turn;
    return std::min(atFirst + spent / stepsToGainOne, atMost);
}

Decision decisionFrom(const std::shared_ptr<Knowledge>& knowledge)
{
    const bool holds = knowledge->hasFiniteRun() == (knowledge->setting->side == model::Side::Automaton);
    return {
        .verdict = holds ? evidence::Verdict::Satisfied : evidence::Verdict::Violated,
        .statistics = {{"contexts", knowledge->cells.size()},
                       {"summaries", knowledge->gains.size()},
                       {"tables", knowledge->tables.size()},
                       {"argument tuples", knowledge->domains.tupleCount()}},
        .explain = [knowledge](Budget& later) { return extractTyping(*knowledge, later); },
    };
}

} // namespace

struct Saturation::Contender {
    Contender(const std::shared_ptr<const Setting>& setting, KeptSorts kept, bool isFirst, Budget& budget)
        : isKept(std::move(kept)), leads(isFirst), knowledge(std::make_shared<Knowledge>(setting)),
          solver(*knowledge, isKept, budget)
    {
    }

    KeptSorts isKept;
    bool leads;
    std::shared_ptr<Knowledge> knowledge;
    Solver solver;
};

// The automaton has a run, finite or not, exactly when its dual has no finite one.
Saturation::Saturation(const model::Scheme& scheme, const model::Automaton& automaton, model::Acceptance acceptance,
                       Budget& budget, std::span<const Strategy> strategies)
    : budget_(budget),
      setting_(std::make_shared<Setting>(
          scheme, automaton, acceptance == model::Acceptance::Cotrivial ? model::Side::Automaton : model::Side::Dual,
          budget)),
      waiting_(strategies), headStart_(2 * turn + headStartPerTerm * scheme.terms.size())
{
    admitWaiting(1);
}

Saturation::~Saturation() = default;

void Saturation::admitWaiting(std::size_t count)
{
    for (; count > 0; --count, waiting_ = waiting_.subspan(1)) {
        KeptSorts kept = sortsToKeep(setting_->scheme, setting_->liveness, setting_->layout, waiting_.front(), budget_);
        if (std::ranges::find(contenders_, kept, &Contender::isKept) == contenders_.end())
            contenders_.emplace_back(setting_, std::move(kept), contenders_.empty(), budget_);
    }
}

bool Saturation::nestsTables() const
{
    const auto leader = std::ranges::find_if(contenders_, &Contender::leads);
    return leader != contenders_.end() &&
           saturation::nestsTables(setting_->scheme, setting_->layout, leader->isKept, budget_);
}

std::optional<Decision> Saturation::run(std::uint64_t work)
{
    budget_.enterPhase("saturating", "summaries");
    for (std::uint64_t left = work; left > 0;) {
        if (spent_ >= headStart_)
            admitWaiting(waiting_.size());
        // The one whose turn it is stands first, and then goes to the back.
        Contender& next = contenders_.front();
        const std::uint64_t slice = std::min(left, (next.leads ? leadersWeight(spent_) : 1) * turn);
        try {
            if (next.solver.run(slice))
                return decisionFrom(next.knowledge);
            contenders_.splice(contenders_.end(), contenders_, contenders_.begin());
        } catch (const BudgetExhausted& exhausted) {
            // The one that was interrupted cannot go on, but the others may need less.
            if (exhausted.resource() != Resource::Memory || contenders_.size() == 1)
                throw;
            contenders_.pop_front();
        }
        left -= slice;
        spent_ += slice;
    }
    return std::nullopt;
}

Decision saturate(const model::Scheme& scheme, const model::Automaton& automaton, model::Acceptance acceptance,
                  Budget& budget, std::span<const Strategy> strategies)
{
    return *Saturation(scheme, automaton, acceptance, budget, strategies)
                .run(std::numeric_limits<std::uint64_t>::max());
}

} // namespace espalier::scheme
