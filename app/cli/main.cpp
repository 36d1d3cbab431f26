#include "allocation.h"
#include "commands.h"
#include "signals.h"

#include <thread>

namespace espalier::cli {
namespace {

/// The budget cannot end a read from a silent pipe, and freeing what a check has built can take long.
void watchClock(Report& report, const Budget& budget)
{
    constexpr double graceSeconds = 0.02;
    std::this_thread::sleep_for(
        std::chrono::duration<double>(*budget.limits().seconds + graceSeconds - budget.seconds()));
    report.cutShort(check::unknown(BudgetExhausted(Resource::Time), budget));
}

[[noreturn]] void run(const Options& options)
{
    Budget budget(options.limits);
    Report report(options, budget);
    whenMemoryEnds([&] { report.cutShort(check::unknown(BudgetExhausted(Resource::Memory), budget)); });
    try {
        const Budget::Scope scope(budget);
        if (options.limits.seconds)
            std::thread(watchClock, std::ref(report), std::cref(budget)).detach();
        options.command(options, budget, report);
    } catch (const BudgetExhausted& exhausted) {
        report.cutShort(check::unknown(exhausted, budget));
    } catch (const std::bad_alloc&) {
        report.cutShort(check::unknown(BudgetExhausted(Resource::Memory), Budget()));
    } catch (const Failure& failure) {
        report.fail(failure);
    } catch (const std::exception& unexpected) {
        report.fail({programName, unexpected.what()});
    }
    report.finish();
}

/// The options were not read, so it goes by the words alone.
[[noreturn]] void refuseUsage(std::span<char* const> words, const Failure& failure)
{
    if (!words.empty() && words.front() == std::string_view(hlmcCommand))
        failAsHlmc(failure);
    Options options;
    options.json = std::ranges::any_of(words, [](std::string_view word) { return word == "--json"; });
    const Budget budget;
    Report(options, budget).fail(failure);
}

} // namespace
} // namespace espalier::cli

int main(int argc, char** argv)
{
    using namespace espalier::cli;
    handleSignals();
    try {
        run(parseOptions(argc, argv));
    } catch (const Failure& failure) {
        refuseUsage({argv + 1, argv + argc}, failure);
    }
}
