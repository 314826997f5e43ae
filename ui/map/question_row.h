#pragma once

#include <QWidget>

class QButtonGroup;

namespace warpbench::ui {

/// What a user can ask about genomes, as a row of cards of which one is chosen.
class QuestionRow : public QWidget {
    Q_OBJECT

public:
    enum Question : std::uint8_t { Where, WhatDiffers, HowAlike, ExactMatches };

    QuestionRow();

    Question current() const;
    void choose(Question question);

signals:
    void changed();

private:
    QButtonGroup* m_buttons;
};

} // namespace warpbench::ui
