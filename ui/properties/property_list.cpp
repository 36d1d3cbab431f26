#include "ui/properties/property_list.h"

#include "core/memory.h"

#include <QScopedValueRollback>

namespace espalier::ui {

void PropertyList::select(Property* property)
{
    if (std::exchange(current_, property) == property)
        return;
    schedule();
    emit currentChanged();
}

Property& PropertyList::create(Statement statement)
{
    auto* property = new Property(std::move(statement), reader_);
    property->setParent(this);
    connect(property, &Property::changed, this, &PropertyList::schedule);
    connect(property, &Property::restated, this, &PropertyList::restated);
    emit created(property);
    return *property;
}

void PropertyList::insert(qsizetype row, Property& property)
{
    rows_.insert(std::min(row, rows_.size()), &property);
    followGrowth();
}

void PropertyList::append(const std::vector<Statement>& statements)
{
    for (const Statement& statement : statements)
        rows_ << &create(statement);
    followGrowth();
}

void PropertyList::followGrowth()
{
    emit rowsChanged();
    emit restated();
    if (!current_)
        select(rows_.value(0));
    schedule();
}

void PropertyList::take(Property& property)
{
    const qsizetype row = rows_.indexOf(&property);
    rows_.removeAt(row);
    property.stop();
    emit rowsChanged();
    emit restated();
    if (current_ == &property)
        select(rows_.value(std::min(row, rows_.size() - 1)));
}

void PropertyList::remove(Property& property)
{
    removed_.emplace_back(rows_.indexOf(&property), property.statement());
    take(property);
    property.deleteLater();
}

bool PropertyList::undoRemoval()
{
    if (removed_.empty())
        return false;
    const auto [row, statement] = removed_.back();
    removed_.pop_back();
    Property& restored = create(statement);
    insert(row, restored);
    select(&restored);
    return true;
}

void PropertyList::askAll()
{
    for (Property* property : rows_)
        property->ask();
}

void PropertyList::stopAll()
{
    const QScopedValueRollback nothingStarts(scheduling_, true);
    for (Property* property : rows_)
        property->stop();
}

void PropertyList::doubleLimit(Property& property)
{
    preferences_.doubleLimit(*property.outcome()->result.exhausted, property.outcome()->limits);
    property.ask();
}

void PropertyList::schedule()
{
    if (scheduling_ || !current_)
        return;
    const QScopedValueRollback once(scheduling_, true);
    const Limits limits = preferences_.limits();
    QList<Property*> others = rows_;
    others.removeOne(current_);
    for (const std::size_t held = residentMemory(); Property * other : others)
        other->check().spareMemory(held, limits);
    serveCurrent(limits);
    serveNextOf(others, limits);
}

void PropertyList::serveCurrent(const Limits& limits)
{
    if (current_->isDue())
        current_->start(limits);
    current_->check().recallEvidence(limits);
    if (current_->isFresh() && current_->outcome()->hasEvidence())
        current_->check().examine(limits);
}

/// One at a time, and all verdicts before any search for vacuities or repairs.
void PropertyList::serveNextOf(const QList<Property*>& others, const Limits& limits)
{
    if (std::ranges::any_of(others, [](Property* other) { return other->check().running().has_value(); }))
        return;
    if (const auto due = std::ranges::find_if(others, &Property::isDue); due != others.end())
        return (*due)->start(limits);

    const auto isExamining = [](Property* other) { return other->check().laterWorker().isBusy(); };
    if (current_->check().running() || std::ranges::any_of(others, isExamining))
        return;
    for (Property* other : others) {
        if (other->isFresh())
            other->check().examine(limits);
        if (isExamining(other))
            return;
    }
}

} // namespace espalier::ui
