#include "files.h"

#include "console.h"
#include "core/input_error.h"
#include "core/memory.h"
#include "model/limits.h"
#include "signals.h"

#include <cstring>
#include <filesystem>

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

namespace espalier::cli {
namespace {

namespace fs = std::filesystem;

/// Small enough to stay in the processor's cache.
constexpr std::size_t pieceBytes = std::size_t{1} << 16;

[[noreturn]] void failTo(const char* action, const std::string& path, int error)
{
    throw Failure(path, std::string("cannot ") + action + ": " + std::strerror(error));
}

void requireWithinLimit(const std::string& path, std::size_t bytes)
try {
    model::requireFileWithinLimit(bytes);
} catch (const InputError& error) {
    throw Failure(path, error.diagnostic.message);
}

void makeRoom(std::string& text, std::size_t bytes, Budget& budget)
{
    const bool isLarge = bytes >= std::size_t{1} << 20;
    if (isLarge)
        budget.charge(bytes);
    text.reserve(bytes);
    if (isLarge)
        preferHugePages(text.data(), bytes);
}

bool writeAll(const File& file, std::string_view bytes)
{
    return file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
           std::fflush(file.get()) == 0;
}

/// Follows links, so that writing keeps them, even one whose target is yet to be written.
fs::path resolve(const std::string& path)
{
    constexpr int mostLinks = 40;
    std::error_code error;
    fs::path target = fs::absolute(path);
    for (int links = 0; links < mostLinks && fs::is_symlink(target, error); ++links)
        target = target.parent_path() / fs::read_symlink(target, error);
    const fs::path resolved = fs::weakly_canonical(target, error);
    return error ? fs::path(path) : resolved;
}

mode_t defaultPermissions()
{
    const mode_t mask = umask(0);
    umask(mask);
    return DEFFILEMODE & ~mask;
}

bool isStandardOutput(const struct stat& file)
{
    struct stat output {};
    return fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == file.st_dev && output.st_ino == file.st_ino;
}

void replaceFile(const std::string& path, std::string_view bytes, mode_t permissions)
{
    const fs::path target = resolve(path);
    std::string partial = target.parent_path() / ".espalier-XXXXXX";
    const RemovedOnSignal guard(partial.c_str());
    const int descriptor = mkstemp(partial.data());
    if (descriptor < 0)
        failTo("write", path, errno);
    // Some file systems have no permissions to set.
    fchmod(descriptor, permissions);
    File file(fdopen(descriptor, "wb"));
    // A disk on the network may say only at the close that it is full.
    if (!writeAll(file, bytes) || std::fclose(file.release()) != 0 ||
        std::rename(partial.c_str(), target.c_str()) != 0) {
        const int error = errno;
        std::remove(partial.c_str());
        failTo("write", path, error);
    }
}

} // namespace

InputFile::InputFile(const std::string& path) : path_(path), file_(std::fopen(path.c_str(), "rb"))
{
    struct stat status {};
    if (!file_ || fstat(fileno(file_.get()), &status) != 0)
        failTo("read", path, errno);
    if (S_ISREG(status.st_mode))
        size_ = static_cast<std::size_t>(status.st_size);
}

bool InputFile::appendPiece(std::string& text, Budget& budget)
{
    requireWithinLimit(path_, std::max(size_, taken_));
    budget.spend(pieceBytes / 64);
    const std::size_t filled = text.size();
    if (filled + pieceBytes > text.capacity())
        makeRoom(text, 2 * filled + pieceBytes, budget);
    text.resize(filled + pieceBytes);
    const std::size_t count = std::fread(text.data() + filled, 1, pieceBytes, file_.get());
    if (std::ferror(file_.get()))
        failTo("read", path_, errno);
    text.resize(filled + count);
    taken_ += count;
    return count > 0;
}

std::string InputFile::readAll(Budget& budget)
{
    std::string text;
    if (size_ <= model::maxFileBytes)
        makeRoom(text, size_ + pieceBytes, budget);
    while (appendPiece(text, budget))
        ;
    return text;
}

char* InputFile::map() const
{
    void* mapping = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, fileno(file_.get()), 0);
    if (mapping == MAP_FAILED && errno == ENOMEM)
        throw BudgetExhausted(Resource::Memory);
    if (mapping == MAP_FAILED)
        failTo("read", path_, errno);
    return static_cast<char*>(mapping);
}

std::string readStandardInput(const std::string& name, char last, Budget& budget)
{
    std::string text;
    for (std::string piece(pieceBytes, '\0');; budget.spend(pieceBytes / 64)) {
        const ssize_t count = read(STDIN_FILENO, piece.data(), piece.size());
        if (count < 0)
            failTo("read", name, errno);
        const std::string_view taken(piece.data(), static_cast<std::size_t>(count));
        const std::size_t end = taken.find(last);
        requireWithinLimit(name, text.size() + std::min(end, taken.size()));
        text += taken.substr(0, end);
        if (taken.empty() || end != std::string_view::npos)
            return text;
    }
}

std::string readFile(const std::string& path, Budget& budget)
{
    return InputFile(path).readAll(budget);
}

void writeFile(const std::string& path, std::string_view bytes)
{
    struct stat old {};
    if (stat(path.c_str(), &old) != 0)
        replaceFile(path, bytes, defaultPermissions());
    else if (isStandardOutput(old))
        print(bytes);
    else if (S_ISREG(old.st_mode) && access(path.c_str(), W_OK) == 0)
        replaceFile(path, bytes, old.st_mode & ACCESSPERMS);
    else if (const File file(std::fopen(path.c_str(), "ab")); !writeAll(file, bytes)) // a device, a pipe or an error
        failTo("write", path, errno);
}

void requireDistinct(std::initializer_list<std::string> paths)
{
    for (const auto* path = paths.begin(); path != paths.end(); ++path)
        for (const auto* earlier = paths.begin(); earlier != path; ++earlier)
            if (!path->empty() && !earlier->empty() && resolve(*path) == resolve(*earlier))
                throw Failure(*path, "the command names this file twice, and would overwrite it");
}

} // namespace espalier::cli
