#include "ui/window/start_page.h"

#include "core/kinds/kinds.h"
#include "ui/widgets/card.h"
#include "ui/widgets/card_button.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/layouts.h"

#include <QGridLayout>

namespace warpbench::ui {

StartPage::StartPage() : Page("Start", {}), m_tasks(new QGridLayout)
{
    m_tasks->setSpacing(spacing::normal);
    auto* dropArea = new Card;
    dropArea->content()->addWidget(makeCentredNote("Or drop files here: genomes, a folder of genomes, "
                                                   "traces, a .cu file, a program, a log or a project."));
    setStartView(
        holding(makeColumn({makeHeader("What do you want to do?", "F1 opens the manual at the page on show."),
                            m_tasks,
                            {dropArea, 1}})));
}

void StartPage::addTask(const PageKind& kind, Page* page)
{
    constexpr int columns = 2;
    auto* card = new CardButton<QPushButton>(kind.task, kind.taskDetail, findKind(page->jobKind())->icon);
    const int place = m_tasks->count();
    m_tasks->addWidget(onClick(card, page, &Page::startRequested), place / columns, place % columns);
    m_tasks->setColumnStretch(place % columns, 1);
}

} // namespace warpbench::ui
