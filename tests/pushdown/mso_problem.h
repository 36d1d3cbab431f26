// A sentence of MSO on a pushdown system, with each way to decide it.
#pragma once

#include "pushdown/mso/decider.h"
#include "pushdown/pushdown.h"
#include "replay.h"
#include "support/checked.h"
#include "support/naive_mso.h"
#include "support/random_pushdown.h"

#include <QRegularExpression>

namespace espalier::support {

struct Problem {
    Problem(const std::string& text, const std::string& formula)
        : description(text + formula),
          system(std::get<model::SharedPushdown>(modelOf(model::FileKind::Pushdown, text))),
          property(propertyOf(system, {logic::Logic::Mso, formula})),
          sentence(std::get<logic::mso::Sentence>(property->syntax))
    {
    }

    bool holds()
    {
        outcome = pushdown::checkSentence(*system, sentence, budget);
        return outcome.verdict == evidence::Verdict::Satisfied;
    }
    bool holdsBy(pushdown::mso::Method method)
    {
        return pushdown::mso::Decider(std::make_shared<pushdown::Space>(*system), sentence, budget, method)
            .holds(sentence.root, {}, budget);
    }
    bool holdsByParityAutomata() { return holdsBy(pushdown::mso::Method::Parity); }
    pushdown::Space& space() const { return dynamic_cast<pushdown::Space&>(*outcome.space); }
    evidence::NodeKey keyOf(const RandomPushdown::Configuration& plain) const
    {
        return space().keyOf(configurationNamed(*system, plain.state, plain.stack));
    }

    std::string description;
    model::SharedPushdown system;
    logic::SharedProperty property;
    const logic::mso::Sentence& sentence;
    Budget budget;
    explain::Outcome outcome;
};

/// The truth in a finite graph by enumeration, with values for the outermost variables.
inline bool naiveTruthOf(const RandomPushdown& plain, const std::string& text,
                         const std::vector<std::uint32_t>& given = {})
{
    const model::Model structure = modelOf(model::FileKind::Kripke, plain.kripkeText().value_or(""));
    const QString onWorlds =
        QString::fromStdString(text).replace(QRegularExpression(R"((state|top)\((\w+), (.)\))"), R"(\3(\2))");
    const logic::SharedProperty property = propertyOf(structure, {logic::Logic::Mso, onWorlds.toStdString()});
    return naiveMso(*std::get<model::SharedSystem>(structure), std::get<logic::mso::Sentence>(property->syntax), given);
}

/// A value as the naive checker takes it.
inline std::uint32_t numberOf(const explain::Assignment& value,
                              const std::vector<RandomPushdown::Configuration>& worlds, Problem& problem)
{
    std::uint32_t members = 0;
    for (std::uint32_t world = 0; world < worlds.size(); ++world) {
        if (value.node == problem.keyOf(worlds[world]))
            return world;
        if (value.contains && value.contains(problem.keyOf(worlds[world]), problem.budget))
            members |= 1U << world;
    }
    return members;
}

} // namespace espalier::support
