// The facade that the window and the command line share: a model and a property go in, and a verdict with evidence
// comes out.
#pragma once

#include "evidence/picture.h"
#include "evidence/verdict.h"
#include "model/scheme_file.h"

namespace espalier::check {

using SharedFile = std::shared_ptr<const model::SchemeFile>;

/// What a checker learnt, from which evidence and certificates are made on demand. Belongs to one thread at a time.
class Findings;

struct Result {
    evidence::Verdict verdict = evidence::Verdict::Unknown;
    std::optional<Resource> exhausted = {}; ///< Set exactly for UNKNOWN.
    /// Sentences on how the verdict is to be read. For UNKNOWN, the first names the budget that ended.
    std::vector<std::string> notes = {};
    std::vector<evidence::Statistic> statistics = {};
    double seconds = 0;
    std::shared_ptr<Findings> findings = {}; ///< Null for UNKNOWN.
};

/// Why `file` cannot be checked, if it cannot: its gaps, or priorities together with recursive sorts.
[[nodiscard]] std::vector<Diagnostic> obstacles(const model::SchemeFile& file);

/// Requires that there are no obstacles. `acceptance` is ignored for a parity automaton. Never throws BudgetExhausted.
[[nodiscard]] Result check(const SharedFile& file, model::Acceptance acceptance, Budget& budget);

/// The result of a job, such as reading, that `budget` cut short.
[[nodiscard]] Result unknown(const BudgetExhausted& end, const Budget& budget);

/// "order 1, 3 rules, 3 states"
[[nodiscard]] std::string summarise(const model::SchemeFile& file);

// Everything below requires a verdict other than UNKNOWN where it takes a result, and may throw BudgetExhausted.

/// The evidence in a few lines, for about as much work as the check took.
[[nodiscard]] std::vector<std::string> describe(const Result& result, Budget& budget);
/// The same, for as much work as the window would spend on it.
[[nodiscard]] std::vector<std::string> describeFully(const Result& result, Budget& budget);

/// The run tree or the counterexample.
[[nodiscard]] std::unique_ptr<evidence::Explorer> exploreEvidence(const Result& result);
[[nodiscard]] std::unique_ptr<evidence::Explorer> exploreValueTree(const SharedFile& file);
/// Requires an automaton.
[[nodiscard]] std::unique_ptr<evidence::Explorer> exploreAutomaton(const SharedFile& file);

/// The value tree as a term on one line, with `...` for each subtree below `depth`.
[[nodiscard]] std::string valueTreeText(const SharedFile& file, std::uint32_t depth, Budget& budget);

} // namespace espalier::check
