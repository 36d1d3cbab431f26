// Random systems that are large enough for the fast paths: bundles of returns, several blocks of exits, several
// districts, wide choices, searches that stop early or go backwards, and walks that are not the shortest.
#include "check/formula_findings.h"
#include "pushdown/pushdown.h"
#include "pushdown/runs.h"
#include "pushdown/search.h"
#include "replay.h"
#include "support/checked.h"
#include "support/random_ctl.h"
#include "support/random_mu.h"
#include "support/scale.h"

#include <QTest>

using namespace espalier;
using namespace espalier::pushdown;
using namespace espalier::support;
using logic::Logic;

namespace {

/// The lines `m` of a main program call the procedures `f`, which may call `g`. So the graph is finite.
model::SharedPushdown wideSystem(std::mt19937& random, std::size_t states, std::size_t lines)
{
    const auto any = [&](const char* stem, std::size_t count) { return stem + std::to_string(random() % count); };
    std::string text =
        "(s0 <m0>) Unused <m0> --> s0 <> \"a\"  Unused <m0> --> s0 <> \"b\"  Unused <m0> --> s0 <> \"c\"\n";
    const auto rule = [&](std::size_t state, const std::string& top, const std::string& word) {
        constexpr std::array letters{"\"a\"", "\"a\"", "\"b\"", "\"b\"", "\"c\"", ""};
        text += 's' + std::to_string(state) + " <" + top + "> --> " + any("s", states);
        text += " <" + word + "> " + letters.at(random() % letters.size()) + '\n';
    };
    for (std::size_t state = 0; state < states; ++state) {
        for (const char* procedure : {"f0", "f1"}) {
            rule(state, procedure, "");
            rule(state, procedure, any("f", 2));
            rule(state, procedure, random() % 2 == 0 ? "g f0" : "g");
        }
        rule(state, "g", "");
        rule(state, "g", random() % 2 == 0 ? "g" : "");
        for (std::size_t line = 0; line < lines; ++line) {
            // Most lines go on to later ones, so that they do not all have the same future.
            const std::size_t rules = line == 0 ? 20 : random() % 4;
            for (std::size_t count = 0; count < rules; ++count) {
                const std::size_t next = random() % 40 == 0 ? line / 2 : std::min(line + random() % 12, lines - 1);
                rule(state, 'm' + std::to_string(line),
                     (random() % 3 == 0 ? "" : any("f", 2) + ' ') + 'm' + std::to_string(next));
            }
        }
    }
    return std::get<model::SharedPushdown>(modelOf(model::FileKind::Pushdown, text));
}

/// The graph by a plain search, in breadth-first order.
struct Unfolding {
    explicit Unfolding(const model::PushdownSystem& system)
    {
        Budget budget;
        Space space(system);
        std::vector<NodeKey> nodes{*space.initial()};
        std::map<NodeKey, std::size_t> numbers{{nodes.front(), 0}};
        std::size_t count = 0;
        for (std::size_t from = 0; from < nodes.size(); ++from) {
            configurations.push_back(space.configurationOf(nodes[from]));
            for (const explain::Step step : space.stepsFrom(nodes[from], budget)) {
                const auto [to, isNew] = numbers.try_emplace(step.node, nodes.size());
                if (isNew)
                    nodes.push_back(step.node);
                const std::string letter(space.textOf(step.label));
                aldebaran += '(' + std::to_string(from) + ",\"" + (letter.empty() ? "none" : letter) + "\"," +
                             std::to_string(to->second) + ")\n";
                ++count;
            }
        }
        aldebaran.insert(0, "des (0," + std::to_string(count) + ',' + std::to_string(nodes.size()) + ")\n");
    }

    std::vector<model::Configuration> configurations;
    std::string aldebaran;
};

model::SharedPushdown systemNumber(std::uint32_t round, std::mt19937& random)
{
    return round % 2 == 0 ? wideSystem(random, 10, 200) : wideSystem(random, 70, 10);
}

} // namespace

class WideSystemsTest : public QObject {
    Q_OBJECT

private slots:
    void formulasAgreeWithTheUnfoldedGraph();
    void searchesAgreeWithTheUnfoldedGraph();
};

void WideSystemsTest::formulasAgreeWithTheUnfoldedGraph()
{
    const std::vector<std::string> atoms{"enabled(\"a\")", "enabled(\"b\")", "enabled(\"c\")"};
    std::uint32_t compared = 0;
    std::uint32_t large = 0;
    for (std::uint32_t round = 0; round < scaled(4); ++round) {
        std::mt19937 random(round);
        const model::SharedPushdown system = systemNumber(round, random);
        const Unfolding unfolding(*system);
        const model::Model graph = modelOf(model::FileKind::Aldebaran, unfolding.aldebaran);
        for (int left = largeSize(20); left > 0; --left) {
            const logic::PropertySource source =
                left % 2 == 0 ? logic::PropertySource{Logic::Mu, randomMuFormula(random, {.depth = 3, .atoms = atoms})}
                              : logic::PropertySource{Logic::Ctl, randomCtl(random, atoms, 6)};
            const std::string problem = "round " + std::to_string(round) + ": " + source.text;
            const check::Result finite = checked(graph, source);
            const explain::Outcome& expected = check::formulaFindingsOf(finite).outcome();
            const logic::SharedProperty property = propertyOf(system, source);
            const auto& formula = std::get<logic::Formula>(property->syntax);
            Budget budget;
            // Where both players choose, so many states may be too many.
            budget.attempt(2'000'000, [&] {
                const explain::Outcome outcome = checkTemporal(*system, formula, budget);
                QVERIFY2(outcome.verdict == finite.verdict, problem.c_str());
                auto& space = dynamic_cast<Space&>(*outcome.space);
                const auto play = outcome.referee->play({formula.root(), *space.initial()}, budget);
                QVERIFY2(!play || replays(space, *play), problem.c_str());
                large += outcome.statistics.at(2).count >= Runs::smallGraphEdges ? 1 : 0;
                for (std::size_t state = 1; state < unfolding.configurations.size(); state += 1 + state / 2) {
                    const NodeKey same = expected.space->find(std::to_string(state), budget).value();
                    QVERIFY2(outcome.referee->holds({formula.root(), space.keyOf(unfolding.configurations[state])},
                                                    budget) == expected.referee->holds({formula.root(), same}, budget),
                             problem.c_str());
                }
                ++compared;
            });
        }
    }
    VERIFY_VARIETY(compared > scaled(50) && large > scaled(8));
}

void WideSystemsTest::searchesAgreeWithTheUnfoldedGraph()
{
    for (std::uint32_t round = 0; round < scaled(4); ++round) {
        std::mt19937 random(round);
        const model::SharedPushdown system = systemNumber(round, random);
        const std::vector<model::Configuration> all = Unfolding(*system).configurations;
        Space space(*system);
        Budget budget;
        for (int left = largeSize(40); left > 0; --left) {
            // A reachable configuration, or one that differs from it in its state or in one symbol.
            model::Configuration goal = all[random() % all.size()];
            if (left % 3 == 0)
                goal.control = static_cast<ControlId>(random() % system->controls.size());
            else if (left % 3 == 1)
                goal.stack[random() % goal.stack.size()] = static_cast<SymbolId>(random() % system->symbols.size());
            const NodeKey key = space.keyOf(goal);
            const std::string problem = "round " + std::to_string(round) + ": " + space.nameOf(key);
            const bool isReachable = std::ranges::count(all, goal) > 0;
            Search search(space, *space.initial(), key, budget);
            QVERIFY2(search.run(budget) == isReachable && space.isReachable(key, budget) == isReachable,
                     problem.c_str());
            const std::optional<explain::Path> path = search.path(budget);
            QVERIFY2(path ? path->end() == key && replays(space, *path) : !isReachable, problem.c_str());

            const auto hasHead = [&](ControlId control, SymbolId top) {
                return control == goal.control && top == goal.stack.front();
            };
            const bool occurs = std::ranges::any_of(
                all, [&](const model::Configuration& other) { return hasHead(other.control, other.stack.front()); });
            QVERIFY2(Search(space, *space.initial(), HeadSet{hasHead, {goal.control}}, budget).run(budget) == occurs,
                     problem.c_str());
        }
    }
}

QTEST_APPLESS_MAIN(WideSystemsTest)
#include "wide_systems_test.moc"
