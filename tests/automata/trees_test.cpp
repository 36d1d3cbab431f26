#include "automata/trees/complement.h"
#include "automata/trees/difference.h"
#include "automata/trees/emptiness.h"
#include "automata/trees/operations.h"
#include "automata/trees/priorities.h"
#include "automata/trees/reduce.h"
#include "automata/trees/witness.h"
#include "graph/parity_game.h"
#include "support/random_problem.h"
#include "support/scale.h"

#include <QTest>

#include <numeric>

using namespace espalier;
using namespace espalier::automata::trees;
using support::scaled;

namespace {

/// A line, the binary tree, or a comb with endless teeth.
Frame frameNumber(std::size_t number)
{
    Frame frame;
    frame.root = SiteId{1};
    frame.sites.append({{SiteId{number % 3 == 0 ? 1U : 2U}, voidSite}, true});
    if (number % 3 == 1)
        frame.sites.append({{SiteId{1}, SiteId{1}}});
    if (number % 3 == 2) {
        frame.sites.append({{SiteId{3}, SiteId{1}}});
        frame.sites.append({{SiteId{3}, voidSite}, true});
    }
    return frame;
}

/// Of `copies` states or nodes for each site, one at random. The void site comes first, and has one.
std::uint32_t copyOf(SiteId site, std::uint32_t copies, std::mt19937& random)
{
    return site == voidSite ? 0 : 1 + (indexOf(site) - 1) * copies + static_cast<std::uint32_t>(random() % copies);
}

/// Reads the set 0.
Automaton randomAutomaton(const Frame& frame, std::uint32_t mostCopies, Priority mostPriorities, std::mt19937& random)
{
    const auto copies = static_cast<std::uint32_t>(2 + random() % (mostCopies - 1));
    const auto priorities = static_cast<Priority>(2 + random() % (mostPriorities - 1));
    Automaton automaton{&frame, {{}, Alphabet(0)}};
    for (const SiteId site : frame.sites.ids())
        for (std::uint32_t copy = 0; copy < (site == voidSite ? 1 : copies); ++copy)
            automaton.add({site, 0});
    const auto arcTo = [&](SiteId site) {
        const auto priority = static_cast<Priority>(site == voidSite ? 0 : random() % priorities);
        return Arc{static_cast<StateId>(copyOf(site, copies, random)), priority};
    };
    for (const StateId state : automaton.states()) {
        const Site& site = automaton.siteOf(state);
        Vector<Move> moves;
        for (Letter letter = 0; letter < automaton.signature.lettersAt(site); ++letter)
            for (std::size_t left = site.isVertex ? (random() % 7 + 2) / 3 : 1 + random() % 2; left > 0; --left)
                moves.push_back({letter, {arcTo(site.children[0]), arcTo(site.children[1])}});
        automaton.define(state, moves);
    }
    automaton.initial = {arcTo(frame.root).to};
    return automaton;
}

Labelling randomLabelling(const Frame& frame, std::mt19937& random)
{
    const auto copies = static_cast<std::uint32_t>(1 + random() % 4);
    Labelling labelling{{{}}};
    for (const SiteId site : frame.sites.ids()) {
        const auto [left, right] = frame.sites[site].children;
        for (std::uint32_t copy = 0; copy < (site == voidSite ? 1 : copies); ++copy) {
            labelling.nodes.push_back(
                {site, {1 + copyOf(left, copies, random), 1 + copyOf(right, copies, random)}, {}});
            if (frame.sites[site].isVertex && random() % 2 == 0)
                labelling.nodes.back().variables = {0};
        }
    }
    labelling.nodes[0] = labelling.nodes[2];
    return labelling;
}

/// By the acceptance game, straight from its definition.
bool accepts(const Automaton& automaton, const Labelling& labelling)
{
    using graph::Player, graph::VertexId;
    Budget budget;
    Vector<std::array<Letter, 2>> letters;
    Alphabet(0).overlaid(automaton.signature.alphabet, letters, budget);
    const auto positionOf = [&](std::size_t node, StateId state) {
        return static_cast<VertexId>(node * automaton.size() + indexOf(state));
    };
    IdVector<VertexId, Player> owners(labelling.nodes.size() * automaton.size(), Player::Even);
    IdVector<VertexId, std::uint32_t> priorities(owners.size(), 0);
    Vector<graph::Edge> edges;
    const auto addAfter = [&](VertexId source, Priority priority) {
        owners.append(Player::Odd);
        edges.push_back({source, priorities.append(priority)});
        return edges.back().to;
    };
    for (std::size_t at = 0; at < labelling.nodes.size(); ++at) {
        const Labelling::Node& node = labelling.nodes[at];
        for (const StateId state : automaton.states()) {
            if (automaton.sorts[state].site != node.site)
                continue;
            for (const Move& move : automaton.movesOf(state, letters[node.variables.size()][1])) {
                const VertexId choice = addAfter(positionOf(at, state), 0);
                for (std::size_t side = 0; side < 2; ++side) {
                    const VertexId arc = addAfter(choice, move.arcs[side].priority);
                    edges.push_back({arc, positionOf(node.children[side], move.arcs[side].to)});
                }
            }
        }
    }
    const graph::Solution solution =
        graph::solve({graph::Graph(owners.size(), edges, budget), owners, priorities}, budget);
    return std::ranges::any_of(automaton.initial,
                               [&](StateId state) { return solution.winner[positionOf(0, state)] == Player::Even; });
}

/// Random ones, and a witness of each automaton that has one.
std::vector<Labelling> samplesFor(std::initializer_list<const Automaton*> automata, std::mt19937& random)
{
    Budget budget;
    std::vector<Labelling> samples;
    for (const Automaton* automaton : automata) {
        if (const Automaton useful = trimmed(*automaton, budget); !useful.initial.empty())
            samples.push_back(witnessOf(useful, budget));
        for (int left = 3; left > 0; --left)
            samples.push_back(randomLabelling(*automaton->frame, random));
    }
    return samples;
}

} // namespace

class TreesTest : public QObject {
    Q_OBJECT

private slots:
    void reducesAndJoinsWithoutChangingVerdicts();
    void complementGivesTheOtherVerdict();
    void findsADifferenceExactlyIfThereIsOne();
    void renamesAndProjectsLetters();
    void tooManyPointsAreNoWantOfMemory();
};

void TreesTest::reducesAndJoinsWithoutChangingVerdicts()
{
    std::mt19937 random(1);
    for (std::size_t round = 0; round < scaled(200); ++round) {
        Budget budget;
        const Frame frame = frameNumber(round);
        const Automaton first = randomAutomaton(frame, 4, 5, random);
        const Automaton second = randomAutomaton(frame, 3, 5, random);
        const Automaton small = reduced(first, budget);
        const Automaton both = reduced(intersect(first, second, budget), budget);
        const Automaton either = reduced(unite(first, second, budget), budget);
        if (!small.initial.empty())
            QVERIFY(accepts(first, witnessOf(small, budget)));
        for (const Labelling& sample : samplesFor({&first, &second, &both}, random)) {
            QCOMPARE(accepts(small, sample), accepts(first, sample));
            QCOMPARE(accepts(both, sample), accepts(first, sample) && accepts(second, sample));
            QCOMPARE(accepts(either, sample), accepts(first, sample) || accepts(second, sample));
        }
    }
}

void TreesTest::complementGivesTheOtherVerdict()
{
    std::mt19937 random(2);
    std::size_t neitherEmpty = 0;
    for (std::size_t round = 0; round < scaled(900); ++round) {
        Budget budget;
        const Frame frame = frameNumber(round);
        const Automaton automaton = randomAutomaton(frame, round % 3 == 0 ? 5 : 3, 5, random);
        const Automaton prepared = round % 2 == 0 ? reduced(automaton, budget) : withLeastPriorities(automaton, budget);
        Automaton other = automaton;
        if (!budget.attempt(50'000, [&] { other = trimmed(complement(prepared, budget), budget); }))
            continue;
        const QByteArray where = QByteArray::number(round);
        QVERIFY2(trimmed(intersect(automaton, other, budget), budget).initial.empty(), where);
        for (const Labelling& sample : samplesFor({&automaton, &other}, random))
            QVERIFY2(accepts(other, sample) != accepts(automaton, sample), where);
        Automaton neither{&frame, {}};
        budget.attempt(50'000, [&] {
            neither = trimmed(complement(reduced(unite(automaton, other, budget), budget), budget), budget);
        });
        QVERIFY2(neither.initial.empty(), where);
        neitherEmpty += !other.initial.empty() && !trimmed(automaton, budget).initial.empty() ? 1 : 0;
    }
    VERIFY_VARIETY(neitherEmpty > scaled(200));
}

void TreesTest::findsADifferenceExactlyIfThereIsOne()
{
    std::mt19937 random(3);
    for (std::size_t round = 0; round < scaled(300); ++round) {
        Budget budget;
        const Frame frame = frameNumber(round);
        const Automaton included = reduced(randomAutomaton(frame, 3, 3, random), budget);
        const Automaton excluded = reduced(randomAutomaton(frame, round % 3 == 0 ? 4 : 2, 3, random), budget);
        const Automaton found = someDifference(included, excluded, budget);
        const Automaton whole = trimmed(intersect(included, complement(excluded, budget), budget), budget);
        QCOMPARE(found.initial.empty(), whole.initial.empty());
        if (!found.initial.empty())
            QVERIFY(accepts(included, witnessOf(found, budget)) && !accepts(excluded, witnessOf(found, budget)));
    }
}

void TreesTest::renamesAndProjectsLetters()
{
    // Two letters over 100 sets: whether a vertex is in all of them.
    Budget budget;
    Alphabet all(0);
    std::vector<Variable> reversed = {99};
    for (Variable set = 1; set < 100; ++set) {
        Vector<std::array<Letter, 2>> parts;
        all = all.overlaid(Alphabet(set), parts, budget).merged(std::array<Letter, 4>{0, 0, 0, 1}, budget);
        reversed.push_back(99 - set);
    }
    all = all.renamed(reversed, budget);
    QCOMPARE(all.size(), 2);
    QCOMPARE(all.examples()[1].size(), 100);
    std::vector<std::vector<Letter>> choices;
    QCOMPARE(all.projected(2, choices, budget).examples(), (std::vector<std::vector<Variable>>{{}, {0, 1}}));
    QCOMPARE(choices, (std::vector<std::vector<Letter>>{{0}, {0, 1}}));
}

void TreesTest::tooManyPointsAreNoWantOfMemory()
{
    Signature many{std::vector<Variable>(20)};
    std::iota(many.points.begin(), many.points.end(), 0);
    Budget budget;
    QCOMPARE(overlay(many, {{19}}, budget).signature.points.size(), 20);
    try {
        std::ignore = overlay(many, {{20}}, budget);
        QFAIL("A 21st point was taken.");
    } catch (const BudgetExhausted& exhausted) {
        QCOMPARE(exhausted.resource(), Resource::Capacity);
        QVERIFY(QString(exhausted.what()).contains("more than 20"));
    }
}

QTEST_APPLESS_MAIN(TreesTest)
#include "trees_test.moc"
