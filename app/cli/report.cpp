#include "report.h"

#include "core/memory.h"
#include "core/wording.h"
#include "files.h"
#include "json.h"

namespace espalier::cli {

/// While it lives, neither another thread nor the end of the budget breaks into an output.
class Report::Turn {
public:
    explicit Turn(Report& report) : lock_(report.mutex_) {}

private:
    std::scoped_lock<std::recursive_mutex> lock_;
    Budget unlimited_{noLimits};
    Budget::Scope scope_{unlimited_};
};

void Report::tell(const Messages& messages)
{
    const Turn turn(*this);
    printError(messages);
    answer_.messages.insert(answer_.messages.end(), messages.begin(), messages.end());
}

void Report::setModel(const model::Model& model)
{
    const double seconds = budget_.seconds();
    std::string summary = options_.json || options_.statistics ? check::summarise(model) : "";
    const Turn turn(*this);
    answer_.readingSeconds = seconds;
    answer_.model = std::move(summary);
}

void Report::setStatistics(const check::Result& result)
{
    const Turn turn(*this);
    answer_.statistics = result.statistics;
    answer_.checkingSeconds = std::max(0.0, result.seconds - answer_.readingSeconds);
}

void Report::setVerdict(std::string verdict, Lines notes, Exit status)
{
    const Turn turn(*this);
    isAnswered_ = true;
    answer_.status = status;
    answer_.verdict = std::move(verdict);
    answer_.notes = notes;
    notes.insert(notes.begin(), answer_.verdict);
    show(notes);
    lap();
}

void Report::setResult(const check::Result& result)
{
    const Turn turn(*this);
    if (result.verdict == evidence::Verdict::Unknown)
        owed_.clear();
    setStatistics(result);
    setVerdict(nameOf(result.verdict), result.notes, exitFor(result.verdict));
}

void Report::setStates(const check::Result& result, const std::string& states)
{
    std::string member = options_.json ? jsonListMember("states", states) : "";
    const Turn turn(*this);
    isAnswered_ = true;
    setStatistics(result);
    answer_.verdict = nameOf(result.verdict);
    answer_.notes = result.notes;
    answer_.product = std::move(member);
    if (!options_.json)
        printLines({&states, 1});
    show(answer_.notes);
    lap();
}

void Report::setProduct(const char* key, std::string_view text)
{
    std::string member = options_.json ? jsonMember(key, text) : "";
    const Turn turn(*this);
    isAnswered_ = true;
    answer_.product = std::move(member);
    if (options_.json)
        return;
    print(text);
    if (!text.ends_with('\n'))
        print("\n");
}

void Report::write(std::span<const OutputFile> files)
{
    const Turn turn(*this);
    isAnswered_ = true;
    for (const OutputFile& file : files) {
        writeFile(file.path, file.bytes);
        answer_.files.push_back(file.path);
    }
    lap();
}

void Report::owe(Sequel sequel)
{
    const Turn turn(*this);
    owed_.insert(sequel);
}

void Report::setEvidence(Lines lines)
{
    const Turn turn(*this);
    owed_.erase(Sequel::Evidence);
    answer_.evidenceSeconds = lap();
    answer_.evidence = std::move(lines);
    show(answer_.evidence);
}

void Report::setVacuity(Lines lines)
{
    const Turn turn(*this);
    owed_.erase(Sequel::Vacuity);
    answer_.vacuitySeconds = lap();
    show(answer_.vacuity.emplace(std::move(lines)));
}

void Report::write(Sequel sequel, std::span<const OutputFile> files)
{
    const Turn turn(*this);
    owed_.erase(sequel);
    try {
        write(files);
    } catch (const Failure& failure) {
        answer_.status = Exit::BadInput;
        tell(failure.messages);
    }
}

void Report::show(const Lines& lines) const
{
    if (!options_.json)
        printLines(lines);
}

double Report::lap()
{
    const double now = budget_.seconds();
    return now - std::exchange(lapStart_, now);
}

std::string Report::statisticsText() const
{
    std::string text = answer_.model.empty() ? "" : "model: " + answer_.model + '\n';
    for (const evidence::Statistic& statistic : answer_.statistics)
        text += statistic.name + (": " + grouped(statistic.count)) + '\n';
    const auto addTime = [&](const char* name, double seconds) {
        text += name + (": " + std::to_string(seconds)) + " s\n";
    };
    addTime("reading", answer_.readingSeconds);
    addTime("checking", answer_.checkingSeconds);
    if (!answer_.evidence.empty())
        addTime("evidence", answer_.evidenceSeconds);
    if (answer_.vacuity)
        addTime("vacuity", answer_.vacuitySeconds);
    addTime("time", budget_.seconds());
    return text + "peak memory: " + grouped(peakResidentMemory() >> 20) + " MB\n";
}

void Report::finish()
{
    const Turn turn(*this);
    try {
        if (options_.json) {
            answer_.seconds = budget_.seconds();
            answer_.peakMemoryBytes = peakResidentMemory();
            printJson(answer_);
        }
    } catch (const Failure& failure) {
        printError(failure.messages);
        leave(Exit::BadInput);
    }
    if (options_.statistics && isAnswered_)
        printError(statisticsText());
    leave(answer_.status);
}

void Report::fail(const Failure& failure)
{
    const Turn turn(*this);
    answer_.status = Exit::BadInput;
    tell(failure.messages);
    finish();
}

void Report::cutShort(const check::Result& unknown)
{
    const Turn turn(*this);
    const std::string since = std::string(", since ") + BudgetExhausted(*unknown.exhausted).what();
    try {
        if (!isAnswered_)
            setResult(unknown);
        for (const Sequel sequel : std::exchange(owed_, {})) {
            if (sequel == Sequel::Evidence) {
                setEvidence({"The evidence is not described" + since + '.'});
            } else if (sequel == Sequel::Vacuity) {
                setVacuity({"The search for vacuous parts did not finish" + since + '.'});
            } else {
                tell({{"error", sequel == Sequel::Drawing ? options_.drawing : options_.certificate,
                       "not written" + since}});
                answer_.status = Exit::Unknown;
            }
        }
    } catch (const Failure& failure) {
        fail(failure);
    }
    finish();
}

} // namespace espalier::cli
