#include "ui/properties/companion_file.h"

#include "ui/documents/files.h"

#include <QCryptographicHash>

namespace espalier::ui {
namespace {

std::string bytesBeside(const QString& modelPath)
{
    constexpr qint64 largest = 40 << 20;
    return readWhole(modelPath + CompanionFile::suffix, largest);
}

Companion parse(const std::string& bytes, const QString& modelPath)
{
    return readCompanion(QByteArray::fromStdString(bytes), QFileInfo(modelPath).dir());
}

} // namespace

const Companion& CompanionFile::load(const QString& modelPath)
{
    modelPath_ = modelPath;
    if (QFile::exists(modelPath + suffix)) {
        std::string bytes = bytesBeside(modelPath);
        saved_ = parse(bytes, modelPath);
        bytes_ = std::move(bytes);
    }
    return saved_;
}

QByteArray CompanionFile::digest() const
{
    return bytes_ ? QCryptographicHash::hash(QByteArray::fromStdString(*bytes_), QCryptographicHash::Sha256)
                  : QByteArray();
}

void CompanionFile::stemFrom(const QByteArray& known)
{
    if (known != digest())
        bytes_.reset();
}

bool CompanionFile::needsSaving(const Companion& companion, const QString& modelPath) const
{
    if (modelPath == modelPath_ && QFile::exists(modelPath + suffix))
        return companion != saved_;
    return companion != Companion() || companion != saved_;
}

QString CompanionFile::objectionToSaving(const QString& modelPath) const
try {
    if (!QFile::exists(modelPath + suffix))
        return {};
    const std::string bytes = bytesBeside(modelPath);
    if ((modelPath == modelPath_ && bytes == bytes_) || parse(bytes, modelPath) == Companion())
        return {};
    return modelPath == modelPath_ ? QObject::tr("another program has changed it since it was opened")
                                   : QObject::tr("it holds the properties of an earlier model of that name");
} catch (const std::runtime_error& error) {
    return QObject::tr("it could not be read (%1)").arg(error.what());
}

void CompanionFile::save(const Companion& companion, const QString& modelPath, const std::function<void()>& done,
                         const Worker::Failed& failed)
{
    disk_.run(
        {},
        [companion, modelPath](Budget&) {
            std::string bytes = writeCompanion(companion, QFileInfo(modelPath).dir()).toStdString();
            writeAtomically(modelPath + suffix, bytes);
            return bytes;
        },
        [this, companion, modelPath, done](std::string bytes) {
            modelPath_ = modelPath;
            saved_ = companion;
            bytes_ = std::move(bytes);
            done();
        },
        failed);
}

} // namespace espalier::ui
