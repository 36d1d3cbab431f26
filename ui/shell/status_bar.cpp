#include "ui/shell/status_bar.h"

#include "core/wording.h"
#include "ui/widgets/parts.h"

#include <QSpinBox>

namespace espalier::ui {
namespace {

/// "saturating: 1,204 types, 38 MB, 0.4 s"
QString describe(const Progress& progress)
{
    QStringList parts;
    if (*progress.unit)
        parts << QString::fromStdString(grouped(progress.count)) + ' ' + progress.unit;
    parts << QString::fromStdString(grouped(progress.memoryBytes >> 20)) + " MB";
    parts << QString::number(progress.seconds, 'f', 1) + " s";
    return progress.phase + (": " + parts.join(", "));
}

QSpinBox* addLimit(QStatusBar& bar, const QString& name, const QString& unit, const QString& unset, int largest)
{
    auto* box = new QSpinBox;
    box->setAccessibleName(name);
    box->setRange(0, largest);
    box->setSuffix(' ' + unit);
    box->setSpecialValueText(unset);

    QLabel* label = makeLabel("limit", name);
    bar.addPermanentWidget(label);
    bar.addPermanentWidget(box);
    return box;
}

} // namespace

StatusBar::StatusBar(Preferences& preferences) : status_(makeLabel("status")), activity_(makeLabel("activity"))
{
    setSizeGripEnabled(false);
    setContentsMargins(0, 0, 6, 0);
    activity_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    addPermanentWidget(status_);
    addPermanentWidget(activity_, 1);
    QSpinBox* time = addLimit(*this, tr("Time limit"), "s", tr("none"), Preferences::longestTimeLimit);
    QSpinBox* memory = addLimit(*this, tr("Memory limit"), "MB", tr("default"), Preferences::largestMemoryLimit);
    time->setToolTip(tr("For each check. 0 is no limit."));
    time->setSingleStep(10);
    memory->setToolTip(
        tr("For the whole program, with its drawing. 0 is the default, three quarters of the machine's memory."));
    memory->setSingleStep(512);

    const auto showLimits = [time, memory, &preferences] {
        // Setting the same value again would disturb typing.
        if (time->value() != preferences.timeLimit())
            time->setValue(preferences.timeLimit());
        if (memory->value() != preferences.memoryLimit())
            memory->setValue(preferences.memoryLimit());
    };
    showLimits();
    connect(&preferences, &Preferences::limitsChanged, this, showLimits);
    connect(time, &QSpinBox::valueChanged, &preferences, &Preferences::setTimeLimit);
    connect(memory, &QSpinBox::valueChanged, &preferences, &Preferences::setMemoryLimit);

    newsAge_.setSingleShot(true);
    connect(&newsAge_, &QTimer::timeout, this, [this] {
        if (activity_->text() == std::exchange(news_, {}))
            activity_->clear();
    });
}

void StatusBar::present(const QString& status, const std::optional<Progress>& progress)
{
    constexpr double secondsUnannounced = 0.1; // or the bar would flicker with each keystroke
    status_->setText(status);
    activity_->setText(progress && progress->seconds >= secondsUnannounced ? describe(*progress) : news_);
}

void StatusBar::announce(const QString& news)
{
    constexpr std::chrono::seconds timeToRead{6};
    news_ = news;
    activity_->setText(news);
    newsAge_.start(timeToRead);
}

} // namespace espalier::ui
