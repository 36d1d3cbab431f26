#include "ui/documents/document.h"

#include "core/containers.h"
#include "core/strays.h"
#include "model/change.h"
#include "model/limits.h"
#include "ui/documents/files.h"
#include "ui/documents/scintilla.h"

#include <QFileInfo>
#include <QScopeGuard>

#include <ranges>

namespace espalier::ui {
namespace {

QsciScintilla::EolMode lineEndOf(std::string_view text)
{
    const std::size_t end = text.find_first_of("\r\n");
    if (end == std::string_view::npos || text[end] == '\n')
        return QsciScintilla::EolUnix;
    return text.substr(end).starts_with("\r\n") ? QsciScintilla::EolWindows : QsciScintilla::EolMac;
}

} // namespace

Document::Document()
{
    buffer_.setUtf8(true);
    // Not the notices after a change: for those QScintilla counts the characters before it, 12 ms for each MB.
    send(buffer_, Sci::SCI_SETMODEVENTMASK,
         Sci::SC_MOD_BEFOREINSERT | Sci::SC_MOD_BEFOREDELETE | Sci::SC_MOD_CONTAINER);
    connect(&buffer_, &Sci::SCN_MODIFIED, this,
            [this](int position, int kind, const char*, int length, int, int, int, int, int token) {
                followChange(position, kind, length, token);
            });
    afterEdit_.setSingleShot(true);
    connect(&afterEdit_, &QTimer::timeout, this, &Document::edited);
    afterWrite_.setSingleShot(true);
    afterWrite_.setInterval(150);
    connect(&afterWrite_, &QTimer::timeout, this, &Document::lookAtFile);
}

Document::Document(Unpaged part) : Document()
{
    startEditing(part.text);
    snapshot_ = std::make_shared<const std::string>(std::move(part.text));
}

Document::Document(QString name, std::string text, Worth worth) : Document()
{
    name_ = std::move(name);
    adopt(std::move(text));
    if (worth == Worth::Replaceable)
        saved_ = snapshot_;
}

Document::Document(const QString& path) : Document()
{
    const QFileInfo info(path);
    name_ = info.fileName();
    path_ = info.canonicalFilePath();
    fileTime_ = info.lastModified();
    requireReadable(path, model::maxFileBytes);
    if (info.size() > largestEditable) {
        loadInBackground();
    } else {
        adopt(readWhole(path, largestEditable));
        saved_ = snapshot_;
    }
    watchFile();
}

bool Document::needsPages(std::string_view text)
{
    constexpr std::size_t longestLine = 256 << 10; // an editor measures the whole of each line that it shows
    if (std::ssize(text) > largestEditable || isUtf16(text))
        return true;
    while (text.size() > longestLine) {
        const std::size_t end = text.find_last_of("\r\n", longestLine);
        if (end == std::string_view::npos)
            return true;
        text.remove_prefix(end + 1);
    }
    return false;
}

void Document::adopt(std::string text)
{
    paged_ = needsPages(text);
    if (!paged_)
        startEditing(text);
    snapshot_ = std::make_shared<const std::string>(std::move(text));
}

void Document::startEditing(std::string_view text)
{
    buffer_.setEolMode(lineEndOf(text));
    fillBuffer(text);
}

void Document::loadInBackground()
{
    paged_ = true;
    disk_.run(
        {},
        [path = path_](Budget& budget) {
            budget.enterPhase("loading", "");
            return freedInBackground(std::make_shared<const std::string>(readWhole(path, model::maxFileBytes, budget)));
        },
        [this](Text text) {
            saved_ = snapshot_ = std::move(text);
            emit edited();
        },
        [this](const Failure& failure) { emit loadingFailed(failure.message); });
}

void Document::retryLoading()
{
    if (isLoading() && !disk_.isBusy())
        loadInBackground();
}

void Document::followChange(int position, int kind, int length, int token)
{
    if (kind & Sci::SC_MOD_CONTAINER)
        return (kind & Sci::SC_PERFORMED_UNDO) ? performed_.at(token).undo() : performed_.at(token).redo();
    if (!send(buffer_, Sci::SCI_GETUNDOCOLLECTION))
        return; // loading
    snapshot_ = nullptr;
    emit aboutToChange(position, (kind & Sci::SC_MOD_BEFOREINSERT) ? length : -length);
    afterEdit_.start();
}

void Document::fillBuffer(std::string_view text)
{
    send(buffer_, Sci::SCI_SETUNDOCOLLECTION, false);
    send(buffer_, Sci::SCI_CLEARALL);
    buffer_.SendScintilla(Sci::SCI_APPENDTEXT, text.size(), text.data());
    send(buffer_, Sci::SCI_SETUNDOCOLLECTION, true);
}

void Document::apply(const std::vector<Edit>& edits)
{
    // Each edit costs a round of signals, so very many are made as one.
    if (constexpr std::size_t mostApart = 500; edits.size() > mostApart)
        return replaceText(model::edited(bytes(), edits));
    asOneStep([&] {
        for (const Edit& edit : edits | std::views::reverse) {
            send(buffer_, Sci::SCI_SETTARGETRANGE, edit.span.begin, edit.span.end);
            buffer_.SendScintilla(Sci::SCI_REPLACETARGET, edit.replacement.size(), edit.replacement.data());
        }
    });
}

void Document::perform(Reversible change)
{
    asOneStep([this] { send(buffer_, Sci::SCI_ADDUNDOACTION, std::ssize(performed_)); });
    performed_.emplace_back(std::move(change)).redo();
}

void Document::asOneStep(const std::function<void()>& changes)
{
    buffer_.beginUndoAction();
    const auto end = qScopeGuard([this] { buffer_.endUndoAction(); });
    changes();
}

void Document::replaceText(std::string_view text)
{
    std::string_view old = bytes();
    const std::size_t same = std::ranges::mismatch(old, text).in1 - old.begin();
    old.remove_prefix(same);
    text.remove_prefix(same);
    const std::size_t sameAtEnd =
        std::mismatch(old.rbegin(), old.rend(), text.rbegin(), text.rend()).first - old.rbegin();
    apply({{{nextIndex(same), nextIndex(same + old.size() - sameAtEnd)},
            std::string(text.substr(0, text.size() - sameAtEnd))}});
}

void Document::resume(std::string_view text, const QDateTime& fileTime)
{
    replaceText(text);
    settle();
    if (fileTime == fileTime_ || holds(saved_))
        return;
    theirs_ = saved_;
    theirTime_ = std::exchange(fileTime_, fileTime);
    emit diverged();
}

/// The folder too, since a file that is replaced in one step is a new file to the system.
void Document::watchFile()
{
    if (!watcher_) {
        watcher_ = std::make_unique<QFileSystemWatcher>();
        const auto lookSoon = [this] {
            if (!afterWrite_.isActive())
                afterWrite_.start();
        };
        connect(watcher_.get(), &QFileSystemWatcher::fileChanged, &afterWrite_, qOverload<>(&QTimer::start));
        connect(watcher_.get(), &QFileSystemWatcher::directoryChanged, this, lookSoon);
    }
    for (const QString& watched : {path_, QFileInfo(path_).path()})
        if (QFile::exists(watched))
            watcher_->addPath(watched);
}

void Document::lookAtFile()
{
    if (disk_.isBusy())
        return afterWrite_.start(); // the change may be this document's own
    watchFile();
    const QFileInfo info(path_);
    if (const bool isGone = !info.exists() && !paged_; std::exchange(isOrphaned_, isGone) != isGone)
        emit followed(isGone ? tr("%1 is no longer on the disk. Its text is still here.").arg(name_) : QString());
    const QDateTime time = info.lastModified();
    if (!info.exists() || time == (theirs_ ? theirTime_ : fileTime_))
        return;
    if (paged_ || (info.size() > largestEditable && !isModified()))
        return emit superseded();
    disk_.run(
        {},
        [path = path_](Budget& budget) {
            return std::make_shared<const std::string>(readWhole(path, largestEditable, budget));
        },
        [this, time](const Text& onDisk) { follow(onDisk, time); },
        [this](const Failure& failure) {
            emit followed(tr("%1 has changed, but was not read: %2.").arg(name_, failure.message));
        });
}

void Document::follow(const Text& onDisk, const QDateTime& time)
{
    if (!isModified() && needsPages(*onDisk))
        return emit superseded();
    const bool isNews = *onDisk != *saved_ && !holds(onDisk);
    theirs_ = onDisk;
    theirTime_ = time;
    if (isNews && isModified())
        return emit diverged();
    isNews ? takeTheirs() : keepMine();
    emit followed(isNews ? tr("Reloaded %1, which another program has changed").arg(name_) : QString());
}

void Document::takeTheirs()
{
    if (!theirs_)
        return;
    buffer_.setEolMode(lineEndOf(*theirs_));
    replaceText(*theirs_);
    keepMine();
}

void Document::keepMine()
{
    if (!theirs_)
        return;
    saved_ = std::exchange(theirs_, nullptr);
    fileTime_ = theirTime_;
}

void Document::display(std::string_view text)
{
    emit aboutToChange(0, -buffer_.length());
    send(buffer_, Sci::SCI_SETREADONLY, false);
    fillBuffer(text);
    send(buffer_, Sci::SCI_SETREADONLY, true);
    snapshot_ = nullptr;
    emit edited();
}

void Document::settle()
{
    if (!afterEdit_.isActive())
        return;
    afterEdit_.stop();
    emit edited();
}

std::string_view Document::bytes() const
{
    return {static_cast<const char*>(buffer_.SendScintillaPtrResult(Sci::SCI_GETCHARACTERPOINTER)),
            static_cast<std::size_t>(buffer_.length())};
}

Text Document::text() const
{
    if (!snapshot_)
        snapshot_ = std::make_shared<const std::string>(bytes());
    return snapshot_;
}

bool Document::holds(const Text& text) const
{
    return text && (text == snapshot_ || (!paged_ && *text == bytes()));
}

bool Document::changedOnDisk() const
{
    const QFileInfo info(path_);
    return info.exists() && info.lastModified() != fileTime_;
}

void Document::showIn(QsciScintilla& view)
{
    view.setEolMode(buffer_.eolMode()); // attaching imposes the view's mode on the text
    view.setDocument(buffer_.document());
}

void Document::save(const QString& path, const std::function<void()>& done, const Worker::Failed& failed)
{
    const Text written = text();
    disk_.run(
        {},
        [path, written](Budget&) {
            writeAtomically(path, *written);
            return QFileInfo(path);
        },
        [this, written, done](const QFileInfo& info) {
            name_ = info.fileName();
            path_ = info.canonicalFilePath();
            fileTime_ = info.lastModified();
            saved_ = written;
            theirs_ = nullptr;
            isOrphaned_ = false;
            watchFile();
            emit saved();
            done();
        },
        failed);
}

} // namespace espalier::ui
