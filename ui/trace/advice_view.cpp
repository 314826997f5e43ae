#include "ui/trace/advice_view.h"

#include "core/trace/describe.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/theme.h"

#include <QToolButton>

namespace warpbench::ui {

QWidget* makeAdviceView(const QList<trace::Advice>& advice, const std::function<void(trace::Span)>& show)
{
    if (advice.isEmpty())
        return makeCentredNote("None of the usual ways to lose time stands out.");
    auto* list = new QWidget;
    QVBoxLayout* layout = makeColumn(list, spacing::insideTab);
    layout->setSpacing(2);
    for (const trace::Advice& piece : advice) {
        auto* button = new QToolButton;
        button->setText("Show in the timeline");
        QObject::connect(button, &QToolButton::clicked, list, [show, span = piece.example] { show(span); });
        auto* heading = new QHBoxLayout;
        heading->setSpacing(spacing::normal);
        heading->addWidget(new Label(piece.title, Label::Style::Heading));
        heading->addWidget(new Label(stakeOf(piece), Label::Style::Muted), 1);
        heading->addWidget(button);

        layout->addLayout(heading);
        layout->addWidget(makeParagraph(piece.evidence));
        layout->addWidget(makeParagraph("What to do: " + piece.remedy));
        layout->addSpacing(spacing::normal);
    }
    layout->addStretch();
    return makeScrolling("Advice", list);
}

} // namespace warpbench::ui
