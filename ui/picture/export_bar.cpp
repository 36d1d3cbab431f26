#include "ui/picture/export_bar.h"

#include "ui/documents/files.h"
#include "ui/picture/clipboard.h"
#include "ui/picture/drawer.h"
#include "ui/picture/export_preview.h"
#include "ui/widgets/message_bar.h"
#include "ui/widgets/parts.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace espalier::ui {

using figure::Format;

ExportBar::ExportBar(ExportPreview& preview, const Preferences& preferences)
    : preview_(preview), preferences_(preferences), format_(new QComboBox), scale_(new QDoubleSpinBox),
      grey_(new QCheckBox(tr("Grey"))), eachStep_(new QCheckBox(tr("Each step"))), step_(new QSpinBox),
      size_(makeLabel("exportSize")), path_(new QLineEdit), messages_(new MessageBar)
{
    setObjectName("exportBar");
    format_->addItems({"DOT", "PNG", "SVG", "PDF", "TikZ"});
    format_->setCurrentIndex(static_cast<int>(Format::Png));
    format_->setAccessibleName(tr("Export format"));
    scale_->setRange(0.1, 50);
    scale_->setValue(2);
    scale_->setPrefix("× ");
    scale_->setAccessibleName(tr("PNG scale"));
    scale_->setToolTip(tr("The PNG's scale"));
    path_->setAccessibleName(tr("Export file"));
    grey_->setAccessibleName(tr("Grey for print"));
    grey_->setToolTip(tr("Without colour, for print"));
    eachStep_->setAccessibleName(tr("One figure for each step"));
    eachStep_->setToolTip(tr("A numbered file for each step of the evidence, all in one layout, for slides"));
    step_->setAccessibleName(tr("Step in the preview"));
    step_->setMinimum(1);
    size_->setMinimumWidth(1);
    arrange();
    setFocusProxy(path_);
    hide();

    connect(format_, &QComboBox::activated, this, &ExportBar::adoptFormat);
    connect(format_, &QComboBox::currentIndexChanged, this, &ExportBar::refresh);
    connect(scale_, &QDoubleSpinBox::valueChanged, this, &ExportBar::refresh);
    connect(step_, &QSpinBox::valueChanged, this, &ExportBar::refresh);
    for (const QCheckBox* option : {grey_, eachStep_})
        connect(option, &QCheckBox::toggled, this, &ExportBar::refresh);
    connect(path_, &QLineEdit::textChanged, this, [this](const QString& path) {
        messages_->hide();
        if (const auto named = figure::formatOf(path.toStdString()))
            format_->setCurrentIndex(static_cast<int>(*named));
    });
}

void ExportBar::arrange()
{
    const auto button = [this](const QString& text, auto slot) {
        auto* made = new QPushButton(text);
        connect(made, &QPushButton::clicked, this, slot);
        return made;
    };
    QPushButton* copyButton = button(tr("Copy"), [this] {
        if (scene_)
            copyPicture(previewed(), inks(), scale_->value());
        emit copied();
    });
    QPushButton* browseButton = button(tr("Browse…"), &ExportBar::browse);
    QPushButton* exportButton = button(tr("Export"), &ExportBar::confirm);
    exportButton->setDefault(true);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 6);
    column->setSpacing(0);
    column->addWidget(messages_);
    for (const QWidgetList& widgets :
         {QWidgetList{format_, scale_, grey_, eachStep_, step_, size_, copyButton},
          QWidgetList{path_, browseButton, exportButton, button(tr("Close"), &ExportBar::dismiss)}}) {
        auto* row = new QHBoxLayout;
        row->setContentsMargins(8, 6, 6, 0);
        row->setSpacing(6);
        for (QWidget* widget : widgets)
            row->addWidget(widget, widget == path_ || widget == size_ ? 1 : 0);
        column->addLayout(row);
    }
}

void ExportBar::setScene(SharedScene scene)
{
    scene_ = std::move(scene);
    refresh();
}

figure::Palette ExportBar::inks() const
{
    return grey_->isChecked() ? figure::Palette::Grey : figure::Palette::Light;
}

figure::Drawing ExportBar::previewed() const
{
    if (!eachStep_->isChecked())
        return scene_->drawing;
    return drawingOf(figureAt(scene_->figure, scene_->steps, step_->value() - 1), scene_->layout);
}

void ExportBar::refresh()
{
    if (isHidden())
        return;
    if (!scene_)
        return dismiss();
    const std::size_t steps = scene_->steps.size();
    eachStep_->setEnabled(steps > 1 && steps <= figure::mostStepFigures);
    if (!eachStep_->isEnabled())
        eachStep_->setChecked(false);
    step_->setMaximum(static_cast<int>(steps));
    step_->setSuffix(tr(" of %1").arg(steps));
    step_->setVisible(eachStep_->isChecked());
    scale_->setEnabled(format() == Format::Png);

    constexpr double millimetresPerPoint = 25.4 / 72;
    const figure::Size size = scene_->drawing.frame.size();
    const double unit = format() == Format::Png ? figure::pixelsPerPoint * scale_->value() : millimetresPerPoint;
    size_->setText(format() == Format::Dot ? tr("Without positions")
                                           : tr("%1 × %2 %3")
                                                 .arg(std::lround(size.width * unit))
                                                 .arg(std::lround(size.height * unit))
                                                 .arg(format() == Format::Png ? "px" : "mm"));
    preview_.setPage(previewed(), inks());
}

void ExportBar::open(const QString& stem)
{
    path_->setText(stem + '.' + figure::extensionOf(format()));
    messages_->hide();
    show();
    preview_.show();
    refresh();
    path_->setFocus();
    const qsizetype nameStart = stem.lastIndexOf('/') + 1;
    path_->setSelection(static_cast<int>(nameStart), static_cast<int>(stem.size() - nameStart));
}

Format ExportBar::format() const
{
    return static_cast<Format>(format_->currentIndex());
}

/// Gives the path the extension of the chosen format.
void ExportBar::adoptFormat()
{
    QString stem = path_->text();
    const std::optional<Format> named = figure::formatOf(stem.toStdString());
    if (named)
        stem.truncate(stem.lastIndexOf('.'));
    if (named != format())
        path_->setText(stem + '.' + figure::extensionOf(format()));
}

void ExportBar::browse()
{
    auto* dialog =
        new QFileDialog(this, tr("Export to"), path_->text(), tr("Pictures (*.dot *.png *.svg *.pdf *.tex)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setOption(QFileDialog::DontConfirmOverwrite); // Export asks
    dialog->setLabelText(QFileDialog::Accept, tr("Choose"));
    connect(dialog, &QFileDialog::fileSelected, path_, &QLineEdit::setText);
    dialog->open();
}

void ExportBar::confirm()
{
    if (path_->text().isEmpty())
        return messages_->tell(Tone::Bad, tr("Name a file to export to."));
    adoptFormat();
    const QStringList paths = pathsFor(path_->text());
    const auto old = std::ranges::find_if(paths, [](const QString& path) { return QFileInfo::exists(path); });
    if (old == paths.end())
        return write(paths);
    messages_->ask(Tone::Caution, tr("%1 exists already.").arg(QFileInfo(*old).fileName()),
                   {{tr("Replace"), [this, paths] { write(paths); }}, {tr("Cancel")}});
}

QStringList ExportBar::pathsFor(const QString& path) const
{
    const QString whole = QFileInfo(path).absoluteFilePath();
    if (!eachStep_->isChecked())
        return {whole};
    QStringList paths;
    for (int step = 0; step < step_->maximum(); ++step)
        paths << QString::fromStdString(figure::pathOfStep(whole.toStdString(), step, step_->maximum()));
    return paths;
}

void ExportBar::write(const QStringList& paths)
{
    // The picture or the options may have changed while the user was asked.
    if (paths != pathsFor(path_->text()))
        return confirm();
    worker_.run(
        preferences_.limits(),
        [paths, scene = scene_,
         rendering = figure::Rendering{scene_->layout, format(), scale_->value(), inks()}](Budget& budget) {
            for (qsizetype i = 0; i < paths.size(); ++i) {
                const figure::Figure figure =
                    paths.size() > 1 ? figureAt(scene->figure, scene->steps, i) : scene->figure;
                writeAtomically(paths[i], ui::render(figure, rendering, budget));
            }
            return paths.size() > 1 ? paths.front() + " … " + QFileInfo(paths.back()).fileName() : paths.front();
        },
        [this](const QString& written) {
            dismiss();
            emit exported(written);
        },
        [this](const Failure& failure) { report(failure); });
}

void ExportBar::report(const Failure& failure)
{
    const QString message = tr("Not exported: %1").arg(failure.message);
    if (isHidden())
        emit failedUnseen(message);
    else
        messages_->tell(Tone::Bad, message);
}

void ExportBar::dismiss()
{
    if (isAncestorOf(window()->focusWidget()))
        parentWidget()->setFocus();
    hide();
    preview_.hide();
}

void ExportBar::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        dismiss();
    else if (isReturn(*event))
        confirm();
    else
        QFrame::keyPressEvent(event);
}

} // namespace espalier::ui
