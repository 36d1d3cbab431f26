// What every kind of model has in the window: a document, messages about it, and jobs that can be stopped.
#pragma once

#include "ui/documents/document.h"
#include "ui/shell/topic.h"
#include "ui/widgets/choice_list.h"
#include "ui/widgets/message_bar.h"

#include <QPointer>

namespace espalier::ui {

struct Actions;

class Tab : public QWidget {
    Q_OBJECT

public:
    using Then = std::function<void()>;

    Document& document() const { return *document_; }
    MessageBar& messages() const { return *messages_; }

    /// Makes the actions work on this tab for as long as `context` lives.
    virtual void connectActions(const Actions& actions, const QObject& context) = 0;
    virtual void enableActions(const Actions& actions) const = 0;
    /// A line on the model, for the status bar.
    virtual QString status() const = 0;

    /// Calls `found`, now or later, with the ways to names and properties that may match `part`.
    virtual void findNames(const QString& part, const std::function<void(const std::vector<Choice>&)>& found) = 0;
    /// What the manual has to say about the place that has the focus.
    virtual Topic topic() const = 0;

    /// Takes up what is still being typed, such as a cell or a node's name.
    virtual void finishTyping() = 0;
    /// Whether closing it would lose anything.
    virtual bool isModified() const { return document_->isModified(); }
    /// Throws `std::runtime_error`, with the reason, if the file cannot be read.
    virtual void addPropertyFile(const QString& path) = 0;

    /// All but the model's text that a restart should bring back: carets, splitters, zoom, unsaved properties and pins.
    virtual QVariantMap saveView() const = 0;
    /// For a tab that has just been made with the same text.
    virtual void restoreView(const QVariantMap& view) = 0;

    /// Of the most important job that is running.
    std::optional<Progress> progress() const;
    virtual void stop();

    // Each calls `then` only if it succeeds.
    void save(const Then& then);
    void saveAs(const Then& then);
    /// Succeeds once all is saved or the user has given it up. With `keep`, the user may also leave it for next time.
    void confirmClosing(const Then& then, const Then& keep = {});

signals:
    /// The title, the status, the progress or what can be done has changed.
    void changed();
    void announced(const QString& news);
    /// A new file, for a tab of its own.
    void produced(const QString& name, const std::string& text);

protected:
    explicit Tab(std::unique_ptr<Document> document);

    void setContent(QWidget& content);
    enum class Rank : std::uint8_t { Main, Minor };
    /// Adds a worker, for as long as it lives, to those that `progress` and `stop` reach.
    void watch(Worker& worker, Rank rank = Rank::Minor);

    /// Saves what belongs beside the document's file, once that is saved.
    virtual void saveRest(const Then& then) = 0;
    void reportUnsaved(const QString& path, const Failure& failure, const Then& then);

private:
    void write(const QString& path, const Then& then);
    void offerBothVersions();
    Then announcing(const Then& then);

    std::unique_ptr<Document> document_;
    MessageBar* messages_;
    QList<QPointer<Worker>> workers_;
};

} // namespace espalier::ui
