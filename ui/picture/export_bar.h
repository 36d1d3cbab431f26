// Writes the picture above it, as it is unfolded, to a file, or each of its steps to a file of its own.
#pragma once

#include "ui/documents/preferences.h"
#include "ui/picture/scene.h"

#include <QFrame>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace espalier::ui {

class ExportPreview;
class MessageBar;

class ExportBar : public QFrame {
    Q_OBJECT

public:
    /// It shows and hides the preview with itself.
    ExportBar(ExportPreview& preview, const Preferences& preferences);

    void setScene(SharedScene scene);
    /// Shows the bar, suggesting a file named `stem` plus the format's extension.
    void open(const QString& stem);
    Worker& worker() { return worker_; }

signals:
    void exported(const QString& path);
    /// The bar was closed before the export failed.
    void failedUnseen(const QString& message);
    void copied();

private:
    figure::Format format() const;
    figure::Palette inks() const;
    figure::Drawing previewed() const;
    QStringList pathsFor(const QString& path) const;
    void arrange();
    void refresh();
    void adoptFormat();
    void browse();
    void confirm();
    void write(const QStringList& paths);
    void report(const Failure& failure);
    void dismiss();
    void keyPressEvent(QKeyEvent* event) override;

    SharedScene scene_;
    ExportPreview& preview_;
    const Preferences& preferences_;
    QComboBox* format_;
    QDoubleSpinBox* scale_;
    QCheckBox* grey_;
    QCheckBox* eachStep_;
    QSpinBox* step_;
    QLabel* size_;
    QLineEdit* path_;
    MessageBar* messages_;
    Worker worker_;
};

} // namespace espalier::ui
