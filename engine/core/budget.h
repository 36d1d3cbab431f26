// What a job may spend, and how it is stopped and watched from another thread.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <limits>
#include <optional>
#include <utility>

namespace espalier {

/// `Capacity` is a fixed limit of a method, which no setting raises.
enum class Resource : std::uint8_t { Stop, Time, Memory, Work, Capacity };

/// Thrown out of any long loop. The facade turns it into UNKNOWN.
class BudgetExhausted : public std::exception {
public:
    explicit BudgetExhausted(Resource resource) : resource_(resource) {}
    /// For `Capacity`. `excess` is a literal that says what is too large.
    explicit BudgetExhausted(const char* excess) : resource_(Resource::Capacity), excess_(excess) {}
    Resource resource() const { return resource_; }
    const char* what() const noexcept override;

private:
    Resource resource_;
    const char* excess_ = "the problem is too large for the method";
};

struct Limits {
    std::optional<double> seconds = {};
    /// For the whole process. The default is three quarters of what the machine or its container has.
    std::optional<std::size_t> memoryBytes = {};
    /// The default is one for each processor.
    std::optional<unsigned> threads = {};
};

/// For a short job that must not fail because other jobs hold the memory, as on the window's own thread.
inline constexpr Limits noLimits{.memoryBytes = std::numeric_limits<std::size_t>::max()};

struct Progress {
    const char* phase; ///< "saturating"
    std::uint64_t count;
    const char* unit; ///< "summaries"
    std::size_t memoryBytes;
    double seconds;
};

/// One job's budget. `requestStop` and `progress` may be called from any thread, the rest from the job's own.
class Budget {
public:
    explicit Budget(Limits limits = {}) : limits_(limits) {}

    /// For a part of a job, which may have a thread of its own: see `parallel.h`.
    struct PartOf {
        const Budget& whole;
    };
    explicit Budget(PartOf part);

    /// Counts `work` steps, each about one hash look-up, and throws once the budget has ended.
    void spend(std::uint64_t work = 1)
    {
        spent_ += work;
        if (spent_ >= nextPoll_) [[unlikely]]
            poll();
    }
    std::uint64_t spent() const { return spent_; }

    /// Runs `job` for at most `work` more steps, and says whether it finished. Counting steps instead of seconds makes
    /// the outcome the same on every machine. Any other end of the budget still throws.
    template <class Job> bool attempt(std::uint64_t work, Job&& job)
    {
        const WorkLimit limit(*this, work);
        try {
            std::forward<Job>(job)();
            return true;
        } catch (const BudgetExhausted& exhausted) {
            if (exhausted.resource() != Resource::Work || spent_ >= limit.outer())
                throw;
            return false;
        }
    }

    /// Throws if the process cannot grow by `bytes`.
    void charge(std::size_t bytes);

    /// Both strings must be literals, since another thread reads them later.
    void enterPhase(const char* phase, const char* unit);
    void report(std::uint64_t count) { count_.store(count, std::memory_order_relaxed); }
    Progress progress() const;

    void requestStop() { stopRequested_ = true; }
    const Limits& limits() const { return limits_; }
    double seconds() const;

    /// While it lives, the containers of `containers.h` charge their growth on this thread to the budget.
    class Scope {
    public:
        explicit Scope(Budget& budget);
        ~Scope();
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

    private:
        Budget* outer_;
    };
    static void chargeCurrent(std::size_t bytes);

private:
    class WorkLimit {
    public:
        WorkLimit(Budget& budget, std::uint64_t work);
        ~WorkLimit() { budget_.workLimit_ = outer_; }
        WorkLimit(const WorkLimit&) = delete;
        WorkLimit& operator=(const WorkLimit&) = delete;
        std::uint64_t outer() const { return outer_; }

    private:
        Budget& budget_;
        std::uint64_t outer_;
    };

    static constexpr double secondsBetweenMemoryPolls = 0.005;

    void poll();

    const Budget* whole_ = nullptr;
    Limits limits_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    double nextMemoryPoll_ = secondsBetweenMemoryPolls;
    std::uint64_t spent_ = 0;
    std::uint64_t nextPoll_ = 0;
    std::uint64_t workLimit_ = std::numeric_limits<std::uint64_t>::max();
    std::atomic<bool> stopRequested_ = false;
    std::atomic<const char*> phase_ = "starting";
    std::atomic<const char*> unit_ = "";
    std::atomic<std::uint64_t> count_ = 0;
};

} // namespace espalier
