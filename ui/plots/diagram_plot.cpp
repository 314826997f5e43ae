#include "ui/plots/description_plots.h"
#include "ui/plots/plot.h"

namespace warpbench::ui {
namespace {

using Tone = Verdict::Tone;

constexpr int unitPixels = 28;

QColor colourOf(Tone tone, const Colours& colours)
{
    if (tone == Tone::Bad)
        return colours.error;
    return tone == Tone::Open ? colours.warning : colours.primary;
}

bool isTrouble(Tone tone)
{
    return tone == Tone::Bad || tone == Tone::Open;
}

class DiagramPlot : public Plot {
public:
    explicit DiagramPlot(Diagram diagram) : m_diagram(std::move(diagram))
    {
        constexpr double margin = 0.03;
        setAccessibleName(m_diagram.title);
        setFixedHeight(heightOf(m_diagram));
        axisRect()->setAutoMargins(QCP::msNone);
        axisRect()->setMargins({});
        xAxis->setVisible(false);
        yAxis->setVisible(false);
        xAxis->setRange(-margin, m_diagram.size.width() + margin);
        yAxis->setRange(-2 * margin, m_diagram.size.height() + 2 * margin);
        yAxis->setRangeReversed(true);
        restyle();
    }

protected:
    void restyleItems(const Colours& colours) override
    {
        clearItems();
        for (const Diagram::Line& line : m_diagram.lines)
            addLine(line, colours);
        for (const Diagram::Line& line : m_diagram.lines) {
            if (!line.text.isEmpty())
                addText((line.from + line.to) / 2 + QPointF(0, line.sag), line.text, colours.mutedText)
                    ->setBrush(colours.surface);
        }
        for (const Diagram::Box& box : m_diagram.boxes)
            addBox(box, colours);
    }

private:
    void addLine(const Diagram::Line& line, const Colours& colours)
    {
        const QPointF pull(0, line.sag * 4 / 3);
        auto* curve = new QCPItemCurve(this);
        curve->start->setCoords(line.from);
        curve->startDir->setCoords(line.from + pull);
        curve->endDir->setCoords(line.to + pull);
        curve->end->setCoords(line.to);
        curve->setPen(isTrouble(line.tone) ? QPen(colourOf(line.tone, colours), 2, Qt::DashLine)
                                           : QPen(blend(colours.surface, colours.mutedText, 0.7), 1.2));
    }

    void addBox(const Diagram::Box& box, const Colours& colours)
    {
        if (box.shade) {
            const QColor colour = colourOf(box.tone, colours);
            auto* frame = new QCPItemRect(this);
            frame->topLeft->setCoords(box.place.topLeft());
            frame->bottomRight->setCoords(box.place.bottomRight());
            frame->setPen(isTrouble(box.tone) ? QPen(colour, 2) : QPen(colours.border));
            frame->setBrush(
                blend(colours.surface, colour, isTrouble(box.tone) ? 0.2 : 0.05 + 0.4 * *box.shade));
        }
        addText(box.place.center(), box.text, box.shade ? colours.text : colours.mutedText);
    }

    QCPItemText* addText(QPointF centre, const QString& text, const QColor& colour)
    {
        auto* item = new QCPItemText(this);
        item->position->setCoords(centre);
        item->setText(text);
        item->setTextAlignment(Qt::AlignCenter);
        item->setFont(scaledFont(font(), 0.9));
        item->setColor(colour);
        item->setPadding({2, 0, 2, 0});
        return item;
    }

    Diagram m_diagram;
};

} // namespace

QWidget* makeDiagramPlot(const Diagram& diagram)
{
    return new DiagramPlot(diagram);
}

int heightOf(const Diagram& diagram)
{
    return qRound(unitPixels * diagram.size.height());
}

} // namespace warpbench::ui
