#pragma once

#include "ui/properties/property.h"

#include <QFrame>

class QHBoxLayout;
class QLabel;
class QPushButton;

namespace espalier::ui {

/// A property's verdict, its time, whether it is certified, vacuous or stale, and its notes.
class VerdictBar : public QFrame {
    Q_OBJECT

public:
    explicit VerdictBar(const Property& property);

    /// At the right end.
    void addControl(QWidget& control);

signals:
    void doublingWanted();

private:
    void present();
    void presentOutcome(const Outcome& outcome, bool stale);

    const Property& property_;
    QHBoxLayout* row_;
    QLabel* verdict_;
    QLabel* time_;
    QLabel* certification_;
    QLabel* vacuous_;
    QLabel* stale_;
    QPushButton* double_;
    QLabel* notes_;
};

} // namespace espalier::ui
