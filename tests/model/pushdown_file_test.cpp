#include "model/model.h"

#include <QTest>

using namespace espalier;
using namespace espalier::model;

namespace {

ModelReading readText(const QString& text)
{
    Budget budget;
    return readModel(FileKind::Pushdown, text.toStdString(), budget);
}

QString summaryOf(const PushdownSystem& system)
{
    const auto spelt = [&](ControlId control, std::span<const SymbolId> word) {
        std::string text(system.controls[control]);
        for (const SymbolId symbol : word)
            text.append("/").append(system.symbols[symbol]);
        return text;
    };
    std::string text = spelt(system.initial.control, system.initial.stack);
    for (const PushdownRule& rule : system.rules) {
        text += ", " + spelt(rule.from, {&rule.top, 1}) + ' ' + spelt(rule.to, system.words[rule.pushed]);
        if (rule.letter != system.letters.size())
            text.append(" on ").append(system.letters[rule.letter]);
    }
    return QString::fromStdString(text);
}

} // namespace

class PushdownFileTest : public QObject {
    Q_OBJECT

private slots:
    void reads_data();
    void reads();
    void underlinesTheMistake_data();
    void underlinesTheMistake();
    void knowsWhereRulesStand();
    void readsAlikeInPieces_data();
    void readsAlikeInPieces();
    void colours();
};

void PushdownFileTest::reads_data()
{
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("summary");
    const QString usual = "p/Z, p/Z p/A/Z on a, p/A q";
    QTest::newRow("tidy") << "(p <Z>)\np <Z> --> p <A Z> \"a\"\np <A> --> q <>\n" << usual;
    QTest::newRow("Windows") << "\uFEFF(p <Z>)\r\n\r\np <Z> --> p <A Z> \"a\" # é\r\np <A> --> q <>\r\n" << usual;
    QTest::newRow("carriage returns") << "% one\r(p <Z>)\rp <Z> --> p <A Z> \"a\"\rp <A> --> q <>" << usual;
    QTest::newRow("no blanks") << "(p<Z>)p<Z>-->p<A\tZ>\"a\"p<A>-->q<>" << usual;
    QTest::newRow("a rule on several lines") << "( p < Z > ) p <Z>\n--> p <A # push\nZ>\n\"a\" p<A> --> q < >" << usual;
    QTest::newRow("no rules") << "(p <A B A>)"
                              << "p/A/B/A";
    QTest::newRow("empty stack") << "(p <>)"
                                 << "p";
    QTest::newRow("long word") << "(p <A>) p <A> --> p <A B C D E>"
                               << "p/A, p/A p/A/B/C/D/E";
    QTest::newRow("dots, and a letter like a rule") << "(_p <a.b_0>) _p <a.b_0> --> _p <> \"# a --> b\""
                                                    << "_p/a.b_0, _p/a.b_0 _p on # a --> b";
    QTest::newRow("names of declarations") << "(local <local>) local <local> --> global <>"
                                           << "local/local, local/local global";
    QTest::newRow("names that differ late")
        << "(p <abcdefg abcdefgh abcdefghi abcdefghijklmnop abcdefghijklmnopq abcdefghijklmnopr abcdefgh>)"
        << "p/abcdefg/abcdefgh/abcdefghi/abcdefghijklmnop/abcdefghijklmnopq/abcdefghijklmnopr/abcdefgh";
}

void PushdownFileTest::reads()
{
    QFETCH(QString, text);
    const ModelReading reading = readText(text);
    QVERIFY2(reading.model, reading.errors.empty() ? "" : reading.errors.front().message.c_str());
    QTEST(summaryOf(*std::get<SharedPushdown>(*reading.model)), "summary");
}

void PushdownFileTest::underlinesTheMistake_data()
{
    QTest::addColumn<QString>("marked");
    QTest::addColumn<QString>("cause");
    QTest::newRow("empty") << "[]"
                           << "initial configuration";
    QTest::newRow("no initial configuration") << "[p] <Z> --> p <>"
                                              << "initial configuration";
    QTest::newRow("two") << "(p <Z>) [(]q <Z>)"
                         << "only one";
    QTest::newRow("unclosed stack") << "(p <Z>) p <Z [-->] p <>"
                                    << "'>'";
    QTest::newRow("empty left side") << "(p <Z>) p [<>] --> p <>"
                                     << "exactly one";
    QTest::newRow("long left side") << "(p <Z>) p [<A Z>] --> p <>"
                                    << "exactly one";
    QTest::newRow("short arrow") << "(p <Z>) p <Z> [-]> p <>"
                                 << "'-->'";
    QTest::newRow("cut short") << "(p <Z>) p <Z> --> q[]\n\n"
                               << "file ends";
    QTest::newRow("unclosed letter") << "(p <Z>) p <Z> --> p <> [\"a]\np <A> --> p <> \"b\""
                                     << "closing quote";
    QTest::newRow("number") << "(p <[1st]>)"
                            << "stack symbol";
    QTest::newRow("accent") << "(p[é] <Z>)"
                            << "'<'";
    QTest::newRow("global") << "[global] bool b; (p <Z>)"
                            << "not read";
    QTest::newRow("local") << "[local] (A, B) int i(3); (p <Z>)"
                           << "not read";
    QTest::newRow("define") << "(p <Z>) [define] N 3"
                            << "not read";
    QTest::newRow("condition") << "(p <Z>) p <Z> --> p <> \"a\" [(]b & !b')"
                               << "not read";
}

void PushdownFileTest::underlinesTheMistake()
{
    QFETCH(QString, marked);
    QFETCH(QString, cause);
    const QString text = QString(marked).remove('[').remove(']');
    const ModelReading reading = readText(text);
    QCOMPARE(reading.errors.size(), 1U);
    const Diagnostic& error = reading.errors.front();
    QCOMPARE(text.toUtf8().insert(error.span.end, ']').insert(error.span.begin, '['), marked.toUtf8());
    QVERIFY2(QString::fromStdString(error.message).contains(cause), error.message.c_str());
}

void PushdownFileTest::knowsWhereRulesStand()
{
    const QString text = "# start\n(p <Z>)\np <Z> --> p <> \"a\" # one\np <A> --> q <>  ";
    const SharedPushdown system = std::get<SharedPushdown>(*readText(text).model);
    const auto textOf = [&](Span span) { return text.mid(span.begin, span.end - span.begin); };
    QCOMPARE(textOf(system->initialSpan), "(p <Z>)");
    QCOMPARE(textOf(system->rules[PushdownRuleId{0}].span), "p <Z> --> p <> \"a\"");
    QCOMPARE(textOf(system->rules[PushdownRuleId{1}].span), "p <A> --> q <>");
}

void PushdownFileTest::readsAlikeInPieces_data()
{
    QTest::addColumn<QString>("rule");
    QTest::addColumn<QString>("ending");
    QTest::newRow("a rule a line") << "p%1 <A%2> --> q <B A%1> \"a%2\" # c\n"
                                   << "";
    QTest::newRow("no line starts a rule") << "p%1\n<A%2> --> q <B A%1> \"a%2\" "
                                           << "";
    QTest::newRow("a line starts with a letter") << "p%1 <A%2> --> q <B A%1>\n\"a%2\" "
                                                 << "";
    QTest::newRow("one line") << "p%1 <A%2> --> q <B A%1> \"a%2\" "
                              << "";
    QTest::newRow("long names") << "the_same_%1_at_both_ends <A%2> --> q <>\n"
                                << "";
    QTest::newRow("a late mistake") << "p%1 <A%2> --> q <B A%1> \"a%2\"\n"
                                    << "(p <Z>)";
}

void PushdownFileTest::readsAlikeInPieces()
{
    QFETCH(QString, rule);
    QFETCH(QString, ending);
    constexpr int rules = 1'500;
    QString text = "(p <Z>)\n";
    for (int index = 0; index < rules; ++index)
        text += rule.arg(index % 700).arg(index / 3);
    const auto outcomeWith = [&](std::size_t pieceBytes, unsigned threads) {
        Budget budget({.threads = threads});
        const ModelReading reading = readModel(FileKind::Pushdown, (text + ending).toStdString(), budget, {pieceBytes});
        if (!reading.model)
            return QString("mistake at %1").arg(reading.errors.front().span.begin);
        const PushdownSystem& system = *std::get<SharedPushdown>(*reading.model);
        return QString("%1 rules, %2 states: ").arg(system.rules.size()).arg(system.controls.size()) +
               summaryOf(system);
    };
    const QString alone = outcomeWith(Pieces().bytes, 1);
    QVERIFY(alone.startsWith(ending.isEmpty() ? "1500 rules, 702 states" : QString("mistake at %1").arg(text.size())));
    QVERIFY(outcomeWith(1, 1) == alone);
    QVERIFY(outcomeWith(1000, 2) == alone);
}

void PushdownFileTest::colours()
{
    using enum Colour;
    std::vector<Colour> colours;
    for (const ColouredSpan token : colourModel(FileKind::Pushdown, "p <A # c\nB --> q \"a\" ? \"b"))
        colours.push_back(token.colour);
    QVERIFY(colours == std::vector({State, Punctuation, Nonterminal, Comment, Nonterminal, Punctuation, State, Terminal,
                                    Illegal, Illegal}));
}

QTEST_APPLESS_MAIN(PushdownFileTest)
#include "pushdown_file_test.moc"
