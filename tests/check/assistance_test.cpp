#include "check/editing/assistance.h"
#include "check/editing/mentions.h"
#include "core/input_error.h"
#include "model/change.h"
#include "model/edit/cell.h"

#include <QTest>

using namespace espalier;
using namespace espalier::check;
using logic::Logic;
using model::FileKind;

namespace {

constexpr const char* kripke = "<hl-kripke-struct><world label='w1'/><world label='w2'/><modality label='reads'/>"
                               "<prop-sym label='paid'/><prop-sym label='is-on'/><nominal label='home' "
                               "truth-assignment='w1'/></hl-kripke-struct>";

/// A row's tag starts with the extension of its language, and `^` marks the caret. Formulas are about `kripke`.
struct Typed {
    explicit Typed(QString marked) : caret(static_cast<std::uint32_t>(marked.indexOf('^')))
    {
        const std::string file = "a." + QString(QTest::currentDataTag()).section(' ', 0, 0).toStdString();
        std::string text = marked.remove('^').toStdString();
        if (file == "a.hrs" && !text.starts_with('%')) {
            text = "%BEGING " + text + " %ENDG";
            caret += 8;
        }
        const std::optional<Logic> logic = logic::logicOf(file);
        draft = {logic ? Language(*logic) : model::kindOf(file), std::make_shared<const std::string>(text),
                 (logic ? model::readModel(FileKind::Kripke, kripke, budget)
                        : model::readModel(model::kindOf(file), text, budget))
                     .model};
    }

    static QString bare(const std::string& text)
    {
        return QString::fromStdString(text).remove("%BEGING ").remove(" %ENDG");
    }

    Budget budget;
    Draft draft;
    std::uint32_t caret;
};

void addColumns()
{
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("expected");
}

} // namespace

class AssistanceTest : public QObject {
    Q_OBJECT

private slots:
    void completes_data()
    {
        addColumns();
        QTest::newRow("hrs rule") << "S = Co^. Concat x = x. Count = c."
                                  << "Concat Count";
        QTest::newRow("hrs parameters in scope") << "S = F. F x1 x2 = G (_fun x3 -> x3) x^. G x4 = x4."
                                                 << "x1 x2";
        QTest::newRow("hrs keyword") << "S = _f^."
                                     << "_fun";
        QTest::newRow("hrs state") << "%BEGING S = quit. %ENDG %BEGINA q0 a -> q1. q1 a -> q^"
                                   << "q0 q1";
        QTest::newRow("hrs terminal, nothing typed") << "%BEGINA q0 a -> q0. q0 ^ %ENDA"
                                                     << "a _fun _case _dcons";
        QTest::newRow("hrs comment") << "S = Sum. /* S^ */"
                                     << "";
        QTest::newRow("aut label") << "des (0,2,2)\n(0, \"send 1\", 1)\n(1, \"se^"
                                   << "\"send 1\"";
        QTest::newRow("pds symbol") << "(quit <Zero>)\nquit <Z^"
                                    << "Zero";
        QTest::newRow("pds state") << "(zip <Zero>)\nzip <Zero> --> z^"
                                   << "zip";
        QTest::newRow("xml world in a list") << "<world label='w1'/><prop-sym label='weak' truth-assignments='w1 w^'/>"
                                             << "w1";
        QTest::newRow("xml element") << "<hl-kripke-struct><pr^"
                                     << "prop-sym";
        QTest::newRow("hlf modality") << "<re^"
                                      << "reads";
        QTest::newRow("hlf name that needs quotes") << "is^"
                                                    << "\"is-on\"";
        QTest::newRow("mcl label gets quotes") << "[re^"
                                               << "\"reads\"";
        QTest::newRow("mcl open quote") << "[\"r^"
                                        << "\"reads\"";
        QTest::newRow("mcl variable and keyword") << "mu Nice . (n^"
                                                  << "Nice nil not nu";
        QTest::newRow("mso definition") << "Path(x) := true; exists y: Pa^"
                                        << "Path paid";
    }

    void completes()
    {
        QFETCH(QString, text);
        Typed typed(text);
        QStringList choices;
        for (const Completion& choice : completionsAt(typed.draft, typed.caret, typed.budget).choices)
            choices << QString::fromStdString(choice.text);
        QTEST(choices.join(' '), "expected");
    }

    void givesSorts_data()
    {
        addColumns();
        QTest::newRow("hrs rule") << "S = ^F a. F f = f c."
                                  << "F : (o -> o) -> o";
        QTest::newRow("hrs parameter") << "S = F a. F f = ^f c."
                                       << "f : o -> o";
        QTest::newRow("hrs terminal") << "S = ^br c c."
                                      << "br : o -> o -> o";
        QTest::newRow("hrs inner variable") << "S = F c. F x = G (_fun x -> ^x c). G g = g a."
                                            << "x : o -> o";
        QTest::newRow("hrs recursive") << "S = X X. X ^x = x x."
                                       << "x : rec s. s -> o";
        QTest::newRow("hrs no name") << "S = c ^ ."
                                     << "";
    }

    void givesSorts()
    {
        QFETCH(QString, text);
        Typed typed(text);
        QTEST(QString::fromStdString(describeName(typed.draft, typed.caret, typed.budget)).section('\n', 0, 0),
              "expected");
    }

    void findsDefinitions_data()
    {
        addColumns();
        QTest::newRow("hrs rule") << "S = ^F. /* F */ F = c."
                                  << "S = F. /* F */ ^F = c.";
        QTest::newRow("hrs parameter") << "F x = x. G x = ^x."
                                       << "F x = x. G ^x = x.";
        QTest::newRow("hrs state") << "%BEGINA p a -> ^q. q a -> p."
                                   << "%BEGINA p a -> q. ^q a -> p.";
        QTest::newRow("hrs terminal") << "%HORS S = ^a. %BEGINA p a -> ."
                                      << "%HORS S = a. %BEGINA p ^a -> .";
        QTest::newRow("aut state") << "des (0,2,2)\n(0,a,^1)\n(1,a,0)"
                                   << "des (0,2,2)\n(0,a,1)\n(^1,a,0)";
        QTest::newRow("pds symbol") << "(p <^A>) p <B> --> p <A> p <A> --> p <>"
                                    << "(p <A>) p <B> --> p <A> p <^A> --> p <>";
        QTest::newRow("xml world") << "<nominal truth-assignment='^w'/><world label='w'/>"
                                   << "<nominal truth-assignment='w'/><world label='^w'/>";
        QTest::newRow("mcl inner fixpoint") << "mu X . (X or nu X . (^X))"
                                            << "mu X . (X or nu ^X . (X))";
        QTest::newRow("mcl outer fixpoint") << "mu X . ((nu X . (X)) or ^X)"
                                            << "mu ^X . ((nu X . (X)) or X)";
    }

    void findsDefinitions()
    {
        QFETCH(QString, text);
        Typed typed(text);
        const std::optional<Definition> found = definitionAt(typed.draft, typed.caret, {}, typed.budget);
        QVERIFY(found);
        QTEST(Typed::bare(std::string(*typed.draft.text).insert(found->span.begin, "^")), "expected");
    }

    void renames_data()
    {
        addColumns();
        QTest::addColumn<QString>("name");
        const auto row = [](const char* tag, const char* text, const char* name, const char* expected) {
            QTest::newRow(tag) << text << expected << name;
        };
        row("hrs rule", "S = ^F. /* F */ F = a F.", "Go", "S = Go. /* F */ Go = a Go.");
        row("hrs one rule's parameter", "F ^x = x. G x = x.", "y", "F y = y. G x = x.");
        row("hrs hidden by _fun", "F ^x = b (_fun x -> x) x.", "y", "F y = b (_fun x -> x) y.");
        row("hrs terminal, not the state", "%HORS S = ^a. %BEGINA a a -> . %ENDA", "b",
            "%HORS S = b. %BEGINA a b -> . %ENDA");
        row("hrs free in another rule", "F ^x = x. G = c.", "c", "F c = c. G = c.");
        row("hrs captures a terminal", "F ^x = x c.", "c", "'c' is taken by a terminal");
        row("hrs is captured", "F ^x = b (_fun y -> x).", "y", "'y' is taken by a parameter");
        row("hrs clash", "S = ^F. F = G. G = c.", "G", "'G' is taken by a nonterminal");
        row("hrs wrong case", "S = ^F. F = c.", "f", "'f' cannot name a nonterminal");
        row("hrs two words", "S = ^c.", "c d", "'c d' cannot name a terminal");
        row("hrs nothing", "S = ^c.", "", "'' cannot name a terminal");
        row("hrs top", "%BEGINA p a -> ^q.", "top",
            "without transitions, the state 'top' accepts every tree, and any other state none");
        row("aut label", "des (0,2,1)\n(0,^a,0)\n(0,\"a\",0)", "b 1", "des (0,2,1)\n(0,\"b 1\",0)\n(0,\"b 1\",0)");
        row("aut state", "des (0,1,1)\n(^0,a,0)", "1", "the states of an .aut file are numbers, not names");
        row("pds state, not the symbol", "(^p <p>) p <p> --> p <>", "q", "(q <p>) q <p> --> q <>");
        row("xml list", "<world label='^w'/><prop-sym label='p' truth-assignments='ww w'/>", "v",
            "<world label='v'/><prop-sym label='p' truth-assignments='ww v'/>");
        row("hlf scope ends", "B ^paid (<reads>(paid)) & paid", "x", "B x (<reads>(x)) & paid");
        row("hlf capture", "B ^x (x & home)", "home", "'home' is taken by a name");
        row("hlf name of the model", "^paid", "x", "'paid' is not defined in this formula");
        row("mcl shadow", "mu ^X . (X or nu X . (X))", "Y", "mu Y . (Y or nu X . (X))");
        row("mcl macro", "macro M (A) = A end_macro ^M (true)", "N", "macro N (A) = A end_macro N (true)");
        row("mcl macro's parameter", "macro M (^A) = A end_macro mu A . (M (A))", "B",
            "macro M (B) = B end_macro mu A . (M (A))");
        row("mcl captured by a macro", "macro M (A) = nu ^Y . (A and Y) end_macro mu X . (M (X))", "X",
            "'X' is taken by a variable");
        row("mso parameter", "P(^x) := x = x; exists x: P(x)", "y", "P(y) := y = y; exists x: P(x)");
        row("mso second of a list", "(exists x, ^y: x = y) & forall y: y = y", "z",
            "(exists x, z: x = z) & forall y: y = y");
        row("mso definition", "P(x) := x = x; exists x: ^P(x)", "Q", "Q(x) := x = x; exists x: Q(x)");
    }

    void renames()
    {
        QFETCH(QString, text);
        QFETCH(QString, name);
        Typed typed(text);
        std::string outcome;
        try {
            outcome =
                model::edited(*typed.draft.text, renaming(typed.draft, typed.caret, name.toStdString(), typed.budget));
        } catch (const InputError& error) {
            outcome = error.diagnostic.message;
        }
        QTEST(Typed::bare(outcome), "expected");
    }

    // `~` stands for a double quote.
    void followsANewNameInTheModel_data()
    {
        addColumns();
        QTest::addColumn<Colour>("role");
        const auto row = [](const char* tag, Colour role, QString text, QString expected) {
            QTest::newRow(tag) << text.replace('~', '"') << expected.replace('~', '"') << role;
        };
        const char* both = "^(~a~ or a) and <(~a~)* . ~a~> (~a~) and enabled((~b~) or ~a~) and ~a~";
        row("mcl label", Colour::Terminal, both,
            "(~a~ or a) and <(~z~)* . ~z~> (~a~) and enabled((~b~) or ~z~) and ~a~");
        row("mcl proposition", Colour::Nonterminal, both,
            "(~z~ or z) and <(~a~)* . ~a~> (~z~) and enabled((~b~) or ~a~) and ~z~");
        row("mcl macro", Colour::Terminal, "^macro M (A) = A or ~a~ end_macro <M (~a~)> @ (~a~)",
            "macro M (A) = A or ~z~ end_macro <M (~z~)> @ (~z~)");
        row("mcl joined", Colour::Terminal, "^<~a~ # ~a~ . ~a~> true", "<~a~ # ~a~ . ~z~> true");
        row("hlf label", Colour::Terminal, "^<a>(a & B a(a))", "<z>(a & B a(a))");
    }

    void followsANewNameInTheModel()
    {
        QFETCH(QString, text);
        QFETCH(Colour, role);
        Typed typed(text);
        QTEST(QString::fromStdString(formulaAfter({role, "a", "z"}, typed.draft, typed.budget)), "expected");
    }

    void followsANewNameInABlank()
    {
        Budget budget;
        QCOMPARE(blankAfter({Colour::Terminal, "a", "z"}, "not ab, a", budget), "not ab, z");
        QCOMPARE(blankAfter({Colour::Nonterminal, "a", "z"}, "not ab, a", budget), "not ab, a");
    }

    void matchesBrackets_data()
    {
        addColumns();
        QTest::newRow("hrs past a comment") << "S = ^(a /* ) */ (c))."
                                            << "(a /* ) */ (c))";
        QTest::newRow("hrs arrow") << "S ->^ c."
                                   << "none";
        QTest::newRow("hrs open") << "S = ^(a."
                                  << "alone";
        QTest::newRow("mcl past a label") << "<\">\">^ true"
                                          << "<\">\">";
        QTest::newRow("xml end tag") << "<a></a>^"
                                     << "</a>";
    }

    void matchesBrackets()
    {
        QFETCH(QString, text);
        const Typed typed(text);
        const std::optional<Brackets> found = bracketsAt(*typed.draft.text, typed.draft.colour(), typed.caret);
        std::string outcome = found ? "alone" : "none";
        if (found && found->partner)
            outcome = typed.draft.textOf(
                {std::min(found->near, *found->partner), std::max(found->near, *found->partner) + 1});
        QTEST(QString::fromStdString(outcome), "expected");
    }

    void editsACell_data()
    {
        addColumns();
        QTest::addColumn<QString>("cell");
        const auto row = [](const char* tag, const char* text, const char* cell, const char* expected) {
            QTest::newRow(tag) << text << expected << cell;
        };
        const char* plain = "%BEGINA\r\np a -> q. /* on */\r\nq a -> p.\r\np c -> .\r\n%ENDA";
        row("change", plain, "p a p", "%BEGINA\r\np a -> p. /* on */\r\nq a -> p.\r\np c -> .\r\n%ENDA");
        row("same", plain, "p a q.", plain);
        row("fill", plain, "q c .", "%BEGINA\r\np a -> q. /* on */\r\nq a -> p.\r\nq c -> .\r\np c -> .\r\n%ENDA");
        row("clear", plain, "q a", "%BEGINA\r\np a -> q. /* on */\r\np c -> .\r\n%ENDA");
        row("alternatives", "%BEGINA\np a -> p.\n%ENDA", "p a p. q", "%BEGINA\np a -> p.\np a -> q.\n%ENDA");
        row("the initial state stays", "%BEGINA\np a -> q.\nq a -> p.\np c -> .\n%ENDA", "p a",
            "%BEGINA\np c -> .\nq a -> p.\n%ENDA");
        row("formula", "%BEGINATA\np a -> true.\n%ENDATA", "p a (1,p) \\/ (1,q)",
            "%BEGINATA\np a -> (1,p) \\/ (1,q).\n%ENDATA");
        row("too many states", plain, "p a p p", "refused");
        row("ends the section", plain, "p c . %ENDA", "refused");
        row("opens a comment", plain, "p a q. /*", "refused");
    }

    void editsACell()
    {
        QFETCH(QString, text);
        QFETCH(QString, cell);
        const std::string whole = text.toStdString() + " %BEGING S = a c. %ENDG";
        const auto part = [&](int first, int last) { return cell.section(' ', first, last).toStdString(); };
        std::string outcome;
        try {
            outcome = model::edited(whole, model::edit::editCell(whole, part(0, 0), part(1, 1), part(2, -1)));
        } catch (const InputError&) {
            outcome = "refused";
        }
        QTEST(QString::fromStdString(outcome).remove(" %BEGING S = a c. %ENDG"), "expected");
    }
};

QTEST_APPLESS_MAIN(AssistanceTest)
#include "assistance_test.moc"
