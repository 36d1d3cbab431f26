// A model's properties, the one that is selected, and the order in which they are checked.
#pragma once

#include "ui/documents/preferences.h"
#include "ui/properties/property.h"

namespace espalier::ui {

/// The current property never waits. The others take turns, so that they share neither the time nor the memory.
class PropertyList : public QObject {
    Q_OBJECT

public:
    PropertyList(ModelReader& reader, Preferences& preferences) : reader_(reader), preferences_(preferences) {}

    const ModelReader& reader() const { return reader_; }
    const QList<Property*>& rows() const { return rows_; }
    /// Null if there are no rows.
    Property* current() const { return current_; }
    void select(Property* property);

    /// A new property, which is in no row yet. It lives until it is deleted or the list ends.
    Property& create(Statement statement);
    // These two select the first row if none was selected.
    void insert(qsizetype row, Property& property);
    void append(const std::vector<Statement>& statements);
    void take(Property& property);
    /// Takes it and ends it, but remembers its statement.
    void remove(Property& property);
    /// Brings back the last that was removed, and selects it. False if there is none.
    bool undoRemoval();

    void askAll();
    void stopAll();
    /// Checks again with twice as much of whatever ran out.
    void doubleLimit(Property& property);

signals:
    void created(espalier::ui::Property* property);
    void rowsChanged();
    void currentChanged();
    /// The rows, or a name or a question in them.
    void restated();

private:
    void followGrowth();
    /// Starts whatever may start now. It follows every change of a property.
    void schedule();
    void serveCurrent(const Limits& limits);
    void serveNextOf(const QList<Property*>& others, const Limits& limits);

    ModelReader& reader_;
    Preferences& preferences_;
    QList<Property*> rows_;
    Property* current_ = nullptr;
    std::vector<std::pair<qsizetype, Statement>> removed_; ///< Each with its row.
    bool scheduling_ = false;
};

} // namespace espalier::ui
