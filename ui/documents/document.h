// One file's text, undo history and saving. Editors are views of it.
#pragma once

#include "core/diagnostic.h"
#include "ui/worker/worker.h"

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QTimer>
#include <Qsci/qsciscintilla.h>

namespace espalier::ui {

/// A document's bytes at one moment, for other threads and for telling whether a result is stale.
using Text = std::shared_ptr<const std::string>;

/// A change that is not one of the text, but has its place in the text's undo history.
struct Reversible {
    std::function<void()> redo;
    std::function<void()> undo;
};

/// The bytes are never decoded, so saving changes only what was edited.
class Document : public QObject {
    Q_OBJECT

public:
    /// In a larger text each keystroke would cost too much.
    static constexpr qint64 largestEditable = 5 << 20;

    /// Whether a text is too large for an editor, has too long a line, or is in UTF-16.
    [[nodiscard]] static bool needsPages(std::string_view text);

    /// Whether closing the untouched document would lose anything.
    enum class Worth : std::uint8_t { Replaceable, Unsaved };

    /// A text that will never have a file, such as a formula. An editor holds it whatever its size.
    struct Unpaged {
        std::string text = {};
    };

    explicit Document(Unpaged part);
    /// A document that has no file yet.
    Document(QString name, std::string text, Worth worth);
    /// Throws `std::runtime_error`, with the reason, if the file cannot be read. A large one goes on loading.
    explicit Document(const QString& path);

    const QString& name() const { return name_; }
    const QString& path() const { return path_; }
    bool isLoading() const { return paged_ && !snapshot_; }
    /// Starts again, if Stop or a failure has ended the loading.
    void retryLoading();
    /// A text that needs pages is read-only, and no editor holds it: it is shown a page at a time.
    bool isPaged() const { return paged_; }
    /// Whether the text is in no file, also because its file has been deleted.
    bool isModified() const { return !isLoading() && (isOrphaned_ || !holds(saved_)); }
    /// Of the version that the text began as.
    const QDateTime& fileTime() const { return fileTime_; }
    /// Whether another program has written the file since it was opened or saved.
    bool changedOnDisk() const;

    /// Requires that loading has ended.
    Text text() const;
    bool holds(const Text& text) const;

    // These five require that the text is not paged.
    void showIn(QsciScintilla& view);
    /// As one step of undo. The edits are in order and without overlap.
    void apply(const std::vector<Edit>& edits);
    /// Takes up unsaved text of an earlier run, which began as the file's version of that time.
    void resume(std::string_view text, const QDateTime& fileTime);
    /// Edits only the stretch that differs, so that carets outside it stay.
    void replaceText(std::string_view text);
    /// Replaces the text by one that the user cannot edit.
    void display(std::string_view text);

    /// Makes the change now, as a step of undo.
    void perform(Reversible change);
    /// All that `changes` applies and performs is one step of undo.
    void asOneStep(const std::function<void()>& changes);
    // For a paged text, which no editor holds.
    void undo() { buffer_.undo(); }
    void redo() { buffer_.redo(); }

    /// The file's new text, from `diverged` until one of the next two is called or the text is saved. Otherwise null.
    const Text& theirs() const { return theirs_; }
    /// As one step of undo.
    void takeTheirs();
    /// The next save overwrites the file without asking.
    void keepMine();

    /// Sends `edited` now if it is due.
    void settle();
    void save(const QString& path, const std::function<void()>& done, const Worker::Failed& failed);

    Worker& worker() { return disk_; }

signals:
    /// `growth` is negative for a deletion.
    void aboutToChange(long position, long growth);
    /// After one or more edits, and when loading ends.
    void edited();
    void saved();
    void loadingFailed(const QString& reason);

    // Another program has changed the file:
    /// The text was unedited and has followed it, or the file has gone. `news` is for the user.
    void followed(const QString& news);
    /// The text is edited too.
    void diverged();
    /// The old or the new text is paged, so only a new document can follow it.
    void superseded();

private:
    Document();
    void adopt(std::string text);
    void startEditing(std::string_view text);
    void loadInBackground();
    void followChange(int position, int kind, int length, int token);
    void fillBuffer(std::string_view text);
    std::string_view bytes() const;
    void watchFile();
    void lookAtFile();
    void follow(const Text& onDisk, const QDateTime& time);

    QString name_;
    QString path_;
    QDateTime fileTime_;
    bool paged_ = false;
    QsciScintilla buffer_;              ///< Never shown. Scintilla reaches a text only through an editor.
    std::vector<Reversible> performed_; ///< The undo history holds their positions.
    mutable Text snapshot_;
    Text saved_;
    Text theirs_;
    QDateTime theirTime_;
    bool isOrphaned_ = false;
    QTimer afterEdit_;
    std::unique_ptr<QFileSystemWatcher> watcher_;
    QTimer afterWrite_; ///< Lets another program finish writing.
    Worker disk_;
};

} // namespace espalier::ui
