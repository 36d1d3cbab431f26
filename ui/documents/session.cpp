#include "ui/documents/session.h"

#include "ui/documents/files.h"

#include <QCborValue>
#include <QDir>
#include <QLockFile>
#include <QUuid>

#include <mutex>

namespace espalier::ui {
namespace {

constexpr int version = 1;
constexpr qint64 largestFile = 2000LL << 20;

QByteArray encode(const std::vector<TabState>& tabs)
{
    QVariantList list;
    for (const TabState& tab : tabs) {
        QVariantMap entry{{"name", tab.name},           {"path", tab.path},
                          {"modified", tab.isModified}, {"current", tab.isCurrent},
                          {"view", tab.view},           {"fileTime", tab.fileTime.toMSecsSinceEpoch()}};
        if (tab.text)
            entry["text"] = QByteArray::fromStdString(*tab.text);
        list << entry;
    }
    return QCborValue::fromVariant(QVariantMap{{"version", version}, {"tabs", list}}).toCbor();
}

std::vector<TabState> decode(const std::string& bytes)
{
    QCborParserError error;
    const QVariantMap whole = QCborValue::fromCbor(bytes.data(), std::ssize(bytes), &error).toVariant().toMap();
    if (error.error != QCborError::NoError || !whole.contains("version"))
        throw std::runtime_error("it is damaged");
    if (whole["version"].toInt() != version)
        throw std::runtime_error("another version of Espalier wrote it");
    std::vector<TabState> tabs;
    for (const QVariant& each : whole["tabs"].toList()) {
        const QVariantMap entry = each.toMap();
        tabs.push_back({.name = entry["name"].toString(),
                        .path = entry["path"].toString(),
                        .fileTime = QDateTime::fromMSecsSinceEpoch(entry["fileTime"].toLongLong()),
                        .isModified = entry["modified"].toBool(),
                        .isCurrent = entry["current"].toBool(),
                        .view = entry["view"].toMap()});
        if (entry.contains("text"))
            tabs.back().text = std::make_shared<const std::string>(entry["text"].toByteArray().toStdString());
    }
    return tabs;
}

/// A window's file, and the lock beside it.
struct Claim {
    explicit Claim(const QString& claimed) : path(claimed), lock(claimed + ".lock")
    {
        lock.setStaleLockTime(0); // a lock lapses only with its process
    }

    QString path;
    QLockFile lock;
};

} // namespace

/// The files, for any thread.
class Session::Store {
public:
    explicit Store(const QString& folder)
        : folder_(folder), own_(folder_.filePath(QUuid::createUuid().toString(QUuid::Id128) + ".tabs"))
    {
    }

    std::vector<TabState> inherit(QStringList& troubles)
    {
        const std::scoped_lock alone(mutex_);
        std::vector<TabState> tabs;
        for (const QFileInfo& file : folder_.entryInfoList({"*.tabs"}, QDir::Files, QDir::Time | QDir::Reversed)) {
            auto claim = std::make_unique<Claim>(file.filePath());
            if (!claim->lock.tryLock() || !QFile::exists(claim->path))
                continue;
            try {
                std::ranges::move(decode(readWhole(claim->path, largestFile)), std::back_inserter(tabs));
                inherited_.push_back(std::move(claim));
            } catch (const std::runtime_error& error) {
                troubles << tr("The tabs in %1 were not restored: %2. The file is left as it is.")
                                .arg(claim->path, error.what());
            }
        }
        return tabs;
    }

    /// Does nothing if a later edition has been written. Throws `std::runtime_error`.
    void write(const std::vector<TabState>& tabs, std::uint64_t edition)
    {
        const std::scoped_lock alone(mutex_);
        if (edition < edition_)
            return;
        edition_ = edition;
        if (tabs.empty()) {
            QFile::remove(own_.path);
        } else {
            prepare();
            const QByteArray bytes = encode(tabs);
            writeAtomically(own_.path, {bytes.constData(), static_cast<std::size_t>(bytes.size())});
        }
        for (const std::unique_ptr<Claim>& claim : std::exchange(inherited_, {}))
            QFile::remove(claim->path);
    }

private:
    void prepare()
    {
        // Only the user may read what has not been saved.
        if (!folder_.mkpath(".") ||
            !QFile::setPermissions(folder_.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner) ||
            (!own_.lock.isLocked() && !own_.lock.tryLock()))
            throw std::runtime_error("nothing can be written in " + folder_.path().toStdString());
    }

    std::mutex mutex_;
    QDir folder_;
    Claim own_;
    std::vector<std::unique_ptr<Claim>> inherited_;
    std::uint64_t edition_ = 0;
};

Session::Session(const QString& folder) : store_(std::make_shared<Store>(folder)) {}

std::vector<TabState> Session::inherit()
{
    QStringList troubles;
    std::vector<TabState> tabs = store_->inherit(troubles);
    if (!troubles.isEmpty())
        emit troubled(troubles.join('\n'));
    return tabs;
}

void Session::keep(const std::vector<TabState>& tabs)
{
    if (kept_ == tabs || disk_.isBusy())
        return;
    kept_ = tabs;
    disk_.run(
        {},
        [store = store_, tabs, edition = ++edition_](Budget&) {
            store->write(tabs, edition);
            return true;
        },
        [this](bool) { isFailing_ = false; }, [this](const Failure& failure) { report(failure.message); });
}

bool Session::keepNow(const std::vector<TabState>& tabs)
try {
    store_->write(tabs, ++edition_);
    kept_ = tabs;
    return true;
} catch (const std::runtime_error& error) {
    isFailing_ = false;
    report(error.what());
    return false;
}

void Session::report(const QString& reason)
{
    kept_.reset();
    if (!std::exchange(isFailing_, true))
        emit troubled(tr("Unsaved text is not being copied aside: %1. Save it yourself.").arg(reason));
}

} // namespace espalier::ui
