#include "ui/documents/files.h"

#include <QFileInfo>
#include <QSaveFile>

#include <cerrno>
#include <stdexcept>
#include <system_error>

namespace espalier::ui {
namespace {

constexpr qint64 megabyte = 1 << 20;

void openWithin(QFile& file, qint64 limit)
{
    const QFileInfo info(file);
    if (info.exists() && !info.isFile())
        throw std::runtime_error(info.isDir() ? "It is a folder" : "It is not a regular file");
    if (info.size() > limit)
        throw std::runtime_error("It is larger than " + std::to_string(limit / megabyte) + " MB");
    if (!file.open(QIODevice::ReadOnly))
        throw std::runtime_error(file.errorString().toStdString());
}

} // namespace

void requireReadable(const QString& path, qint64 limit)
{
    QFile file(path);
    openWithin(file, limit);
}

std::string readWhole(const QString& path, qint64 limit, Budget& budget)
{
    QFile file(path);
    openWithin(file, limit);
    const qint64 size = file.size();
    std::string bytes;
    budget.charge(size);
    bytes.reserve(size);
    while (std::ssize(bytes) < size) {
        const QByteArray slice = file.read(std::min(megabyte, size - std::ssize(bytes)));
        if (slice.isEmpty())
            throw std::runtime_error("Only a part of it could be read");
        bytes.append(slice.constData(), slice.size());
        budget.spend(slice.size());
    }
    return bytes;
}

std::string readWhole(const QString& path, qint64 limit)
{
    Budget unlimited(noLimits);
    return readWhole(path, limit, unlimited);
}

std::string resource(const QString& name)
{
    QFile file(":/" + name);
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : std::string();
}

void writeAtomically(const QString& path, std::string_view bytes)
{
    QSaveFile file(path);
    const QByteArray view = QByteArray::fromRawData(bytes.data(), static_cast<qsizetype>(bytes.size()));
    if (!file.open(QIODevice::WriteOnly))
        throw std::runtime_error(file.errorString().toStdString());
    // When the disk fills up, Qt 6.4 has no reason for a short write, and `commit` overlooks its own last flush.
    if (file.write(view) != view.size() || !file.flush() || !file.commit())
        throw std::runtime_error(std::generic_category().message(errno));
}

} // namespace espalier::ui
