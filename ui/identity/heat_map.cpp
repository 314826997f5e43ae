#include "ui/identity/heat_map.h"

#include "core/identity/describe.h"
#include "ui/align/plot_export.h"
#include "ui/identity/heat_map_painter.h"
#include "ui/plots/plot.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"

namespace warpbench::ui {
namespace {

constexpr const char* hint =
    "Click a cell for that pair's dot plot and variants. Scroll or use + and − to zoom, and drag to pan.";

class HeatMap : public Plot {
public:
    explicit HeatMap(const Run& run) : m_data(run), m_view(m_data.cells.rect())
    {
        setAccessibleName("Heat map");
        setFocusPolicy(Qt::StrongFocus);
        setMinimumHeight(14 * fontMetrics().height());
        axisRect()->setVisible(false);
        new Picture(this); // The plot owns it.
        restyle();
    }

    std::function<void(const QString&)> tell = [](const QString& /*text*/) {};
    PairOpener open = [](const identity::Member& /*row*/, const identity::Member& /*column*/) {};

protected:
    void restyleItems(const Colours& /*colours*/) override {}

    void wheelEvent(QWheelEvent* event) override
    {
        zoom(std::pow(0.998, event->angleDelta().y()), painter().placeAt(event->position()));
    }

    void mousePressEvent(QMouseEvent* event) override
    {
        m_pressed = event->position();
        m_grabbed = painter().placeAt(m_pressed);
    }

    void mouseMoveEvent(QMouseEvent* event) override
    {
        if (event->buttons().testFlag(Qt::LeftButton))
            show(m_view.translated(m_grabbed - painter().placeAt(event->position())));
        else
            mark(cellAt(event->position()));
    }

    void mouseReleaseEvent(QMouseEvent* event) override
    {
        if (event->button() == Qt::LeftButton && (event->position() - m_pressed).manhattanLength() < 4) {
            mark(cellAt(event->position()));
            openMarked();
        }
    }

    void keyPressEvent(QKeyEvent* event) override
    {
        static const QHash<int, QPoint> steps{
            {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
        static const QHash<int, double> factors{
            {Qt::Key_Plus, 0.7}, {Qt::Key_Equal, 0.7}, {Qt::Key_Minus, 1 / 0.7}, {Qt::Key_Home, 1e6}};
        const QPoint cell = m_marked.value_or(m_view.topLeft().toPoint()) + steps.value(event->key());
        if (factors.contains(event->key())) {
            zoom(factors[event->key()], m_marked ? QPointF(cell) : m_view.center());
        } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
            openMarked();
        } else if (!steps.contains(event->key())) {
            event->ignore();
        } else if (m_data.cells.valid(cell)) {
            mark(cell);
            show(m_view.contains(QRectF(cell, QSizeF(1, 1))) ? m_view
                                                             : m_view.translated(steps[event->key()]));
        }
    }

private:
    class Picture : public QCPLayerable {
    public:
        explicit Picture(HeatMap* map) : QCPLayerable(map), m_map(*map) {}

    protected:
        QRect clipRect() const override { return m_map.viewport(); }
        void applyDefaultAntialiasingHint(QCPPainter* /*painter*/) const override {}

        void draw(QCPPainter* painter) override
        {
            m_map.painter().paint(*painter, Colours(m_map.palette()),
                                  painter->modes().testFlag(QCPPainter::pmVectorized), m_map.m_marked);
        }

    private:
        const HeatMap& m_map;
    };

    HeatMapPainter painter() const { return {m_data, m_view, viewport(), font()}; }

    std::optional<QPoint> cellAt(const QPointF& point) const
    {
        const QPointF place = painter().placeAt(point);
        const QPoint cell(qFloor(place.x()), qFloor(place.y()));
        return painter().cellArea().contains(point) && m_data.cells.valid(cell) ? std::optional(cell)
                                                                                : std::nullopt;
    }

    void zoom(double factor, const QPointF& around)
    {
        constexpr double fewestCells = 6;
        const QSizeF whole = m_data.cells.size();
        const QSizeF size = (m_view.size() * factor).expandedTo({fewestCells, fewestCells}).boundedTo(whole);
        const QPointF offset = around - m_view.topLeft();
        show({around - QPointF(offset.x() * size.width() / m_view.width(),
                               offset.y() * size.height() / m_view.height()),
              size});
    }

    void show(QRectF view)
    {
        view.moveTo(std::clamp(view.left(), 0.0, std::max(0.0, m_data.cells.width() - view.width())),
                    std::clamp(view.top(), 0.0, std::max(0.0, m_data.cells.height() - view.height())));
        m_view = view;
        replot(rpQueuedReplot);
    }

    void mark(std::optional<QPoint> cell)
    {
        if (std::exchange(m_marked, cell) == cell)
            return;
        replot(rpQueuedReplot);
        if (!cell) {
            tell(hint);
            return;
        }
        const int a = m_data.rows[cell->y()];
        const int b = m_data.columns[cell->x()];
        tell(a == b ? m_data.result.genomes[a].name
                    : QString("%1 and %2: %3.")
                          .arg(m_data.labels[a], m_data.labels[b], sentenceOn(m_data.result.likeness(a, b))));
    }

    void openMarked() const
    {
        if (m_marked && m_data.rows[m_marked->y()] != m_data.columns[m_marked->x()])
            open(m_data.result.genomes[m_data.rows[m_marked->y()]],
                 m_data.result.genomes[m_data.columns[m_marked->x()]]);
    }

    HeatMapData m_data;
    QRectF m_view; ///< In cells.
    std::optional<QPoint> m_marked;
    QPointF m_pressed;
    QPointF m_grabbed;
};

std::unique_ptr<HeatMap> onWhite(const Run& run)
{
    auto map = std::make_unique<HeatMap>(run);
    map->setPalette(lightPalette());
    return map;
}

} // namespace

QWidget* makeHeatMapView(const Run& run, const PairOpener& open)
{
    auto* map = new HeatMap(run);
    auto* line = new Label(hint, Label::Style::Muted);
    map->tell = [line](const QString& text) { line->setText(text); };
    map->open = open;
    return holding(makeColumn({{map, 1}, line}, 0, spacing::insideTab));
}

void saveHeatMap(const Run& run, const Destination& destination)
{
    savePlot(*onWhite(run), {1100, 820}, run.name, destination);
}

RunPicture drawHeatMap(const Project& /*project*/, const Run& run, int width, Anonymiser* /*anonymiser*/)
{
    const QSize size(width, width * 2 / 3);
    return {onWhite(run)->toPng(size), size, "Heat map"};
}

} // namespace warpbench::ui
