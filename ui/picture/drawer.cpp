#include "ui/picture/drawer.h"

#include "core/memory.h"

#include <QCoreApplication>
#include <QProcess>

namespace espalier::ui {
namespace {

std::size_t memoryLeft(Budget& budget)
{
    budget.charge(0); // which fills in the default limit
    const std::size_t limit = *budget.limits().memoryBytes;
    return limit - std::min(limit, residentMemory());
}

std::string ask(figure::Request request, Budget& budget)
{
    constexpr int millisecondsBetweenPolls = 10;
    constexpr std::uint64_t workBetweenPolls = 100'000;

    request.memoryBytes = memoryLeft(budget);
    QProcess child;
    child.start(QCoreApplication::applicationDirPath() + "/espalier-cli", {figure::requestCommand});
    if (!child.waitForStarted())
        throw figure::DrawError("Pictures need the program " + child.program().toStdString() +
                                ", which did not start.");
    child.write(QByteArray::fromStdString(encode(std::move(request))));
    child.closeWriteChannel();
    try {
        while (child.state() != QProcess::NotRunning && !child.waitForFinished(millisecondsBetweenPolls))
            budget.spend(workBetweenPolls);
    } catch (const BudgetExhausted&) {
        child.kill();
        child.waitForFinished();
        throw;
    }
    if (child.exitStatus() == QProcess::CrashExit)
        throw figure::DrawError("The drawing process, espalier-cli, crashed or was killed.");
    if (child.exitCode() != 0) {
        const std::string complaint = child.readAllStandardError().trimmed().toStdString();
        throw figure::DrawError(complaint.empty() ? "The drawing process, espalier-cli, ended with exit status " +
                                                        std::to_string(child.exitCode()) + "."
                                                  : complaint);
    }
    return child.readAllStandardOutput().toStdString();
}

} // namespace

figure::Layout layOut(const figure::Figure& figure, Budget& budget)
{
    budget.enterPhase("laying out", "nodes");
    budget.report(figure.nodes.size());
    return decodeLayout(ask({figure}, budget), figure);
}

std::string render(const figure::Figure& figure, figure::Rendering rendering, Budget& budget)
{
    budget.enterPhase("exporting", "nodes");
    budget.report(figure.nodes.size());
    return ask({figure, std::move(rendering)}, budget);
}

} // namespace espalier::ui
