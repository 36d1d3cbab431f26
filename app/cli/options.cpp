#include "options.h"

#include "commands.h"
#include "console.h"
#include "core/wording.h"
#include "figure/wire.h"

#include <CLI/CLI.hpp>

#include <charconv>

namespace espalier::cli {
namespace {

/// CLI11 would read 010 as octal and let NaN through a range, so numbers are converted here.
template <class Number, class Store>
CLI::Option* addNumber(CLI::App& command, const std::string& name, Number least, Store store, const std::string& help)
{
    constexpr Number most = 1'000'000'000;
    const auto convert = [=](const std::string& text) {
        Number value = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (error != std::errc() || end != text.data() + text.size() || !(value >= least && value <= most))
            throw CLI::ValidationError(name, "'" + text + "' is not a " + (std::is_integral_v<Number> ? "whole " : "") +
                                                 "number from " + std::to_string(static_cast<int>(least)) + " to 10^9");
        store(value);
    };
    return command.add_option_function<std::string>(name, convert, help)->type_name("N");
}

/// The position of `text` among `words`, which `option` takes.
std::size_t choose(const std::string& option, const std::string& text, std::span<const char* const> words)
{
    const auto found = std::ranges::find(words, text);
    if (found == words.end()) {
        std::string list;
        for (const char* word : words)
            appendListed(list, word, "|");
        throw CLI::ValidationError(option, "'" + text + "' is not one of " + list);
    }
    return static_cast<std::size_t>(found - words.begin());
}

/// `words` name the enumerators of `Value`, in their order.
template <class Value, class Target>
CLI::Option* addChoice(CLI::App& command, const std::string& name, Target& target,
                       const std::vector<const char*>& words, const std::string& help)
{
    std::string list;
    for (const char* word : words)
        appendListed(list, word, "|");
    const auto convert = [=, &target](const std::string& text) {
        target = static_cast<Value>(choose(name, text, words));
    };
    return command.add_option_function<std::string>(name, convert, help)->type_name(list);
}

std::string patternsHelp()
{
    std::string patterns;
    for (const char* name : logic::patternNames())
        appendListed(patterns, name);
    std::string scopes;
    for (const char* name : logic::scopeNames())
        appendListed(scopes, name);
    return "Patterns: " + patterns + ".\nScopes: " + scopes + '.';
}

CLI::Option* addPath(CLI::App& command, const std::string& name, std::string& path, const std::string& help)
{
    const auto isNamed = [](const std::string& text) { return text.empty() ? "the file name is empty" : ""; };
    return command.add_option(name, path, help)->type_name("FILE")->check(isNamed);
}

class Grammar {
public:
    /// Declaring a subcommand takes about as long as a small check, so if `firstWord` names one, it is the only one.
    Grammar(Options& options, std::string_view firstWord) : options_(options)
    {
        app_.set_version_flag("--version", "espalier-cli " ESPALIER_VERSION);
        app_.require_subcommand(0, 1);
        app_.footer("Exit status: 0 SATISFIED, VALID or done; 1 VIOLATED or INVALID; 2 bad input or usage; 3 UNKNOWN.\n"
                    "SUBCOMMAND --help lists that subcommand's options, and `man espalier-cli` all of them.");
        using Subcommand = std::pair<const char*, void (Grammar::*)(const char* name)>;
        constexpr std::array subcommands{Subcommand{"check", &Grammar::addCheck},
                                         Subcommand{"verify", &Grammar::addVerify},
                                         Subcommand{"transform", &Grammar::addTransform},
                                         Subcommand{"tree", &Grammar::addTree},
                                         Subcommand{"draw", &Grammar::addDraw},
                                         Subcommand{"pattern", &Grammar::addPattern},
                                         Subcommand{hlmcCommand, &Grammar::addHlmc},
                                         Subcommand{figure::requestCommand, &Grammar::addServeFigure}};
        const bool isNamed = std::ranges::find(subcommands, firstWord, &Subcommand::first) != subcommands.end();
        for (const auto& [name, add] : subcommands)
            if (!isNamed || name == firstWord)
                (this->*add)(name);
    }

    CLI::App& app() { return app_; }

private:
    CLI::App& addCommand(const std::string& name, Command run, const std::string& help,
                         const std::string& models = "A scheme file, .hrs or .hors")
    {
        CLI::App& command = *app_.add_subcommand(name, help);
        command.callback([this, run] { options_.command = run; });
        addPath(command, "MODEL", options_.model, models)->required();
        const auto setSeconds = [this](double seconds) { options_.limits.seconds = seconds; };
        const auto setMemory = [this](std::size_t megabytes) { options_.limits.memoryBytes = megabytes << 20; };
        const auto setThreads = [this](unsigned threads) { options_.limits.threads = threads; };
        addNumber(command, "--timeout", 0.0, setSeconds, "Answer UNKNOWN after this long")->type_name("SECONDS");
        addNumber(command, "--memory", std::size_t{1}, setMemory, "Answer UNKNOWN rather than use more")
            ->type_name("MB");
        addNumber(command, "--threads", 1U, setThreads, "Use at most this many; the output is the same");
        command.add_flag("--stats", options_.statistics, "Print time, memory and work on standard error");
        addJson(command);
        return command;
    }

    void addAcceptance(CLI::App& command)
    {
        addChoice<model::Acceptance>(command, "--acceptance", options_.acceptance, {"trivial", "cotrivial"},
                                     "For an automaton without priorities; the default is trivial");
    }

    void addJson(CLI::App& command)
    {
        command.add_flag("--json", options_.json, "Print one JSON object, with errors and warnings in it");
    }

    CLI::Option* addDepth(CLI::App& command)
    {
        const auto setDepth = [this](std::uint32_t depth) { options_.depth = depth; };
        return addNumber(command, "--depth", std::uint32_t{0}, setDepth, "Levels to show; the root is level 1");
    }

    CLI::Option* addDrawing(CLI::App& command, const std::string& name, const std::string& help)
    {
        const auto hasFormat = [](const std::string& path) {
            return figure::formatOf(path) ? "" : "'" + path + "' does not end in .dot, .png, .svg, .pdf or .tex";
        };
        CLI::Option* file = addPath(command, name, options_.drawing, help + " as .dot, .png, .svg, .pdf or .tex");
        const auto setScale = [this](double scale) { options_.scale = scale; };
        for (CLI::Option* detail :
             {addDepth(command), command.add_flag("--grey", options_.grey, "Draw without colour, for print"),
              addNumber(command, "--scale", 0.0, setScale, "Give a PNG this many times 96 pixels an inch")
                  ->type_name("X"),
              command.add_flag("--each-step", options_.eachStep,
                               "Write a numbered file for each step, all in one layout")})
            detail->needs(file);
        return file->check(hasFormat);
    }

    void setPattern(const std::string& name, const std::string& scope)
    {
        options_.hasPattern = true;
        options_.pattern.kind = static_cast<logic::PatternKind>(choose("pattern", name, logic::patternNames()));
        options_.pattern.scope = static_cast<logic::Scope>(choose("scope", scope, logic::scopeNames()));
    }

    std::vector<CLI::Option*> addPredicates(CLI::App& command)
    {
        std::vector<CLI::Option*> added;
        for (const char letter : std::string_view("PQRSTZ")) {
            const auto store = [this, letter](const std::string& text) { options_.pattern.predicates[letter] = text; };
            const std::string help = std::string("The action formula for the pattern's ") + letter;
            added.push_back(command.add_option_function<std::string>({'-', letter}, store, help)->type_name("PRED"));
        }
        const auto setBound = [this](std::uint32_t bound) { options_.pattern.bound = bound; };
        added.push_back(
            addNumber(command, "--bound", std::uint32_t{0}, setBound, "For bounded-existence; the default is 2"));
        command.footer(patternsHelp);
        return added;
    }

    void addProperty(CLI::App& command)
    {
        using Names = std::pair<std::string, std::string>;
        CLI::Option* file = addPath(command, "PROPERTY", options_.propertyFile,
                                    "A formula: .hlf, .mcl, .ctl, .ltl or .mso. A scheme's default is its automaton");
        const auto setFormula = [this](const std::string& text) { options_.formula = text; };
        CLI::Option* formula = command.add_option_function<std::string>("-e", setFormula, "The formula itself");
        formula->type_name("FORMULA")->excludes(file);
        const auto setNames = [this](const Names& names) { setPattern(names.first, names.second); };
        CLI::Option* pattern = command.add_option_function<Names>("--pattern", setNames, "A specification pattern");
        pattern->type_name("NAME SCOPE")->excludes(file)->excludes(formula);
        for (CLI::Option* predicate : addPredicates(command))
            predicate->needs(pattern);
        addChoice<logic::Logic>(command, "--logic", options_.logic, {"hybrid", "mu", "ctl", "mso"},
                                "The default is that of the property's extension, or else hybrid for .xml, mso for "
                                ".pds and mu for the rest");
    }

    void addCheck(const char* name)
    {
        CLI::App& command = addCommand(name, runCheck, "Decide whether a model has a property", anyModel);
        addProperty(command);
        command.add_flag("--states", options_.states, "Print where the formula holds in place of the verdict");
        command.add_flag("--explain", options_.explain, "Describe the evidence even if that takes long");
        command.add_flag("--vacuity", options_.vacuity, "List the parts of a satisfied formula that do not matter");
        addAcceptance(command);
        addPath(command, "--certificate", options_.certificate, "Write a proof of the verdict, for verify");
        addDrawing(command, "--draw", "Draw the evidence");
    }

    void addVerify(const char* name)
    {
        CLI::App& command = addCommand(name, runVerify, "Check a certificate without repeating the search");
        // A formula has no certificate. Its options are taken only to say so, and the usage leaves them out.
        const std::size_t property = command.get_options().size();
        addProperty(command);
        const std::vector<CLI::Option*> all = command.get_options();
        for (CLI::Option* option : std::span(all).subspan(property + 1)) {
            option->group("");
            all[property]->remove_excludes(option);
        }
        all[property]->description("Refused: only a scheme's own automaton has certificates");
        command.footer(std::function<std::string()>());
        addAcceptance(command);
        addPath(command, "--certificate", options_.certificate, "The proof that check wrote")->required();
    }

    void addTransform(const char* name)
    {
        CLI::App& command =
            addCommand(name, runTransform, "Read the automaton as a transducer, and write a scheme for its output");
        addPath(command, "--actions", options_.actions, "Add the rules in this file, which define actions");
        command.add_flag("--identity", options_.identity, "Define every other action as the terminal that it reads");
        addPath(command, "-o,--output", options_.output, "Write here in place of standard output");
    }

    void addTree(const char* name)
    {
        addDepth(addCommand(name, runTree, "Print the top of the value tree as a term"))->required();
    }

    void addDraw(const char* name)
    {
        CLI::App& command = addCommand(
            name, runDraw, "Draw a model's graph, or a scheme's value tree, evidence or automaton", anyModel);
        addDrawing(command, "-o,--output", "Write the drawing")->required();
        addChoice<View>(command, "--view", options_.view, {"value-tree", "run-tree", "automaton", "graph"},
                        "What to draw; the default is value-tree for a scheme, and graph for the others");
        addAcceptance(command);
    }

    void addPattern(const char* name)
    {
        CLI::App& command = *app_.add_subcommand(name, "Print the mu-calculus formula of a specification pattern");
        command.add_option("NAME", patternName_, "The pattern")->required();
        command.add_option("SCOPE", scopeName_, "Its scope")->required();
        addPredicates(command);
        addJson(command);
        command.callback([this] {
            setPattern(patternName_, scopeName_);
            options_.command = runPattern;
        });
    }

    void addHlmc(const char* name)
    {
        CLI::App& command = *app_.add_subcommand(
            name, "List the worlds where the hybrid formula on standard input holds, as HLMC does");
        command.callback([this] { options_.command = runHlmc; });
        addPath(command, "MODEL", options_.model, "A Kripke structure, in XML")->required();
        command.add_flag("-l", options_.withoutBinders, "Use MCLite, which takes no binder, in place of MCFull");
        command.add_flag("-s", options_.statistics, "Print statistics after the worlds");
        command.footer("Formulas: NAME  T  F  !f  f & g  f | g  f -> g  (f)\n"
                       "  <r>(f)  [r](f)     f holds after some or every step r; <r>-(f) and [r]-(f) step back\n"
                       "  E f  A f           f holds at some or every world\n"
                       "  @i(f)              f holds at the world of the nominal or variable i\n"
                       "  B x(f)             f holds with the variable x bound to this world\n\n"
                       "Exit status: 0 whatever the answer, and 1 on any error.");
    }

    void addServeFigure(const char* name)
    {
        app_.add_subcommand(name)->group("")->callback([this] { options_.command = runServeFigure; });
    }

    static constexpr const char* anyModel =
        "A scheme (.hrs, .hors), Kripke structure (.xml), transition system (.aut) or pushdown system (.pds)";

    Options& options_;
    std::string patternName_;
    std::string scopeName_;
    CLI::App app_{"Espalier's model checker, without a window.", programName};
};

} // namespace

Options parseOptions(int argc, const char* const* argv)
{
    Options options;
    Grammar grammar(options, argc > 1 ? argv[1] : "");
    try {
        grammar.app().parse(argc, argv);
        if (!options.command)
            throw CLI::RequiredError("A subcommand");
        if (options.scale && figure::formatOf(options.drawing) != figure::Format::Png)
            throw CLI::ValidationError("--scale", "only a PNG has a scale");
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        grammar.app().exit(request, text, text);
        print(text.str());
        leave(Exit::Success);
    } catch (const CLI::ParseError& mistake) {
        throw Failure({{"error", programName, mistake.what()}, {"note", programName, "--help lists the options"}});
    }
    return options;
}

} // namespace espalier::cli
