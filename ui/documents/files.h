#pragma once

#include "core/budget.h"

#include <QString>

#include <string_view>

namespace espalier::ui {

/// Throws `std::runtime_error`, with the reason, unless this is a regular file of at most `limit` bytes that opens.
void requireReadable(const QString& path, qint64 limit);
/// Throws as `requireReadable` does, and if reading fails. May wait for the disk.
[[nodiscard]] std::string readWhole(const QString& path, qint64 limit, Budget& budget);
/// The same for the window's own thread.
[[nodiscard]] std::string readWhole(const QString& path, qint64 limit);
/// Of a file that is built into the program. Empty if there is none.
[[nodiscard]] std::string resource(const QString& name);

/// Replaces the file in one step, or throws and leaves it as it was. May wait for the disk.
void writeAtomically(const QString& path, std::string_view bytes);

} // namespace espalier::ui
