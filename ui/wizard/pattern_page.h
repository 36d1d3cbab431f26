// The pattern wizard: a sentence with blanks, over the formula and the sample runs that it stands for.
#pragma once

#include "ui/properties/property_page.h"
#include "ui/wizard/blank.h"
#include "ui/wizard/samples_view.h"

#include <QComboBox>

namespace espalier::ui {

class PatternPage : public PropertyPage {
    Q_OBJECT

public:
    explicit PatternPage(Property& property);

    FormulaBox* formula() const override { return formula_; }
    QWidget* control() const override { return kind_; }

private:
    const logic::Pattern& pattern() const { return std::get<logic::Pattern>(stated().question()); }
    void arrange();
    void writeSentence();
    Blank* makeBlank(char letter);
    QWidget* makeBound();
    void restate(const std::function<void(logic::Pattern&)>& change);
    void showMeaning();
    void startSurvey();
    void showSurvey(const Survey& reports);
    void fitFormula();
    void focusInEvent(QFocusEvent* event) override;

    QComboBox* kind_;
    QComboBox* scope_;
    QWidget* sentence_;
    std::map<char, Blank*> blanks_;
    QLabel* flags_;
    QPushButton* asFormula_;
    FormulaBox* formula_;
    SamplesView* samples_;
    Worker worker_;
};

} // namespace espalier::ui
