#include "core/budget.h"

#include "core/memory.h"

#include <algorithm>

namespace espalier {
namespace {

constexpr std::uint64_t workBetweenPolls = 4096;

/// More than the threads of a job can touch, so that a poll comes before the memory that is left is used up.
constexpr double fastestGrowthPerSecond = 16e9;

thread_local Budget* currentBudget = nullptr;

/// Memory that was granted, but may not be resident yet. A thread's grant counts until it next asks, or its job ends.
std::atomic<std::size_t> allGrants = 0;
thread_local std::size_t ownGrant = 0;

/// Returns the sum of all threads' grants.
std::size_t replaceGrant(std::size_t bytes)
{
    return allGrants += bytes - std::exchange(ownGrant, bytes);
}

/// For small blocks and huge pages, which come between two polls.
std::size_t headroomUnder(std::size_t limit)
{
    return std::min(limit / 8, std::size_t{8} << 20);
}

} // namespace

const char* BudgetExhausted::what() const noexcept
{
    switch (resource_) {
    case Resource::Stop:
        return "stopped";
    case Resource::Time:
        return "the time limit ran out";
    case Resource::Memory:
        return "the memory limit ran out";
    case Resource::Capacity:
        return excess_;
    case Resource::Work:
        break;
    }
    return "the work limit ran out";
}

Budget::Budget(PartOf part)
    : whole_(&part.whole), limits_(whole_->limits_), start_(whole_->start_), nextMemoryPoll_(whole_->nextMemoryPoll_),
      workLimit_(whole_->workLimit_ - std::min(whole_->spent_, whole_->workLimit_))
{
    limits_.threads = 1;
}

void Budget::poll()
{
    for (const Budget* budget = this; budget; budget = budget->whole_)
        if (budget->stopRequested_)
            throw BudgetExhausted(Resource::Stop);
    const double now = seconds();
    if (limits_.seconds && now >= *limits_.seconds)
        throw BudgetExhausted(Resource::Time);
    if (now >= nextMemoryPoll_)
        charge(0);
    if (spent_ >= workLimit_)
        throw BudgetExhausted(Resource::Work);
    nextPoll_ = std::min(spent_ + workBetweenPolls, workLimit_);
}

void Budget::charge(std::size_t bytes)
{
    // Found on first need, which a short job never has.
    if (!limits_.memoryBytes)
        limits_.memoryBytes = machineMemory() / 4 * 3;
    const std::size_t limit = *limits_.memoryBytes - headroomUnder(*limits_.memoryBytes);
    // Outside a scope nothing would take the grant back.
    const std::size_t granted = currentBudget ? replaceGrant(std::min(bytes, limit)) : allGrants + bytes;
    const std::size_t needed = granted + residentMemory();
    if (needed > limit) {
        replaceGrant(0);
        throw BudgetExhausted(Resource::Memory);
    }
    const double safeSeconds = static_cast<double>(limit - needed) / fastestGrowthPerSecond;
    nextMemoryPoll_ = seconds() + std::min(safeSeconds, secondsBetweenMemoryPolls);
}

void Budget::enterPhase(const char* phase, const char* unit)
{
    phase_ = phase;
    unit_ = unit;
    count_ = 0;
}

Progress Budget::progress() const
{
    return {.phase = phase_, .count = count_, .unit = unit_, .memoryBytes = residentMemory(), .seconds = seconds()};
}

double Budget::seconds() const
{
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

Budget::Scope::Scope(Budget& budget) : outer_(std::exchange(currentBudget, &budget)) {}

Budget::Scope::~Scope()
{
    replaceGrant(0);
    currentBudget = outer_;
}

void Budget::chargeCurrent(std::size_t bytes)
{
    if (currentBudget)
        currentBudget->charge(bytes);
}

Budget::WorkLimit::WorkLimit(Budget& budget, std::uint64_t work) : budget_(budget), outer_(budget.workLimit_)
{
    if (budget.spent_ < outer_ && work < outer_ - budget.spent_)
        budget.workLimit_ = budget.spent_ + work;
    budget.nextPoll_ = std::min(budget.nextPoll_, budget.workLimit_);
}

} // namespace espalier
