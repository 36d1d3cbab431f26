// Stop, limits, signals, and a drawing process or a disk that fails.
#include "asker.h"
#include "hardships.h"

#include "core/memory.h"
#include "ui/picture/picture_pane.h"
#include "ui/shell/end_signals.h"

#include <QSemaphore>
#include <QSpinBox>
#include <QTableWidget>

#include <filesystem>
#include <thread>

using namespace espalier;
using namespace espalier::ui;

namespace {

constexpr const char* noDeadlock = R"([true* . "opne"] <"ack"> true and [true*] <true> true)";

/// While it lives, jobs wait to start. So Stop meets them, however quick they are.
class JobGate {
public:
    JobGate()
    {
        pool_.waitForDone();
        pool_.start([this] { opened_.acquire(); });
        for (int thread = 0; thread < threads; ++thread)
            pool_.reserveThread();
    }
    ~JobGate()
    {
        for (int thread = 0; thread < threads; ++thread)
            pool_.releaseThread();
        opened_.release();
        pool_.waitForDone();
    }

private:
    static constexpr int threads = 1000;
    QThreadPool& pool_ = *QThreadPool::globalInstance();
    QSemaphore opened_;
};

/// While it lives, the process counts as holding all of the machine's memory, though it has taken none.
class FullMemory {
public:
    FullMemory() { claimed_.acquire(); }
    ~FullMemory() { done_.release(); }

private:
    void claim()
    {
        Budget budget({.memoryBytes = std::numeric_limits<std::size_t>::max()});
        const Budget::Scope scope(budget);
        budget.charge(machineMemory());
        claimed_.release();
        done_.acquire();
    }

    QSemaphore claimed_;
    QSemaphore done_;
    std::jthread claimant_{[this] { claim(); }};
};

/// Does `act`, lets the jobs run in turns until `isThere`, and does `then`. The jobs of that turn have ended when it
/// returns, but the window has yet to hear of it.
[[nodiscard]] bool runUntil(
    const std::function<void()>& act, const std::function<bool()>& isThere, const std::function<void()>& then = [] {})
{
    constexpr int mostTurns = 100;
    for (int turn = 0; turn < mostTurns; ++turn) {
        const JobGate gate;
        turn == 0 ? act() : QTest::qWait(1);
        if (isThere()) {
            then();
            return true;
        }
    }
    return false;
}

[[nodiscard]] bool stopWhen(const User& user, const std::function<void()>& act, const std::function<bool()>& isThere)
{
    return runUntil(act, isThere, [&] { user.press("Ctrl+."); });
}

QString drawerPath()
{
    return QCoreApplication::applicationDirPath() + "/espalier-cli";
}

void restoreDrawer()
{
    QFile::remove(drawerPath());
    QVERIFY(QFile::link("../espalier-cli", drawerPath()));
}

/// Without a script, there is no such program.
void replaceDrawer(const QByteArray& script)
{
    QFile::remove(drawerPath());
    if (script.isEmpty())
        return;
    QFile file(drawerPath());
    QVERIFY(file.open(QIODevice::WriteOnly) && file.write("#!/bin/sh\n" + script + '\n') > 0);
    QVERIFY(file.setPermissions(file.permissions() | QFile::ExeOwner));
}

QString noticeOf(const User& user)
{
    return user.window().currentTab()->findChild<PicturePane*>()->exploration().notice();
}

void exportTo(const User& user, const QString& name)
{
    if (!user.find("Export file"))
        user.press("Ctrl+E");
    user.fillIn(user.the("Export file"), user.path(name));
}

QStringList figuresOf(const User& user)
{
    return QDir(user.path("")).entryList({"*figure*"}, QDir::Files | QDir::Hidden);
}

void limitMemory(const User& user, std::size_t bytes)
{
    user.the<QSpinBox>("Memory limit").setValue(static_cast<int>(bytes >> 20));
}

} // namespace

class MishapsTest : public QObject {
    Q_OBJECT

private slots:
    void init() { restoreDrawer(); }

    void stopEndsEveryPhase()
    {
        const Asker user;
        const auto check = [&] { user.press("F5"); };
        QVERIFY(stopWhen(
            user, [&] { user.openModel("a.aut", ringWithAShortcut(300'000)); }, [] { return true; }));
        AWAIT(user.reads("message") == "The file was not read: stopped." && user.reads("status") == "Not loaded");
        user.saveScreenshot("stopped-loading");

        QVERIFY(stopWhen(
            user, [&] { user.click("Try Again"); }, [&] { return user.reads("status") == "Reading…"; }));
        AWAIT(user.isIdle() && user.reads("status") == "Not read: stopped. F5 tries again.");
        user.saveScreenshot("stopped-reading");
        check();
        AWAIT(user.sees("Graph") && user.the("Line").isEnabled());

        user.window().open(user.writeFile("f.mcl", noDeadlock));
        Property& property = user.property(0);
        QVERIFY(stopWhen(user, check, [&] { return property.check().running() == Occasion::Asked; }));
        AWAIT(user.isTold("UNKNOWN"));

        QVERIFY(stopWhen(user, check, [&] { return property.outcome() && property.outcome()->isKnown(); }));
        AWAIT(user.isTold("SATISFIED"));
        QCOMPARE(noticeOf(user), "Not drawn: stopped. F9 tries again.");
        QVERIFY(user.reads("notes").contains("vacuous parts did not finish: stopped"));
        user.saveScreenshot("stopped-evidence");
        user.press("F9");
        AWAIT(user.sees("Evidence"));

        check();
        AWAIT(user.isTold("SATISFIED") && user.find("vacuous") && user.sees("Evidence"));
    }

    void aStopAsTheCheckEndsKeepsTheVerdictAndEndsTheRest()
    {
        const Asker user;
        user.openModel("a.aut", ringWithAShortcut(8));
        user.window().open(user.writeFile("f.mcl", noDeadlock));
        AWAIT(user.isTold("SATISFIED"));
        Property& property = user.property(0);
        QVERIFY(runUntil([&] { user.press("F5"); }, [&] { return property.check().running() == Occasion::Asked; }));
        QVERIFY(runUntil([&] { user.press("Ctrl+."); }, [&] { return property.outcome() != nullptr; }));
        AWAIT(user.isTold("SATISFIED"));
        QCOMPARE(noticeOf(user), "Not drawn: stopped. F9 tries again.");
        QVERIFY(user.reads("notes").contains("vacuous parts did not finish: stopped"));

        user.press("F5");
        AWAIT(user.isTold("SATISFIED") && user.find("vacuous") && user.sees("Evidence"));
    }

    void aStopAsTheCertificateIsWrittenEndsItsVerification()
    {
        const Asker user;
        user.openModel("a.hrs", contentsOf(":/examples/gtrecs2-5.hrs"));
        AWAIT(user.reads("certification") == "certified" && user.isIdle());
        Property& property = user.property(0);
        const auto isWriting = [&] {
            return property.outcome() && property.outcome()->certification == Certification::Running &&
                   user.window().currentTab()->findChild<PicturePane*>()->exploration().isCurrent();
        };
        QVERIFY(runUntil([&] { user.press("F5"); }, isWriting));
        QVERIFY(runUntil([&] { user.press("Ctrl+."); }, [&] { return property.check().laterWorker().isBusy(); }));
        AWAIT(user.isIdle());
        QCOMPARE(user.reads("certification"), "not certified");
    }

    void aCheckRightAfterStopIsMade()
    {
        const Asker user;
        user.writeFile("a.aut.espalier", "<espalier version='1'><formula logic='mu'>true</formula></espalier>");
        {
            const JobGate gate;
            user.openModel("a.aut", ringWithAShortcut(8));
            user.press("Ctrl+.");
            user.press("F5");
        }
        AWAIT(user.isTold("SATISFIED") && user.sees("Evidence"));

        user.the<Editor>("Transition system").setFocus();
        user.press("Ctrl+."); // too late
        QVERIFY(!user.hasUnsavedChanges());
    }

    void aFailedDrawingIsNamedAndLeavesNoFile_data()
    {
        QTest::addColumn<QByteArray>("script");
        QTest::addColumn<QString>("cause");
        QTest::newRow("missing") << QByteArray() << "espalier-cli, which did not start";
        QTest::newRow("killed") << QByteArray("printf half; kill -9 $$") << "crashed or was killed";
        QTest::newRow("silent") << QByteArray("exit 127") << "exit status 127";
        QTest::newRow("stopped") << QByteArray("printf half; touch \"$0.runs\"; exec sleep 600") << "stopped";
    }

    void aFailedDrawingIsNamedAndLeavesNoFile()
    {
        QFETCH(QByteArray, script);
        QFETCH(QString, cause);
        const Asker user;
        const auto stopIfItHangs = [&] {
            if (cause != "stopped")
                return;
            AWAIT(QFile::remove(drawerPath() + ".runs"));
            user.press("Ctrl+.");
        };
        replaceDrawer(script);
        user.openModel("a.aut", ringWithAShortcut(8));
        stopIfItHangs();
        AWAIT(noticeOf(user).contains(cause));
        user.saveScreenshot(QString("drawing-") + QTest::currentDataTag());
        restoreDrawer();
        user.press("F9");
        AWAIT(user.sees("Graph"));

        replaceDrawer(script);
        exportTo(user, "figure.pdf");
        stopIfItHangs();
        AWAIT(user.reads("message").contains(cause));
        QCOMPARE(figuresOf(user), QStringList());
        restoreDrawer();
        exportTo(user, "figure.pdf");
        AWAIT(contentsOf(user.path("figure.pdf")).startsWith("%PDF"));
    }

    void anExportThatFailsAfterItsBarIsClosedSaysSo()
    {
        const Asker user;
        user.openModel("a.aut", ringWithAShortcut(8));
        AWAIT(user.sees("Graph"));
        exportTo(user, "missing/figure.svg");
        user.press("Esc");
        AWAIT(user.reads("message").startsWith("Not exported"));
    }

    void aStateCanBeNamedWhileNothingIsDrawn()
    {
        const Asker user;
        replaceDrawer({});
        user.openModel("a.pds", "(q0 <Z>)\n");
        user.press("Ctrl+4");
        AWAIT(noticeOf(user).contains("did not start"));
        user.press("N");
        user.fillIn(user.the("nameField"), "q0");
        QVERIFY(!user.find("nameField") && !user.hasUnsavedChanges());
    }

    void aFullDiskKeepsTheOldExportAndTheOldProperties()
    {
        const Asker user;
        const QByteArray properties = "<espalier version='1'><formula logic='mu'>true</formula></espalier>";
        user.writeFile("a.aut.espalier", properties);
        user.writeFile("figure.svg", "old");
        user.openModel("a.aut", ringWithAShortcut(8));
        user.writeFormula(noDeadlock);
        AWAIT(user.isTold("SATISFIED") && user.sees("Evidence"));
        const auto isTold = [&](const QString& start) {
            return std::ranges::any_of(user.window().findChildren<QLabel*>("message"), [&](const QLabel* label) {
                return label->isVisible() && label->text().contains(start + ": File too large");
            });
        };
        bool wasTold = false;
        {
            const FullDisk full;
            exportTo(user, "figure.svg");
            user.click("Replace");
            user.press("Ctrl+S");
            wasTold = waitUntil([&] { return isTold("Not exported") && isTold("a.aut.espalier was not saved"); });
        }
        user.saveScreenshot("full-disk");
        QVERIFY(wasTold && user.hasUnsavedChanges());
        QCOMPARE(figuresOf(user), QStringList{"figure.svg"});
        QCOMPARE(contentsOf(user.path("figure.svg")), "old");
        QCOMPARE(QDir(user.path("")).entryList({"a.aut.*"}), QStringList{"a.aut.espalier"});
        QCOMPARE(contentsOf(user.path("a.aut.espalier")), properties);
    }

    void theCheckAfterALimitIsRight_data()
    {
        QTest::addColumn<QString>("limit");
        QTest::newRow("time") << "time";
#ifndef __SANITIZE_ADDRESS__ // which holds freed memory back
        QTest::newRow("memory") << "memory";
#endif
    }

    void theCheckAfterALimitIsRight()
    {
        QFETCH(QString, limit);
        const Asker user;
        user.openModel("a.aut", ringWithAShortcut(100'000));
        AWAIT(user.sees("Graph"));
        if (limit == "time")
            user.the<QSpinBox>("Time limit").setValue(1);
        else
            limitMemory(user, residentMemory() + (60 << 20));
        user.openModel("endless.hrs", endlessCheck);
        user.press("F5");
        AWAIT(user.isTold("UNKNOWN") && user.reads("notes").contains(limit));
        user.the<QSpinBox>("Time limit").setValue(0);
        user.press("Ctrl+PgUp");
        user.writeFormula(R"([true* . "req" . "close"] false)");
        user.press("F5");
        AWAIT(user.isTold("VIOLATED") && user.sees("Evidence"));
        QVERIFY2(user.reads("caption").contains("99,999 steps"), qPrintable(user.reads("caption")));
    }

    void theMemoryLimitHoldsForTheDrawingProcess()
    {
        const Asker user;
        user.openModel("a.aut", ringWithAShortcut(8));
        AWAIT(user.sees("Graph"));
        limitMemory(user, residentMemory() + (100 << 20));
        user.press("Ctrl+E");
        user.the<QDoubleSpinBox>("PNG scale").setValue(25);
        exportTo(user, "figure.png");
        AWAIT(user.reads("message").contains("more memory than the limit leaves"));
        QCOMPARE(figuresOf(user), QStringList());
    }

    void aFullMemoryEndsTheCheckAndNotTheWindow()
    {
        const Asker user;
        user.writeFile("endless.hrs.espalier", "<espalier version='1'/>");
        user.openModel("endless.hrs", endlessCheck);
        AWAIT(user.sees("Value tree"));
        const FullMemory full;
        user.press("F5");
        AWAIT(user.isTold("UNKNOWN") && user.reads("notes").contains("memory"));
        QVERIFY(!user.find("double")); // twice the default is more than the machine has

        user.window().open(user.writeFile("f.mcl", "true"));
        user.press("Ctrl+S");
        AWAIT(contentsOf(user.path("endless.hrs.espalier")).contains(">true<"));
    }

    void otherPropertiesGiveUpTheirEvidenceWhenMemoryIsShort()
    {
        const Asker user;
        user.openModel("a.aut", ringWithAShortcut(8));
        AWAIT(user.sees("Graph"));
        limitMemory(user, residentMemory() * 8 / 5);
        user.window().open(user.writeFile("f.mcl", noDeadlock));
        user.writeFormula(R"([true* . "req" . "close"] false)");
        user.press("Shift+F5");
        AWAIT(user.isTold("VIOLATED") &&
              user.column(PropertyTable::VerdictColumn) == "✓ SATISFIED, vacuous|✗ VIOLATED");
        QVERIFY(!user.property(0).outcome()->hasEvidence() && user.property(1).outcome()->hasEvidence());
        user.clickRow(0);
        QVERIFY(user.reads("verdict").endsWith("SATISFIED") && !user.property(1).outcome()->hasEvidence());
        AWAIT(user.sees("Evidence") && user.sentenceWith("vacuously").isValid());
        user.clickRow(1);
        AWAIT(user.sees("Evidence") && user.reads("caption").contains("7 steps"));
    }

    void aSignalLosesNoTypedText()
    {
        Asker user;
        user.click("GTRecS2 Example 3");
        user.type("/* typed */");
        user.writeFormula("true or false");
        user.press("F7");
        AWAIT(user.the<QTableWidget>("Outputs").rowCount() == 6);
        user.press("F2");
        user.type("half typed");
        bool isKept = false;
        const EndSignals endSignals;
        connect(&endSignals, &EndSignals::received, this, [&] { isKept = user.window().keepSession(); });
        std::raise(SIGTERM);
        AWAIT(isKept);

        user.restart();
        QVERIFY(user.model().text()->starts_with("/* typed */"));
        QCOMPARE(user.the<Editor>("Formula").text(), "true or false");
        AWAIT(user.isIdle());
        user.press("F7");
        AWAIT(user.the<QTableWidget>("Outputs").rowCount() == 6);
        QCOMPARE(user.the<QTableWidget>("Outputs").item(0, 1)->text(), "half typed");
    }

    void theProgramEndsOnASignalAndAnswersWithoutADisplay()
    {
        const Asker user;
        QVERIFY(!user.window().windowIcon().pixmap(32).isNull());
        const QString program = "env -u DISPLAY -u WAYLAND_DISPLAY -u QT_QPA_PLATFORM " ESPALIER_WINDOW;
        QVERIFY(user.run(program + " --help").contains("--fresh"));
        QVERIFY(user.run(program + " --version").startsWith("espalier "));

        QProcess window;
        window.setEnvironment(QProcess::systemEnvironment() << "XDG_CONFIG_HOME=" + user.path("other"));
        window.start(ESPALIER_WINDOW, {user.writeFile("endless.hrs", endlessCheck)});
        AWAIT(!QDir(user.path("other/espalier/windows")).entryList({"*.tabs"}).isEmpty());
        window.terminate();
        QVERIFY(window.waitForFinished() && window.exitStatus() == QProcess::NormalExit);
        QCOMPARE(window.exitCode(), 128 + SIGTERM);
        QVERIFY(window.readAllStandardError().contains("the next start brings back"));
    }
};

/// The window looks for `espalier-cli` beside its own program. To replace that, the tests run in a folder of their own.
int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    const QDir home(QCoreApplication::applicationDirPath());
    if (home.dirName().startsWith("mishaps-")) {
        MishapsTest test;
        return QTest::qExec(&test, argc, argv);
    }
    const QTemporaryDir own(home.filePath("mishaps-XXXXXX"));
    const QString program = own.filePath("mishaps_test");
    std::filesystem::create_hard_link(QCoreApplication::applicationFilePath().toStdString(), program.toStdString());
    QFile::link("../screenshots", own.filePath("screenshots"));
    return QProcess::execute(program, QCoreApplication::arguments().mid(1));
}

#include "mishaps_test.moc"
