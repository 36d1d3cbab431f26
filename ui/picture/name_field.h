// A field that opens in the picture, where the name will stand.
#pragma once

#include <QLineEdit>

#include <functional>

class QStringListModel;

namespace espalier::ui {

class NameField : public QLineEdit {
    Q_OBJECT

public:
    struct Question {
        QString subject; ///< "Name of the new world"
        QPointF centre;  ///< In the canvas.
        std::string suggestion;
        std::vector<std::string> completions;
        /// Not called if the user presses Escape or empties the field.
        std::function<void(const std::string&)> answered;
    };

    explicit NameField(QWidget* canvas);

    void ask(Question question);
    /// Opens the last question again with its answer, which was refused.
    void askAgain();
    void cancel() { close(false); }

signals:
    /// With the subject when it opens, and with nothing when it closes.
    void asking(const QString& subject);

private:
    void open();
    void close(bool accepts);
    std::string answer() const;
    void fitText();
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

    Question question_;
    QStringListModel* completions_;
    bool isOpen_ = false;
    bool wasRefused_ = false;
};

} // namespace espalier::ui
